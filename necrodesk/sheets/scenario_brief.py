"""A scenario and the steps that end each round, as reminders on paper."""

from collections.abc import Iterator, Sequence

from necrodesk.dice import parse
from necrodesk.model.game import Side, Terms
from necrodesk.model.scenario import CrewRule, MarkKind, Reinforcements, Reward, Scenario, XpReward
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.resources import resource_called
from necrodesk.rules.common.edition import edition_of
from necrodesk.rules.common.prebattle import battlefield, generating
from necrodesk.rules.common.prebattle.scenarios import terms_for
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.card import Entry
from necrodesk.sheets.document import Block, Heading, Paragraph, WriteIn
from necrodesk.sheets.trigger_words import action_words, triggers_at
from necrodesk.words import counted, dotted, listed, signed


def _whose(role: str) -> str:
    return "Each gang" if role == "any" else role.title()


def _crew(rule: CrewRule) -> str:
    said = [str(rule)]
    if rule.barred:
        said.append(f"no {listed((each.title() for each in rule.barred), 'or')}")
    if rule.most_wounds:
        said.append(f"at most {counted(rule.most_wounds, 'Wound')}")
    if rule.may_hold_back:
        said.append("any may be kept out of the draw")
    return ", ".join(said)


def _tactics(scenario: Scenario) -> str:
    said = []
    for role, hand in scenario.tactics.items():
        ways = []
        if hand.chosen:
            ways.append(f"picks {hand.chosen}")
        if hand.drawn:
            ways.append(f"draws {hand.drawn}")
        wait = ""
        if hand.after_counter:
            wait = f", for after the {scenario.counter(hand.after_counter).name}"
        said.append(f"{_whose(role)} {listed(ways)}{wait}.")
    underdog = scenario.underdog
    if underdog:
        behind = "cheaper crew" if underdog.by == "crew" else "lower-rated gang"
        each = f" for each {underdog.step} credits of the gap" if underdog.step else ""
        said.append(f"The {behind} {'picks' if underdog.chosen else 'draws'} one more{each}.")
    return " ".join(said)


def _arriving(scenario: Scenario, rule: Reinforcements) -> str:
    counter = rule.after_counter and f"the {scenario.counter(rule.after_counter).name}"
    since = counter or f"round {rule.from_round}"
    count = "As many as the round number" if rule.by_round else rule.count or "Some"
    when = "as each round starts" if rule.at == "round_start" else "in each End phase"
    count += f" of {rule.deck} drawn," if rule.deck else ""
    return f"{count} {when} from {since}. {rule.placing}".rstrip()


def _reinforcements(scenario: Scenario) -> str:
    rules = scenario.reinforcements.items()
    return " ".join(f"{_whose(role)}: {_arriving(scenario, rule)}" for role, rule in rules)


def _sides(play: Play) -> Sequence[Side]:
    return play.game.sides if play.game_in_hand else ()


def _adjustments(play: Play, scenario: Scenario) -> Iterator[Paragraph]:
    """Where the Arbitrator has departed from the scenario."""
    for side in _sides(play):
        terms = side.terms
        if terms not in (Terms(), terms_for(scenario, side.role)):
            rule = terms.reinforcements
            later = f"Reinforcements: {_arriving(scenario, rule)}" if rule else "No Reinforcements"
            said = dotted(_crew(terms.crew), later, terms.note)
            yield Paragraph(said, f"Adjusted for {side.name}")


def _of_this_game(play: Play) -> Iterator[Paragraph]:
    """The stake's effect, until it is announced and listed with all else that is in effect."""
    effect = battlefield.effect_of(play, play.game.stake) if play.game_in_hand else None
    if effect and effect not in play.game.abilities:
        yield Paragraph(effect.text, effect.name)


def _reward(reward: Reward | XpReward) -> str:
    lost = "−" if isinstance(reward, Reward) and reward.lost else ""
    each = " each" if reward.per else ""
    return f"{reward.reason}: {lost}{parse(reward.amount)}{each}"


def _hauls(play: Play, scenario: Scenario) -> str:
    if not calendar.has_settlements(play):
        return ""
    said = []
    for haul in scenario.hauls:
        names = [resource_called(play, key).name for key in haul.of]
        which = listed(names) if haul.how == "each" else f"{listed(names, 'or')} ({haul.how})"
        said.append(f"{_reward(haul)}, of {which}")
    return dotted(*said)


def _mark(mark: MarkKind) -> str:
    changes = ", ".join(f"{key} {signed(steps)}" for key, steps in mark.changes.items())
    return f"{changes}. {mark.text}" if changes else mark.text


def blank_brief() -> list[Block]:
    return [WriteIn("Scenario"), WriteIn("Victory", lines=2)]


def scenario_parts(play: Play, scenario: Scenario) -> dict[str, str]:
    crews = dotted(*(f"{_whose(role)}: {_crew(r)}" for role, r in scenario.crews.items()))
    if generating.is_generated(play) and scenario.crews == {"any": CrewRule()}:
        crews = "As rolled for the battle."
    return {
        "": scenario.summary,
        "Battlefield": " ".join(scenario.battlefield or play.pack.edition.battlefield),
        "Crews": crews,
        "Tactics": _tactics(scenario),
        "Deployment": " ".join(scenario.deployment or play.pack.edition.deployment),
        "Reinforcements": _reinforcements(scenario),
        **{each.name: each.text for each in scenario.idle},
        **{each.name: each.text for each in scenario.notes},
        **{each.name: action_words(scenario, each) for each in scenario.actions},
        **{each.name: each.text for each in triggers_at(scenario, "action_start")},
        **{f"On activating: {e.name}": e.text for e in triggers_at(scenario, "activation")},
        **{f"On a wound: {e.name}": e.text for e in triggers_at(scenario, "wound")},
        **{f"On a tactic: {e.name}": e.text for e in triggers_at(scenario, "tactic")},
        **{mark.name: _mark(mark) for mark in scenario.marks},
        **{each.name: each.text for each in triggers_at(scenario, "takedown")},
        **{each.name: each.text for each in triggers_at(scenario, "flight")},
        "Victory": scenario.victory,
        "XP": dotted(*map(_reward, (*play.pack.edition.xp, *scenario.xp))),
        "Credits": dotted(*map(_reward, scenario.credits)),
        "Materials": _hauls(play, scenario),
        "Reputation": dotted(*map(_reward, scenario.reputation)),
    }


def scenario_brief(play: Play, scenario: Scenario) -> Iterator[Block]:
    doubt = "" if scenario.status == "confirmed" else scenario.status
    if scenario.blank:
        yield from (*blank_brief(), *_of_this_game(play), *_adjustments(play, scenario))
        return
    yield Heading(scenario.name, dotted(scenario.book, doubt))
    parts = scenario_parts(play, scenario)
    yield from (Paragraph(text, lead) for lead, text in parts.items() if text)
    yield from _of_this_game(play)
    yield from _adjustments(play, scenario)


def _triggers(scenario: Scenario | None, moment: str, prefix: str = "") -> list[Entry]:
    found = triggers_at(scenario, moment) if scenario else ()
    return list(dict.fromkeys(Entry(prefix + each.name, each.text) for each in found))


def _arrivals(play: Play, scenario: Scenario | None, at: str) -> list[Entry]:
    rules = [side.terms.reinforcements for side in _sides(play)]
    if scenario:
        rules += scenario.reinforcements.values()
    if any(rule.at == at for rule in rules if rule):
        return [Entry("Reinforcements")]
    return []


def end_phase(play: Play, scenario: Scenario | None) -> tuple[str, list[Entry]]:
    """The checklist's title, and its steps in the tracker's order."""
    own = edition_of(play).procedures().on_paper
    steps = _triggers(scenario, "end_phase_start")
    steps += _arrivals(play, scenario, "start")
    steps += [Entry(name, text) for name, text in own.reminders.items()]
    for category, more in play.pack.edition.battle.on_paper.items():
        if any(f.category == category for gang in play.gangs.values() for f in gang.roster):
            steps += [Entry(name, text) for name, text in more.items()]
    steps += _triggers(scenario, "end_phase")
    if scenario is None or scenario.blank:
        steps.append(Entry("The scenario's own rules, and any Reinforcements"))
    steps += _arrivals(play, scenario, "end")
    steps += _triggers(scenario, "round_end")
    steps += _triggers(scenario, "round_start", "As the next round starts: ")
    return own.title, steps
