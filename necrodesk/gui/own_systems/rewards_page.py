"""The page for what battles pay."""

from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from necrodesk.gui.own_systems.draft import Draft, Page, choice, dice_in, hint, needed
from necrodesk.gui.reference.lines import Line, Lines
from necrodesk.gui.widgets.fields import text_field
from necrodesk.model.effects import Gangs
from necrodesk.model.scenario import Reward
from necrodesk.model.system import Rewards, SystemRules
from necrodesk.sheets.own_systems import PAID_TO

_MONEY = ("credits", "reputation")


@dataclass(frozen=True)
class _Payment:
    pays: str  # "credits", "reputation" or a resource's id
    phase: str  # with none, it is paid in them all
    reward: Reward


def what_can_be_paid(draft: Draft) -> dict[str, str]:
    names = {"credits": "Credits"}
    if draft.pack.edition.has_reputation:
        names["reputation"] = "Reputation"
    return names | {each.id: each.name for each in draft.system.resources}


def _payments(system: SystemRules) -> list[_Payment]:
    found = []
    for pays in _MONEY:
        found += [_Payment(pays, "", each) for each in getattr(system.rewards, pays)]
    for phase in system.calendar.phases:
        for pays in _MONEY:
            found += [_Payment(pays, phase.id, each) for each in getattr(phase, pays)]
    for resource in system.resources:
        found += [_Payment(resource.id, "", each) for each in resource.rewards]
    return found


def _with_payments(system: SystemRules, payments: tuple[_Payment, ...]) -> SystemRules:
    def of(pays: str, phase: str = "") -> tuple[Reward, ...]:
        return tuple(each.reward for each in payments if (each.pays, each.phase) == (pays, phase))

    phases = tuple(
        replace(each, credits=of("credits", each.id), reputation=of("reputation", each.id))
        for each in system.calendar.phases
    )
    return replace(
        system,
        rewards=Rewards(of("credits"), of("reputation")),
        calendar=replace(system.calendar, phases=phases),
        resources=tuple(replace(each, rewards=of(each.id)) for each in system.resources),
    )


def rewards(draft: Draft) -> Page:
    system = draft.system
    phases = {"": "Every phase"}
    for phase in system.calendar.phases:
        if not phase.rests or phase.credits or phase.reputation:
            phases[phase.id] = phase.name
    tallies = {"": "Battle"} | {
        each.id: each.name for each in draft.pack.edition.tallies if each.name
    }
    gangs = {key: words.capitalize() for key, words in PAID_TO.items()}

    def line(given: _Payment | None, label: str) -> Line[_Payment]:
        payment = given or _Payment("credits", "", Reward("", "", "winner"))
        reward = payment.reward
        reason = text_field(f"Reason for {label}", reward.reason, "Such as Victory")
        whom = choice(f"Who has {label}", gangs, reward.gangs)
        verbs = {"": "gains", "lost": "loses"}
        verb = choice(f"Whether {label} is gained", verbs, "lost" if reward.lost else "")
        amount = text_field(f"Amount of {label}", reward.amount, "D6x10")
        pays = choice(f"What {label} pays", what_can_be_paid(draft), payment.pays)
        per = choice(f"What {label} is for", tallies, reward.per)
        phase = choice(f"Phase of {label}", phases, payment.phase)

        def fit_the_phase() -> None:
            phase.setEnabled(pays.key in _MONEY)
            if pays.key not in _MONEY:
                phase.choose("")

        def value() -> _Payment:
            changed = replace(
                reward,
                reason=needed(reason),
                amount=dice_in(amount),
                gangs=msgspec.convert(whom.key, Gangs),
                per=per.key,
                lost=bool(verb.key),
            )
            return _Payment(pays.key, phase.key, changed)

        pays.currentIndexChanged.connect(fit_the_phase)
        fit_the_phase()
        return Line((reason, whom, verb, amount, pays, per, phase), value)

    headings = {"Reason": 3, "Who": 4, "": 0, "Amount": 2, "Of": 3, "For each": 4, "In": 3}
    lines = Lines("reward", headings, line, _payments(system))
    note = "These are paid after a battle, on top of its scenario's own. Downtime pays none."
    return Page([hint(note), lines], lambda: _with_payments(system, lines.values()))
