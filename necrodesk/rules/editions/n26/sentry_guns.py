"""Sentry guns: placed from the Stash by a defender, heated by firing, and cooled in each round.

On the table each is a model of no gang, so it counts for no crew, Bottle check or reward.
"""

from collections.abc import Iterator
from functools import partial

from necrodesk.model.abilities import GiveAbility
from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.effects import BuildHeat
from necrodesk.model.game import BYSTANDERS, Model
from necrodesk.model.roster import Fighter, Item
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arms import Attack
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.state import present
from necrodesk.rules.engine.abilities import look_up
from necrodesk.rules.engine.asking import Asking, number, pick, roll
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, fighter_heading, gang_task

_SHUT_DOWN = "shut-down"  # a condition
_TOO_HOT = 6


def _most_placed(play: Play, item: Item) -> int:
    """How many of its kind a defender may place. For anything but a sentry gun, it is none."""
    own = look_up(play, [(f"gear:{item.source}", item.name, item.id)])
    return Occasion(play, only=own).modifiers("emplacing").number(0)


def _in_the_stash(play: Play, gang_id: str) -> list[tuple[Item, Item]]:
    """Each sentry gun that has a gun, with that gun."""
    stash = play.gangs[gang_id].stash
    found = []
    for item in stash:
        gun = next((each for each in stash if each.fitted_to == item.id), None)
        if gun and _most_placed(play, item):
            found.append((item, gun))
    return found


def _put_on_the_table(play: Play, gang_id: str, item: Item, gun: Item) -> None:
    own = play.pack.ability(f"fighter:{item.source}")
    assert own is not None  # It says what the model is.
    place = len(play.game.force(BYSTANDERS)) + 1
    fighter = Fighter(
        id=play.new_id(),
        number=place,
        name=f"{own.name} {place}",
        type_id=item.source,
        type_name=f"{play.game.side(gang_id).name}: {own.name}",
        category="vehicle",
        base_cost=0,
        profile=own.becomes,
        type_profile=own.becomes,
        items=(item, gun),
    )
    play.update_game(models=play.game.models | {fighter.id: Model(fighter, BYSTANDERS)})
    play.log_fighter(fighter.id, f"Is placed, with its {gun.name}")


def _place(play: Play, gang_id: str) -> Asking[None]:
    guns = _in_the_stash(play, gang_id)
    most = max(_most_placed(play, item) for item, _ in guns)
    ask = ChoiceAsk(
        key="sentry-guns",
        prompt="Which sentry guns are placed?",
        detail=f'Up to {most}, each with its console, within 1" of a friend.',
        options=tuple(Option(item.id, gun.name, item.name) for item, gun in guns),
        least=0,
        most=len(guns),
        usual_most=most,
        default=tuple(item.id for item, _ in guns[:most]),
        none_label="None",
    )
    picked = yield from pick(ask)
    if not picked:
        play.log("None")
        return
    for item, gun in guns:
        if item.id in picked:
            _put_on_the_table(play, gang_id, item, gun)
    if consoles := play.pack.ability("emplacement:consoles"):
        give = GiveAbility(consoles, to="gang")
        yield from apply(play, [give], Cause(consoles.name, gang_id=gang_id))


def placing_tasks(play: Play) -> Iterator[Task]:
    if play.game.round != 1:
        return
    for side in play.game.sides:
        if side.role == "defender" and _in_the_stash(play, side.gang_id):
            yield gang_task("sentry-guns", side, "Sentry guns", _place)


def note_firing(play: Play, attack: Attack, symbols: int | None) -> None:
    """`symbols` are the ammo symbols that it rolled, unless the players rolled by themselves."""
    if attack.modifiers("heating").happens(usually=False):
        heat = BuildHeat(attack.arm.rapid_fire, symbols)
        play.queue(Cause("Heat", fighter_id=attack.model.id), heat)


@handles(BuildHeat)
def _build_heat(play: Play, effect: BuildHeat, cause: Cause) -> Asking[None]:
    symbols = effect.symbols or 0
    if effect.symbols is None and effect.dice:
        symbols = yield from number("symbols", "How many ammo symbols?", 0, effect.dice, 0)
    dice = f"{symbols + 1}D3" if symbols else "D3"
    gained = yield from roll("heat", "Heat gained", dice, "D3, and D3 for each ammo symbol.")
    heat = play.game.models[cause.fighter_id].heat + gained
    play.update_model(cause.fighter_id, heat=heat)
    play.log_fighter(cause.fighter_id, f"Heat {heat}")


def _cool(play: Play, model_id: str) -> Asking[None]:
    model = play.game.models[model_id]
    detail = f"It has {model.heat}. With {_TOO_HOT} or more left, it shuts down until it has none."
    heat = max(0, model.heat - (yield from roll("cooling", "Heat lost", "D6", detail)))
    play.update_model(model_id, heat=heat)
    play.log_fighter(model_id, f"Cools to heat {heat}")
    if heat == 0:
        harm.end_condition(play, model_id, _SHUT_DOWN)
    elif heat >= _TOO_HOT and _SHUT_DOWN not in model.conditions:
        harm.give_condition(play, play.game.models[model_id], _SHUT_DOWN)
        play.log_fighter(model_id, "Shuts down")


def cooling_tasks(play: Play) -> Iterator[Task]:
    for model in present(play.game, BYSTANDERS):
        if model.heat and not play.game.outcome:
            heading = fighter_heading(model.fighter, BYSTANDERS, "Cooling")
            yield Task("cooling", model.id, heading, partial(_cool, model_id=model.id))
