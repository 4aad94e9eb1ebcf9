"""Keeping a fighter's and a gang's books outside a game: the menus, and what each entry opens."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At, Change
from necrodesk.gui.gangs import forms
from necrodesk.gui.gangs.chooser import Chooser
from necrodesk.gui.gangs.portraits import read_portrait
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import Action
from necrodesk.gui.widgets.dialogs import ask_for_files
from necrodesk.gui.widgets.menus import Entries
from necrodesk.model.roster import FighterStatus
from necrodesk.rules.campaign import calendar, omens
from necrodesk.rules.postgame import outlaws
from necrodesk.rules.postgame.captives import deal_with
from necrodesk.rules.postgame.leaving import close_shopping
from necrodesk.rules.roster import (
    advances,
    corrections,
    founding,
    hiring,
    injuries,
    knacks,
    sets,
    skills,
)
from necrodesk.rules.roster.territories import known_territories
from necrodesk.rules.roster.totals import plays_six_step
from necrodesk.sheets import gang as sheet
from necrodesk.sheets.rows import ListRow

_STATUSES: dict[FighterStatus, str] = {
    "active": "Fit to fight",
    "recovery": "In Recovery",
    "captured": "Captured",
    "dead": "Dead",
    "retired": "Retired",
}


class FighterBooks:
    def __init__(self, parent: QWidget, hub: Hub, fighter_id: str) -> None:
        self._parent, self._hub, self._id = parent, hub, fighter_id
        self._play = hub.desk.look()
        self._fighter, self._gang = self._play.fighter(fighter_id), self._play.gang_of(fighter_id)

    def _do(self, rule: Callable[..., str], *details: object) -> Change | None:
        return self._hub.do(At(gang=self._gang.id), rule, self._id, *details)

    def _choose(self, what: str, rows: list[ListRow], pick: Callable[[str], object]) -> Chooser:
        title = f"{self._fighter.name}: {what}"
        return Chooser(self._parent, self._hub, title, rows, lambda chooser: pick(chooser.chosen))

    def advance(self) -> Chooser:
        rows = sheet.advance_rows(self._play, self._fighter)
        return self._choose(
            f"advance, with {self._fighter.xp} XP", rows, partial(self._do, advances.take_advance)
        )

    def injure(self) -> Chooser:
        known = injuries.known_injuries(self._play)
        rows = sheet.injury_rows(self._play, known)
        return self._choose(
            "injury", rows, lambda place: self._do(injuries.record_injury, known[int(place)])
        )

    def edit(self) -> None:
        forms.edit_fighter(self._parent, self._hub, self._fighter)

    def move(self, places: int) -> None:
        self._do(founding.move_fighter, places)

    def _add_skill(self) -> None:
        known, rows = self._play.pack.catalogue.skills, sheet.skill_rows(self._play, self._fighter)
        self._choose("add a skill", rows, lambda key: self._do(skills.add_skill, known[key]))

    def _take_backs(self) -> list[tuple[ListRow, Action]]:
        fighter = self._fighter
        bought = {advance.skill for advance in fighter.advances}
        found: list[tuple[str, str, Callable[..., str], str]] = [
            (a.characteristic or a.skill, "advance", advances.remove_advance, a.id)
            for a in fighter.advances
        ]
        found += [
            (s.name, "skill", skills.remove_skill, s.name)
            for s in fighter.skills
            if s.name not in bought
        ]
        found += [(i.label, "injury", injuries.remove_injury, i.id) for i in fighter.injuries]
        return [
            (ListRow(str(place), name, kind), partial(self._do, rule, key))
            for place, (name, kind, rule, key) in enumerate(found)
        ]

    def _take_back(self) -> None:
        found = self._take_backs()
        self._choose("take back", [row for row, _ in found], lambda place: found[int(place)][1]())

    def _promote(self) -> None:
        kinds = (
            k
            for k in hiring.recruitable(self._play, self._gang)
            if k.gang and k.id != self._fighter.type_id
        )
        rows = [ListRow(kind.id, kind.name, kind.category) for kind in kinds]
        self._choose("promote, keeping profile and cost", rows, partial(self._do, advances.promote))

    def _copy(self) -> None:
        name = next(iter(self._hub.desk.suggest_names(self._gang.id, 1)), self._fighter.name)
        self._do(founding.copy_fighter, name)

    def _set_portrait(self, files: list[Path]) -> None:
        desk = self._hub.desk
        self._hub.attempt(
            lambda: desk.do(
                At(), corrections.set_portrait, self._id, desk.keep_picture(read_portrait(files[0]))
            )
        )

    def _set_entries(self) -> Entries:
        in_use, *others = self._fighter.sets or [""]
        return [
            *(
                (f"Use equipment set {name}", partial(self._do, sets.use_set, name))
                for name in sorted(others)
            ),
            ("Add an equipment set", partial(self._do, sets.add_set)),
            *[(f"Remove set {in_use}", partial(self._do, sets.remove_set, in_use))] * bool(in_use),
        ]

    def menu(self) -> Entries:
        fighter, pictures = self._fighter, "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"
        portrait = partial(
            ask_for_files, self._parent, "Portrait", Path.home(), pictures, self._set_portrait
        )
        stash_gear: tuple[str, Action | None] = (
            "Retired, with the gear to the Stash",
            partial(self._do, corrections.set_status, "retired", True),
        )
        if not fighter.on_roster:
            has_gear = fighter.items and fighter.category != "pet"
            stash_gear = (
                "Gear to the Stash",
                partial(self._do, corrections.stash_gear_of) if has_gear else None,
            )
        return [
            ("Add a skill…", self._add_skill),
            (
                "Make up a skill or Wyrd Power…",
                partial(forms.make_up_skill, self._parent, self._hub, self._id),
            ),
            (
                "Take back an advance, skill or injury…",
                self._take_back if self._take_backs() else None,
            ),
            ("Promote…", self._promote),
            None,
            *self._set_entries(),
            None,
            *(
                (words, partial(self._do, corrections.set_status, status))
                for status, words in _STATUSES.items()
                if status != fighter.status
            ),
            stash_gear,
            *[("Retired, for 1 Meat", partial(self._do, omens.butcher))]
            * (calendar.phase(self._play).damned and fighter.status in ("active", "recovery")),
            None,
            ("Portrait…", portrait),
            *[("No portrait", partial(self._do, corrections.set_portrait, ""))]
            * bool(fighter.portrait),
            ("Move up\tAlt+Up", partial(self.move, -1)),
            ("Move down\tAlt+Down", partial(self.move, 1)),
            ("Hire a copy", self._copy),
            ("Remove from the roster", partial(self._do, founding.remove_fighter)),
        ]


def _between_games(parent: QWidget, hub: Hub, gang_id: str) -> Entries:
    """What is left over from games. Each leaves its question on the Gangs tab."""
    play = hub.desk.look()
    gang, captives = play.gangs[gang_id], sheet.captive_rows(play, gang_id)

    def ask(rule: Callable[..., str], *details: object) -> object:
        hub.desk.remember("settling", gang_id)
        return hub.do(At(gang=gang_id), rule, *details)

    def pick_a_captive() -> None:
        Chooser(parent, hub, "Captives", captives, lambda chooser: ask(deal_with, chooser.chosen))

    entries: Entries = []
    if gang.shopping is not None:
        entries.append(("Close its shopping", lambda: hub.do(At(), close_shopping, gang_id)))
    if play.is_campaign:
        entries.append(("Captives…", pick_a_captive if captives else None))
    if plays_six_step(play):
        if not gang.outlaw:
            entries.append(("Outlaw this gang", partial(ask, outlaws.outlaw, gang_id)))
        elif outlaws.can_be_pardoned(play, gang):
            entries.append(("Pay the guild price", partial(ask, outlaws.pay_guild_price, gang_id)))
    usable = (item for knack, item in knacks.gang_knacks(play, gang) if knack.use)
    entries += ((f"Use {i.name}", partial(ask, knacks.use_item, gang_id, i.id)) for i in usable)
    return [*entries, None] if entries else []


def gang_menu(parent: QWidget, hub: Hub, gang_id: str) -> Entries:
    played = any(result.gang_id == gang_id for result in hub.desk.results())
    ranks = hub.desk.books.gangs[gang_id].is_any(hub.desk.look().pack.roster.ranks_skills)
    return [
        *[("Rank its skill sets", lambda: hub.do(At(gang=gang_id), founding.rank_skills, gang_id))]
        * ranks,
        *_between_games(parent, hub, gang_id),
        ("Edit this gang…", partial(forms.edit_gang, parent, hub, hub.desk.books.gangs[gang_id])),
        ("Export this gang…", partial(hub.export_wanted.emit, gang_id)),
        ("Copy this gang", lambda: hub.do(At(), founding.copy_gang, gang_id)),
        ("Remove this gang", lambda: hub.do(At(), founding.remove_gang, gang_id, played)),
    ]


def add_territory(parent: QWidget, hub: Hub, gang_id: str) -> None:
    play = hub.desk.look()
    known = known_territories(play)
    rows = [ListRow(key, each.name, each.text, value=each.income) for key, each in known.items()]

    def pick(chooser: Chooser) -> object:
        return hub.do(
            At(), corrections.give_territory, gang_id, chooser.chosen, chooser.typed, chooser.reason
        )

    Chooser(parent, hub, "Add a territory", rows, pick, with_reason=True, typed_row="by this name")


def remove_territory(parent: QWidget, hub: Hub, gang_id: str) -> None:
    def pick(chooser: Chooser) -> object:
        return hub.do(At(), corrections.take_territory, gang_id, chooser.chosen, chooser.reason)

    rows = sheet.territory_rows(hub.desk.books.gangs[gang_id])
    Chooser(parent, hub, "Remove a territory", rows, pick, with_reason=True)
