"""Offering a running campaign a change to its system."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from necrodesk.desk import house_rules, own_systems
from necrodesk.errors import Refused
from necrodesk.gui.hub import Hub
from necrodesk.gui.own_systems.form import SystemForm
from necrodesk.gui.widgets.basics import STRETCH, Label, Part, Scroll, add
from necrodesk.gui.widgets.dialogs import ActionDialog
from necrodesk.gui.widgets.menus import Entries
from necrodesk.model.system import SystemRules
from necrodesk.rules.common.house.changes import size_of
from necrodesk.rules.own_systems import changing
from necrodesk.rules.own_systems.copying import as_played, words_of
from necrodesk.sheets.own_systems import differences


def _section(caption: str, lines: list[str]) -> list[Part]:
    return [Label(caption, "caption"), *(Label(line, "cell", wrap=True) for line in lines)]


def offer(
    parent: QWidget, hub: Hub, system: SystemRules, afterwards: Callable[[], object] = lambda: None
) -> None:
    """Shows what the change would do. One that could not be made is refused before it opens."""
    play = hub.desk.look()
    consequences = changing.consequences(play, system)
    changes = differences(play.pack, as_played(play), system) or ["Nothing is different."]
    title = f"Play on as {words_of(system).name}?"
    dialog = ActionDialog(parent, hub, title, "Nothing has changed yet. Undo takes it back.")
    parts = [
        *_section("In this campaign", [*consequences, "Finished games stay as they were played."]),
        *_section("What is different", changes),
    ]
    add(dialog.body, (Scroll(*parts, STRETCH), 1))
    dialog.fit(900, 520)
    dialog.accepted.connect(afterwards)
    change = partial(own_systems.change_system, hub.desk, system)
    dialog.submit_with("Change the campaign", lambda: hub.attempt(change))


def _offer_or_say_why_not(parent: QWidget, hub: Hub, system: SystemRules, lead: str = "") -> None:
    try:
        offer(parent, hub, system)
    except Refused as refusal:
        hub.failed.emit(f"{lead}{refusal}")


def _change_the_system(parent: QWidget, hub: Hub) -> None:
    def keep(form: SystemForm, system: SystemRules) -> None:
        form.accept()
        try:
            own_systems.keep(system)
        except Refused as refusal:
            hub.failed.emit(
                f"The campaign is changed, but New campaign will not offer it. {refusal}"
            )

    def preview(form: SystemForm, system: SystemRules) -> bool:
        offer(form, hub, system, partial(keep, form, system))
        return False  # The form stays behind the preview, for anyone who goes back to it.

    play = hub.desk.look()
    SystemForm(parent, play.pack, as_played(play), "See what would change", preview)


def menu_entries(parent: QWidget, hub: Hub) -> Entries:
    entries: Entries = [("Change the campaign's system…", partial(_change_the_system, parent, hub))]
    others: Entries = []
    play = hub.desk.look()
    for system in own_systems.shelf().systems:
        if system != play.campaign.own_system and changing.suits(play, system):
            is_a_version = play.campaign.own_system and play.campaign.own_system.id == system.id
            name = words_of(system).name + (", as it is now kept" if is_a_version else "")
            others.append((f"{name}…", partial(_offer_or_say_why_not, parent, hub, system)))
    if others:
        entries.append(("Play on by one of our systems", others))
    return entries


def import_pack(parent: QWidget, hub: Hub, path: Path) -> bool:
    """House rules come in at once. A system is kept for new campaigns, and offered to this one."""
    try:
        pack = house_rules.read(path)
        is_house_rules = pack.system is None or size_of(pack.rules, pack.slots) > 0
        if is_house_rules and not hub.attempt(partial(house_rules.bring_in, hub.desk, path)):
            return False
        if pack.system is None:
            return True
        system = own_systems.keep_from(path)
    except Refused as refusal:
        hub.failed.emit(str(refusal))
        return False
    kept = f"{words_of(system).name} is now offered in New campaign."
    if changing.suits(hub.desk.look(), system) and system != hub.desk.books.campaign.own_system:
        _offer_or_say_why_not(parent, hub, system, f"{kept} This campaign cannot take it: ")
    else:
        hub.report(kept)
    return True
