"""What an entry does in play: its figures, a switch to a reminder, and additions of one's own."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.gui.reference.figure_fields import FigureFields
from necrodesk.gui.reference.lines import Line, Lines
from necrodesk.gui.widgets.basics import Label, Part
from necrodesk.gui.widgets.fields import DropDown, Labelled, spin, text_field, tick_box
from necrodesk.model.abilities import Ability, Juncture, Modifier
from necrodesk.model.asks import FAIL
from necrodesk.model.effects import Moment, OnceA
from necrodesk.model.house_rules import HouseRules, Section
from necrodesk.rules.common.house import simple_abilities
from necrodesk.rules.common.house.entries import ability_keys, entries_of, own_ability_key
from necrodesk.rules.common.house.figures import figures
from necrodesk.rules.common.house.played import acts
from necrodesk.rules.common.house.reminder_only import as_reminder, words_elsewhere
from necrodesk.rules.engine.play import Play

_HOW_OFTEN: dict[OnceA, str] = {"": "Always", "round": "Once a round", "game": "Once a battle"}
_MOST_ADDED = 6


def _applies(play: Play, key: str) -> str:
    """The words of the tick box that turns an ability into a reminder."""
    if "boon:" in key:
        kind, *terms = key.split("/")[2:]
        whose = f" ({', '.join(terms).replace('-', ' ').title()})" if terms else ""
        return f"Necrodesk applies its {kind} Boon{whose}"
    if key.startswith(("ally:", "choice:")):
        return f"Necrodesk applies {words_elsewhere(play, key)[0]}"
    if "/" in key and "territory:" not in key:
        return "Necrodesk applies it between battles"
    return "Necrodesk applies it in a battle"


def _modifier_lines(play: Play, modifiers: tuple[Modifier, ...]) -> Lines[Modifier]:
    def line(old: Modifier | None, name: str) -> Line[Modifier]:
        rolls = simple_abilities.rolls_in(play.pack.edition)
        start = old or replace(next(iter(rolls.values())), add=1)
        if simple_abilities.bare(start) not in rolls.values():
            rolls[f"As in its pack: {start.to}"] = simple_abilities.bare(start)
        now = next(words for words, each in rolls.items() if each == simple_abilities.bare(start))
        roll = DropDown(f"Roll of {name}", {each: each for each in rolls}, now)
        most = max(_MOST_ADDED, abs(start.add))
        add = spin(f"Bonus of {name}", -most, most, start.add)
        again = tick_box("A failure", bool(start.reroll))
        again.setAccessibleName(f"Re-roll of {name}")
        often = DropDown(f"How often {name} serves", _HOW_OFTEN, start.once_a)
        asks = text_field(f"Question of {name}", start.asks, "Such as: Is it dark?")

        def value() -> Modifier:
            if again.isChecked() and rolls[roll.key].to in simple_abilities.FIGURES:
                raise Refused(f"{roll.key}: no dice is rolled for that, so none can be re-rolled.")
            return replace(
                rolls[roll.key],
                add=add.value(),
                reroll=(start.reroll or (FAIL,)) if again.isChecked() else (),
                once_a=often.key,
                asks=" ".join(asks.text().split()),
            )

        return Line((roll, add, again, often, asks), value)

    headings = {
        "Changes": 5,
        "By": 0,
        "Re-rolls": 0,
        "How often": 2,
        "Only if the answer is yes": 4,
    }
    return Lines("modifier", headings, line, modifiers)


def _reminder_lines(moments: tuple[Moment | Juncture, ...]) -> Lines[Moment | Juncture]:
    def line(old: Moment | Juncture | None, name: str) -> Line[Moment | Juncture]:
        known = dict(simple_abilities.MOMENTS)
        if old:
            known.setdefault(old, old.replace("_", " ").capitalize())
        moment = DropDown(f"Moment of {name}", known, old or "activation")
        return Line((moment,), lambda: moment.key)

    return Lines("reminder", {"Its text is shown": 1}, line, moments)


class _AbilityFields:
    """One ability. The book's modifiers show their figures, and the group's own come after them."""

    def __init__(self, play: Play, key: str, may_be_added_to: bool, start: Ability | None) -> None:
        self._play = play
        self._key = key
        present = entries_of(play.pack, "abilities").get(key, Ability())
        original = entries_of(play.pack.as_shipped, "abilities").get(key, Ability())
        assert isinstance(present, Ability)
        assert isinstance(original, Ability)
        self._present = present
        if start:
            present = original = start
        self._was_on = not present.left_to_players and (acts(present) or not acts(original))
        shown = present if self._was_on else original
        from_the_book = len(original.modifiers) if may_be_added_to else len(shown.modifiers)
        book = replace(shown, modifiers=shown.modifiers[:from_the_book])
        self._fields = FigureFields(book, figures(book, original))
        self._acts = tick_box(_applies(play, key), self._was_on)
        self.parts: list[Part] = []
        if acts(original) or "boon:" in key:  # A Boon may pay with no ability.
            self.parts += [self._acts, Label("If not, it only reminds you.", "small")]
        self.parts.append(Labelled(*self._fields.boxes.values()))
        self.lines = 2 + len(self._fields.boxes)
        self._additions = None
        if may_be_added_to:
            own = shown.modifiers[from_the_book:]
            self._additions = _modifier_lines(play, own), _reminder_lines(shown.reminds)
            self.parts += self._additions
            self.lines += 6 + len(own) + len(shown.reminds)

    def _reworded(self, play: Play, ability: Ability) -> Ability:
        """A clause's reminder repeats the clause's words, and so must follow them."""
        name, text = words_elsewhere(play, self._key)
        if ability.text and (name, text) != words_elsewhere(self._play, self._key):
            return replace(ability, name=name, text=f"{name}: {text}")
        return ability

    def _wanted(self, play: Play) -> Ability:
        ability: Ability = self._fields.value()
        if self._additions:
            modifiers, moments = self._additions
            ability = replace(
                ability,
                modifiers=(*ability.modifiers, *modifiers.values()),
                reminds=tuple(dict.fromkeys(moments.values())),
            )
        if self._acts.isChecked():
            return self._reworded(play, ability)
        return as_reminder(play, self._key, ability)

    def changed(self, play: Play | None) -> dict[str, Ability]:
        wanted = self._wanted(play or self._play)
        return {} if wanted == self._present else {self._key: wanted}


class AbilityForm:
    """Every ability of one entry, which may be new."""

    def __init__(self, play: Play, section: Section, key: str, like: str = "") -> None:
        """A copy starts with the ability of the entry that it is `like`."""
        own = own_ability_key(section, key)
        start = play.pack.ability(own_ability_key(section, like)) if like not in ("", key) else None
        keys = dict.fromkeys(filter(None, (*ability_keys(play, section, key), own)))
        self._each = [_AbilityFields(play, each, each == own, start) for each in keys]
        self.parts = [part for each in self._each for part in each.parts]
        self.lines = sum(each.lines for each in self._each)

    def changed(self, play: Play | None = None) -> HouseRules:
        """A reminder takes its words from `play`, where they may just have been changed."""
        changes = (each.changed(play) for each in self._each)
        return HouseRules(abilities={k: a for each in changes for k, a in each.items()})
