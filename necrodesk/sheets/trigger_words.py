"""A scenario's triggers in words, for players who must run them without the app."""

from collections.abc import Iterator, Sequence

from necrodesk.model import effects
from necrodesk.model.effects import Action, Effect, When, Who
from necrodesk.model.scenario import Scenario
from necrodesk.sheets.card import Entry
from necrodesk.words import listed

_LEAVING = {"escaped": "the fighter gets away", "waiting": "the fighter is a Reinforcement again"}


def _counted(scenario: Scenario, counter_id: str, some: bool) -> str:
    counter = scenario.counter(counter_id)
    if counter.flag:
        return f"“{counter.name}” is {'ticked' if some else 'not ticked'}"
    return f"there is {'a' if some else 'no'} {counter.name}"


def _state(who: Who | When | None) -> str:
    return listed((each.replace("_", " ") for each in who.statuses), "or") if who else ""


def _provided(scenario: Scenario, when: When) -> str:
    terms = (
        when.counter and _counted(scenario, when.counter, some=True),
        when.active_mark and f"the {scenario.mark(when.active_mark).name} is Active",
        when.vacant_mark and f"the {scenario.mark(when.vacant_mark).name} is down or gone",
        when.condition and f"the fighter is {when.condition.title()}",
        when.no_counter and _counted(scenario, when.no_counter, some=False),
        _state(when) and f"the fighter is {_state(when)}",
        _state(when.somebody) and f"somebody is {_state(when.somebody)}",
        _state(when.nobody) and f"nobody is {_state(when.nobody)}",
        f"this is the {when.side}" * (when.side in ("attacker", "defender")),
        when.mark and f"the fighter is {scenario.mark(when.mark).name}",
        "only one gang is left" * when.last_gang,
        f"this is round {when.from_round} or later" * (when.from_round > 1),
        f"this is round {when.to_round}{' or earlier' * (when.to_round > 1)}" * bool(when.to_round),
    )
    return f"if {listed(filter(None, terms))}, " if any(terms) else ""


def _branches(scenario: Scenario, branches: dict[str, Sequence[Effect]]) -> str:
    said = ((lead, _words(scenario, found)) for lead, found in branches.items())
    return " ".join(f"{lead}: {text[0].lower()}{text[1:]}" for lead, text in said if text)


def _deed(scenario: Scenario, effect: Effect) -> str:
    """Nothing for an effect that its trigger's name must speak for."""
    match effect:
        case effects.Remind() | effects.Modify() | effects.Announce():
            return effect.text
        case effects.Enter():
            return f"each gang sets up its crew. {effect.text} {effect.action}"
        case effects.Pick(gangs=None):
            return f"{effect.prompt} {effect.detail} {_words(scenario, effect.effects)}"
        case effects.HowMany() | effects.Pick():
            return f"{effect.prompt} {_words(scenario, effect.effects, 'for each, ')}"
        case effects.Each():
            return _words(scenario, effect.effects)
        case effects.Score():
            counting = (t for t in scenario.tallies if any(c.of == effect.deed for c in t.counts))
            return next((f"score it under “{t.name}”" for t in counting if t.name), "")
        case effects.Distance():
            return f"{effect.prompt}: {effect.dice} inches"
        case effects.Hit():
            return f"a hit at S {effect.strength}, AP {effect.ap or '-'}, D {effect.damage}"
        case effects.SetStatus() if effect.status:
            return _LEAVING.get(effect.status, f"the fighter is {effect.status.replace('_', ' ')}")
        case effects.SetPriority():
            return f"the {effect.gangs} has Priority"
        case effects.DrawTactic():
            return "each gang draws a tactic"
        case effects.Spawn():
            profile = ", ".join(f"{key} {value}" for key, value in effect.profile.items())
            return (
                f"place {effect.count}{' a fighter' * bool(effect.per)}: {effect.name} ({profile})"
            )
        case effects.RollOn():
            counter = effect.plus_counter and scenario.counter(effect.plus_counter).name
            added = counter and f"1 for each {counter}", effect.plus_characteristic
            adding = f", adding {listed(filter(None, added))}" * any(added)
            return f"roll on “{effect.table.name}”{adding}. {effect.ask_bonus}"
        case effects.Question():
            answers = _branches(scenario, {"If so": effect.yes, "If not": effect.no})
            return f"{effect.prompt} {answers}"
        case effects.Check():
            results = _branches(scenario, {"Passed": effect.passed, "Failed": effect.failed})
            return f"test {effect.characteristic}. {results}"
        case effects.AddToCounter():
            kept = scenario.counter(effect.counter)
            change = f"{'add' if effect.by > 0 else 'remove'} {abs(effect.by)} {kept.name}"
            return f"tick “{kept.name}”" if kept.flag else change
        case effects.StopActivations():
            return "this round's activations end"
        case effects.GiveMark(chosen=True):
            return f"name a new {scenario.mark(effect.mark).name}{', or not' * effect.optional}"
        case effects.GiveCondition():
            return f"then the fighter is {effect.condition.title()}"
        case effects.PassMark():
            return f"it passes on ({effect.prompt})"
        case effects.Harm(takes="injury-dice"):
            return "roll an Injury dice"
        case effects.EndBattle():
            wins = f", and the {effect.winner} wins" * (effect.winner in ("attacker", "defender"))
            return f"the battle ends{wins}"
    return ""


def _words(scenario: Scenario, found: Sequence[Effect], lead: str = "") -> str:
    sentences = []
    for effect in found:
        if deed := _deed(scenario, effect).strip():
            lead += _provided(scenario, effect.when)
            text, lead = lead + (deed[0].lower() + deed[1:] if lead else deed), ""
            sentences.append(text[0].upper() + text[1:] + "." * (text[-1] not in ".?!"))
    return " ".join(sentences)


def action_words(scenario: Scenario, action: Action) -> str:
    return f"{action.text} {_words(scenario, action.effects)}".strip()


def triggers_at(scenario: Scenario, moment: str) -> Iterator[Entry]:
    """Those of the marks first, as the tracker runs them."""
    marked = [(trigger, mark.name) for mark in scenario.marks for trigger in mark.triggers]
    for trigger, mark in (*marked, *((trigger, "") for trigger in scenario.triggers)):
        if trigger.moment == moment:
            each = f"for each {mark} fighter, " if mark and moment != "takedown" else ""
            lead = each + _provided(scenario, trigger.when)
            lead = f"when a gang quits the battle: {lead}" if moment == "flight" else lead
            yield Entry(trigger.name, _words(scenario, trigger.effects, lead))
