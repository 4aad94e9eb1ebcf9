"""Refusing a group's own system that could not be played, by the entry and the field."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.base import MOST_CREDITS, Value
from necrodesk.model.effects import BaseEffect, Gain, GainTerritory, PlayScenario, Table
from necrodesk.model.effects.needs import BATTLE, GAME, GANG, Needs
from necrodesk.model.scenario import Reward
from necrodesk.model.system import EventTable, Phase, SystemRules, SystemSetting
from necrodesk.model.territories import Boon, Territory
from necrodesk.packs import EditionPack
from necrodesk.packs.bounds import check_numbers
from necrodesk.packs.checking import LONGEST_NAME, check_entry
from necrodesk.packs.places import Place, placed
from necrodesk.packs.tables import values_in
from necrodesk.packs.vocabulary import check_needs
from necrodesk.rules.common.house.checks import check_territory
from necrodesk.rules.own_systems.checking_parts import check_parts, with_needed_settings
from necrodesk.rules.own_systems.copying import (
    edition_of,
    generating_tables,
    scenario_table_ids,
    shipped_territories,
    table_of,
    territories_of,
    words_of,
)
from necrodesk.rules.rulesets import SYSTEMS, check_pairing, find_system
from necrodesk.words import id_from, listed

LONGEST_PHASE = 20
MOST_ENTRIES = 20  # of phases, resources, Triumphs or event tables
MOST_SETTINGS = 100
MOST_TERRITORIES = 10  # that a gang starts with, or that the pool has for it
# What a Triumph can go by, besides a resource and whatever the system that was copied counts.
MEASURES = {
    "territories": "Territories held",
    "wealth": "Wealth",
    "rating": "Gang rating",
    "reputation": "Reputation",
    "fighters": "Fighters on the roster",
    "battles": "Battles fought",
    "takedowns": "Enemies taken out",
    "enemies-out": "Enemies out, however it happened",
    "deaths": "Deaths",
}
_PAID_BOONS = ("income", "reputation")
_OTHER_BOONS = ("recruit", "equipment", "special")
KEPT_ALREADY = (
    "credits",
    "xp",
    "value",
    *MEASURES,
    *_PAID_BOONS,
    *_OTHER_BOONS,
)  # no resource's id


@contextmanager
def _within(section: str, entry: str = "") -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        where = f"{section}, {entry}:" if entry.strip() else f"{section},"
        raise Refused(f"in {where} {refusal}") from refusal


def _check_name(field: str, name: str) -> None:
    if not 0 < len(name.strip()) <= LONGEST_NAME or name.splitlines() != [name]:
        raise Refused(f"“{field}”: it needs from 1 to {LONGEST_NAME} characters, on one line.")


def _check_range(field: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        raise Refused(f"“{field}”: it must be from {least:,} to {most:,}, and not {number:,}.")


def _check_known(field: str, names: Iterable[str], known: Collection[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise Refused(f"“{field}”: this system has no {what} called “{name}”.")


def _check_dice(field: str, dice: str) -> None:
    try:
        totals = parse(dice).totals()
    except Refused as refusal:
        raise Refused(f"“{field}”: {refusal}") from refusal
    _check_range(field, max(totals[0], totals[-1], key=abs), -MOST_CREDITS, MOST_CREDITS)


def _check_ids(section: str, entries: Sequence[tuple[str, str]], most: int = MOST_ENTRIES) -> None:
    """Each entry is its id and its name."""
    if len(entries) > most:
        raise Refused(f"“{section}”: there can be at most {most}.")
    for place, (entry_id, name) in enumerate(entries):
        with _within(section, name.strip() or f"entry {place + 1}"):
            _check_name("name", name)
            _check_name("id", entry_id)
            if name in (other for _, other in entries[:place]):
                raise Refused("“name”: two have that name.")
            if entry_id in (other for other, _ in entries[:place]):
                raise Refused(f"“id”: two have the id “{entry_id}”.")


def _check_setting(setting: SystemSetting, usual: SystemSetting | None) -> None:
    check_numbers(setting)
    if not setting.allows(setting.default):
        raise Refused(f"“default”: it must be {setting.limits}.")
    if usual is None:
        return
    # The parts that read it know only the book's range.
    if bool(setting.options) != bool(usual.options) or setting.options.keys() - usual.options:
        raise Refused(f"“options”: it must be {usual.limits}.")
    _check_range("least", setting.least, usual.least, usual.most)
    _check_range("most", setting.most, usual.least, usual.most)


class _Checker:
    def __init__(self, pack: EditionPack, system: SystemRules, base: SystemRules) -> None:
        self._pack, self._system, self._base = pack, system, base
        self._resources = [each.id for each in system.resources]
        self._territories = territories_of(pack, system)
        data = tuple(pack.as_shipped.system_data(folder) for folder in system.data)
        book = pack.as_shipped
        scenarios = tuple(table_of(book, base, key) for key in scenario_table_ids(book, base))
        self._in_the_book = values_in((base.calendar, base.resources, base.events, data, scenarios))

    def _check_effects(self, entry: Value) -> None:
        usual = {type(each) for each in self._in_the_book}
        for each in values_in(entry):
            if isinstance(each, BaseEffect) and each.access != "public" and type(each) not in usual:
                raise Refused(f"“{each.label}” is not one of the effects that a pack may use.")
            if isinstance(each, PlayScenario):
                for name in each.among:
                    _check_name("among", name)
            if isinstance(each, Gain):
                known = ("credits", "reputation", *self._resources)
                _check_known("what", [each.what], known, "resource")
            if isinstance(each, GainTerritory) and each.territory:
                _check_known("territory", [each.territory], self._territories, "Territory")
        check_entry(self._pack, "", entry, self._territories)

    def _check_table(self, table: Table, supplies: Needs) -> None:
        # Whom it is rolled for is settled here, and not by what the table says of itself.
        holder = EventTable(table)
        self._check_effects(holder)
        check_needs(placed(table, Place(supplies), {}))

    def _check_rewards(self, field: str, rewards: Iterable[Reward]) -> None:
        tallies = {"", *(each.id for each in self._pack.edition.tallies)}
        tallies.update(each.per for each in self._in_the_book if isinstance(each, Reward))
        for reward in rewards:
            with _within(field, reward.reason):
                _check_name("reason", reward.reason)
                _check_known("per", [reward.per], tallies, "tally")
                self._check_effects(reward)

    def _check_phase(self, phase: Phase) -> None:
        _check_range("cycles", phase.cycles, 1, LONGEST_PHASE)
        _check_range("disgrace", phase.disgrace, 0, MOST_CREDITS)
        _check_known("pays_in", phase.pays_in, self._resources, "resource")
        if phase.stakes == "unclaimed" and not self._system.holdings.pool_per_gang:
            raise Refused("“stakes”: this system has no pool of unclaimed Territories.")
        if phase.stakes and phase.rests:
            raise Refused("“stakes”: nothing is staked in Downtime.")
        self._check_rewards("credits", phase.credits)
        self._check_rewards("reputation", phase.reputation)

    def calendar(self) -> None:
        calendar, usual = self._system.calendar, self._base.calendar
        with _within("calendar"):
            _check_name("cycle", calendar.cycle)
            self._check_table_is_there("events", calendar.events)
            if usual.phases and not calendar.phases:
                raise Refused("“phases”: this system needs at least one.")
            if "event" in self._system.steps.cycle_start and not calendar.events:
                raise Refused("“events”: the step “event” needs a table, which is missing.")
            measures = {*MEASURES, *self._resources, *(each.measure for each in usual.triumphs)}
            for lender in map(find_system, SYSTEMS):
                if set(lender.data) & set(self._system.borrows):
                    measures.update(each.measure for each in lender.calendar.triumphs)
            _check_known(
                "tie_break", [calendar.tie_break], {"", usual.tie_break, *measures}, "measure"
            )
        _check_ids("phases", [(each.id, each.name) for each in calendar.phases])
        for phase in calendar.phases:
            with _within("phases", phase.name):
                self._check_phase(phase)
        _check_ids("triumphs", [(each.id, each.name) for each in calendar.triumphs])
        for triumph in calendar.triumphs:
            with _within("triumphs", triumph.name):
                _check_known("measure", [triumph.measure], measures, "measure or resource")
                if triumph.benefit and triumph not in usual.triumphs:
                    kinds = self._pack.catalogue.fighter_types
                    _check_known("recruits", triumph.benefit.recruits, kinds, "fighter type")
                    _check_range("territories", triumph.benefit.territories, 0, MOST_TERRITORIES)
                    self._check_effects(triumph.benefit)

    def resources(self) -> None:
        system = self._system
        _check_ids("resources", [(each.id, each.name) for each in system.resources])
        for resource in system.resources:
            with _within("resources", resource.name):
                if resource.id in KEPT_ALREADY or id_from(resource.name) in (
                    "credits",
                    "reputation",
                ):
                    raise Refused("“name”: Necrodesk keeps a count of that name already.")
                if resource.escort_price:
                    _check_dice("escort_price", resource.escort_price)
                self._check_rewards("rewards", resource.rewards)
        with _within("rewards"):
            self._check_rewards("credits", system.rewards.credits)
            self._check_rewards("reputation", system.rewards.reputation)

    def _check_table_is_there(self, field: str, table_id: str) -> None:
        if table_id and table_of(self._pack, self._system, table_id) is None:
            raise Refused(f"“{field}”: this system has no table called “{table_id}”.")

    def _check_boon(self, boon: Boon) -> None:
        kinds = {*_PAID_BOONS, *_OTHER_BOONS, *self._resources}
        kinds.update(each.kind for each in self._in_the_book if isinstance(each, Boon))
        _check_known("kind", [boon.kind], kinds, "resource or kind of Boon")
        is_paid = boon.kind in (*_PAID_BOONS, *self._resources) and not (boon.effects or boon.per)
        if boon.amount:
            _check_dice("amount", boon.amount)
        elif is_paid and boon not in self._in_the_book:
            raise Refused("“amount”: it needs a number or a roll.")

    def _check_territory(self, key: str, territory: Territory) -> None:
        _check_name("name", territory.name)
        _check_dice("income", territory.income)
        if any(t.name == territory.name for k, t in self._territories.items() if k != key):
            raise Refused("“name”: two have that name.")
        if self._system.holdings.owned and territory.boons:
            raise Refused("“boons”: here a Territory has only its “income” and its “text”.")
        if not self._system.holdings.owned and not territory.boons:
            raise Refused("“boons”: it needs at least one, such as its income.")
        for boon in territory.boons:
            self._check_boon(boon)
        check_territory(self._pack, territory, self._territories)
        self._check_effects(territory)

    def holdings(self) -> None:
        rules = self._system.holdings
        with _within("holdings"):
            for field in ("founded_with", "rolled_on_joining", "pool_per_gang", "outlaws_hold"):
                _check_range(field, getattr(rules, field), 0, MOST_TERRITORIES)
            _check_range("seize_ratio", rules.seize_ratio, 0, MOST_ENTRIES)
            self._check_table_is_there("table", rules.table)
            if not rules.table and (
                rules.founded_with or rules.rolled_on_joining or rules.pool_is_rolled
            ):
                raise Refused("“table”: Territories are rolled for, and the table is missing.")
            homes = filter(None, (rules.home, *rules.homes.values()))
            _check_known("home", homes, self._territories, "Territory")
            _check_known("not_dealt", rules.not_dealt, self._territories, "Territory")
            for dice in rules.flat_income.values():
                _check_dice("flat_income", dice)
        shipped = shipped_territories(self._pack, self._system)
        for key, territory in self._system.territories.items():
            if territory != shipped.get(key):
                with _within("territories", territory.name.strip() or "a new one"):
                    self._check_territory(key, territory)

    def tables(self) -> None:
        system = self._system
        if system.scenario_table != self._base.scenario_table:  # An edition may lack the book's.
            self._check_table_is_there("scenario_table", system.scenario_table)
        if system.rescue:
            _check_known("rescue", [system.rescue], self._pack.scenarios, "scenario")
        generating = generating_tables(self._pack)
        if generating and system.scenario_table:
            raise Refused(
                f"“scenario_table”: this edition rolls on “{listed(generating)}”. "
                "Give a table of that id instead."
            )
        for_scenarios = scenario_table_ids(self._pack, system)
        for key, table in system.tables.items():
            with _within("tables", table.name or key):
                if key not in (*for_scenarios, system.holdings.table):
                    raise Refused("it is neither “scenario_table” nor the “table” of “holdings”.")
                if key in generating and table.id != key:
                    raise Refused(f"“id”: it must be “{key}”.")
                self._check_table(table, GAME if key in for_scenarios else GANG)
        for key in for_scenarios:
            if key not in generating:  # Such a table's rows name their scenarios by their own ids.
                self._check_results("scenario_table", key, PlayScenario, "a scenario")
        self._check_results("table", system.holdings.table, GainTerritory, "a Territory")

    def _check_results(self, field: str, table_id: str, kind: type, what: str) -> None:
        table = table_of(self._pack, self._system, table_id)
        if table is None:
            return
        for row in table.rows:
            is_the_books = row.effects and all(each in self._in_the_book for each in row.effects)
            if not is_the_books and not any(isinstance(each, kind) for each in values_in(row)):
                raise Refused(f"“{field}”: in {table.name}, “{row.name}” must lead to {what}.")

    def events(self) -> None:
        events, phases = self._system.events, [each.id for each in self._system.calendar.phases]
        _check_ids("events", [(each.table.id, each.name) for each in events])
        for event in events:
            with _within("events", event.name):
                _check_known("phases", event.phases, phases, "phase")
                self._check_table(event.table, GANG if event.when == "cycle" else BATTLE | GANG)

    def settings(self) -> None:
        settings = self._system.settings
        _check_ids("settings", [(each.id, each.name) for each in settings], MOST_SETTINGS)
        # Systems may share a setting's id, so it is held to that of the one that it came from.
        bare = replace(self._system, settings=())
        shipped = {each.id: each for each in with_needed_settings(bare, self._base).settings}
        kept = [each.id for each in settings]
        for setting in self._base.settings:  # A shared step may read one, with no word of it.
            if setting.id not in kept:
                raise Refused(f"“settings”: “{setting.id}” cannot be left out.")
        for setting in settings:
            with _within("settings", setting.name):
                _check_setting(setting, shipped.get(setting.id))


def check_system(pack: EditionPack, system: SystemRules) -> None:
    """`pack` has any house rules that it is played with."""
    name = words_of(system).name
    try:
        _check_name("name", name)
        _check_name("id", system.id)
        check_pairing(edition_of(system), system.based_on)
        taken = [words.name for key in SYSTEMS for words in find_system(key).editions.values()]
        if system.id in SYSTEMS or id_from(name) in map(id_from, taken):
            raise Refused("“name”: Necrodesk has a system of that name. Give yours another.")
        if system.starting_credits is not None:
            _check_range("starting_credits", system.starting_credits, 0, MOST_CREDITS)
        with _within("market"):
            for field in ("illegal_gap", "least_sale", "downtime_credits"):
                _check_range(field, getattr(system.market, field), 0, MOST_CREDITS)
        base = find_system(system.based_on)
        check_parts(system, base)
        checker = _Checker(pack, system, base)
        checker.resources()
        checker.calendar()
        checker.holdings()
        checker.tables()
        checker.events()
        checker.settings()
    except Refused as refusal:
        raise Refused(f"{name.strip() or 'The system'}: {refusal}") from refusal
