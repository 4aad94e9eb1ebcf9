"""What the six steps add to a game's summary and to the Reference tab."""

from collections.abc import Iterator

from necrodesk.model.game import Side
from necrodesk.rules.common.features import Feature, Note
from necrodesk.rules.common.roster.ranks import rank
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.six_step.data import figures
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
        experience, profit = figures().experience, figures().income.profit
        gaps = tuple(
            f"{each.gap:,} or more behind: +{each.won_xp} XP for a win, "
            f"+{each.lost_xp} otherwise. A win adds {each.giant_killer} to income."
            for each in experience.gaps
        )
        yield Note("Underdog and Giant Killer", "Table", experience.gaps_status, gaps)
        sizes = f"For gangs of at least {', '.join(map(str, profit.fighters))} fighters:"
        rows = (
            f"Income {income} or more: {', '.join(map(str, row))}"
            for income, row in zip(profit.income, profit.rows, strict=True)
        )
        yield Note("Profit", "Table", profit.status, (sizes, *rows))
