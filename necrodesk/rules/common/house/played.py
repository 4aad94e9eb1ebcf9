"""How far the app plays an entry."""

from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from necrodesk.model.abilities import Ability, GiveAbility, Modifier
from necrodesk.model.effects import Announce, Effects, NameFighters, Remind
from necrodesk.model.packs import Goods
from necrodesk.packs import EditionPack
from necrodesk.packs.reading import toml_files
from necrodesk.packs.systems import FOLDER, data_folders, read_system
from necrodesk.packs.tables import values_in
from necrodesk.rules.common.attacks.arm import PROCEDURE_TRAITS

Played = Literal["applied", "reminded", "text"]


def _is_only_a_note(modifier: Modifier) -> bool:
    return modifier == as_note(modifier, modifier.note)


def as_note(modifier: Modifier, note: str) -> Modifier:
    """It comes at the same roll, and changes nothing."""
    return Modifier(
        modifier.to,
        modifier.bears_on,
        given=modifier.given,
        unless=modifier.unless,
        beside=modifier.beside,
        when=modifier.when,
        owner_when=modifier.owner_when,
        note=note,
    )


def _do_something(effects: Effects) -> bool:
    for effect in effects:
        if isinstance(effect, GiveAbility):
            if acts(effect.ability) or effect.rolled or _do_something(effect.ending):
                return True
        elif isinstance(effect, NameFighters) and effect.effects:
            if _do_something(effect.effects):
                return True
        elif not isinstance(effect, Remind | Announce):
            return True
    return False


def acts(ability: Ability) -> bool:
    """Whether it does more than show words. What it grants counts as doing something."""
    if ability.changes or ability.becomes or ability.bargains or ability.grants:
        return True
    if ability.weapons:
        return True
    if not all(map(_is_only_a_note, ability.modifiers)):
        return True
    held = [each.effects for each in ability.triggers] + [each.effects for each in ability.actions]
    return any(map(_do_something, held))


def _changes_the_card(goods: Goods) -> bool:
    item = goods.item
    figures = item.save, item.profiles, item.changes, item.becomes, item.halves, item.repairs
    if item.vehicle or item.hardpoints or item.locomotion:
        return True
    return any(figures) or bool(item.slots or item.grants or goods.picks)


def _named_by_rule_data(pack: EditionPack) -> set[str]:
    """The keys of entries that a procedure plays because the rule data points it at them."""
    roster = pack.roster
    rules = [roster.extra_slot_rule]
    rules += [terms.petition.id for terms in pack.edition.hired_guns if terms.petition]
    rules += pack.allies.hiring_rules
    for system in map(read_system, toml_files(FOLDER)):
        if pack.edition.id in system.editions:
            rules += [system.advancement.promotion_rule, *system.advancement.heirs]
    goods = [*roster.opens_leaders_lists, *roster.taken_as_had, *roster.carrying.one_slot_with]
    goods += [quota.with_goods for quota in roster.quotas]
    goods.append(roster.vehicles.further_arc)
    named = {f"rule:{each}" for each in rules} | {f"gear:{each}" for each in goods}
    named |= {f"skill:{each}" for each in roster.weapon_skills}
    named |= {power.key for power in pack.catalogue.powers.values() if power.weapon}
    return named | roster.brings.keys() | pack.catalogue.brings.keys()


@lru_cache(maxsize=4)
def _asked_about(pack: EditionPack) -> frozenset[str]:
    """An ability that others turn on acts through them, though it has nothing of its own."""
    found = _named_by_rule_data(pack)
    systems = [pack.system_data(folder) for folder in data_folders(pack.edition.id)]
    for part in values_in((pack.edition, pack.abilities, *systems)):
        if isinstance(part, Modifier) and not _is_only_a_note(part):
            facts = (*part.given, *part.unless, *part.beside)
            found.update(each.removeprefix("target:") for each in facts)
    return frozenset(found)


class Playbook:
    """Says how each entry of a pack is played, by its ability's key."""

    def __init__(self, pack: EditionPack) -> None:
        self._goods = pack.catalogue.goods
        self._abilities = {key: [ability] for key, ability in pack.abilities.items()}
        for condition in pack.edition.conditions:  # An ability may grant one.
            self._abilities.setdefault(f"condition:{condition.id}", []).append(condition)
        for data in map(pack.system_data, data_folders(pack.edition.id)):
            if data.edition in ("", pack.edition.id):
                for key, ability in data.abilities.items():
                    self._abilities.setdefault(key, []).append(ability)
        self._asked_about = _asked_about(pack)

    def own_ability_acts(self, key: str, within: tuple[str, ...] = ()) -> bool:
        """By itself, or through those that it grants."""
        for ability in self._abilities.get(key, ()):
            if acts(replace(ability, grants=())):
                return True
            granted = (each for each in ability.grants if each not in within)
            if any(self._is_applied(each, (*within, key)) for each in granted):
                return True
        return False

    def _is_applied(self, key: str, within: tuple[str, ...] = ()) -> bool:
        kind, _, entry_id = key.partition(":")
        if kind == "gear" and entry_id in self._goods and _changes_the_card(self._goods[entry_id]):
            return True
        if kind == "trait" and entry_id in PROCEDURE_TRAITS:
            return True
        return key in self._asked_about or self.own_ability_acts(key, within)

    def played(self, key: str) -> Played:
        if self._is_applied(key):
            return "applied"
        for ability in self._abilities.get(key, ()):
            shown = ability.reminds, ability.modifiers, ability.triggers, ability.actions
            if any(shown) or ability.grants:
                return "reminded"
        return "text"
