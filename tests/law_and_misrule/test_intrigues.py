"""Intrigues: the draw, the claims, their rewards, and keeping them secret."""

import pytest

from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.model.campaign import HistoryLine
from necrodesk.rules.common.aftermath.recording import OUT, Takedown
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.campaign import intrigues
from necrodesk.rules.engine import agenda
from necrodesk.sheets.pages.gang import gang_page
from necrodesk.sheets.report import without_secrets
from tests.support.hands import tell
from tests.support.rackets import Underworld

OUT_OF_ACTION = {
    "ends": dict.fromkeys(("D1", "D2", "D3"), OUT),
    "takedowns": tuple(Takedown(victim, "A1") for victim in ("D1", "D2", "D3")),
}
# By card: the dice, and the Reputation and the credits for a Leader, a Champion and a Ganger.
REWARDS = {
    "AD": (1, 1, 0), "2D": (1, 1, 0), "3D": (2, 2, 0), "4D": (3, 4, 0), "5D": (2, 4, 0),
    "6D": (2, 0, 200), "7D": (1, 0, 100), "8D": (2, 0, 150), "9D": (2, 3, 0), "10D": (3, 0, 0),
    "JD": (4, 0, 0), "QD": (2, 0, 0), "KD": (2, 0, 150),
    "AS": (2, 0, 100), "2S": (1, 4, 0), "3S": (2, 2, 0), "4S": (2, 2, 0), "5S": (2, 4, 0),
    "6S": (2, 0, 150), "7S": (2, 3, 0), "8S": (3, 0, 50), "9S": (4, 4, 0), "10S": (1, 2, 0),
    "JS": (1, 2, 0), "QS": (4, 0, 150), "KS": (3, 0, 150),
}  # fmt: skip
TO_THE_RIVAL = {"5D": (-2, 0), "9S": (-2, 0), "2S": (0, 250)}


def owed(side):
    return sum(e.value for e in side.reputation_won), sum(e.value for e in side.credits_won)


def test_each_intrigue_pays_its_reward_and_brings_its_dice():
    found = {}
    for outlaw in (False, True):
        table = Underworld(outlaw=outlaw)
        table.play.update_gang("D", outlaw=True)
        table.played("alignment-check", **OUT_OF_ACTION).default("D: Intrigues")
        before = table.play
        for each in intrigues.deck(before).values():
            if each.outlaw == outlaw:
                continue
            table.play = before.fork()
            table.pick(each.name)
            if table.task().ask.key in ("reward", "victims"):
                table.default()
            dice = table.task("A: Alignment check").ask.dice
            found[each.card] = int(dice[:-2] or 1), *owed(table.game.side("A"))
            assert owed(table.game.side("D")) == TO_THE_RIVAL.get(each.card, (0, 0))
            assert each.outlaw == each.card.endswith("D")
    assert found == REWARDS


def dealt(*keys):
    table = Underworld().prebattle_until("draw-intrigues")
    table.default()
    table.answer(Answer(picks=keys, by_app=True))
    return table


HANDS = (
    "collect-a-debt", "break-their-will", "hit-the-stimms",
    "hold-the-line", "stand-alone", "minimum-force",
)  # fmt: skip


def test_only_its_own_page_names_a_card_before_it_is_claimed():
    table = dealt(*HANDS).start_battle()
    names = [intrigues.deck(table.play)[key].name for key in HANDS]
    table.do(intrigues.redraw, "A", "break-their-will")
    table.answer(Answer(picks=("stand-alone",), by_app=True))
    assert len(table.options()) == 26  # The list gives nobody's card away.
    table.answer(Answer(picks=("corrupt-the-machine",), by_app=True))
    names[1] = "Corrupt the Machine"
    table.do(intrigues.claim, "A", "collect-a-debt")

    def named_in(text):
        return [name for name in names if name in text]

    assert named_in(" ".join(table.history)) == ["Collect a Debt"]
    assert named_in(table.history[-2]) == []  # the Undo label
    table.play.unfinished_games = {table.game.id: table.game}
    assert named_in(str(gang_page(table.play, [], table.of("D")))) == names[3:]


def test_a_claim_that_is_undone_is_secret_again():
    table = dealt(*HANDS).start_battle()
    before = table.game
    claimed = table.play.fork()
    intrigues.claim(claimed, "A", "collect-a-debt")
    table.do(intrigues.claim, "A", "collect-a-debt")
    line = HistoryLine("2026-01-01", table.history[-1], "A", 0, undone=True)
    taken_back = {each.reveals for each in claimed.lines}
    assert without_secrets([line], [before], taken_back) == []
    assert without_secrets([line], [table.game], taken_back) == [line]


def test_a_card_is_claimed_once_by_its_holder_and_on_its_terms():
    table = dealt(*HANDS).start_battle()
    table.do(intrigues.claim, "A", "collect-a-debt")
    for key in ("collect-a-debt", "hold-the-line"):
        with pytest.raises(Refused, match="not in the gang's hand"):
            table.do(intrigues.claim, "A", key)
    with pytest.raises(Refused, match="Only against Outlaws"):
        table.do(intrigues.claim, "A", "break-their-will")
    with pytest.raises(Refused, match="cannot be drawn again"):
        table.do(intrigues.redraw, "A", "hit-the-stimms")


def test_three_real_cards_can_be_any_that_nobody_has_shown():
    table = Underworld().fighting()
    for key in ("collect-a-debt", "minimum-force", "stand-alone"):
        table.do(intrigues.claim, "A", key)
    assert intrigues.claimable(table.play, "A") == {}
    assert len(intrigues.claimable(table.play, "D")) == 23


def test_stimms_discard_flesh_wounds_and_ignore_more():
    table = Underworld().fighting()
    table.play.update_model("A3", flesh_wounds=2)
    table.do(intrigues.claim, "A", "hit-the-stimms")
    assert table.model("A3").flesh_wounds == 0
    table.play.update_model("A3", flesh_wounds=1)
    assert table.battle_stat("A3", "T") == "3"


def test_the_price_of_peace_ends_the_battle():
    table = Underworld().fighting()
    table.do(intrigues.claim, "A", "the-price-of-peace")
    assert table.game.outcome.winner == "A"
    table.until("collect-income")
    assert table.credits("D") == 350


def test_the_bomb_goes_off_as_the_battle_ends():
    table = Underworld().fighting()
    table.do(intrigues.claim, "A", "blow-it-up")
    table.do(commands.end_by_hand, "A")
    table.pick("A3", "D3")
    assert {table.model(name).status for name in ("A3", "D3")} == {"out_of_action"}


def test_an_imposter_suffers_no_lasting_injury():
    table = Underworld().fighting()
    table.do(intrigues.reveal, "A", "reveal-the-imposter")
    assert table.options() == ["A3", "A4", "A5", "A6"]
    table.pick("A4")
    table.mark("A4", "out_of_action")
    assert [row.name for row in table.model("A4").pending] == ["Out Cold"]


def test_an_informer_is_of_the_other_crew_until_the_battle_is_over():
    table = Underworld().fighting()
    table.do(intrigues.reveal, "A", "retrieve-the-informer")
    table.pick("D4")
    assert "D4" in [model.id for model in table.game.crew("A")]
    table.do(commands.end_by_hand, "A")
    table.until("wrap-up")
    assert "D4" in [model.id for model in table.game.crew("D")]
    assert table.model("D4").turned_from == ""


def test_a_bomb_that_is_claimed_after_the_battle_takes_its_victims_out():
    table = Underworld(outlaw=True).recorded("Blow It Up!")
    table.pick("D3")
    table.roll(6, 6)
    assert (table.model("D3").status, table.fighter("D3").status) == ("out_of_action", "dead")


def test_ghast_is_taken_at_once_and_more_is_stashed():
    table = Underworld(outlaw=True).fighting()
    table.do(intrigues.claim, "A", "run-with-the-ghasts")
    tell(table, "A3 A4 A5", 1, 1, 1)
    assert all("insane" in table.model(name).conditions for name in ("A3", "A4", "A5"))
    table.do(commands.end_by_hand, "A")
    table.until("trading-post").roll(3, on="Run with the Ghasts")
    assert table.stash() == ["Ghast"] * 4


def test_the_dead_return_and_the_lone_fighter_is_feared():
    table = Underworld(outlaw=True)
    table.edit("A3", status="dead")
    table.recorded("Resurrect the Dead", "Stand Alone").until("trading-post")
    table.pick("A2", on="Stand Alone")
    assert (table.fighter("A3").status, table.stat("A3", "T")) == ("active", "2")
    for name in ("A2", "A3"):
        assert "Fearsome" in [each.name for each in table.fighter(name).skills]


def test_holding_the_line_may_win_a_racket():
    table = Underworld().recorded("Hold the Line")
    table.pick("A Racket")
    agenda.settle(table.play)
    assert [each.name for each in table.of().territories] == ["Caravan Route Control"]
    assert owed(table.game.side("A")) == (0, 0)


def test_a_revealed_real_card_keeps_its_place_in_the_hand():
    table = Underworld().fighting()
    table.do(intrigues.reveal, "A", "reveal-the-imposter")
    table.pick("A4")
    table.do(commands.end_by_hand, "A")
    table.until("alignment-check")
    assert table.options() == ["Reveal the Imposter"]
    table.default()
    assert table.task().ask.most == 2
