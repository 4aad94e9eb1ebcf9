"""What an unsaved wound does to a vehicle: the Location dice, the Damage dice and their result."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.abilities import Ability, GiveAbility, Modifier
from necrodesk.model.asks import Option
from necrodesk.model.effects import BlowUpWreck, Effect, HullDamage, Row, Table, VehicleHit
from necrodesk.model.game import Model
from necrodesk.model.roster import Item
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.state import done_to
from necrodesk.rules.common.campaign import settings
from necrodesk.rules.common.vehicles.damage import BLOWN_UP
from necrodesk.rules.editions.modern.vehicles import hull
from necrodesk.rules.engine.asking import Asking, choose, draw
from necrodesk.rules.engine.effects import apply, model_options
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Modifiers, Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import settle
from necrodesk.rules.engine.situation import has_ability
from necrodesk.rules.engine.testing import table_test, take_tests

# The two special dice. A modifier to either goes by the same name.
LOCATION, SEVERITY = "location", "severity"

_TABLE = "-hits"  # after a location, it makes the id of that location's table
_MOST_PENALTIES = 20  # of one kind that count at once


class Result(Struct, frozen=True):
    location: str
    severity: str

    @property
    def id(self) -> str:
        return f"{self.location}/{self.severity}"

    @property
    def name(self) -> str:
        return f"{self.severity.capitalize()} {self.location.capitalize()} hit"

    def table(self, play: Play) -> Table:
        return play.pack.edition.tables[f"{self.location}{_TABLE}"]

    def row(self, play: Play) -> Row:
        rows = self.table(play).rows
        return next((each for each in rows if each.id == self.severity), rows[0])

    def effects(self, play: Play) -> tuple[Effect, ...]:
        """In the order written, unless a setting puts a penalty to Handling after the test."""
        written = self.row(play).effects
        if not settings.is_chosen(play, "own-penalty", "later"):
            return written
        first: list[Effect] = []
        last: list[Effect] = []
        for each in written:
            if isinstance(each, HullDamage) and each.handling:
                first.append(replace(each, handling=0))
                last.append(replace(each, points=0, weapon=False))
            else:
                first.append(each)
        return (*first, *last)


def roll_special(play: Play, name: str, modifiers: Modifiers, dice: int) -> Asking[frozenset[str]]:
    """The sides that come up on some Location dice or Damage dice."""
    test = table_test(play.pack.edition.special_dice[name], modifiers)
    return frozenset((yield from take_tests(play, test, dice)))


def _badness(play: Play, result: Result) -> tuple[int, int, str]:
    severities = [row.id for row in play.pack.edition.special_dice[SEVERITY].rows]
    points = sum(each.points for each in result.row(play).effects if isinstance(each, HullDamage))
    return severities.index(result.severity), points, result.location


def softened(play: Play, occasion: Occasion, result: Result) -> Asking[Result]:
    """An upgrade may make a hit on one location count as a lesser one."""
    modifiers = occasion.modifiers(SEVERITY, facts=[result.location])
    settled = yield from settle(play, modifiers, lambda these: these.counted_as(result.severity))
    severity = settled.counted_as(result.severity)
    if severity != result.severity:
        play.log(f"{settled.each[0].name}: the {result.name} becomes {severity.capitalize()}")
    return replace(result, severity=severity)


def picked_result(
    play: Play, occasion: Occasion, locations: Collection[str], severities: Collection[str]
) -> Asking[Result]:
    """The attacker applies one dice of each kind, and usually the worst."""
    results = [Result(location, severity) for location in locations for severity in severities]
    results.sort(key=lambda each: _badness(play, each), reverse=True)
    options = []
    for each in results:
        row = each.row(play)
        options.append(Option(each.id, f"{each.name}: {row.name}", row.text))
    picked = yield from choose("applied", "Which does the attacker apply?", options, options[0].id)
    return (yield from softened(play, occasion, next(r for r in results if r.id == picked)))


def suffer(play: Play, result: Result, cause: Cause) -> Asking[None]:
    """The subject is the vehicle, and `by` earns it if it is Wrecked."""
    row = result.row(play)
    play.log_fighter(cause.fighter_id, f"{result.name}: {row.name}")
    because = replace(cause, name=row.name, text=row.text, table_id=result.table(play).id)
    yield from apply(play, result.effects(play), because)
    hull.wreck_if_due(play, cause.fighter_id, cause.by)


@handles(VehicleHit)
def _vehicle_hit(play: Play, effect: VehicleHit, cause: Cause) -> Asking[None]:
    model = hull.subject_vehicle(play, cause)
    if model is None:
        return
    sides = []
    for name, given in ((LOCATION, effect.location), (SEVERITY, effect.severity)):
        known = any(row.id == given for row in play.pack.edition.special_dice[name].rows)
        sides.append({given} if known else (yield from roll_special(play, name, Modifiers(), 1)))
    result = yield from picked_result(play, done_to(play, model), sides[0], sides[1])
    yield from suffer(play, result, cause)


@handles(BlowUpWreck)
def _blow_up_wreck(play: Play, effect: BlowUpWreck, cause: Cause) -> Asking[None]:
    wrecks = []
    for model in play.game.models.values():
        is_there = model.status == "out_of_action" and BLOWN_UP not in model.wrecked_by
        if is_there and model.fighter.is_vehicle and has_ability(play, model, effect.having):
            wrecks.append(model)
    if wrecks:
        wreck_id = yield from choose("wreck", "Which wreck?", model_options(play, wrecks))
        hull.note_way(play, wreck_id, BLOWN_UP)
        play.log_fighter(wreck_id, "Is removed, and will roll for Lasting Damage once more")
    if len(wrecks) <= 1:
        yield from apply(play, effect.after_the_last, cause)


def mounted_weapons(model: Model) -> list[Item]:
    return [item for item in model.fighter.items if item.on_hardpoint and not item.fitted_to]


def _destroy_a_weapon(play: Play, model: Model, cause: Cause) -> Asking[bool]:
    """A mishap takes the weapon that had it. Says whether there was one to destroy."""
    weapons = [item for item in model.fighter.items if item.profiles and item.id == cause.thing_id]
    weapons = weapons or mounted_weapons(model)
    if not weapons:
        return False
    options = [Option(each.id, each.name) for each in weapons]
    (lost,) = yield from draw("weapon", "Which weapon is destroyed?", options)
    # The model's card is a copy, so the weapon is back for the next battle.
    items = tuple(item for item in model.fighter.items if lost not in (item.id, item.fitted_to))
    play.update_model(model.id, fighter=replace(model.fighter, items=items))
    name = next(each.name for each in weapons if each.id == lost)
    play.log_fighter(model.id, f"{name} is out for the battle")
    return True


@handles(HullDamage)
def _hull_damage(play: Play, effect: HullDamage, cause: Cause) -> Asking[None]:
    model = hull.subject_vehicle(play, cause)
    if model is None:
        return
    points = effect.points
    if effect.weapon and not (yield from _destroy_a_weapon(play, model, cause)):
        points += 1
    if points:
        yield from hull.lose_hull(play, model.id, points, cause.table_id.removesuffix(_TABLE))
    if effect.handling:
        penalty = Modifier("Hnd", add=effect.handling, stacks=_MOST_PENALTIES)
        ability = Ability(text=f"{effect.handling:+} to Handling tests.", modifiers=(penalty,))
        yield from apply(play, [GiveAbility(ability, stacks=True)], cause)
