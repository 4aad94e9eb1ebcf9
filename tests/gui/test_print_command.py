"""`necrodesk print`. The tests of the command line run it once with no display at all."""

from contextlib import closing

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from necrodesk.cli import necrodesk
from necrodesk.desk import Desk, campaigns, home
from necrodesk.errors import Refused
from tests.support.paper import text_of

JACKS = ("--gang", "Cinder Jacks")


@pytest.fixture
def run(qapp, tmp_path):
    campaigns.create_sample(home.named("s")).close()

    def run(*options, to="out.pdf", status=0):
        arguments = ["print", "s", *options, "-o", str(tmp_path / to)]
        done = CliRunner().invoke(necrodesk, arguments, catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done.output

    return run


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (("--layout", "roster", *JACKS), "Workshop"),
        (("--layout", "reference", "--all-gangs"), "Hemlock Court"),
        (("--layout", "blank"), "Wargear"),
        (("--layout", "game", "--scenario", "ritual", *JACKS), "Underhive Exorcism"),
        (("--layout", "bulletin"), "Standings"),
    ],
)
def test_each_layout_is_written(run, tmp_path, options, expected):
    run(*options)
    assert expected in text_of(tmp_path / "out.pdf")


def test_fighters_are_picked_by_name_or_number(run, tmp_path):
    picks = ("--fighter", "gault", "--fighter", "1")
    assert "2 cards on 1 page" in run(
        *JACKS, *picks, "--paper", "letter", "--large", "--ink-saving"
    )
    assert all(name in text_of(tmp_path / "out.pdf") for name in ("Harrow", "Gault"))
    assert PdfReader(tmp_path / "out.pdf").pages[0].mediabox.width == 792
    assert "8 cards" in run(*JACKS, "--changed")
    with pytest.raises(Refused, match="No card has changed"):
        run(*JACKS, "--changed")


def test_games_are_counted_back_from_the_newest(run, tmp_path):
    with closing(Desk.open(home.named("s"))) as desk:
        jacks, vigil, saints, court = desk.books.gangs
        desk.challenge(jacks, vigil)
        desk.challenge(saints, court)

    def title(*options):
        run("--layout", "game", *options, to="out.md")
        return (tmp_path / "out.md").read_text("utf-8").splitlines()[0]

    assert title() == "# Haulway Saints v Hemlock Court"
    assert title("--game", "2") == title(*JACKS) == "# Cinder Jacks v The Ashen Vigil"
    assert title("--game", "0", *JACKS) == "# Cinder Jacks"


@pytest.mark.parametrize(
    ("options", "to", "reason"),
    [
        (JACKS, "league.necrodesk", r"should end in \.pdf"),
        (JACKS, "cards.md", "only as a PDF"),
        ((*JACKS, "--fighter", "Nobody"), "old.pdf", "The fighters are Harrow"),
        (("--crew",), "old.pdf", "No crew"),
        (("--layout", "report"), "old.pdf", "no battle to report"),
        (("--layout", "game", "--game", "3"), "old.pdf", "no game 3"),
        (("--layout", "game", "--scenario", "Picnic"), "old.pdf", "Ritual"),
    ],
)
def test_a_refusal_says_why_and_leaves_the_old_file(run, tmp_path, options, to, reason):
    (tmp_path / to).write_text("months of evenings")
    with pytest.raises(Refused, match=reason):
        run(*options, to=to)
    assert (tmp_path / to).read_text("utf-8") == "months of evenings"


def test_options_that_contradict_are_wrong_usage(run):
    assert "--all-gangs" in run(status=2)
    assert "not both" in run(*JACKS, "--all-gangs", status=2)
    assert "only one of" in run(*JACKS, "--crew", "--changed", status=2)
    assert "only for cards" in run("--layout", "bulletin", "--changed", status=2)
