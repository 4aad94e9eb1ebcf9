"""The modifiers that bear on a roll or a step away from the table: before or after a battle.

They are judged as a battle's are, by `Occasion`. Since nobody stands anywhere, facts say how each
owner is placed: "fit", "at-home", "unbeaten", "rank:leader", "won", "defender" and so on.
"""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.model.roster import Fighter
from necrodesk.rules.engine import abilities
from necrodesk.rules.engine.abilities import Carried
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.modifiers import Bearing, Modifiers, Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import confirm
from necrodesk.rules.engine.tasks import Task

AT_HOME = "at-home"  # its owner is a Hanger-on, who lends it whether or not it fights


def _naming(carried: Iterable[Carried], to: str) -> list[Carried]:
    found = []
    for each in carried:
        for modifier in each.ability.modifiers:
            if modifier.to == to:
                found.append(each)
                break
    return found


def among(
    play: Play,
    carried: Iterable[Carried],
    to: str,
    gang_id: str = "",
    fighter_id: str = "",
    facts: Iterable[str] = (),
) -> Modifiers:
    """Of these abilities alone, those that hold now and have not been used up."""
    relevant = _naming(carried, to)
    if not relevant:
        return Modifiers()
    return Occasion(play, gang_id, fighter_id, facts=facts, only=relevant).modifiers(to)


def joined(*several: Modifiers) -> Modifiers:
    each: list[Bearing] = []
    pending: list[Bearing] = []
    for some in several:
        each += some.each
        pending += some.pending
    return Modifiers(tuple(each), tuple(pending))


def possible(modifiers: Modifiers) -> list[Bearing]:
    """Those that count, and those that may."""
    return [*modifiers.each, *modifiers.pending]


def counts(play: Play, bearing: Bearing) -> Asking[bool]:
    """Settles the provisos of one of those that are `possible`."""
    if not bearing.modifier.has_provisos:
        return True
    return bool((yield from confirm(play, Modifiers(pending=(bearing,)), bearing)).each)


def provided(task: Task, bearing: Bearing) -> Task:
    """The task that a modifier brings about, which first finds out whether the modifier counts."""

    def rule(play: Play) -> Asking[None]:
        if (yield from counts(play, bearing)):
            yield from task.rule(play) or ()
        else:
            play.log(f"{bearing.name}: nothing comes of it")

    return replace(task, rule=rule) if bearing.modifier.has_provisos else task


def settled(play: Play, modifiers: Modifiers) -> Asking[Modifiers]:
    """Settles every proviso. Those that have none are left for the caller to use up."""
    for each in modifiers.pending:
        modifiers = yield from confirm(play, modifiers, each)
    return Modifiers(modifiers.each)


def used(play: Play, modifiers: Modifiers) -> Asking[Modifiers]:
    """Settles every proviso, and notes the use of all that then count."""
    for each in modifiers.each:
        each.spend(play)
    return (yield from settled(play, modifiers))


def reputation_lost(play: Play, gang_id: str) -> int:
    """All told, by the game in hand."""
    changes = (play.game.changes or {}).get(gang_id, ())
    return max(0, -sum(each.by for each in changes if each.kind == "reputation"))


def _gangs_facts(play: Play, gang_id: str) -> set[str]:
    gang, game = play.gangs[gang_id], play.game_in_hand
    facts = {f"with:{kind}" for each in gang.at_home for kind in (each.type_id, each.category)}
    facts.update(f"injured:{each.type_id}" for each in gang.at_home if each.injuries)
    if any(each.status == "recovery" for each in gang.roster):
        facts.add("somebody-recovering")
    if game and game.has(gang_id):
        side = game.side(gang_id)
        facts.add(side.role or "")
        if gang_id != game.sides[0].gang_id:
            facts.add("challenged")
        if game.outcome:
            facts.add(game.result_for(gang_id))
        if side.terms.crew.picked or side.terms.crew.drawn or side.terms.crew.sizes:
            facts.add("limited-crew")
        if any(each.id in side.on_roster for each in gang.fallen):
            facts.add("lost-a-fighter")
        if reputation_lost(play, gang_id):
            facts.add("lost-reputation")
    return facts


def _fighters_facts(play: Play, fighter: Fighter) -> set[str]:
    facts = {f"rank:{fighter.category}"}
    if fighter.category == "hanger-on":
        facts.add(AT_HOME)
    if fighter.status == "recovery":
        facts.add("recovering")
    if fighter.status == "active":
        facts.add("fit")
    model = play.game_in_hand.models.get(fighter.id) if play.game_in_hand else None
    if model and model.took_part and model.on_battlefield and model.status != "seriously_injured":
        facts.add("unbeaten")
    return facts


def of_card(play: Play, gang_id: str, fighter: Fighter, to: str, *facts: str) -> Modifiers:
    """What one fighter's card brings. The card need not be on a roster."""
    relevant = _naming(abilities.of_fighter(play, fighter, gang_id), to)
    if not relevant:
        return Modifiers()
    known = {*facts, *_fighters_facts(play, fighter)}
    for each in abilities.of_fighter(play, fighter, gang_id):
        if each.is_spent(play, "game"):
            known.add(f"used:{each.key}")
    if gang_id in play.gangs:
        known |= _gangs_facts(play, gang_id)
    return among(play, relevant, to, gang_id, fighter.id, known)


def _within_stacks(modifiers: Modifiers) -> Modifiers:
    if not (modifiers.each or modifiers.pending):
        return modifiers
    copies: Counter[tuple[str, int]] = Counter()

    def has_room(bearing: Bearing) -> bool:
        copies[bearing.identity] += 1
        return copies[bearing.identity] <= bearing.modifier.stacks

    return modifiers.keeping(has_room)


def of_cards(
    play: Play, gang_id: str, fighters: Iterable[Fighter], to: str, *facts: str
) -> Modifiers:
    """Several copies of one ability count only as far as it `stacks`."""
    return _within_stacks(joined(*(of_card(play, gang_id, each, to, *facts) for each in fighters)))


def of_everybody(play: Play, gang_id: str, to: str, *facts: str) -> Modifiers:
    """Of the gang itself, of its Stash, and of each fighter who is not a Captive."""
    gang = play.gangs[gang_id]
    found = of_cards(play, gang_id, gang.at_home, to, *facts)
    stash = [(f"gear:{item.source}", item.name, item.id) for item in gang.stash]
    lent = _naming(abilities.look_up(play, stash, gang_id), to)
    # What must be carried does nothing from the Stash.
    lent = [each for each in lent if any(m.bears_on == "gang" for m in each.ability.modifiers)]
    shared = [*_naming(abilities.of_gang(play, gang_id), to), *lent]
    if shared:
        known = {*facts, *_gangs_facts(play, gang_id)}
        found = joined(among(play, shared, to, gang_id, facts=known), found)
    return _within_stacks(found)


def from_the_hideout(play: Play, gang_id: str, to: str) -> Modifiers:
    """What Hangers-on lend to a roll in a battle: their own gang's, and its rivals' against it."""
    found = []
    for side in play.game.sides:
        roster = play.gangs[side.gang_id].at_home
        hangers_on = [each for each in roster if each.category == "hanger-on"]
        wanted = "gang" if side.gang_id == gang_id else "enemies"
        lent = of_cards(play, side.gang_id, hangers_on, to)
        for each in lent:
            if each.modifier.bears_on == wanted and AT_HOME in each.modifier.given:
                found.append(each)
    return Modifiers(tuple(found))
