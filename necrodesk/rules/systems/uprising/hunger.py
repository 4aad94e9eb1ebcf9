"""Feeding a gang in an Uprising's Damnation."""

from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.model.asks import ChoiceAsk
from necrodesk.model.game import Side
from necrodesk.model.roster import Fighter, Payment
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.boon_payments import stock
from necrodesk.rules.common.roster.fates import leave_roster, note_departure
from necrodesk.rules.common.roster.menus import MenuEntry
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.engine.asking import Asking, fighter_options, pick
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, gang_task
from necrodesk.words import counted, listed

_MOST_NAMED = 5


def _need(fighter: Fighter) -> tuple[bool, bool, int]:
    """A meal counts for the next battle, so those who can fight in it come first."""
    return fighter.status == "active", fighter.starving, cost(fighter)


def _feed(play: Play, gang_id: str) -> Asking[None]:
    mouths, meat = play.gangs[gang_id].at_home, play.gangs[gang_id].meat
    detail = f"{meat} Meat for {len(mouths)}. Whoever goes without is Starving."
    neediest = sorted(mouths, key=_need, reverse=True)[: max(0, meat)]
    fed = yield from pick(
        ChoiceAsk(
            key="eat",
            prompt="Who eats?",
            detail=detail,
            options=fighter_options(mouths) if meat > 0 else (),
            least=0,
            most=min(meat, len(mouths)),
            default=tuple(each.id for each in mouths if each in neediest),
            none_label="Let all starve",
        )
    )
    stock(play, gang_id, f"Fed {len(fed)}", meat=-len(fed))
    for each in mouths:
        starve(play, each.id, each.id not in fed)
    if hungry := [each.name for each in mouths if each.id not in fed]:
        many = len(hungry) > _MOST_NAMED
        play.say(f"Starving: {counted(len(hungry), 'fighter') if many else listed(hungry)}")


def starve(play: Play, fighter_id: str, starving: bool) -> None:
    play.update_fighter(fighter_id, starving=starving)
    if model := play.game.models.get(fighter_id):
        hunger = play.pack.seven_step.hunger
        others = tuple(each for each in model.conditions if each != hunger)
        fighter = replace(model.fighter, starving=starving)
        play.update_model(fighter_id, fighter=fighter, conditions=others + (hunger,) * starving)


def menu_entries(play: Play, fighter: Fighter) -> list[MenuEntry]:
    if calendar.phase(play).damned and fighter.status in ("active", "recovery"):
        return [MenuEntry("Retired, for 1 Meat", butcher)]
    return []


@command("butcher")
def butcher(play: Play, fighter_id: str) -> str:
    """A fighter who is retired in Damnation feeds the rest."""
    fighter, gang = play.fighter(fighter_id), play.gang_of(fighter_id)
    leave_roster(play, fighter_id, "retired", gang_keeps_gear=True)
    note_departure(play, fighter_id, payment=Payment(meat=1))
    stock(play, gang.id, f"{fighter.name} is retired", meat=1)
    return f"{fighter.name} becomes Meat"


def feeding_tasks(play: Play, side: Side) -> Iterator[Task]:
    if calendar.phase(play).damned and side in play.kept_sides:
        yield replace(gang_task("feed", side, "Feeding", _feed), final=True)
