"""A scenario's triggers in words, for players who must run them without the app."""

from collections.abc import Iterator, Sequence

from necrodesk.model import effects
from necrodesk.model.effects import Effect, When
from necrodesk.model.scenario import Scenario
from necrodesk.sheets.card import Entry
from necrodesk.words import listed


def _provided(scenario: Scenario, when: When) -> str:
    terms = (
        when.counter and f"there is a {scenario.counter(when.counter).name}",
        when.active_mark and f"the {scenario.mark(when.active_mark).name} is Active",
        when.vacant_mark and f"the {scenario.mark(when.vacant_mark).name} is down or gone",
        when.condition and f"the fighter is {when.condition.title()}",
        when.no_counter and f"there is no {scenario.counter(when.no_counter).name}",
        "only one gang is left" * when.last_gang,
        f"this is round {when.from_round} or later" * (when.from_round > 1),
        f"this is round {when.to_round} or earlier" * bool(when.to_round),
    )
    return f"if {listed(filter(None, terms))}, " if any(terms) else ""


def _branches(scenario: Scenario, branches: dict[str, Sequence[Effect]]) -> str:
    said = ((lead, _words(scenario, found)) for lead, found in branches.items())
    return " ".join(f"{lead}: {text[0].lower()}{text[1:]}" for lead, text in said if text)


def _deed(scenario: Scenario, effect: Effect) -> str:
    """Nothing for an effect that its trigger's name must speak for."""
    match effect:
        case effects.Remind() | effects.Modify() | effects.Announce() | effects.Enter():
            return effect.text
        case effects.Pick():
            return f"{effect.prompt} {effect.detail}"
        case effects.RollOn():
            counter = effect.plus_counter and scenario.counter(effect.plus_counter).name
            adding = counter and f", adding 1 for each {counter}"
            return f"roll on “{effect.table.name}”{adding}. {effect.ask_bonus}"
        case effects.Question():
            answers = _branches(scenario, {"If so": effect.yes, "If not": effect.no})
            return f"{effect.prompt} {answers}"
        case effects.Check():
            results = _branches(scenario, {"Passed": effect.passed, "Failed": effect.failed})
            return f"test {effect.characteristic}. {results}"
        case effects.AddToCounter():
            return f"add {effect.by} {scenario.counter(effect.counter).name}"
        case effects.Nominate():
            return f"name a new {scenario.mark(effect.mark).name}{', or not' * effect.optional}"
        case effects.GiveCondition():
            return f"then the fighter is {effect.condition.title()}"
        case effects.PassMark():
            return f"it passes on ({effect.prompt})"
        case effects.InjuryDice():
            return "roll an Injury dice"
        case effects.EndBattle():
            return "the battle ends"
    return ""


def _words(scenario: Scenario, found: Sequence[Effect], lead: str = "") -> str:
    sentences = []
    for effect in found:
        if deed := _deed(scenario, effect).strip():
            text, lead = lead + _provided(scenario, effect.when) + deed, ""
            sentences.append(text[0].upper() + text[1:] + "." * (text[-1] not in ".?!"))
    return " ".join(sentences)


def triggers_at(scenario: Scenario, moment: str) -> Iterator[Entry]:
    """Those of the marks first, as the tracker runs them."""
    marked = [(trigger, mark.name) for mark in scenario.marks for trigger in mark.triggers]
    for trigger, mark in (*marked, *((trigger, "") for trigger in scenario.triggers)):
        if trigger.moment == moment:
            each = f"for each {mark} fighter, " if mark and moment != "takedown" else ""
            lead = each + _provided(scenario, trigger.when)
            yield Entry(trigger.name, _words(scenario, trigger.effects, lead))
