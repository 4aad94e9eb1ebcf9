"""Lasting injuries on the roster."""

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.effects import Injure
from necrodesk.model.roster import Fighter, Injury, Item
from necrodesk.model.work import Cause
from necrodesk.rules.asking import Asking, choose, draw, number, plain_options, roll
from necrodesk.rules.effects import handles
from necrodesk.rules.play import Play
from necrodesk.rules.roster.fates import leave_roster
from necrodesk.rules.roster.gear import give_up
from necrodesk.rules.roster.profile import describe_change, repairs, within_limits
from necrodesk.rules.systems import plays_six_step
from necrodesk.words import counted, dotted


def add_injury(play: Play, fighter: Fighter, injury: Injury) -> None:
    play.update_fighter(fighter.id, injuries=(*fighter.injuries, injury))
    change = describe_change(play, fighter, play.fighter(fighter.id))
    play.tell(fighter.id, f"{injury.label}: {change}" if change else injury.label)


def _classic_bionics(play: Play, fighter: Fighter, name: str) -> list[tuple[Injury, Item]]:
    """Those that a new injury of this name may strike instead, each with the one that it mends."""
    rolled = play.campaign.edition == "classic" and play.game_in_hand is not None
    return [(old, item) for old, item in repairs(fighter) if rolled and name in item.repairs]


@handles(Injure)
def _injure(play: Play, effect: Injure, cause: Cause) -> Asking[None]:
    fighter = play.fighter(cause.fighter_id)
    name, text = (effect.name, effect.text) if effect.name else (cause.name, cause.text)
    source = f"{cause.table_id}/{name}"
    earlier = [injury for injury in fighter.injuries if injury.name == name]
    side, on_paper = "", play.gang_of(fighter.id).stage == "copying"
    if effect.sides:
        prompt, sides = f"{name}: which side?", plain_options(effect.sides)
        if on_paper:
            side = yield from choose("side", prompt, sides)
        else:
            (side,) = yield from draw("side", prompt, sides)
    mended = _classic_bionics(play, fighter, name)
    if struck := next((item for old, item in mended if old.side.split(",")[0] == side != ""), None):
        give_up(play, play.gang_of(fighter.id).id, fighter.id, struck.id)
        change = describe_change(play, fighter, play.fighter(fighter.id))
        play.tell(
            fighter.id, dotted(f"{name} ({side}): the {struck.name.lower()} is destroyed", change)
        )
        return
    if effect.both_sides_retire and any(injury.side == side for injury in earlier):
        play.tell(fighter.id, f"{name} ({side}) again: no worse")
        return
    if effect.loses:
        prompt, most = f"{name}: how many {effect.loses_what}s?", parse(effect.loses).totals()[-1]
        lost = yield from (
            number("lost", prompt, 1, most, 1) if on_paper else roll("lost", prompt, effect.loses)
        )
        side += f", {counted(lost, effect.loses_what)}"
    if effect.causes:
        text = f"{play.pack.edition.states[effect.causes]}."
    changes = within_limits(play, fighter, effect.changes_when(repeated=bool(earlier)))
    injury = Injury(
        play.new_id(), name, source, side, text, changes, effect.sick, effect.before_battle
    )
    add_injury(play, fighter, injury)
    if effect.recovery and not on_paper:
        _send_to_recovery(play, fighter.id, injury.id)
    if effect.both_sides_retire and len(earlier) > len(mended):
        leave_roster(play, fighter.id, "retired", gang_keeps_gear=True)
        play.tell(fighter.id, "Must retire")


def _send_to_recovery(play: Play, fighter_id: str, injury_id: str) -> None:
    fighter = play.fighter(fighter_id)
    if fighter.status == "active" or (fighter.status == "recovery" and fighter.recovering_from):
        earlier = fighter.recovering_from if fighter.status == "recovery" else ()
        play.update_fighter(fighter_id, status="recovery", recovering_from=(*earlier, injury_id))
        play.tell(fighter_id, "In Recovery")


def known_injuries(play: Play) -> list[Injure]:
    """Those that last, the campaign's own chart first."""
    rows = play.pack.six_step.tables["serious-injuries"].rows if plays_six_step(play) else ()
    charted = [
        replace(effect, name=row.name, text=row.text)
        for row in rows
        for effect in row.effects
        if isinstance(effect, Injure)
    ]
    return [*charted, *(each for each in play.pack.edition.injuries if each.text)]


def record_injury(play: Play, fighter_id: str, injury: Injure) -> str:
    play.queue(Cause("Injury, by hand", fighter_id=fighter_id), injury)
    return f"{play.fighter(fighter_id).name}: {injury.name}"


def remove_injury(
    play: Play, fighter_id: str, injury_id: str, how: str = "taken back, by hand"
) -> str:
    fighter = play.fighter(fighter_id)
    injury = next(each for each in fighter.injuries if each.id == injury_id)
    causes = tuple(each for each in fighter.recovering_from if each != injury_id)
    fit = fighter.status == "recovery" and fighter.recovering_from == (injury_id,)
    play.update_fighter(
        fighter_id,
        injuries=tuple(each for each in fighter.injuries if each is not injury),
        recovering_from=causes,
        status="active" if fit else fighter.status,
    )
    play.tell(fighter_id, f"{injury.label} {how}" + ", so fit again" * fit)
    return f"Take back {injury.name}"
