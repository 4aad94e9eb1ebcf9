"""What the six steps add to a game's summary and to the Reference tab."""

from collections.abc import Iterator

from necrodesk.model.game import Side
from necrodesk.rules.common.features import Feature, Note
from necrodesk.rules.common.roster.ranks import rank
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.six_step.data import FOLDER, figures, ladder_called, rating_gaps
from necrodesk.rules.systems.six_step.experience import underdog_band
from necrodesk.words import listed


class Remarks(Feature):
    def remarks(self, play: Play, side: Side) -> Iterator[str]:
        game = play.game
        crew = (model for model in game.force(side.gang_id) if not model.is_stand_in)
        hurt = (play.fighter(model.id) for model in crew if model.charted)
        if idle := [each.name for each in hurt if each.on_roster and rank(play, each) == "ganger"]:
            yield f"{listed(idle)} cannot work"
        band = underdog_band(play, side.gang_id)
        if band and game.won(side.gang_id):
            yield "Underdog: extra XP, and Giant Killer"
        elif band and band.lost_xp:
            yield "Underdog: extra XP"

    def reference_notes(self, play: Play) -> Iterator[Note]:
        """The tables that are looked up, and never rolled on."""
        gaps = tuple(
            f"{each.gap:,} or more behind: +{each.won_xp} XP for a win, "
            f"+{each.lost_xp} otherwise. A win adds {each.giant_killer} to income."
            for each in rating_gaps(play)
        )
        underdog, profit = ladder_called(play, "underdog"), ladder_called(play, "profit")
        yield Note(underdog.name, "Table", underdog.status, gaps, "ladders", f"{FOLDER}/underdog")
        columns = ", ".join(map(str, figures().income.profit_columns))
        said = [f"For gangs of at least {columns} fighters:"]
        for income, *kept in profit.rows:
            said.append(f"Income {income} or more: {', '.join(map(str, kept))}")
        yield Note(profit.name, "Table", profit.status, tuple(said), "ladders", f"{FOLDER}/profit")
