"""The forms for founding a gang, and for correcting a gang or a fighter by hand."""

from typing import TypeVar

from PySide6.QtWidgets import QLabel, QWidget

from necrodesk.desk import At
from necrodesk.errors import Refused
from necrodesk.exchange.limits import LONGEST_TEXT
from necrodesk.gui import theme
from necrodesk.gui.edits import Edits, still_here
from necrodesk.gui.gangs.designer import Form
from necrodesk.gui.hub import GANGS, Hub
from necrodesk.gui.widgets.fields import DropDown, spin
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.campaign.resources import resources_of
from necrodesk.rules.common.roster import corrections, founding, totals
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import starting_credits
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.gang import STATUSES

_MOST_OF_A_RESOURCE = 999_999_999
Facts = TypeVar("Facts", corrections.GangFacts, corrections.FighterFacts)


def _facts_of(shape: type[Facts], subject: Gang | Fighter) -> Facts:
    return shape(*(getattr(subject, field) for field in shape.__struct_fields__))


def _check_notes(old: str, new: str) -> None:
    """Longer ones could be exported, but never read back."""
    if new != old and len(new) > LONGEST_TEXT:
        raise Refused(f"Notes can have at most {LONGEST_TEXT:,} characters.")


def _alignment(form: Form, variant: str = "", outlaw: bool = False) -> DropDown[tuple[str, bool]]:
    rules = form.hub.desk.look().pack.roster
    if rules.has_alignment:
        labels = {("", False): "Law Abiding", ("", True): "Outlaw"}
        labels |= {(each.id, True): f"{each.name} (Outlaw)" for each in rules.variants}
        return form.choice("alignment", labels, (variant, outlaw))
    labels = {("", False): "None"} | {(each.id, False): each.name for each in rules.variants}
    box = form.choice("alignment", labels, (variant, False))
    box.setAccessibleName("Corruption")
    for label in form.findChildren(QLabel, "alignment_label"):
        label.setText("Corruption")
    if not rules.variants:
        form.leave_out(box)
    return box


def found_gang(parent: QWidget, hub: Hub) -> None:
    form, pack = Form(parent, hub, "new_gang"), hub.desk.look().pack
    kinds = pack.catalogue.gang_types
    kind = form.choice("type", {key: each.name for key, each in kinds.items()})
    alignment, budget = _alignment(form), form.number("budget", starting_credits(hub.desk.look()))
    on_a_budget = form.choice(
        "start",
        {True: "Found it on a budget", False: "Copy it from paper: nothing is paid or rolled"},
    )
    on_a_budget.currentIndexChanged.connect(lambda: budget.setEnabled(on_a_budget.key))

    def follow_the_type() -> None:
        always = kinds[kind.key].always_outlaw
        alignment.choose(("", always))
        may_turn = any(
            {kind.key, *kinds[kind.key].traits} & set(each.open_to) for each in pack.roster.variants
        )
        alignment.setEnabled(not always and (pack.roster.has_alignment or may_turn))

    def submit() -> bool:
        credits = budget.value() if on_a_budget.key else None
        change = hub.do(At(), founding.found, form.name.text(), kind.key, credits, *alignment.key)
        if change:
            for key in ("gang", "settling"):
                hub.desk.remember(key, change.gang)
            hub.tab_wanted.emit(GANGS)
        return change is not None

    kind.currentIndexChanged.connect(follow_the_type)
    form.submit_with("Create", submit)


def edit_gang(parent: QWidget, hub: Hub, gang: Gang) -> None:
    form = Form(parent, hub, "edit_gang", gang.name)
    credits = form.number("credits", gang.credits)
    # The field shows the whole figure, as every other view does, and the earned part is stored.
    lent = totals.reputation(gang) - gang.reputation
    reputation, notes = form.number("reputation", gang.reputation + lent), form.notes(gang.notes)
    counts = {
        each.id: spin(each.name, 0, _MOST_OF_A_RESOURCE, gang.resource(each.id))
        for each in resources_of(hub.desk.look(), gang)
    }
    form.insert_after(reputation, counts.values())
    alignment = _alignment(form, gang.variant, gang.outlaw)
    first_colour = gang.colour % len(theme.GANG_COLOUR_NAMES)
    colour = form.choice("colour", dict(enumerate(theme.GANG_COLOUR_NAMES)), first_colour)

    def typed() -> corrections.GangFacts:
        variant, outlaw = alignment.key
        return corrections.GangFacts(
            form.name.text(),
            credits.value(),
            reputation.value() - lent,
            {key: box.value() for key, box in counts.items()},
            colour.key,
            outlaw,
            variant,
            notes.toPlainText(),
        )

    def correct(play: Play) -> str:
        present = _facts_of(corrections.GangFacts, still_here(play, gang))
        facts = edits.onto(present)
        _check_notes(present.notes, facts.notes)
        return corrections.correct_gang(play, gang.id, facts, form.line("reason"))

    edits = Edits(typed)
    form.submit_with("Save", lambda: hub.do(At(), correct))


def edit_fighter(parent: QWidget, hub: Hub, fighter: Fighter) -> None:
    form = Form(parent, hub, "edit_fighter", fighter.name)
    number, xp = form.number("number", fighter.number), form.number("xp", fighter.xp)
    unlisted_xp = form.number("unlisted_xp", fighter.unlisted_xp)
    if not system_of(hub.desk.look()).advancement.spends_xp:
        unlisted_xp.hide()
        form.field(QWidget, "unlisted_xp_label").hide()
    status = form.choice("status", STATUSES, fighter.status)
    cost, profile = form.number("cost", fighter.base_cost), form.profile(fighter.profile)
    notes = form.notes(fighter.notes)

    def typed() -> corrections.FighterFacts:
        return corrections.FighterFacts(
            form.name.text(),
            number.value(),
            xp.value(),
            status.key,
            cost.value(),
            profile.value(),
            notes.toPlainText(),
            unlisted_xp.value(),
        )

    def correct(play: Play) -> str:
        present = _facts_of(corrections.FighterFacts, play.fighter(fighter.id))
        facts = edits.onto(present)
        _check_notes(present.notes, facts.notes)
        return corrections.correct_fighter(play, fighter.id, facts, form.line("reason"))

    edits = Edits(typed)
    form.submit_with("Save", lambda: hub.do(At(), correct))
