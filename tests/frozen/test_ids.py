import shutil

import pytest

from tests.frozen.stored_ids import RULES, in_source, only_in, pinned_ids, stored_ids

pytestmark = pytest.mark.case("E5")


@pytest.fixture(scope="module")
def now():
    return stored_ids()


def test_no_id_that_a_file_can_hold_is_renamed_or_removed(now):
    assert only_in(pinned_ids(), now) == {}, "Keep the old id, or translate it in a migration."


def test_every_id_that_a_file_can_hold_is_pinned(now):
    assert only_in(now, pinned_ids()) == {}, "Run: python -m tests.frozen.stored_ids"


def test_a_task_and_an_ask_that_are_renamed_in_the_source_are_both_noticed(tmp_path):
    rules = shutil.copytree(RULES, tmp_path / "rules", ignore=shutil.ignore_patterns("*.pyc"))
    for path in rules.rglob("*.py"):
        source = path.read_text("utf-8")
        for old in ("profit", "question"):
            source = source.replace(f'"{old}"', f'"{old}-2"')
        path.write_text(source, encoding="utf-8")
    missing = only_in(pinned_ids(), in_source(rules))
    assert "profit" in missing["task kinds"]
    assert "question" in missing["ask keys"]
