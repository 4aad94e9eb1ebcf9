"""Lasting injuries on the roster, whether they were rolled, entered by hand or imported."""

from functools import lru_cache

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.asks import Option
from necrodesk.model.effects import EnterRecovery, Injure, Row
from necrodesk.model.roster import Fighter, Injury, Item
from necrodesk.model.work import Cause
from necrodesk.packs import EditionPack
from necrodesk.packs.tables import values_in
from necrodesk.rules.common.aftermath.enmities import find_the_foe
from necrodesk.rules.common.campaign.pool import known_territories
from necrodesk.rules.common.roster import format_1, implants, mutations, standing
from necrodesk.rules.common.roster.course import course, next_place, repairs
from necrodesk.rules.common.roster.fates import leave_roster, note_departure, rejoin_roster
from necrodesk.rules.common.roster.granted import with_granted_skills
from necrodesk.rules.common.roster.losses import lose_gear
from necrodesk.rules.common.roster.profile import describe_change
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.abilities import of_weapon, trait_keys
from necrodesk.rules.engine.asking import NOBODY, Asking, choose, draw, number, plain_options, roll
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import whether
from necrodesk.words import counted, dotted, id_from


def injury_from(play: Play, effect: Injure, side: str = "") -> Injury:
    """The roster's copy of an injury, which says all that the injury does."""
    edition = play.pack.edition
    skill = effect.skill or edition.state_skills.get(effect.causes)
    return Injury(
        play.new_id(),
        effect.name,
        effect.id,
        side,
        text=f"{edition.states[effect.causes]}." if effect.causes else effect.text,
        changes=effect.changes,
        sick=effect.sick,
        before_battle=effect.before_battle,
        first_time=effect.first_time,
        later_times=effect.later_times,
        once_a_side=effect.both_sides_retire,
        skill=play.pack.catalogue.skills.get(skill) if skill else None,
    )


def injured(fighter: Fighter, injury: Injury) -> Fighter:
    injury = replace(injury, place=next_place(fighter))
    return with_granted_skills(replace(fighter, injuries=(*fighter.injuries, injury)))


def _differences(play: Play, before: Fighter, after: Fighter) -> str:
    had, has = ([skill.name for skill in each.skills] for each in (before, after))
    parts = [describe_change(play, before, after)]
    parts += (f"gains {name}" for name in has if name not in had)
    parts += (f"loses {name}" for name in had if name not in has)
    return ", ".join(filter(None, parts))


def add_injury(play: Play, fighter: Fighter, injury: Injury) -> None:
    play.put_fighter(injured(fighter, injury))
    change = _differences(play, fighter, play.fighter(fighter.id))
    play.log_fighter(fighter.id, f"{injury.label}: {change}" if change else injury.label)


def leaves_no_mark(play: Play, fighter: Fighter, effect: Injure) -> bool:
    """Sees to a new injury that never reaches the card, and says whether this is one."""
    skilled = effect.harmless_with and any(s.source == effect.harmless_with for s in fighter.skills)
    if skilled or (effect.once and any(each.source == effect.id for each in fighter.injuries)):
        play.log_fighter(fighter.id, f"{effect.name}, to no effect")
        return True
    if (
        fighter.category == "hanger-on"
        and fighter.on_roster
        and system_of(play).casualties.hangers_on_leave
    ):
        play.log_fighter(fighter.id, f"{effect.name}: leaves the gang")
        leave_roster(play, fighter.id, "retired")
        return True
    return False


def blamed_on(play: Play, effect: Injure, gang_id: str) -> Injure:
    """With the foe named in its text, if one is known, so that nothing is left to ask."""
    skill = play.pack.catalogue.skills.get(effect.harmless_with)
    if skill and gang_id in play.gangs:
        effect = replace(effect, text=f"{skill.name} against {play.gangs[gang_id].name}.")
    return replace(effect, names_foe=False)


def _ask_whom_to_blame(play: Play, fighter: Fighter) -> Asking[str]:
    own = play.gang_of(fighter.id).id
    options = [Option(gang.id, gang.name) for gang in play.gangs.values() if gang.id != own]
    options.append(Option(NOBODY, "Another gang"))
    return (yield from choose("foe", "Which gang is to blame?", options, NOBODY))


def _ask_side(effect: Injure, on_paper: bool) -> Asking[str]:
    prompt, sides = f"{effect.name}: which side?", plain_options(effect.sides)
    if on_paper:
        return (yield from choose("side", prompt, sides))
    return (yield from draw("side", prompt, sides))[0]


def _ask_how_many_lost(effect: Injure, on_paper: bool) -> Asking[int]:
    prompt = f"{effect.name}: how many {effect.loses_what}s?"
    if on_paper:
        return (yield from number("lost", prompt, 1, parse(effect.loses).totals()[-1], 1))
    return (yield from roll("lost", prompt, effect.loses))


def _bionic_struck(play: Play, fighter: Fighter, injury_id: str, side: str) -> Item | None:
    """The bionic limb or eye that is destroyed in place of an injury, where that is the rule."""
    if play.pack.roster.injuries_wreck_bionics and side:
        for old, bionic in repairs(play, fighter):
            if injury_id in bionic.repairs and old.side.split(",")[0] == side:
                return bionic
    return None


def _tool_struck(play: Play, fighter: Fighter, injury_id: str, label: str) -> Asking[Item | None]:
    """The weapon in place of the injured limb. Only the players know which side it is on."""
    gang_id = play.gang_of(fighter.id).id
    for weapon in fighter.items:
        keys = [key for line in weapon.profiles for key in trait_keys(line.trait_ids)]
        name = f"{weapon.name}, {label}"
        carried = [replace(each, name=name) for each in of_weapon(play, keys, None)]
        struck = Occasion(play, gang_id, fighter.id, facts=[f"suffers:{injury_id}"], only=carried)
        if not (yield from whether(play, struck.modifiers("limb-injury"))):
            return weapon
    return None


def _destroy(play: Play, fighter: Fighter, bionic: Item, label: str) -> None:
    lose_gear(play, fighter.id, [bionic], f"Destroyed by {label}")
    change = describe_change(play, fighter, play.fighter(fighter.id))
    play.log_fighter(fighter.id, dotted(f"{label}: the {bionic.name.lower()} is destroyed", change))


def crippling(play: Play, fighter: Fighter) -> tuple[str, ...]:
    """The ids of unrepaired injuries that have struck both sides, and so end a career."""
    repaired = [injury for injury, _ in repairs(play, fighter)]
    grave = [each for each in fighter.injuries if each not in repaired]
    for last in grave:
        alike = [each for each in grave if each.source == last.source]
        if last.once_a_side and len({each.side for each in alike}) > 1:
            return tuple(each.id for each in alike)
    return ()


def retire_if_crippled(play: Play, fighter_id: str) -> None:
    fighter = play.fighter(fighter_id)
    if fighter.on_roster and (causes := crippling(play, fighter)):
        leave_roster(play, fighter_id, "retired", gang_keeps_gear=True)
        note_departure(play, fighter_id, injuries=causes)
        play.log_fighter(fighter_id, "Must retire")


def _suffer(play: Play, effect: Injure, cause: Cause, on_paper: bool) -> Asking[None]:
    fighter, side = play.fighter(cause.fighter_id), ""
    if effect.sides:
        side = yield from _ask_side(effect, on_paper)
    label = f"{effect.name} ({side})"
    if not on_paper and (bionic := _bionic_struck(play, fighter, effect.id, side)):
        _destroy(play, fighter, bionic, label)
        return
    if (
        side
        and not on_paper
        and (tool := (yield from _tool_struck(play, fighter, effect.id, label)))
    ):
        play.log_fighter(fighter.id, f"{label} strikes the {tool.name.lower()}: Full Recovery")
        return
    sides_hurt = [each.side for each in fighter.injuries if each.source == effect.id]
    if effect.both_sides_retire and side in sides_hurt:
        play.log_fighter(fighter.id, f"{label} again: no worse")
        return
    if effect.loses:
        lost = yield from _ask_how_many_lost(effect, on_paper)
        side += f", {counted(lost, effect.loses_what)}"
    if effect.names_foe:
        effect = blamed_on(play, effect, (yield from _ask_whom_to_blame(play, fighter)))
    injury = injury_from(play, effect, side)
    if effect.hates:
        game = play.game_in_hand
        in_battle = bool(game and fighter.id in game.models and not cause.facts.get("at_home"))
        foe = yield from find_the_foe(play, fighter, effect, in_battle)
        injury = replace(injury, foe=foe.id, side=foe.label)
    add_injury(play, fighter, injury)
    if effect.recovery and not on_paper:
        standing.send_to_recovery(play, fighter.id, injury.id)
    if effect.convalescence and not on_paper:
        standing.send_to_convalescence(play, fighter.id, injury.id)
        play.log_fighter(fighter.id, "In Convalescence")
    if effect.both_sides_retire:
        retire_if_crippled(play, fighter.id)


def _identified(effect: Injure, row: Row) -> Injure:
    """An injury with no name of its own is the one that its row stands for."""
    if not effect.name:
        effect = replace(effect, id=effect.id or row.id, name=row.name, text=row.text)
    return replace(effect, id=effect.id or id_from(effect.name))


@handles(Injure)
def _injure(play: Play, effect: Injure, cause: Cause) -> Asking[None]:
    """An injury that is copied from paper is an old one, whose aftermath is over."""
    effect = _identified(effect, Row(cause.name, id=cause.row_id, text=cause.text))
    fighter = play.fighter(cause.fighter_id)
    on_paper = play.gang_of(fighter.id).stage == "copying"
    if not on_paper and leaves_no_mark(play, fighter, effect):
        return
    if not on_paper and (
        yield from implants.takes_the_injury(play, fighter, effect.id, effect.name)
    ):
        return
    if effect.id not in mutations.known_mutations(play):
        yield from _suffer(play, effect, cause, on_paper)
        return
    if mutation := (yield from mutations.a_new_mutation(play, fighter, effect)):
        yield from _suffer(play, mutation, cause, on_paper)
    if fighter.on_roster and mutations.is_too_mutated(play, play.fighter(fighter.id)):
        yield from mutations.become_spawn(play, cause)


@handles(EnterRecovery)
def _enter_recovery(play: Play, effect: EnterRecovery, cause: Cause) -> None:
    standing.rest_for_a_battle(play, cause.fighter_id)


def _injuries_in(rule_data: object) -> dict[str, Injure]:
    """By id. Those of rows come first, in their order."""
    values = values_in(rule_data)
    found: dict[str, Injure] = {}
    for row in values:
        if isinstance(row, Row):
            for effect in row.effects:
                if isinstance(effect, Injure):
                    injury = _identified(effect, row)
                    found.setdefault(injury.id, injury)
    for value in values:
        if isinstance(value, Injure) and value.id and value.name:
            found.setdefault(value.id, value)
    return found


def charted_injuries(play: Play) -> list[Injure]:
    """Those of the system's own chart, then those that befall a Territory's worker."""
    chart = system_of(play).casualties.chart
    if not chart:
        return []
    return list(_injuries_in((play.pack.tables[chart], known_territories(play))).values())


def known_injuries(play: Play) -> list[Injure]:
    """Those that last, the campaign's own chart first."""
    own = [each for each in play.pack.edition.injuries if each.text]
    return [*charted_injuries(play), *own, *mutations.known_mutations(play).values()]


@lru_cache(maxsize=4)
def _injuries_of(pack: EditionPack) -> dict[str, Injure]:
    return _injuries_in(pack.parts)


def every_injury(play: Play) -> dict[str, Injure]:
    """By id, with those that only another system gives. A file or a bionic may name one."""
    own = {each.id: each for each in play.pack.edition.injuries}
    return _injuries_of(play.pack) | own


def injury_name(play: Play, injury_id: str) -> str:
    for injury in known_injuries(play):
        if injury.id == injury_id:
            return injury.name
    injury_elsewhere = every_injury(play).get(injury_id)
    return injury_elsewhere.name if injury_elsewhere else injury_id


@command("record-injury")
def record_injury(play: Play, fighter_id: str, injury: Injure) -> str:
    play.queue(Cause("Injury, by hand", fighter_id=fighter_id), injury)
    return f"{play.fighter(fighter_id).name}: {injury.name}"


def _warn_of_idle_advances(play: Play, before: Fighter, now: Fighter) -> None:
    """An injury opens room for an advance, which has none once the injury goes."""
    idle = course(play, now).idle_advances - course(play, before).idle_advances
    for key in sorted(idle):
        play.warn(now.id, f"{key} is at its maximum, so an advance in it now does nothing")


def flaw_id(injury: Injury) -> str:
    """Of what it has fitted to an item, which goes when the injury does."""
    return f"{injury.id}-flaw"


@command("remove-injury")
def remove_injury(
    play: Play, fighter_id: str, injury_id: str, how: str = "taken back, by hand"
) -> str:
    """With the skill, the Recovery or the retirement that it brought."""
    fighter = play.fighter(fighter_id)
    injury = next((each for each in fighter.injuries if each.id == injury_id), None)
    if injury is None:
        raise Refused(f"{fighter.name} no longer has that injury.")
    now = replace(fighter, injuries=format_1.injuries_without(fighter, injury))
    now = replace(now, items=tuple(each for each in now.items if each.id != flaw_id(injury)))
    now = standing.relieved_of(with_granted_skills(now), injury_id)
    play.put_fighter(now)
    text, news = f"{injury.label} {how}", []
    if now.status != fighter.status:
        text += ", so fit again"
    if change := _differences(play, fighter, now):
        text += f": {change}"
    _warn_of_idle_advances(play, fighter, now)
    if now.status == "retired" and now.departure is None:
        play.warn(fighter_id, format_1.STAYS_RETIRED)
    elif now.status == "retired" and now.departure and injury_id in now.departure.injuries:
        news.append("Back on the roster")
        news += rejoin_roster(play, fighter_id, standing.status_before(now))
    play.log_fighter(fighter_id, ". ".join([text, *news]))
    return f"Take back {injury.name}"
