"""What a battle leaves to settle about vehicles: Lasting Damage, scrap and cargo."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.game import Model, Side
from necrodesk.model.roster import Fighter
from necrodesk.rules.common.aftermath.casualties import foe_of
from necrodesk.rules.common.aftermath.lasting import holds_the_field
from necrodesk.rules.common.campaign import settings
from necrodesk.rules.common.roster import gear
from necrodesk.rules.common.vehicles import damage
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.asking import Asking, choose, roll, roll_on
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, fighter_heading, gang_task

_WRECKED = "Wrecked"
_WAYS = {
    "hull": "It lost its last Hull Point",
    "engine": "An Engine hit took its last Hull Point",
    "roll": "It Rolled",
    "hull+roll": "It lost its last Hull Point, and Rolled",
    "engine+roll": "An Engine hit took its last Hull Point, and it Rolled",
}


def _vehicles(play: Play, gang_id: str) -> list[Model]:
    """A guest's stand-in counts, though nothing is known of what it drives."""
    if not play.pack.edition.vehicle_characteristics:
        return []
    return [each for each in play.game.crew(gang_id) if each.fighter.is_vehicle]


def _is_wreck(play: Play, model: Model) -> bool:
    """One whose crew fled was abandoned. That leaves a wreck, but no Lasting Damage."""
    if model.status == "fled":
        return not play.game.side(model.gang_id).quit  # A gang that leaves takes its vehicles.
    return model.status == "out_of_action"


def _roll_damage(play: Play, model: Model, vehicle_id: str) -> Asking[None]:
    ways = model.wrecked_by
    if set(ways) <= {damage.BLOWN_UP}:  # The wreck itself was noted by hand.
        options = [Option(*each) for each in _WAYS.items()]
        how = yield from choose("how", "How was it Wrecked?", options, "hull")
        ways = (*how.split("+"), *ways)
    for way in ways:
        found = gear.find_item(play, model.gang_id, vehicle_id)
        if found is None:
            return
        # What the first roll did bears on the second.
        items = tuple(found[1] if i.id == vehicle_id else i for i in model.fighter.items)
        card = replace(model.fighter, items=items)
        own = off_the_table.of_card(
            play, model.gang_id, card, "lasting-damage", f"wrecked-by-{way}"
        )
        amounts = (yield from off_the_table.used(play, own)).amounts
        row = yield from roll_on(damage.damage_table(play), amounts)
        yield from damage.suffer(play, model.gang_id, vehicle_id, row)


def damage_tasks(play: Play, side: Side) -> Iterator[Task]:
    for model in _vehicles(play, side.gang_id):
        driven = model.fighter.driven
        if driven and model.status == "out_of_action":
            heading = fighter_heading(model.fighter, side.gang_id, "Lasting Damage", _WRECKED)
            rule = partial(_roll_damage, model=model, vehicle_id=driven.id)
            yield Task("lasting-damage", model.id, heading, rule)


def _wrecks_to_claim(play: Play, gang_id: str) -> list[Model]:
    rivals = play.game.rival_ids(gang_id)
    wrecks = [each for rival in rivals for each in _vehicles(play, rival) if _is_wreck(play, each)]
    if settings.is_chosen(play, "abandoned-vehicles", "no-scrap"):
        wrecks = [each for each in wrecks if each.status != "fled"]
    if not wrecks or any(holds_the_field(play, rival) for rival in rivals):
        return []
    return wrecks if holds_the_field(play, gang_id) else []


def _claim_scrap(play: Play, gang_id: str) -> Asking[None]:
    for wreck in _wrecks_to_claim(play, gang_id):
        words = f"Scrap from {wreck.name}"
        credits = yield from roll("scrap", words, play.pack.roster.vehicles.scrap_claim)
        play.pay_in(gang_id, credits, f"{words}: {credits}")


def _cargo(play: Play, model: Model) -> Modifiers:
    """What its loads pay: to its own gang if it is still on the table, or else to the enemy."""
    if not (model.on_battlefield or _is_wreck(play, model)):
        return Modifiers()
    fate = "cargo-lost" if _is_wreck(play, model) else "cargo-delivered"
    return off_the_table.of_card(play, model.gang_id, model.fighter, fate)


def _pay_for_cargo(play: Play, model: Model) -> Asking[None]:
    gang_id = model.gang_id
    if _is_wreck(play, model):
        gang_id = yield from foe_of(play, model.id, "Which gang takes the cargo?")
    for load in _cargo(play, model):
        credits = yield from roll("cargo", load.name, load.modifier.dice)
        if play.gangs[gang_id].guest:
            play.log(f"{play.gangs[gang_id].name} gains {credits} for {load.name}")
        else:
            play.pay_in(gang_id, credits, f"{model.name}'s {load.name}: {credits}")


def haulage(play: Play, gang_id: str, fighter: Fighter) -> int:
    """What a loaded vehicle adds to the availability roll if it Trades. Any other adds nothing."""
    if not fighter.driven:
        return 0
    loads = off_the_table.of_card(play, gang_id, fighter, "haulage")
    return max((each.modifier.add for each in loads), default=0)


def payment_tasks(play: Play, side: Side) -> Iterator[Task]:
    if _wrecks_to_claim(play, side.gang_id):
        yield gang_task("scrap", side, "Scrap", _claim_scrap)
    for model in _vehicles(play, side.gang_id):
        if _cargo(play, model).each:
            heading = fighter_heading(model.fighter, side.gang_id, "Cargo")
            rivals = play.game.rival_ids(side.gang_id)
            yield Task(
                "cargo", model.id, heading, partial(_pay_for_cargo, model=model), concerns=rivals
            )
