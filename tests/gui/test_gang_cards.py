"""The gang's card, what fighters' cards have room for, and the bulletin's notices."""

from contextlib import closing

import pytest

from necrodesk.gui.printing import cards
from necrodesk.gui.printing.marks import Box, Picture
from necrodesk.model.roster import Item
from necrodesk.sheets.card import card
from tests.support.paper import assert_tidy, print_out, squeezed
from tests.support.shared_pages import league


@pytest.fixture
def play(qapp, tmp_path):
    with closing(league(tmp_path)) as desk:
        return desk.look()


def test_a_gang_card_has_the_books_and_runs_on_if_it_must(play, tmp_path):
    ours, theirs = play.gangs.values()
    play.update_fighter(theirs.fighters[0].id, status="captured", captor=ours.id)
    play.update_gang(theirs.id, stash=tuple(Item(f"Relic {n}", "wargear") for n in range(150)))
    printed = print_out(play, tmp_path, "gang")
    assert_tidy(printed)
    first, *rest = printed.card_texts()
    for words in ("Night Shift", "Sam", "300", "Captives held A1 of Anvils", "Stash None"):
        assert squeezed(words) in first
    assert ours.territories[0].name.replace(" ", "") in first
    assert "Relic149" in "".join(rest[1:])
    assert "Relic149" not in rest[0]


def pictures_in(box):
    inner = sum(pictures_in(each) for each in box.marks if isinstance(each, Box))
    return inner + sum(isinstance(each, Picture) for each in box.marks)


def test_a_card_has_kills_and_a_portrait_that_gives_way_to_words(play, tmp_path):
    gang = next(iter(play.gangs.values()))
    pell = gang.fighters[2].id

    def faces():
        shown = card(play, gang, play.fighter(pell))
        return cards.lay_out(shown, cards.SIZES["standard"], "2031-04-05", b"picture")

    play.update_fighter(pell, kills=3)
    assert "Kills 3" in print_out(play, tmp_path).text
    assert pictures_in(faces()[0]) == 1
    play.update_fighter(pell, notes="Long in the tooth. " * 80)
    assert pictures_in(faces()[0]) == 0


def test_the_bulletin_has_the_message_and_the_players(play, tmp_path):
    text = print_out(play, tmp_path, "bulletin").text
    assert "From the Arbitrator Thursday at seven." in text
    assert "Anvils Priya" in text
