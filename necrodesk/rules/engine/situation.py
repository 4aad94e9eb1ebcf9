"""Reading the battle for rule data: whom it means, whether it holds, and what it counts."""

from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.model.effects import Gangs, When, Who
from necrodesk.model.game import BYSTANDERS, Deed, Game, Model
from necrodesk.model.scenario import Count
from necrodesk.model.work import Cause
from necrodesk.packs.bounds import is_too_involved
from necrodesk.rules.engine.abilities import collect, of_weapons
from necrodesk.rules.engine.downed import is_down as is_down
from necrodesk.rules.engine.play import Play

_ALWAYS = When()


def holders(game: Game, kind: str) -> list[Model]:
    return [game.models[mark.holder] for mark in game.marks if mark.kind == kind]


def mark_report(play: Play, kind: str) -> str:
    found = holders(play.game, kind)
    if not found:
        return f"there is no {play.mark_kinds[kind].name}"
    return f"{found[0].name} is {_state_name(play, found[0])}"


def _state_name(play: Play, model: Model) -> str:
    edition = play.pack.edition
    downing = [c.name for c in edition.conditions if c.counts_as_down and c.id in model.conditions]
    return downing[0] if downing else edition.statuses[model.status].name


def is_active(play: Play, model: Model) -> bool:
    return model.status == "active" and not is_down(play, model)


def gangs_present(game: Game) -> list[str]:
    here = {model.gang_id for model in game.models.values() if model.on_battlefield}
    return [side.gang_id for side in game.sides if side.gang_id in here and not side.quit]


def _vacant(play: Play, kind: str) -> bool:
    game = play.game
    return all(
        mark.holder_fell
        or not game.models[mark.holder].on_battlefield
        or is_down(play, game.models[mark.holder])
        for mark in game.marks
        if mark.kind == kind
    )


def gang_concerned(game: Game, cause: Cause) -> str:
    model = game.models.get(cause.fighter_id)
    return cause.gang_id or (model.gang_id if model else "")


def gangs_meant(game: Game, gangs: Gangs, cause: Cause | None = None) -> list[str]:
    own = gang_concerned(game, cause) if cause and gangs in ("own", "rival") else ""
    if gangs == "present":
        return gangs_present(game)
    if gangs == "bystanders" or (gangs, own) == ("own", BYSTANDERS):
        return [BYSTANDERS]
    results = {"winner": "won", "loser": "lost", "drew": "drew"}
    return [
        side.gang_id
        for side in game.sides
        if gangs in ("any", side.role)
        or (gangs == "own" and own in ("", side.gang_id))
        or (gangs == "rival" and own != side.gang_id)
        or (game.outcome and results.get(gangs) == game.result_for(side.gang_id))
        or (gangs == "bottled" and side.bottled)
        or (gangs == "quit" and side.quit)
        or gangs in side.tags
    ]


def _fitting(game: Game, who: Who, cause: Cause, models: Iterable[Model]) -> list[Model]:
    gangs = gangs_meant(game, who.gangs, cause)
    wanted = {model.id for model in holders(game, who.with_mark)}
    spared = {model.id for model in holders(game, who.without_mark)}
    return [
        model
        for model in models
        if (model.gang_id in gangs or who.gangs == "any")
        and (model.id in wanted or not who.with_mark)
        and model.id not in spared
        and not (who.others and model.id == cause.fighter_id)
        and (model.status in who.statuses or not who.statuses)
        and model.status not in who.but_not
        and (model.fighter.category in who.categories or not who.categories)
        and model.fighter.category not in who.except_categories
        and (not who.subtype or model.fighter.has_subtype(who.subtype))
        and (who.condition in model.conditions or not who.condition)
        and who.without_condition not in model.conditions
        and (model.wounds_lost or model.flesh_wounds or not who.hurt)
        and (model.ready or not who.ready)
        and (model.empty_weapons or not who.out_of_ammo)
    ]


def candidates(game: Game, who: Who, cause: Cause) -> list[Model]:
    if who.among == "subject":
        return [game.models[cause.fighter_id]] if cause.fighter_id in game.models else []
    if who.among == "doer":
        return [game.models[cause.by]] if cause.by in game.models else []
    crews = who.among == "crews"
    here = (
        m for m in game.models.values() if m.on_battlefield or (crews and m.status != "waiting")
    )
    return _fitting(game, who, cause, here)


def is_a_fighter(play: Play, model: Model) -> bool:
    """Where vehicles have a profile of their own, a rule for fighters never means one."""
    return not (model.fighter.is_vehicle and play.pack.edition.vehicle_characteristics)


def fighters_meant(play: Play, who: Who, cause: Cause) -> list[Model]:
    """The `candidates`, with vehicles only if it asks for them."""
    found = candidates(play.game, who, cause)
    if who.vehicles or "vehicle" in who.categories or who.among in ("subject", "doer"):
        return found
    return [model for model in found if is_a_fighter(play, model)]


def has_ability(play: Play, model: Model, key: str) -> bool:
    """Of the fighter's own, of a weapon that it carries, of its gang, or of everybody."""
    carried = (*collect(play, model.gang_id, model.id), *of_weapons(play, model))
    return any(each.key == key for each in carried)


def _state_fits(when: When, model: Model) -> bool:
    wanted_and_found = (
        (when.flesh_wounded, model.flesh_wounds > 0),
        (when.wounded, model.wounds_lost > 0),
        (when.hurt, model.flesh_wounds > 0 or model.wounds_lost > 0),
        (when.ready, model.ready),
    )
    return all(wanted is None or wanted == found for wanted, found in wanted_and_found)


def _subject_fits(play: Play, when: When, cause: Cause) -> bool:
    if not when.is_about_the_subject:
        return True
    game = play.game
    model = game.models.get(cause.fighter_id)
    if model is None:
        return False
    held = {mark.kind: mark.round for mark in game.marks if mark.holder == model.id}
    return (
        (not when.condition or when.condition in model.conditions)
        and (not when.statuses or model.status in when.statuses)
        and (not when.mark or when.mark in held)
        and (not when.old_mark or held.get(when.old_mark, game.round) < game.round)
        and (not when.subject or bool(_fitting(game, when.subject, cause, [model])))
        and _state_fits(when, model)
        and (not when.has or has_ability(play, model, when.has))
        and not (when.lacks and has_ability(play, model, when.lacks))
    )


def _is_counter(play: Play, name: str) -> bool:
    return any(counter.id == name for counter in play.scenario.counters)


def _tally_fits(play: Play, when: When, cause: Cause) -> bool:
    if when.tally_of == "subject":
        total = tally(play, when.tally, gang_concerned(play.game, cause), cause.fighter_id)
    elif _is_counter(play, when.tally):
        total = play.game.counters.get(when.tally, 0)
    else:
        total = sum(
            tally(play, when.tally, g) for g in gangs_meant(play.game, when.tally_of, cause)
        )
    if when.at_least is None and when.at_most is None:
        return total > 0
    low, high = (total if bound is None else bound for bound in (when.at_least, when.at_most))
    return low <= total <= high


def _never_met(play: Play, gang_id: str) -> bool:
    if gang_id not in play.gangs:
        return False
    return any(side.gang_id not in play.gangs[gang_id].met for side in play.game.rivals(gang_id))


def holds(play: Play, when: When, cause: Cause) -> bool:
    if when == _ALWAYS:
        return True
    game = play.game
    return (
        when.from_round <= game.round <= (when.to_round or game.round)
        and (not when.counter or game.counters.get(when.counter, 0) > 0)
        and not game.counters.get(when.no_counter)
        and (
            not when.active_mark or any(is_active(play, m) for m in holders(game, when.active_mark))
        )
        and (not when.vacant_mark or _vacant(play, when.vacant_mark))
        and (not when.last_gang or len(gangs_present(game)) <= 1)
        and bool(gangs_meant(game, when.some_gang, cause))
        and (when.side == "any" or gang_concerned(game, cause) in gangs_meant(game, when.side))
        and (not when.somebody or bool(candidates(game, when.somebody, cause)))
        and not (when.nobody and candidates(game, when.nobody, cause))
        and (not when.fact or cause.facts.get(when.fact, False))
        and not cause.facts.get(when.not_fact)
        and _subject_fits(play, when, cause)
        and (not when.tally or _tally_fits(play, when, cause))
        and (not when.first_meeting or _never_met(play, gang_concerned(game, cause)))
    )


def doer(game: Game, deed: Deed) -> str:
    """Amending a takedown amends whatever was scored by it."""
    if not deed.via:
        return deed.by
    return next((each.by for each in game.deeds if each.id == deed.via), deed.by)


def _scored(game: Game, name: str, gang_id: str, fighters: set[str] | None) -> int:
    total = 0
    for deed in (each for each in game.deeds if (each.kind, each.target) == ("scored", name)):
        by = doer(game, deed)
        scored_for = game.models[by].gang_id if by else deed.gang_id
        if scored_for == gang_id and (fighters is None or by in fighters):
            total += deed.count
    return total


def _victims(game: Game, count: Count, cause: Cause) -> list[Model]:
    assert count.took_out is not None
    doers = {cause.fighter_id} if cause.fighter_id else {m.id for m in game.force(cause.gang_id)}
    kinds = count.took_out.statuses or ("out_of_action",)
    blows = (deed for deed in game.deeds if deed.kind in kinds and deed.by in doers)
    ids = {d.target for d in blows if not count.with_mark or (count.with_mark, d.by) in d.marked}
    return _fitting(
        game, replace(count.took_out, statuses=()), cause, map(game.models.__getitem__, ids)
    )


def _counted(play: Play, count: Count, cause: Cause, within: str) -> int:
    game = play.game
    if not holds(play, count.when, cause):
        return 0
    if count.fighters or count.took_out:
        models = (
            candidates(game, count.fighters, cause)
            if count.fighters
            else _victims(game, count, cause)
        )
        return sum(count.by_rank.get(model.fighter.category, count.each) for model in models)
    if not count.of:
        return count.each
    gangs = gangs_meant(game, count.whose, cause)
    # A tally may share its name with the deed that it counts.
    if count.doers or count.of == within:
        doers = {m.id for m in candidates(game, count.doers, cause)} if count.doers else None
        if cause.fighter_id:
            doers = {cause.fighter_id} if doers is None else doers & {cause.fighter_id}
        return count.each * sum(_scored(game, count.of, each, doers) for each in gangs)
    return count.each * sum(tally(play, count.of, each, cause.fighter_id) for each in gangs)


def tally(play: Play, name: str, gang_id: str, fighter_id: str = "") -> int:
    """A tally, a counter or a count of deeds: for a gang, or for what one fighter did."""
    game, cause = play.game, Cause("", gang_id=gang_id, fighter_id=fighter_id)
    if _is_counter(play, name):
        return game.counters.get(name, 0)
    known = (*play.scenario.tallies, *play.pack.edition.tallies)
    found = next((each for each in known if each.id == name), None)
    if found is None:
        return _scored(game, name, gang_id, {fighter_id} if fighter_id else None)
    total = 0
    # Release 1.0 saved tallies that never end. Those are left for the players to correct by hand.
    if not is_too_involved(found, known):
        total = sum(_counted(play, each, cause, name) for each in found.counts)
    if not fighter_id and game.has(gang_id):
        total += game.side(gang_id).corrections.get(name, 0)
    return total
