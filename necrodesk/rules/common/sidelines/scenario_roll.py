"""The roll on a campaign's scenario table, which some fighters can sway."""

from necrodesk.dice import parse
from necrodesk.model.asks import Option, RollAsk
from necrodesk.model.effects import PlayScenario, Row, Table, row_at
from necrodesk.model.packs import UnknownTable
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.sidelines.card_tests import leader_passes
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.asking import NO, Asking, ask_roll, choose, yes_or_no
from necrodesk.rules.engine.effects import apply, apply_row, resolve
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.words import signed

SCENARIO_ROLL = "scenario-roll"  # `extra_dice` are dropped by choice, and `add` may shift the total
_SCENARIO_CHOICE = "scenario-choice"  # the gang picks with no roll, unless another has it too
_SCENARIO_DOUBLE = "scenario-double"  # on a double, the gang's opponent picks


def _dropping_one(play: Play, table: Table, gang_id: str, name: str) -> Asking[tuple[int, ...]]:
    dice = f"{parse(table.dice).count + 1}D6"
    detail = f"{name}: one dice is dropped."
    ask = RollAsk(key=table.id, prompt=table.name, detail=detail, dice=dice, needs_faces=True)
    faces = list((yield from ask_roll(ask)).faces)
    options = []
    for face in sorted(set(faces)):
        total = sum(faces) - face
        options.append(
            Option(str(total), f"Drop a {face}", f"{total}: {row_at(table.rows, total).name}")
        )
    kept = int((yield from choose("drop", f"{name}: {play.gangs[gang_id].name} picks", options)))
    faces.remove(sum(faces) - kept)
    return tuple(faces)


def _throw(
    play: Play, table: Table, sway: dict[str, Modifiers], needs_faces: bool
) -> Asking[tuple[int, bool]]:
    """The total, and whether it is known to be a double."""
    for gang_id, modifiers in sway.items():
        for each in modifiers:
            if each.modifier.extra_dice:
                faces = yield from _dropping_one(play, table, gang_id, each.name)
                return sum(faces), len(set(faces)) < len(faces)
    ask = RollAsk(key=table.id, prompt=table.name, dice=table.dice, needs_faces=needs_faces)
    rolled = yield from ask_roll(ask)
    return rolled.total or 0, len(set(rolled.faces)) < len(rolled.faces)


def _shifted(play: Play, table: Table, total: int, sway: dict[str, Modifiers]) -> Asking[int]:
    """Those of rival gangs cancel one for one. A shift that has a price is the last to be used."""
    reach = {gang_id: modifiers.number(0) for gang_id, modifiers in sway.items()}
    gang_id = max(reach, key=reach.__getitem__)
    most = reach[gang_id] - sum(each for key, each in reach.items() if key != gang_id)
    nearest: dict[str, Option] = {}
    for shift in sorted(range(-most, most + 1), key=abs):
        row = row_at(table.rows, total + shift)
        label = signed(shift) if shift else "As rolled"
        nearest.setdefault(row.name, Option(str(total + shift), label, row.name))
    if len(nearest) < 2:
        return total
    priced = [each for each in sway[gang_id] if each.modifier.add and each.modifier.then]
    detail = " ".join(each.source.ability.text for each in priced)
    prompt = f"{sway[gang_id].amounts[0].reason}: {play.gangs[gang_id].name} may shift the {total}"
    shifted = int((yield from choose("shift", prompt, nearest.values(), str(total), detail)))
    free = most - sum(each.modifier.add for each in priced)
    if abs(shifted - total) > max(0, free):
        for each in priced:
            yield from apply(play, each.modifier.then, Cause(each.name, gang_id=gang_id))
    return shifted


def _of_each_gang(play: Play, to: str) -> dict[str, Modifiers]:
    """Of those that have any. Hired Guns count."""
    found = {}
    for side in play.kept_sides:
        modifiers = off_the_table.joined(
            off_the_table.of_everybody(play, side.gang_id, to),
            off_the_table.of_cards(play, side.gang_id, side.hires, to),
        )
        if off_the_table.possible(modifiers):
            found[side.gang_id] = modifiers
    return found


def _let_pick(play: Play, gang_id: str, reason: str) -> Asking[None]:
    play.log(f"{reason}: {play.gangs[gang_id].name} picks")
    yield from apply(play, [PlayScenario()], Cause(reason))
    play.update_game(chooser=gang_id)


def _forfeits_the_choice(play: Play, gang_id: str, modifiers: Modifiers) -> Asking[bool]:
    """After a double. The modifier's `note` offers a way out, at the price of its `then`."""
    for each in modifiers:
        prompt = f"{each.name}: it is a double. {each.modifier.note}"
        detail = each.source.ability.text
        if each.modifier.then and (yield from yes_or_no("way-out", prompt, detail, NO)):
            yield from apply(play, each.modifier.then, Cause(each.name, gang_id=gang_id))
            continue
        yield from _let_pick(play, play.game.rival_ids(gang_id)[0], each.name)
        return True
    return False


def _sway(play: Play) -> Asking[dict[str, Modifiers]]:
    sway = {}
    for gang_id, modifiers in _of_each_gang(play, SCENARIO_ROLL).items():
        modifiers = yield from off_the_table.settled(play, modifiers)
        for each in modifiers:
            each.source.spend(play, each.modifier.once_a)
        if modifiers.each:
            sway[gang_id] = modifiers
    return sway


def shift_on_unknown(play: Play, slot: UnknownTable, total: int) -> Asking[int]:
    """For a table whose rows the players look up."""
    sway = yield from _sway(play)
    if not sway:
        return total
    known = play.campaign.slots.get(slot.id, {})
    rows = [Row(known.get(n, f"Row {n} in your book"), n, n) for n in parse(slot.dice).totals()]
    table = Table(slot.id, slot.name, slot.dice, tuple(rows))
    return (yield from _shifted(play, table, total, sway))


def _holder_strikes_first(play: Play) -> Asking[bool]:
    """The holder of the stake may have a way to attack in another scenario, with no roll."""
    holder = play.game.stake_holder
    if not play.game.has(holder) or holder == play.game.sides[0].gang_id:
        return False
    for each in gang_modifiers(play, holder, "forewarning"):
        prompt = f"{each.name}: does {play.gangs[holder].name} try to strike first?"
        if not (yield from yes_or_no("forewarned", prompt, each.source.ability.text, NO)):
            continue
        if (yield from leader_passes(play, holder, each.modifier.uses, each.name)):
            yield from apply(play, each.modifier.then, Cause(each.name, gang_id=holder))
            play.update_game(attacker=holder)
            return True
    return False


def roll_for_scenario(play: Play, table: Table) -> Asking[None]:
    if (yield from _holder_strikes_first(play)):
        return
    seers = _of_each_gang(play, _SCENARIO_CHOICE)
    if len(seers) == 1:
        ((gang_id, modifiers),) = seers.items()
        for each in (yield from off_the_table.used(play, modifiers)):
            yield from _let_pick(play, gang_id, each.name)
            return
    sway = yield from _sway(play)
    at_risk = _of_each_gang(play, _SCENARIO_DOUBLE)
    if not sway and not at_risk:
        yield from resolve(play, table, Cause(table.name))
        return
    total, is_double = yield from _throw(play, table, sway, bool(at_risk))
    for gang_id, modifiers in at_risk.items():
        if is_double and (yield from _forfeits_the_choice(play, gang_id, modifiers)):
            return
    if sway:
        total = yield from _shifted(play, table, total, sway)
    yield from apply_row(play, table, row_at(table.rows, total), Cause(table.name))
