"""Keeping a fighter's books outside a game: the menu, and what each entry opens."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At, Change
from necrodesk.gui.files.places import ask_for_files
from necrodesk.gui.gangs import forms
from necrodesk.gui.gangs.made_up import make_up_skill
from necrodesk.gui.gangs.portraits import read_portrait
from necrodesk.gui.gangs.unseen_gear import type_profile
from necrodesk.gui.hub import Hub
from necrodesk.gui.keys import native
from necrodesk.gui.widgets.basics import Action
from necrodesk.gui.widgets.chooser import Chooser
from necrodesk.gui.widgets.menus import Entries
from necrodesk.gui.widgets.reminder_note import reminder_note
from necrodesk.rules.common.chems import after_effects
from necrodesk.rules.common.roster import (
    advances,
    choices,
    copying,
    corrections,
    fates,
    implants,
    injuries,
    meals,
    menus,
    perks,
    removing,
    rules_by_hand,
    sets,
    skills,
    taking_back,
    unseen_gear,
)
from necrodesk.sheets import gang as sheet
from necrodesk.sheets import reminders
from necrodesk.sheets.rows import ListRow
from necrodesk.sheets.special_rules import special_rule_rows
from necrodesk.words import dice_words


class FighterBooks:
    def __init__(self, parent: QWidget, hub: Hub, fighter_id: str) -> None:
        self._parent, self._hub, self._id = parent, hub, fighter_id
        self._play = hub.desk.look()
        self._fighter, self._gang = self._play.fighter(fighter_id), self._play.gang_of(fighter_id)

    def _do(self, rule: Callable[..., str], *details: object) -> Change | None:
        return self._hub.do(At(gang=self._gang.id), rule, self._id, *details)

    def _choose(self, what: str, rows: list[ListRow], pick: Callable[[str], object]) -> Chooser:
        whose = self._fighter.name
        return Chooser(self._parent, self._hub, what, rows, lambda c: pick(c.chosen), about=whose)

    def advance(self) -> Chooser:
        rows = sheet.advance_rows(self._play, self._fighter)
        chooser = self._choose(
            f"Advance, with {self._fighter.xp} XP", rows, partial(self._do, advances.take_advance)
        )
        note = reminder_note(reminders.for_a_fighter(self._play, self._fighter, "advancement"))
        if note:
            chooser.body.insertWidget(1, note)
        return chooser

    def injure(self) -> Chooser:
        known = injuries.known_injuries(self._play)
        rows = sheet.injury_rows(self._play, known)
        return self._choose(
            "Injury", rows, lambda place: self._do(injuries.record_injury, known[int(place)])
        )

    def edit(self) -> None:
        forms.edit_fighter(self._parent, self._hub, self._fighter)

    def move(self, places: int) -> None:
        self._do(corrections.move_fighter, places)

    def _add_skill(self) -> None:
        known, rows = self._play.pack.catalogue.skills, sheet.skill_rows(self._play, self._fighter)
        for key, (row, skill) in sheet.perk_rows(self._play, self._fighter).items():
            known = known | {key: skill}
            rows.append(row)
        powers = (power.held for power in self._play.pack.catalogue.powers.values())
        known = known | {held.source: held for held in powers}
        self._choose("Add a skill", rows, lambda key: self._do(skills.add_skill, known[key]))

    def _toggle_rule(self) -> None:
        rows = special_rule_rows(self._play, self._fighter)
        self._choose("Special rules", rows, partial(self._do, rules_by_hand.toggle_rule))

    def _take_back(self) -> None:
        found = taking_back.take_backs(self._fighter)
        rows = [ListRow(each.key, each.name, each.note) for each in found]
        self._choose("Take back", rows, partial(self._do, taking_back.take_back))

    def _promote(self) -> None:
        kinds = advances.promotions(self._play, self._fighter)
        rows = [ListRow(kind.id, kind.name, kind.category) for kind in kinds]
        self._choose("Promote, keeping profile and cost", rows, partial(self._do, advances.promote))

    def _copy(self) -> None:
        name = next(iter(self._hub.desk.suggest_names(self._gang.id, 1)), self._fighter.name)
        self._do(copying.copy_fighter, name)

    def _print(self) -> None:
        from necrodesk.gui.printing.opening import open_printing  # Kept out of start-up.

        open_printing(self._parent, self._hub, At(gang=self._gang.id), fighter_id=self._id)

    def _set_portrait(self, files: list[Path]) -> None:
        desk = self._hub.desk
        self._hub.attempt(
            lambda: desk.do(
                At(), corrections.set_portrait, self._id, desk.keep_picture(read_portrait(files[0]))
            )
        )

    def _set_entries(self) -> Entries:
        in_use, *others = self._fighter.sets or [""]
        entries: Entries = [
            (f"Use equipment set {name}", partial(self._do, sets.use_set, name))
            for name in sorted(others)
        ]
        entries.append(("Add an equipment set", partial(self._do, sets.add_set)))
        if in_use:
            entries.append((f"Remove set {in_use}", partial(self._do, sets.remove_set, in_use)))
        return entries

    def _ask(self, rule: Callable[..., str], *details: object) -> Change | None:
        """For a rule that leaves a question, which the Gangs tab then shows."""
        self._hub.desk.remember("settling", self._gang.id)
        return self._do(rule, *details)

    def _choices(self) -> Entries:
        return [
            (f"Choose the {choice.name}…", partial(self._ask, choices.change_choice, key))
            for key, choice in choices.put_to(self._play, self._gang, self._fighter).items()
        ]

    def _upkeep(self) -> Entries:
        """What the fighter is owed, or needs to have seen to."""
        play, gang, fighter = self._play, self._gang, self._fighter
        entries: Entries = []
        for owed in perks.owed(play, gang, fighter):
            words = f"Pick the free {play.pack.perks[owed.perks].name}…"
            entries.append((words, partial(self._ask, perks.take_free, owed.perks)))
        for item in fighter.items:
            if item.damaged:
                price = implants.repair_price(play, gang, fighter, item)
                words = f"Repair {item.name}, for {price} credits"
                entries.append((words, partial(self._do, implants.repair, item.id)))
        for item in unseen_gear.to_be_typed(play, fighter):
            form = partial(type_profile, self._parent, self._hub, self._id, item)
            entries.append((f"Type the profile of {item.name}…", form))
        for chem, habit in after_effects.addictions(play, fighter).items():
            how = f"for {dice_words(habit.cure)} credits" if habit.cure else "in Recovery"
            words = f"Cure the {habit.injury.name}, {how}"
            entries.append((words, partial(self._ask, after_effects.cure, chem)))
        return entries if fighter.on_roster else []

    def _meal(self) -> Entries:
        if self._fighter not in meals.starving(self._play, self._gang):
            return []
        price = meals.meal_price(self._play)
        return [(f"Feed, for {price} credits", partial(self._do, meals.feed)), None]

    def _copy_card(self) -> None:
        from necrodesk.gui.printing.for_the_chat import offer_card  # Kept out of start-up.

        offer_card(self._parent, self._hub, self._id)

    def menu(self) -> Entries:
        fighter, pictures = self._fighter, "Pictures (*.png *.jpg *.jpeg *.webp *.gif *.bmp)"
        portrait = partial(
            ask_for_files, self._parent, "Portrait", pictures, self._set_portrait, Path.home()
        )
        stash_gear: tuple[str, Action | None] = (
            "Retired, with the gear to the Stash",
            partial(self._do, corrections.set_status, "retired", True),
        )
        if not fighter.on_roster:
            has_gear = fates.bequest(self._play, fighter)
            stash_gear = (
                "Gear to the Stash",
                partial(self._do, corrections.stash_gear_of) if has_gear else None,
            )
        no_portrait: Entries = []
        if fighter.portrait:
            no_portrait.append(("No portrait", partial(self._do, corrections.set_portrait, "")))
        return [
            *self._meal(),
            ("Copy the card for the chat…", self._copy_card),
            ("Add a skill…", self._add_skill),
            (
                "Make up a skill or Wyrd Power…",
                partial(make_up_skill, self._parent, self._hub, self._id),
            ),
            (
                "Take back an advance, skill or injury…",
                self._take_back if taking_back.take_backs(fighter) else None,
            ),
            ("Give or remove a special rule…", self._toggle_rule),
            ("Promote…", self._promote),
            *self._choices(),
            *self._upkeep(),
            None,
            *self._set_entries(),
            None,
            *(
                (words, partial(self._do, corrections.set_status, status))
                for status, words in sheet.STATUSES.items()
                if status != fighter.status
            ),
            stash_gear,
            *(
                (entry.words, partial(self._do, entry.rule))
                for entry in menus.fighter_entries(self._play, fighter)
            ),
            None,
            ("Print this card…", self._print if fighter.on_roster else None),
            ("Portrait…", portrait),
            *no_portrait,
            (f"Move up\t{native('Alt+Up')}", partial(self.move, -1)),
            (f"Move down\t{native('Alt+Down')}", partial(self.move, 1)),
            ("Hire a copy", self._copy),
            ("Remove from the roster", partial(self._do, removing.remove_fighter)),
        ]
