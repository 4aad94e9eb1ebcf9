"""The pages for a system's name, its phases, its resources, its Triumphs and its settings."""

from msgspec.structs import replace

from necrodesk.gui.campaign.settings import setting_field, setting_line, value_in
from necrodesk.gui.own_systems.draft import (
    Draft,
    Page,
    choice,
    hint,
    needed,
    number,
    typed,
    unused_id,
)
from necrodesk.gui.reference.lines import Line, Lines
from necrodesk.gui.widgets.fields import Labelled, text_field, tick_box
from necrodesk.model.base import MOST_CREDITS
from necrodesk.model.system import Phase, Resource, SystemRules, Triumph
from necrodesk.rules.own_systems.checking import KEPT_ALREADY, LONGEST_PHASE, MEASURES
from necrodesk.rules.own_systems.copying import named, words_of
from necrodesk.sheets.own_systems import PHASE_KINDS, kind_of


def basics(draft: Draft) -> Page:
    system, usual = draft.system, draft.pack.roster.budget
    name = text_field("Name", words_of(system).name, "What your group calls it")
    about = text_field("Description", words_of(system).about)
    was = usual if system.starting_credits is None else system.starting_credits
    credits = number("Starting credits", 0, MOST_CREDITS, was)
    downtime = number("Credits in Downtime", 0, MOST_CREDITS, system.market.downtime_credits)
    cycle = text_field("Word for a cycle", system.calendar.cycle, "Such as week or month")
    fields = Labelled(name, about, credits, downtime, cycle)
    if any(each.id == "downtime-credits" for each in system.settings):
        fields.show_field(downtime, False)  # That setting is what counts.

    def read() -> SystemRules:
        return replace(
            named(system, typed(name), typed(about)),
            starting_credits=system.starting_credits if credits.value() == was else credits.value(),
            market=replace(system.market, downtime_credits=downtime.value()),
            calendar=replace(system.calendar, cycle=typed(cycle) or system.calendar.cycle),
        )

    note = "Change what you like on each page. All the rest is played as in the original."
    return Page([fields, hint(note)], read)


def phases(draft: Draft) -> Page:
    system, kinds = draft.system, dict(PHASE_KINDS)
    if not system.holdings.pool_per_gang:
        del kinds["unclaimed"]
    if not any(each.stakes for each in system.calendar.phases) and "unclaimed" not in kinds:
        kinds = {"": "Battles", "rests": kinds["rests"]}

    kinds = {key: system.holdings.worded(words) for key, words in kinds.items()}

    def line(given: Phase | None, label: str) -> Line[Phase]:
        phase = given or Phase("", "", 1, "")
        name = text_field(f"Name of {label}", phase.name)
        length = number(f"Length of {label}", 1, LONGEST_PHASE, phase.cycles)
        kind = choice(f"What {label} is for", kinds, kind_of(phase))
        text = text_field(f"Text of {label}", phase.text, "Shown on the Campaign tab")

        def value() -> Phase:
            changed = replace(phase, name=needed(name), cycles=length.value(), text=typed(text))
            if kind.key == "unclaimed":
                return replace(changed, stakes="unclaimed", rests=False)
            if kind.key == "held":
                return replace(changed, stakes="held", rests=False)
            return replace(changed, stakes="", rests=kind.key == "rests")

        return Line((name, length, kind, text), value)

    headings = {"Phase": 2, f"{system.calendar.cycle.title()}s": 0, "What it is for": 4, "Text": 5}
    lines = Lines("phase", headings, line, system.calendar.phases, movable=True)

    def read() -> SystemRules:
        found, taken = [], {each.id for each in system.calendar.phases}
        for phase in lines.values():
            found.append(replace(phase, id=phase.id or unused_id(phase.name, taken)))
            taken.add(found[-1].id)
        return replace(system, calendar=replace(system.calendar, phases=tuple(found)))

    note = "They are played in this order, and the Triumphs are awarded after the last."
    return Page([hint(note), lines], read)


def resources(draft: Draft) -> Page:
    system = draft.system

    def line(given: Resource | None, label: str) -> Line[Resource]:
        resource = given or Resource("", "")
        name = text_field(f"Name of {label}", resource.name, "Such as Relics")
        one = text_field(f"One of {label}", resource.one, "Such as Relic")
        shown = tick_box("Printed with a roster", resource.on_roster, f"Print {label}")

        def value() -> Resource:
            heading = resource.heading if typed(name) == resource.name else ""
            return replace(
                resource,
                name=needed(name),
                one=typed(one),
                heading=heading,
                on_roster=shown.isChecked(),
            )

        return Line((name, one, shown), value)

    lines = Lines("resource", {"Resource": 2, "Word for one": 2, "": 1}, line, system.resources)

    def read() -> SystemRules:
        found, taken = [], {*KEPT_ALREADY, *(each.id for each in system.resources)}
        for each in lines.values():
            found.append(replace(each, id=each.id or unused_id(each.name, taken)))
            taken.add(found[-1].id)
        return replace(system, resources=tuple(found))

    note = (
        "Each gang keeps a count of these, besides its credits. Rewards, Boons and events can pay "
        "them, and a Triumph can go by one."
    )
    return Page([hint(note), lines], read)


def triumphs(draft: Draft) -> Page:
    system = draft.system
    measures = MEASURES | {each.id: each.name for each in system.resources}
    if not draft.pack.edition.has_reputation:
        del measures["reputation"]

    def line(given: Triumph | None, label: str) -> Line[Triumph]:
        name = text_field(f"Name of {label}", given.name if given else "")
        ends = {"": "Highest", "lowest": "Lowest"}
        end = choice(f"Who wins {label}", ends, "lowest" if given and given.lowest else "")
        measure = choice(f"Measure of {label}", measures, given.measure if given else "wealth")
        text = text_field(f"Text of {label}", given.text if given else "", "Optional")

        def value() -> Triumph:
            lowest, words = bool(end.key), typed(text)
            is_otherwise = given and (given.measure, given.lowest) != (measure.key, lowest)
            if not words or (given and is_otherwise and words == given.text):
                words = f"{measure.currentText()}, {end.currentText().lower()}"
            if given is None:
                return Triumph(needed(name), words, measure.key, lowest)
            return replace(given, name=needed(name), text=words, measure=measure.key, lowest=lowest)

        return Line((name, end, measure, text), value)

    headings = {"Triumph": 3, "Goes to": 1, "Measure": 3, "Text": 4}
    lines = Lines("Triumph", headings, line, system.calendar.triumphs)

    def read() -> SystemRules:
        found: list[Triumph] = []
        for each in lines.values():
            taken = [other.id for other in found]
            found.append(replace(each, id=unused_id(each.id, taken)) if each.id in taken else each)
        return replace(system, calendar=replace(system.calendar, triumphs=tuple(found)))

    return Page([hint("They are awarded when the campaign ends."), lines], read)


def settings(draft: Draft) -> Page:
    system = draft.system
    fields = [setting_field(each, each.default) for each in system.settings]

    def read() -> SystemRules:
        found = []
        for place, setting in enumerate(system.settings):
            value = value_in(fields[place])
            is_changed = value != setting.default
            found.append(
                replace(setting, default=value, status="house rule") if is_changed else setting
            )
        return replace(system, settings=tuple(found))

    lines = [setting_line(each, fields[place]) for place, each in enumerate(system.settings)]
    return Page(
        [hint("A campaign starts with these. Its Arbitrator can change them."), *lines], read
    )
