"""The buttons of New campaign that make, change, send and remove a group's own systems."""

from collections.abc import Callable
from pathlib import Path

from necrodesk.desk import own_systems
from necrodesk.errors import Refused
from necrodesk.exchange.pack_file import SUFFIX
from necrodesk.gui.files import places
from necrodesk.gui.own_systems.form import SystemForm
from necrodesk.gui.widgets.dialogs import Dialog
from necrodesk.gui.widgets.menus import Entries
from necrodesk.model.system import SystemRules
from necrodesk.rules.own_systems.copying import words_of
from necrodesk.rules.rulesets import shipped

# Lists the systems afresh, and picks this one.
Show = Callable[[SystemRules | None], None]


def edit(dialog: Dialog, system: SystemRules, show: Show) -> None:
    def keep(form: SystemForm, changed: SystemRules) -> bool:
        own_systems.keep(changed)
        show(changed)
        if system.id:
            dialog.say("A campaign that plays it is offered the change in its Arbitrator menu.")
        return True

    pack = own_systems.pack_of(system)
    SystemForm(dialog, shipped(pack.edition).with_house_rules(pack.rules), system, "Keep it", keep)


def ask_for_a_pack(dialog: Dialog, show: Show) -> None:
    def take(files: list[Path]) -> None:
        for path in files:
            try:
                show(own_systems.keep_from(path))
            except Refused as refusal:
                dialog.complain(str(refusal))
                return
        dialog.say("")

    places.ask_for_files(dialog, "Import a campaign system", f"Packs (*{SUFFIX})", take)


def menu(dialog: Dialog, system: SystemRules, show: Show) -> Entries:
    """For one of the group's own."""
    name = words_of(system).name

    def write(path: Path) -> None:
        if dialog.attempt(lambda: own_systems.export(system, path)):
            dialog.say(f"Wrote {name} to {path}")

    def remove() -> None:
        if dialog.attempt(lambda: own_systems.remove(system)):
            show(None)
            dialog.say(f"{name} is removed from this list. Campaigns that play it still have it.")

    return [
        ("Change it…", lambda: edit(dialog, system, show)),
        (
            "Export it…",
            lambda: places.ask_where_to_save(dialog, "Export a system", name, SUFFIX, write),
        ),
        ("Remove it from the list", remove),
    ]
