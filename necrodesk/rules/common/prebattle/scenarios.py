"""The scenario, and who attacks."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.effects import PlayScenario, RollSideJob, Table
from necrodesk.model.game import BYSTANDERS, Terms
from necrodesk.model.scenario import CrewRule, Role, Scenario
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.battle.bystanders import is_local
from necrodesk.rules.common.campaign import before_battle, calendar
from necrodesk.rules.common.features import features_of
from necrodesk.rules.common.prebattle import generating, role_traits, side_jobs
from necrodesk.rules.common.prebattle.scenario_lists import by_the_settings, listed_scenarios
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.common.sidelines.scenario_roll import roll_for_scenario, shift_on_unknown
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import scenario_table
from necrodesk.rules.engine.asking import Asking, choose, plain_options, words
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import whether
from necrodesk.rules.engine.roll_off import roll_off
from necrodesk.rules.engine.tasks import Task
from necrodesk.rules.engine.unknown_tables import consult
from necrodesk.words import id_from

ROLL_OFF, TABLE = "roll-off", "table"
_MOST_ROLLS = 20  # A house table may hold nothing that can be played.
# For each way of naming a chooser: the total that is compared, and whether the most of it wins.
_COMPARED = {
    "higher_rating": ("rating", True),
    "lower_rating": ("rating", False),
    "more_territory": ("territories", True),
    "less_territory": ("territories", False),
    "more_structures": ("structures", True),
    "fewer_structures": ("structures", False),
}


def _is_open(play: Play, scenario: Scenario) -> bool:
    """In a campaign, a rescue comes only by its own challenge."""
    if play.game.rescue:
        return bool(scenario.captive_mark)
    return not (scenario.needs_captive and play.is_campaign)


def _why_not(play: Play, scenario: Scenario) -> str:
    if len(play.game.sides) > scenario.most_gangs:
        return f"For {scenario.most_gangs} gangs"
    reasons = (each.why_not_played(play, scenario) for each in features_of(play))
    return next(filter(None, reasons), "")


def _options(play: Play) -> list[Option]:
    gangs, rescue = len(play.game.sides), play.game.rescue
    offered = sorted(
        (each for each in listed_scenarios(play) if _is_open(play, each)),
        key=lambda s: (
            gangs > s.most_gangs,
            rescue and s.id != system_of(play).rescue,
            rescue != s.needs_captive,
            not s.featured,
            s.blank,
            s.name,
        ),
    )
    return [
        Option(
            each.id,
            each.name,
            each.summary,
            barred=_why_not(play, each),
            groups=("Three or more gangs" if each.most_gangs > 2 else "Two gangs", each.book),
        )
        for each in offered
    ]


def adopt(play: Play, scenario: Scenario, chooser: str = "") -> None:
    """Whatever an earlier choice of scenario had set up goes."""
    gangs = {side.name for side in play.game.sides}  # Their reminders came with them.
    bystanders = {m.id: m for m in play.game.force(BYSTANDERS) if is_local(play, m)}
    play.update_game(
        scenario=by_the_settings(play, scenario),
        chooser=chooser,
        attacker="",
        models=bystanders,
        marks=(),
        counters={},
        standing=tuple(each for each in play.game.standing if each.name in gangs),
        lasting=(),
        deeds=(),
    )
    for feature in features_of(play):
        feature.on_new_scenario(play)
    play.log(scenario.name)


def _by_name(play: Play, name: str) -> Scenario:
    """By its id, its name in the book or its name here. Any other is played from the book."""
    known = play.pack.scenarios.values()
    fitting = (s for s in known if len(play.game.sides) <= s.most_gangs and _is_open(play, s))
    called = (s for s in fitting if s.id == id_from(name) or s.name.casefold() == name.casefold())
    found = next(called, None)
    if found is None and id_from(name) in play.pack.scenarios:
        name = play.pack.scenarios[id_from(name)].name
    return found or replace(next(each for each in known if each.blank), name=name)


def _pick(
    play: Play, prompt: str, ways: list[Option], chooser: str = "", usual: str = ""
) -> Asking[str]:
    options = _options(play)
    first = next(each.id for each in options if not each.barred)
    top = max(1, sum(play.pack.scenarios[o.id].featured and not o.barred for o in options))
    # Asked even when there is only one, so that the players see what they are about to play.
    ask = ChoiceAsk(
        key="scenario",
        prompt=prompt,
        options=(*options[:top], *ways, *options[top:]),
        default=(usual or first,),
    )
    (picked,) = (yield ask).picks
    if scenario := play.pack.scenarios.get(picked):
        if scenario.blank:
            name = yield from words("name", "What is it called?", default=scenario.name)
            scenario = replace(scenario, name=name or scenario.name)
        adopt(play, scenario, chooser)
    return picked


def challenger_picks_another(play: Play) -> Asking[None]:
    challenger = play.game.sides[0]
    yield from _pick(play, f"{challenger.name} picks another", [], challenger.gang_id)


def _roll_on_the_table(play: Play, table: Table) -> Asking[None]:
    for _ in range(_MOST_ROLLS):
        yield from roll_for_scenario(play, table)
        scenario = play.game.scenario
        barring = [f for f in features_of(play) if scenario and f.why_not_played(play, scenario)]
        if not barring:
            return
        play.log(f"It cannot be played. {_why_not(play, play.scenario)}")
        if not barring[0].rolls_again(play):
            break
    yield from challenger_picks_another(play)


def _choose_scenario(play: Play) -> Asking[None]:
    if play.game.rescue:
        options = _options(play)
        chosen = yield from choose("scenario", "How is the rescue played?", options, options[0].id)
        adopt(play, play.pack.scenarios[chosen], play.game.sides[0].gang_id)
        return
    ways = [Option(ROLL_OFF, "Roll off for who picks")]
    if play.is_campaign:
        ways.append(Option(TABLE, "Roll on the campaign's table"))
    edition = play.pack.edition
    table = scenario_table(play)
    way = yield from _pick(play, "Which scenario?", ways, usual=TABLE if table else "")
    if way == ROLL_OFF:
        winner = (yield from roll_off(play, [side.gang_id for side in play.game.sides]))[0]
        yield from _pick(play, f"{play.gangs[winner].name} won the roll-off, and picks", [], winner)
    elif way == TABLE:
        for feature in features_of(play):
            table = (yield from feature.scenario_table(play)) or table
        if table:
            yield from _roll_on_the_table(play, table)
        else:
            slot = edition.slots["scenario"]
            name = yield from consult(play, slot, shift=partial(shift_on_unknown, play, slot))
            adopt(play, _by_name(play, name))


def _chooser(play: Play, rule: str) -> Asking[str]:
    """`rule` compares the gangs' figures, or else it is a tag that one side has."""
    if rule not in _COMPARED:
        return next((side.gang_id for side in play.game.sides if rule in side.tags), "")
    figures = {s.gang_id: totals(play, play.gangs[s.gang_id]) for s in play.game.sides}
    compared, most_wins = _COMPARED[rule]
    scores = {gang_id: getattr(each, compared) for gang_id, each in figures.items()}
    best = max(scores.values()) if most_wins else min(scores.values())
    return (yield from roll_off(play, [g for g, score in scores.items() if score == best]))[0]


@handles(PlayScenario)
def _play_scenario(play: Play, effect: PlayScenario, cause: Cause) -> Asking[None]:
    chooser = (yield from _chooser(play, effect.chooser)) if effect.chooser else ""
    prompt = f"{play.gangs[chooser].name} picks" if chooser else "Which scenario?"
    if effect.among:
        written, known = {id_from(each): each for each in effect.among}, play.pack.scenarios
        options = [Option(k, known[k].name if k in known else name) for k, name in written.items()]
        chosen = yield from choose("among", prompt, options, options[0].id)
        adopt(play, _by_name(play, written[chosen]), chooser)
    else:
        yield from _pick(play, prompt, [], chooser)
    actions = (*play.scenario.actions, *effect.actions)
    play.update_game(scenario=replace(play.scenario, xp_times=effect.xp_times, actions=actions))
    if effect.names_attacker and chooser and play.scenario.roles:
        options = [Option(each.gang_id, each.name) for each in play.game.sides]
        prompt = f"{play.gangs[chooser].name} says who attacks"
        play.update_game(attacker=(yield from choose("attacker", prompt, options, chooser)))


@handles(RollSideJob)
def _roll_side_job(play: Play, effect: RollSideJob, cause: Cause) -> Asking[None]:
    yield from side_jobs.roll_another(play, cause.gang_id, effect.instead_of)


def _attacker_by_privilege(play: Play) -> Asking[str]:
    """A gang whose Territory lets it say who attacks may do so. If none does, it is empty."""
    for side in play.game.sides:
        privileges = Occasion(play, side.gang_id).modifiers("choice-of-role")
        if (yield from whether(play, privileges, usually=False)):
            options = [Option(each.gang_id, each.name) for each in play.game.sides]
            return (yield from choose("attacker", f"{side.name} says who attacks", options))
    return ""


def _attacker(play: Play) -> Asking[str]:
    game, ids = play.game, [side.gang_id for side in play.game.sides]
    if play.scenario.needs_captive and (rescuer := role_traits.would_be_rescuer(play)):
        play.log(f"{game.rivals(rescuer)[0].name} to defend")
        return rescuer
    for forced, trait in play.scenario.role_traits.items():
        bound = [each for each in ids if role_traits.has_trait(play.gangs[each], trait)]
        if len(bound) == 1:
            play.log(
                f"{play.gangs[bound[0]].name} must {'attack' if forced == 'attacker' else 'defend'}"
            )
            return bound[0] if forced == "attacker" else game.rivals(bound[0])[0].gang_id
    attacker = game.attacker or (yield from _attacker_by_privilege(play))
    for feature in features_of(play):
        attacker = attacker or (yield from feature.attacker(play))
    if not attacker and play.scenario.attacks_elsewhere and not calendar.has_settlements(play):
        attacker = yield from _chooser(play, play.scenario.attacks_elsewhere)
    if attacker:
        play.log(f"{play.gangs[attacker].name} attacks")
    elif not play.is_campaign:
        winner, loser, *_ = yield from roll_off(play, ids, purpose="roll-off-to-attack")
        prompt = f"{play.gangs[winner].name} won the roll-off"
        role = yield from choose("role", prompt, plain_options(["Attack", "Defend"]))
        attacker = winner if role == "Attack" else loser
    elif play.scenario.roles == "challenger":
        attacker = ids[0]
    elif not (attacker := game.chooser):
        options = [Option(each, play.gangs[each].name) for each in ids]
        detail = "That gang attacks. If nobody chose it, the challenger does."
        attacker = yield from choose("chooser", "Who chose the scenario?", options, ids[0], detail)
    play.log(f"{game.rivals(attacker)[0].name} to defend")
    return attacker


def terms_for(scenario: Scenario, role: Role | None) -> Terms:
    whose = role or "any"
    return Terms(
        scenario.crews.get(whose) or scenario.crews.get("any") or CrewRule(),
        scenario.reinforcements.get(whose) or scenario.reinforcements.get("any"),
        scenario.home_turf and role == "defender",
    )


def _decide_roles(play: Play) -> Asking[None]:
    attacker = (yield from _attacker(play)) if play.scenario.roles else ""
    for side in play.game.sides:
        role: Role | None = "attacker" if side.gang_id == attacker else "defender"
        role = role if attacker else None
        terms = yield from before_battle.with_crew_size(
            play, side.gang_id, role, terms_for(play.scenario, role)
        )
        terms = yield from before_battle.with_home_turf(play, side.gang_id, terms)
        play.update_side(side.gang_id, role=role, terms=terms)
    if not attacker:
        play.log("No attacker or defender")
    elif play.scenario.home_turf:
        play.log("on Home Turf")


def tasks(play: Play) -> Iterator[Task]:
    if generating.is_generated(play):
        yield from generating.tasks(play)
    else:
        yield Task("scenario", "", Heading("Scenario"), _choose_scenario, required=True)
    yield Task("roles", "", Heading("Roles"), _decide_roles, required=True)
