"""Whole games and campaigns give the results that they gave before the rules were redesigned.

This is the one place where the code's own output is the expected value. It shows that moving
the rules changes nothing, and not that they are right, so it goes when the redesign is done.
"""

import json
import lzma
from pathlib import Path

import pytest

from tests.recorded.script import Stage

HERE = Path(__file__).parent
FILES = [
    *("classic-battles", "modern-battles"),
    *("classic-campaign", "house-mix-campaign", "dominion-campaign", "uprising-campaign"),
]


@pytest.mark.parametrize("name", FILES)
def test_the_same_answers_give_the_same_results(name):
    recordings = json.loads(lzma.decompress((HERE / f"{name}.json.xz").read_bytes()))
    assert recordings
    for title, recording in recordings.items():
        stage = Stage(*recording["set-up"])
        for number, (line, said) in enumerate(recording["lines"]):
            assert stage.perform(*line) == said, f"{title}, line {number}: {line}"
