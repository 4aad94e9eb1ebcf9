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


def _mark(scenario: Scenario, mark_id: str) -> str:
    """One of the edition's goes by its id, since the scenario does not hold its name."""
    names = {each.id: each.name for each in scenario.marks}
    return names.get(mark_id, mark_id.replace("-", " ").title())


def _terms(scenario: Scenario, when: When) -> Iterator[str]:
    if when.counter:
        yield _counted(scenario, when.counter, some=True)
    if when.active_mark:
        yield f"the {_mark(scenario, when.active_mark)} is Active"
    if when.vacant_mark:
        yield f"the {_mark(scenario, when.vacant_mark)} is down or gone"
    if when.condition:
        yield f"the fighter is {when.condition.title()}"
    if when.no_counter:
        yield _counted(scenario, when.no_counter, some=False)
    for subject, who in (
        ("the fighter", when),
        ("somebody", when.somebody),
        ("nobody", when.nobody),
    ):
        if _state(who):
            yield f"{subject} is {_state(who)}"
    if when.side in ("attacker", "defender"):
        yield f"this is the {when.side}"
    if when.mark:
        yield f"the fighter is {_mark(scenario, when.mark)}"
    if when.last_gang:
        yield "only one gang is left"
    if when.from_round > 1:
        yield f"this is round {when.from_round} or later"
    if when.to_round == 1:
        yield "this is round 1"
    elif when.to_round:
        yield f"this is round {when.to_round} or earlier"


def _provided(scenario: Scenario, when: When) -> str:
    terms = list(_terms(scenario, when))
    return f"if {listed(terms)}, " if terms else ""


def _roll(scenario: Scenario, effect: effects.RollOn) -> str:
    added = []
    if effect.plus_counter:
        added.append(f"1 for each {scenario.counter(effect.plus_counter).name}")
    if effect.plus_characteristic:
        added.append(effect.plus_characteristic)
    adding = f", adding {listed(added)}" if added else ""
    return f"roll on “{effect.table.name}”{adding}. {effect.ask_bonus}"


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
            count = f"{effect.count} a fighter" if effect.per else effect.count
            return f"place {count}: {effect.name} ({profile})"
        case effects.RollOn():
            return _roll(scenario, effect)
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
            naming = f"name a new {_mark(scenario, effect.mark)}"
            return f"{naming}, or not" if effect.optional else naming
        case effects.GiveCondition():
            return f"then the fighter is {effect.condition.title()}"
        case effects.PassMark():
            return f"it passes on ({effect.prompt})"
        case effects.Harm(takes="injury-dice"):
            return "roll an Injury dice"
        case effects.EndBattle(winner="attacker" | "defender"):
            return f"the battle ends, and the {effect.winner} wins"
        case effects.EndBattle():
            return "the battle ends"
    return ""


def _words(scenario: Scenario, found: Sequence[Effect], lead: str = "") -> str:
    """`lead` opens the first sentence."""
    sentences = []
    for effect in found:
        text = _deed(scenario, effect).strip()
        if not text:
            continue
        lead += _provided(scenario, effect.when)
        if lead:
            text = lead + text[0].lower() + text[1:]
        if text[-1] not in ".?!":
            text += "."
        sentences.append(text[0].upper() + text[1:])
        lead = ""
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
