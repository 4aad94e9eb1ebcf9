"""The questions and draws by which each gang's crew is chosen."""

from collections.abc import Collection, Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import ChoiceAsk, DrawAsk, Option
from necrodesk.model.base import MOST_CREDITS
from necrodesk.model.game import Mark, Model
from necrodesk.model.roster import Fighter
from necrodesk.model.scenario import CrewRule
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import before_battle
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.prebattle.crews import (
    absence,
    crew_rule,
    crew_value,
    field,
    gangs_share,
    has_half_crews,
    starting_model,
    why_unavailable,
    why_unsuitable,
    with_set,
)
from necrodesk.rules.common.prebattle.guests import stand_in, stand_ins
from necrodesk.rules.common.roster.captives import rescuable
from necrodesk.rules.common.roster.card_modifiers import card_modifiers
from necrodesk.rules.common.roster.course import repairs
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.common.sidelines import occasions
from necrodesk.rules.common.vehicles import switch
from necrodesk.rules.engine.asking import (
    Asking,
    at_least,
    choose,
    draw,
    fighter_options,
    number,
    passes,
    pick,
    pick_any,
    roll,
    roll_on,
)
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, fighter_heading, gang_task, in_turn
from necrodesk.words import counted, dotted

HANGERS_ON_EXTRA = "hangers-on-extra"
_HANGER_ON_STAYS = 4


def _comes_anyway(play: Play, gang_id: str, fighter: Fighter) -> bool:
    """As every Hired Gun of this battle does."""
    is_extra = card_modifiers(play, gang_id, fighter, "beyond-the-crew").happens(False)
    return is_extra and not why_unavailable(play, gang_id, fighter)


def _option(play: Play, gang_id: str, fighter: Fighter) -> Option:
    barred = why_unavailable(play, gang_id, fighter)
    warning = "" if barred else why_unsuitable(play, crew_rule(play, gang_id), fighter)
    conditions = [play.pack.edition.condition(each).name for each in fighter.lasting_conditions]
    kind = fighter.driven.name if fighter.driven else fighter.type_name
    note = dotted(*conditions, switch.mount_note(play, fighter), kind)
    return Option(fighter.id, fighter.name, note, fighter.number, cost(fighter), barred, warning)


def _pressed_hangers_on(play: Play, gang_id: str) -> Asking[list[str]]:
    if not play.game.side(gang_id).terms.home_turf:
        return []
    pressed, rows = [], at_least(_HANGER_ON_STAYS, "Stays out of it", "Must fight")
    for each in play.gangs[gang_id].roster:
        if why_unavailable(play, gang_id, each) == "Hanger-on":
            stays_out = yield from passes(each.id, f"{each.name}, on Home Turf", rows)
            if not stays_out:
                pressed.append(each.id)
    return pressed


def _pick_some(options: list[Option], size: int) -> Asking[tuple[str, ...]]:
    fit = [option for option in options if not option.barred]
    dearest = sorted((o for o in fit if not o.warning), key=lambda o: -(o.credits or 0))[:size]
    ask = ChoiceAsk(
        key="pick",
        prompt="Who fights?" if size == 1 or size >= len(fit) else f"Pick up to {size}",
        options=tuple(options),
        least=min(1, len(fit), size),
        most=1 if size == 1 else len(fit),
        usual_most=size,
        default=tuple(o.id for o in fit if o in (dearest or fit[:size])),
    )
    return (yield from pick(ask))


def _draw_some(
    options: list[Option], size: int, may_hold_back: Collection[str], whom: str = ""
) -> Asking[tuple[str, ...]]:
    options = [replace(o, barred=o.barred or o.warning, warning="") for o in options]
    fit = [option for option in options if not option.barred]
    spared = [option for option in fit if option.id in may_hold_back]
    if spared and len(fit) > size:
        held = yield from pick_any("hold", "Keep anyone out of the draw?", spared, default=())
        options = [replace(o, barred="Held back") if o.id in held else o for o in options]
    pool = sum(not option.barred for option in options)
    size = min(size, pool)
    prompt = f"Draw {size} of {pool} {whom}".strip()
    ask = DrawAsk(key="draw", prompt=prompt, options=tuple(options), least=size, most=size)
    return (yield from pick(ask)) if size else ()


def _may_stay_out(play: Play, gang_id: str) -> set[str]:
    """Those whom the player may keep out of a draw."""
    roster = play.gangs[gang_id].roster
    if crew_rule(play, gang_id).may_hold_back:
        return {each.id for each in roster}
    if play.pack.prebattle.hangers_on_fight:
        return {each.id for each in roster if each.category == "hanger-on"}
    return set()


def _size(play: Play, gang_id: str, key: str, dice: str, taken: int = 0) -> Asking[int]:
    size = yield from roll(key, f"How many are {key}?", dice)
    return max(0, gangs_share(play, gang_id, size) - taken)


def _picked_dice(rule: CrewRule) -> Asking[str]:
    return (yield from roll_on(rule.sizes)).id if rule.sizes and not rule.picked else rule.picked


def _sure_of_a_place(play: Play, gang_id: str, options: list[Option]) -> Asking[tuple[str, ...]]:
    """Those who may take a place in a random crew without being drawn, and do."""
    sure = []
    for option in options:
        placing = card_modifiers(play, gang_id, play.fighter(option.id), "place-in-the-draw")
        if placing.happens(usually=False) and not option.barred:
            sure.append(option)
    everyone = tuple(each.id for each in sure)
    return (yield from pick_any("sure", "Who takes a place before the draw?", sure, everyone))


def _select(play: Play, gang_id: str, able: list[Fighter]) -> Asking[tuple[set[str], set[str]]]:
    """Who is in the starting crew by choice, and who by chance."""
    rule, pressed = crew_rule(play, gang_id), (yield from _pressed_hangers_on(play, gang_id))
    taken = 0 if HANGERS_ON_EXTRA in play.game.options else len(pressed)
    options = [_option(play, gang_id, each) for each in able if each.id not in pressed]
    picked: tuple[str, ...] = ()
    drawn: tuple[str, ...] = ()
    if rule.method != "random":
        own, dice = taken if rule.method == "custom" else 0, (yield from _picked_dice(rule))
        size = (yield from _size(play, gang_id, "picked", dice, own)) if dice else len(options)
        cheap = sorted((o for o in options if not o.barred), key=lambda o: o.credits or 0)[:size]
        picked = (
            tuple(o.id for o in cheap) if rule.cheapest else (yield from _pick_some(options, size))
        )
    if rule.drawn:
        rest = [option for option in options if option.id not in picked]
        size = yield from _size(play, gang_id, "drawn", rule.drawn, taken)
        sure = (yield from _sure_of_a_place(play, gang_id, rest))[:size]
        picked += sure
        rest = [option for option in rest if option.id not in sure]
        drawn = yield from _draw_some(rest, size - len(sure), _may_stay_out(play, gang_id))
    return {*pressed, *picked}, set(drawn)


def _volunteers(play: Play, gang_id: str, able: list[Fighter]) -> Asking[set[str]]:
    """Those who may always join, beyond the crew's limit, and do."""
    fit = [each for each in able if not why_unavailable(play, gang_id, each)]
    options = [
        _option(play, gang_id, each)
        for each in fit
        if card_modifiers(play, gang_id, each, "may-join-crew").happens(False)
    ]
    everyone = tuple(each.id for each in options)
    return set((yield from pick_any("join", "Who joins, beyond the limit?", options, everyone)))


def _extra_places(play: Play, gang_id: str, left: list[Fighter]) -> Asking[set[str]]:
    """Those of `left` who take a place that the gang's own rules keep for their rank."""
    joined: set[str] = set()
    for category in dict.fromkeys(each.category for each in left):
        places = gang_modifiers(play, gang_id, "extra-places", f"rank:{category}")
        if not places.amounts:
            continue
        ask = ChoiceAsk(
            key="extra",
            prompt=f"{places.amounts[0].reason}: who else joins?",
            options=tuple(_option(play, gang_id, f) for f in left if f.category == category),
            least=0,
            most=places.number(0),
            default=(),
            none_label="Nobody",
        )
        joined.update((yield from pick(ask)))
    return joined


def _followers(play: Play, gang_id: str, left: list[Fighter]) -> Asking[set[str]]:
    """Those of `left` who make up the Reinforcement deck."""
    terms = play.game.side(gang_id).terms
    if not terms.reinforcements or terms.crew.in_waves:
        return set()
    options = [_option(play, gang_id, each) for each in left]
    if not terms.reinforcements.deck:
        return {each.id for each in options if not each.barred}
    size = gangs_share(play, gang_id, terms.reinforcements.deck)
    spared = _may_stay_out(play, gang_id)
    return set((yield from _draw_some(options, size, spared, "as Reinforcements")))


def _equipped(fighter: Fighter, by_choice: bool) -> Asking[Fighter]:
    if not fighter.sets:
        return fighter
    prompt = f"{fighter.name}: which equipment set?"
    options = [
        Option(name, f"Set {name}", ", ".join(i.name for i in fighter.carried_in(name) if i.slots))
        for name in sorted(fighter.sets)
    ]
    if by_choice:
        return with_set(fighter, (yield from choose("set", prompt, options, fighter.sets[0])))
    return with_set(fighter, (yield from draw("set", prompt, options))[0])


def _captives(play: Play, gang_id: str) -> Asking[list[Fighter]]:
    gang = play.gangs[gang_id]
    if (
        not (play.game.rescue or play.scenario.needs_captive)
        or play.game.side(gang_id).role != "attacker"
    ):
        return []
    if play.is_campaign:
        return rescuable(play, gang_id, play.game.rivals(gang_id)[0].gang_id)
    own = [each for each in gang.roster if each.category != "pet"]
    if not own:
        return [stand_in(f"{gang_id}-0", 0, "Captive")] if gang.guest else []
    named = yield from choose("captive", "Who is the Captive?", fighter_options(own), own[-1].id)
    return [each for each in own if each.id == named]


def _own_models(play: Play, gang_id: str, captives: list[Fighter]) -> Asking[list[Model]]:
    roster, side = play.gangs[gang_id].roster, play.game.side(gang_id)
    # A true Captive stays in the list, so that the players see why the fighter is missing.
    named = [each for each in captives if each.status != "captured"]
    able = [each for each in roster if each.category != "pet" and each not in named]
    extras = {each.id for each in able if _comes_anyway(play, gang_id, each)}
    extras |= yield from _volunteers(play, gang_id, able)
    picked, drawn = yield from _select(play, gang_id, [f for f in able if f.id not in extras])
    picked |= extras
    left = [each for each in able if each.id not in picked | drawn]
    picked |= yield from _extra_places(play, gang_id, left)
    followers = yield from _followers(play, gang_id, [f for f in left if f.id not in picked])
    models: list[Model] = []
    for fighter in able:
        starts = fighter.id in picked | drawn
        if starts or fighter.id in followers:
            fielded = yield from _equipped(fighter, fighter.id in picked)
            leashed = {i.pet_id for i in fielded.carried_in() if not side.terms.crew.unequipped}
            pets = (f for f in roster if f.id in leashed and not why_unavailable(play, gang_id, f))
            models += (starting_model(play, gang_id, each, starts) for each in (fielded, *pets))
    return models + [starting_model(play, gang_id, hire, starts=True) for hire in side.hires]


def _guest_models(play: Play, gang_id: str) -> Asking[list[Model]]:
    gang, terms = play.gangs[gang_id], play.game.side(gang_id).terms
    assert gang.guest is not None
    size, usual = gang.guest.crew_size, 0
    for key, dice in (
        ("picked", (yield from _picked_dice(terms.crew))),
        ("drawn", terms.crew.drawn),
    ):
        usual += (yield from _size(play, gang_id, key, dice)) if dice else 0
    starting = yield from number("size", "How many start?", 1, size, min(usual or size, size))
    share = gang.guest.crew_value * starting // size
    value = yield from number("value", "What are they worth?", 0, MOST_CREDITS, share)
    following = 0
    if terms.reinforcements:
        following = gangs_share(play, gang_id, terms.reinforcements.deck) or size
    fighters = stand_ins(gang, starting, value)[: starting + following]
    return [starting_model(play, gang_id, each, each.number <= starting) for each in fighters]


def _choose_crew(play: Play, gang_id: str) -> Asking[None]:
    captives = yield from _captives(play, gang_id)
    if play.gangs[gang_id].guest:
        models = yield from _guest_models(play, gang_id)
    else:
        models = yield from _own_models(play, gang_id, captives)
    game, kind = play.game, play.scenario.captive_mark
    marks = [m for m in game.marks if m.kind == kind and game.models[m.holder].gang_id != gang_id]
    play.update_game(marks=(*marks, *(Mark(each.id, kind, each.id) for each in captives)))
    field(play, gang_id, [*models, *(Model(each, gang_id, "held") for each in captives)])
    waiting = sum(model.reserve for model in models)
    play.log(
        f"{counted(len(models) - waiting, 'model')}, {crew_value(play.game, gang_id):,} credits"
        + (f", {waiting} to follow" if waiting else "")
    )


def _old_wounds(play: Play, gang_id: str) -> Iterator[Task]:
    for fighter in play.gangs[gang_id].roster:
        if absence(fighter) or switch.why_kept_out(play, fighter):
            continue
        for injury in (*fighter.injuries, *fighter.lasting_damage):
            if injury.before_battle and all(injury != fixed for fixed, _ in repairs(play, fighter)):
                heading = fighter_heading(fighter, gang_id, injury.name)
                cause = Cause(injury.name, fighter_id=fighter.id, thing_id=injury.id)
                rule = partial(apply, effects=injury.before_battle, cause=cause)
                yield Task("old-wound", injury.id, heading, rule, final=True)


def tasks(play: Play) -> Iterator[Task]:
    for side in play.game.sides:
        crew = gang_task("crew", side, "Crew", _choose_crew, required=True)
        first = [*before_battle.territory_tasks(play, side), *before_battle.crew_tasks(play, side)]
        first += occasions.tasks(play, side, occasions.BEFORE_CREW)
        yield from in_turn(play, [*first, *_old_wounds(play, side.gang_id), crew])


def about(play: Play) -> str:
    said = [_methods(play)]
    for side in play.game.sides:
        if has_half_crews(play, side.gang_id):
            said.append(f"{side.name} halves each number.")
    return " ".join(said)


def _methods(play: Play) -> str:
    def how(rule: CrewRule) -> str:
        picks = f"picks up to {rule.picked}" if rule.picked else "picks any"
        picks = "rolls for how many it picks" if rule.sizes and not rule.picked else picks
        picks = f"fields its {rule.picked} cheapest" if rule.cheapest else picks
        draws = f"draws {rule.drawn} at random"
        return {"custom": picks, "random": draws, "hybrid": f"{picks}, then {draws}"}[rule.method]

    sides = play.game.sides
    if len({side.terms.crew for side in sides}) == 1:
        return f"Each gang {how(sides[0].terms.crew)}."
    if not sides[0].role:
        return "Each gang's method is beside its name."
    return " ".join(f"The {side.role} {how(side.terms.crew)}." for side in sides)
