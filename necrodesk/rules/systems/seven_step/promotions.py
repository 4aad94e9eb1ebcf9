"""Juves and Prospects who are promoted in Downtime."""

from collections.abc import Iterator

from necrodesk.model.asks import Option
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.campaign import settings
from necrodesk.rules.common.features import Feature
from necrodesk.rules.common.roster.hiring import change_type, own_types
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import NOBODY, Asking, choose
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.seven_step.data import figures
from necrodesk.words import with_article


def _promotions(play: Play, gang: Gang) -> Iterator[tuple[Fighter, list[FighterType]]]:
    rules = figures()
    needed = settings.number_or(play, "promoted-after", rules.promoted_after)
    for fighter in gang.roster:
        kinds = own_types(play, gang, *rules.promoted_to.get(fighter.category, ()))
        said = " ".join(
            each.figure
            for each in fighter.rules
            if each.source == system_of(play).advancement.promotion_rule
        )
        if kinds and len(fighter.advances) >= needed:
            named = [each for each in kinds if each.id.split("-")[-1] in said.casefold()]
            yield fighter, named or kinds


class Promotions(Feature):
    def on_resting(self, play: Play, gang_id: str) -> Asking[None]:
        for fighter, kinds in _promotions(play, play.gangs[gang_id]):
            options = [Option(each.id, each.name) for each in kinds]
            options.append(Option(NOBODY, "No promotion"))
            chosen = yield from choose(fighter.id, f"Promote {fighter.name}?", options)
            for kind in kinds:
                if kind.id == chosen:
                    change_type(play, fighter.id, kind)
                    play.log_fighter(fighter.id, f"Is now {with_article(kind.name)}")
