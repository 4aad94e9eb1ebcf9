"""The History does not give away a tactic that has been taken back."""

from contextlib import closing

from necrodesk.desk import At, campaigns
from necrodesk.model.campaign import HistoryLine
from necrodesk.model.roster import Tactic
from necrodesk.rules.common.tactics.playing import play_tactic
from necrodesk.sheets.report import without_secrets
from tests.support.duels import duel
from tests.support.hands import deal, play
from tests.support.rounds26 import Round, deploy_everybody


def test_an_undone_tactic_is_hidden_while_it_is_back_in_the_hand():
    texts = "A: Plays Blood Debt. Some words", "A1: Pinned"
    lines = [HistoryLine("2026-01-01", text, "A", 0, undone=True) for text in texts]
    table = duel()
    deal(table, "blood-debt")
    assert without_secrets(lines, [table.game], set()) == lines[1:]
    assert without_secrets(lines, [play(duel(), "blood-debt").game], {"Blood Debt"}) == lines


def test_a_real_card_that_is_undone_is_hidden_whatever_its_name_or_the_search(tmp_path):
    def begin(play):
        deploy_everybody(play, ("A", "D"))
        play.update_side("A", tactics=(Tactic("t"),))
        return "Begin"

    with closing(campaigns.write(tmp_path / "secret.necrodesk", Round(1, 1).play)) as desk:
        desk.do(At(), begin)

        def found(words):
            lines = desk.history(containing=words)
            return without_secrets(lines, desk.books.games.values(), desk.undone_revelations())

        desk.do(At(next(iter(desk.books.games))), play_tactic, "A", "t", "...And Stay Down")
        assert found("Stay Down")
        desk.undo()
        assert desk.history(containing="Stay Down")
        assert found("Stay Down") == []
        desk.redo()
        assert found("Stay Down")
