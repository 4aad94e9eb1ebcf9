"""A scenario and the steps that end each round, as reminders on paper."""

from collections.abc import Iterator

from necrodesk.model.scenario import MarkKind, Scenario
from necrodesk.rules.battle import rounds
from necrodesk.rules.play import Play
from necrodesk.sheets.card import Entry
from necrodesk.sheets.document import Block, Heading, Paragraph
from necrodesk.sheets.trigger_words import triggers_at
from necrodesk.words import dotted, listed, signed

_REMINDERS = {
    "bottle": "A gang bottles if a D6 plus its casualties is more than its starting crew.",
    "flee": "Each fighter of a bottled gang tests Cool or leaves. Leaders and Champions go first.",
    "recovery": 'An Injury dice for each Seriously Injured fighter. A friend within 1" adds one.',
    "rally": 'Each Broken fighter tests Cool, at +1 for each steady friend within 3".',
}
_CLASSIC_TURN = (
    Entry("Bottle roll", "A Leadership test, once a quarter of the crew is down or out."),
    Entry("Escape pinning", 'With a friend within 2", roll Initiative or less on a D6.'),
    Entry("Movement, shooting, hand-to-hand"),
    Entry("Recovery", "A D6 for each fighter who is down: 1 is a flesh wound, and 6 is out."),
    Entry("Rally", "A broken fighter who is in cover and unseen tests Leadership."),
)


def _whose(role: str) -> str:
    return "Each gang" if role == "any" else role.title()


def _tactics(scenario: Scenario) -> str:
    said = []
    for role, hand in scenario.tactics.items():
        ways = f"picks {hand.chosen}" * bool(hand.chosen), f"draws {hand.drawn}" * bool(hand.drawn)
        said.append(f"{_whose(role)} {listed(filter(None, ways))}.")
    if underdog := scenario.underdog:
        behind = "cheaper crew" if underdog.by == "crew" else "lower-rated gang"
        each = f" for each {underdog.step} credits of the gap" * bool(underdog.step)
        said.append(f"The {behind} draws one more{each}.")
    return " ".join(said)


def _reinforcements(scenario: Scenario) -> str:
    return " ".join(
        f"{_whose(role)}: {rule.count} in each End phase from "
        + (
            f"the {scenario.counter(rule.after_counter).name}"
            if rule.after_counter
            else f"round {rule.from_round}"
        )
        + f". {rule.placing}".rstrip()
        for role, rule in scenario.reinforcements.items()
    )


def _mark(mark: MarkKind) -> str:
    changes = ", ".join(f"{key} {signed(steps)}" for key, steps in mark.changes.items())
    return f"{changes}. {mark.text}" if changes else mark.text


def scenario_brief(play: Play, scenario: Scenario) -> Iterator[Block]:
    doubt = "" if scenario.status == "confirmed" else scenario.status
    yield Heading(scenario.name, dotted(scenario.book, doubt))
    parts = {
        "": scenario.summary,
        "Battlefield": " ".join(scenario.battlefield or play.pack.edition.battlefield),
        "Crews": dotted(*(f"{_whose(role)}: {rule}" for role, rule in scenario.crews.items())),
        "Tactics": _tactics(scenario),
        "Deployment": " ".join(scenario.deployment or play.pack.edition.deployment),
        "Reinforcements": _reinforcements(scenario),
        **{each.name: each.text for each in scenario.idle},
        **{each.name: each.text for each in scenario.actions},
        **{each.name: each.text for each in triggers_at(scenario, "action_start")},
        **{mark.name: _mark(mark) for mark in scenario.marks},
        **{each.name: each.text for each in triggers_at(scenario, "takedown")},
        "Victory": scenario.victory,
        "XP": dotted(*(f"{each.reason}: {each.amount}" for each in scenario.xp)),
        "Reputation": dotted(*(f"{each.reason}: {each.amount}" for each in scenario.reputation)),
    }
    yield from (Paragraph(text, lead) for lead, text in parts.items() if text)


def _scenario_steps(scenario: Scenario | None) -> Iterator[Entry]:
    if scenario is None:
        yield Entry("The scenario's own rules")
        return
    for moment, prefix in (
        ("end_phase_start", "First: "),
        ("end_phase", ""),
        ("round_end", "Last: "),
        ("round_start", "As the next round starts: "),
    ):
        yield from (Entry(prefix + each.name, each.text) for each in triggers_at(scenario, moment))


def end_phase(play: Play, scenario: Scenario | None) -> tuple[str, list[Entry]]:
    """The checklist's title and its steps. The classic game has turns, and no End phase."""
    if play.campaign.edition == "classic":
        return "Each turn", [*_CLASSIC_TURN, *_scenario_steps(scenario)]
    steps = [
        Entry(step.title, _REMINDERS.get(step.id, ""))
        for step in rounds.STEPS
        if step.id in _REMINDERS
    ]
    more = [Entry("Reinforcements")] * bool(scenario is None or scenario.reinforcements)
    return "End phase", [*steps, *_scenario_steps(scenario), *more]
