"""Changing a scenario's crews, Reinforcements, round limit, reminders and rewards."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from necrodesk.gui.hub import Hub
from necrodesk.gui.reference.editor import open_editor, own_id
from necrodesk.gui.reference.lines import Line, Lines
from necrodesk.gui.widgets.basics import Label, Panel, Part
from necrodesk.gui.widgets.fields import DropDown, Labelled, grid, scroll_past, spin, text_field
from necrodesk.model.effects import Announce, Gangs, Moment, Trigger, When
from necrodesk.model.scenario import CrewRule, Reinforcements, Reward, Scenario, Whose, XpReward
from necrodesk.rules.common.battle.reminders import MOMENTS

_WHOM: dict[Gangs, str] = {
    "any": "Every gang",
    "winner": "The winner",
    "loser": "A loser",
    "drew": "A gang that drew",
    "attacker": "The attacker",
    "defender": "The defender",
    "bottled": "A gang that bottled",
    "present": "A gang still on the table",
}
_PAYS = {"xp": "XP for each fighter", "credits": "Credits", "reputation": "Reputation"}
_Paid = tuple[str, Reward | XpReward]
T = TypeVar("T")


def _is_reminder(trigger: Trigger) -> bool:
    plain = trigger.when == When(from_round=trigger.when.to_round, to_round=trigger.when.to_round)
    return plain and trigger.moment in MOMENTS and trigger.effects == (Announce(trigger.name),)


def _with_reminders(old: tuple[Trigger, ...], reminders: Iterable[Trigger]) -> tuple[Trigger, ...]:
    """Each trigger keeps its place, and new reminders come last."""
    typed = {each.id: each for each in reminders if each.name}
    triggers = []
    for trigger in old:
        if not _is_reminder(trigger):
            triggers.append(trigger)
        elif trigger.id in typed:
            triggers.append(typed.pop(trigger.id))
    return (*triggers, *typed.values())


def _by_role(old: dict[Whose, T], typed: Mapping[Whose, T | None]) -> dict[Whose, T]:
    """The form has a line for each role, where a scenario may have one rule for both."""
    if all(rule == (old.get(whose) or old.get("any")) for whose, rule in typed.items()):
        return old
    return {whose: rule for whose, rule in typed.items() if rule}


def _reminder_line(hub: Hub, trigger: Trigger | None, name: str) -> Line[Trigger]:
    key = trigger.id if trigger else own_id(hub)
    text = text_field(f"Text of {name}", trigger.name if trigger else "")
    moments: dict[Moment, str] = {key: f"At {words}" for key, words in MOMENTS.items()}
    moment = DropDown(f"Moment of {name}", moments, trigger.moment if trigger else "end_phase")
    when = spin(f"Round of {name}", 0, 99, trigger.when.to_round if trigger else 0, "each round")
    scroll_past(moment, when)

    def value() -> Trigger:
        words, at = " ".join(text.text().split()), When(when.value(), when.value())
        return Trigger(key, words, moment.key, (Announce(words),), at)

    return Line((text, moment, when), value)


def _reward_line(paid: _Paid | None, name: str) -> Line[_Paid]:
    old_kind, old = paid or ("credits", Reward("", "D6x10", "winner"))
    kind = DropDown(f"Kind of {name}", _PAYS, old_kind)
    kind.setEnabled(paid is None)
    reason = text_field(f"Reason of {name}", old.reason)
    lost = isinstance(old, Reward) and old.lost
    amount = text_field(f"Amount of {name}", f"-{old.amount}" if lost else old.amount)
    whom = DropDown(
        f"Who gets {name}", _WHOM, old.gangs if isinstance(old, Reward) else old.who.gangs
    )
    scroll_past(kind, whom)
    terms = ""
    if old.per:
        terms = "for each"
    elif old.when != When():
        terms = "on terms"

    def value() -> _Paid:
        words, typed = " ".join(reason.text().split()) or "House rule", amount.text().strip()
        if kind.key == "xp":
            base = old if isinstance(old, XpReward) else XpReward("", "")
            return "xp", replace(
                base, reason=words, amount=typed, who=replace(base.who, gangs=whom.key)
            )
        assert isinstance(old, Reward)  # The kind of a reward that is there cannot be changed.
        minus = typed.startswith(("-", "−"))
        return kind.key, replace(
            old, reason=words, amount=typed[minus:], lost=minus, gangs=whom.key
        )

    return Line((kind, reason, amount, whom, Label(terms, "small")), value)


def _crew_line(
    scenario: Scenario, whose: Whose
) -> tuple[list[QWidget], Callable[[], tuple[CrewRule, Reinforcements | None]]]:
    crew = scenario.crews.get(whose) or scenario.crews.get("any") or CrewRule()
    more = scenario.reinforcements.get(whose) or scenario.reinforcements.get("any")
    name = "Each gang" if whose == "any" else f"The {whose}"
    picked, drawn = (
        text_field(f"{name} picks", crew.picked, "any"),
        text_field(f"{name} draws", crew.drawn, "none"),
    )
    was = (more.count or "?") if more else ""
    count = text_field(f"{name}: Reinforcements", was, "none")
    first = spin(f"{name}: their first round", 1, 99, more.from_round if more else 1)

    def value() -> tuple[CrewRule, Reinforcements | None]:
        rule, typed = more or Reinforcements(), count.text().strip()
        rule = rule if typed == was else replace(rule, count=typed, by_round=False)
        sizes = replace(crew, picked=picked.text().strip(), drawn=drawn.text().strip())
        return sizes, replace(rule, from_round=first.value()) if typed else None

    return [Label(name), picked, drawn, count, first], value


def edit_scenario(parent: QWidget, hub: Hub, old: Scenario, as_copy: bool = False) -> None:
    key = own_id(hub) if as_copy else old.id
    name = text_field("Name", f"{old.name} (copy)" if as_copy else old.name)
    last = spin("Last round", 0, 99, old.last_round, "No limit")
    summary, victory = (
        text_field("Summary", old.summary),
        text_field("Victory, in words", old.victory),
    )
    roles: tuple[Whose, ...] = ("attacker", "defender") if old.roles else ("any",)
    crews = {whose: _crew_line(old, whose) for whose in roles}
    heads = [
        Label(each, "small")
        for each in ("", "Picks", "Draws", "Reinforcements a round", "From round")
    ]
    reminders = Lines(
        "reminder",
        {"Reminder": 5, "When": 3, "Round": 1},
        partial(_reminder_line, hub),
        filter(_is_reminder, old.triggers),
    )
    paid: list[_Paid] = [(kind, reward) for kind in _PAYS for reward in getattr(old, kind)]
    rewards = Lines(
        "reward", {"Pays": 2, "For": 3, "Amount": 1, "To": 3, "": 1}, _reward_line, paid
    )

    def entry() -> Scenario:
        terms, pays = {whose: value() for whose, (_, value) in crews.items()}, rewards.values()
        return replace(
            old,
            id=key,
            name=" ".join(name.text().split()),
            book="House rules" if as_copy else old.book,
            featured=old.featured and not as_copy,
            blank=old.blank and not as_copy,
            summary=summary.text().strip(),
            victory=victory.text().strip(),
            last_round=last.value(),
            crews=_by_role(old.crews, {whose: crew for whose, (crew, _) in terms.items()}),
            reinforcements=_by_role(
                old.reinforcements, {whose: more for whose, (_, more) in terms.items()}
            ),
            triggers=_with_reminders(old.triggers, reminders.values()),
            **{kind: tuple(reward for each, reward in pays if each == kind) for kind in _PAYS},
        )

    parts: list[Part] = [
        Labelled(name, last, across=2),
        Labelled(summary, victory),
        Panel(Label("Crews", "caption"), grid(heads, *(widgets for widgets, _ in crews.values()))),
        Panel(Label("Reminders", "caption"), reminders),
        Panel(Label("Rewards", "caption"), rewards),
    ]
    open_editor(parent, hub, old.name, parts, ("scenarios", key), entry)
    name.setFocus()
    name.selectAll()
