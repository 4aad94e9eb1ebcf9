"""The rule data as entries to look up, each with its status."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.model.base import SourceTrust
from necrodesk.model.effects import Injure, Row, Table
from necrodesk.model.house_rules import PLAIN_SECTIONS, HouseRules, Section
from necrodesk.model.packs import (
    Condition,
    FighterType,
    OptionalRule,
    SpecialRule,
    Subtype,
    TacticCard,
    Trait,
    UnknownTable,
)
from necrodesk.packs import EditionPack
from necrodesk.packs.overlay import injury_rows
from necrodesk.packs.systems import data_folders
from necrodesk.packs.tables import tables_in
from necrodesk.packs.vehicles import is_for_vehicles
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.describing import paragraphs
from necrodesk.rules.common.campaign.pool import known_territories
from necrodesk.rules.common.features import features_of
from necrodesk.rules.common.house.changes import by_the_book
from necrodesk.rules.common.house.entries import (
    ability_keys,
    name_of,
    own_ability_key,
    territory_key,
)
from necrodesk.rules.common.house.known_slots import known_slots
from necrodesk.rules.common.house.played import Playbook, Played
from necrodesk.rules.common.house.rows import is_changed
from necrodesk.rules.common.prebattle.scenario_lists import listed_scenarios
from necrodesk.rules.common.roster.injuries import charted_injuries
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import system_table
from necrodesk.rules.common.tactics.timing import timing_in_words
from necrodesk.rules.common.vehicles.damage import known_damage
from necrodesk.rules.engine.memory import Memory
from necrodesk.rules.engine.play import Play
from necrodesk.rules.rulesets import played_as
from necrodesk.sheets import house_systems, vehicles
from necrodesk.sheets.card import WeaponRow, weapon_rows
from necrodesk.sheets.gang import availability
from necrodesk.sheets.own_systems import event_timing
from necrodesk.sheets.rows import Chip, ListRow, matching
from necrodesk.sheets.scenario_brief import scenario_parts
from necrodesk.sheets.trigger_words import triggers_at
from necrodesk.words import counted, dotted, listed

_IN_A_ROUND = ("round_start", "end_phase_start", "end_phase", "round_end")
_PLAYED_KINDS = ("Skill", "Special rule", "Trait", "Wargear", "Tactic", "Wyrd Power", "Article")


class Article(Struct, frozen=True):
    name: str
    kind: str
    status: SourceTrust | None
    paragraphs: tuple[str, ...] = ()
    table: Table | None = None
    weapons: tuple[WeaponRow, ...] = ()
    section: Section | None = None  # where a house rule for it would go,
    key: str = ""  # and under which id
    row: Row | None = None  # where the entry is only this row of the table `key`
    is_perk: bool = False  # that row is held as a skill, and has a skill's ability
    slot: UnknownTable | None = None
    defaults: tuple[str, ...] = ()
    is_house_rule: bool = False
    group: str = ""  # tells it from its namesakes
    played: Played | None = None  # for an entry that a fighter or a gang can carry

    @property
    def id(self) -> str:
        if self.row:
            return f"rows/{self.key}/{self.row.id}"
        return f"{self.section or self.kind}/{self.key or self.name}"


def _notes(play: Play) -> Iterator[Article]:
    for feature in features_of(play):
        for note in feature.reference_notes(play):
            article = Article(note.name, note.kind, note.status, note.paragraphs)
            yield replace(article, section=note.section, key=note.key, group=note.group)


def tables_outside(pack: EditionPack, folders: Collection[str]) -> set[str]:
    """The ids of the tables that belong to systems with other data than this."""
    others = tuple(
        pack.system_data(each) for each in data_folders(pack.edition.id) if each not in folders
    )
    return {table.id for table in tables_in(others)}


def _scenarios(play: Play) -> Iterator[Article]:
    for each in sorted(listed_scenarios(play), key=lambda s: (not s.featured, s.name)):
        said = (
            f"{lead}: {text}" if lead else text
            for lead, text in scenario_parts(play, each).items()
            if text
        )
        rounds = (f"{e.name}: {e.text}" for m in _IN_A_ROUND for e in triggers_at(each, m))
        text = (*said, *rounds, f"From {each.book}.")
        yield Article(each.name, "Scenario", each.status, text, section="scenarios", key=each.id)


def _tables(play: Play) -> Iterator[Article]:
    pack = play.pack
    unplayed = tables_outside(pack, system_of(play).data)
    replaced = {each.id for each in system_of(play).tables.values()}
    for table in sorted(pack.tables.values(), key=lambda each: each.name):
        if table.id not in unplayed and table.id not in replaced:
            yield Article(
                table.name,
                "Table",
                table.status,
                (table.text,),
                table,
                section="tables",
                key=table.id,
            )
    system = system_of(play)
    for table in system.tables.values():
        yield Article(table.name, "Table", table.status, (table.text,), table)
    for event in system.events:
        said = (event_timing(system, event), event.table.text)
        yield Article(event.name, "Table", event.table.status, said, event.table, group="Events")
    yield from (each for each in _notes(play) if each.kind == "Table")
    for slot in known_slots(play):
        given = play.campaign.slots.get(slot.id, {})
        rows = tuple(Row(given.get(n, "From your book"), n, n) for n in parse(slot.dice).totals())
        table, text = Table(slot.id, slot.name, slot.dice, rows), "No source gives this table."
        yield Article(
            slot.name, "Table", "not seen", (text,), table, slot=slot, is_house_rule=bool(given)
        )


def _plain(
    entries: Iterable[Condition | OptionalRule | Trait | SpecialRule | Subtype],
    kind: str,
    section: Section,
) -> Iterator[Article]:
    for each in entries:
        yield Article(each.name, kind, each.status, (each.text,), section=section, key=each.id)


def _tactic_lines(pack: EditionPack, card: TacticCard) -> tuple[str, ...]:
    house = pack.catalogue.gang_types.get(card.house)
    whose = f"For {house.name} gangs." if house else ""
    lines = timing_in_words(card), card.text or "As on your card.", whose
    return tuple(filter(None, lines))


def _battle_rules(play: Play) -> Iterator[Article]:
    pack, edition = play.pack, play.pack.edition
    for term in pack.glossary.terms:
        yield Article(term.name, term.kind, term.status, (term.text,), section="terms", key=term.id)
    yield from _plain(edition.conditions, "Condition", "conditions")
    yield from _plain(edition.optional_rules, "Optional rule", "optional_rules")
    for card in pack.catalogue.tactics.values():
        yield Article(
            card.name,
            "Tactic",
            card.status,
            _tactic_lines(pack, card),
            section="tactics",
            key=card.id,
        )
    yield from _plain(pack.catalogue.traits.values(), "Trait", "traits")
    yield from _plain(pack.catalogue.special_rules.values(), "Special rule", "special_rules")
    yield from _plain(pack.catalogue.subtypes.values(), "Subtype", "subtypes")
    for skill_set in (*pack.catalogue.skill_sets.values(), pack.catalogue.own_skills):
        for skill in skill_set.skills:
            status = pack.catalogue.skill_statuses[skill.source]
            yield Article(
                skill.name,
                "Skill",
                status,
                (skill.text, f"In {skill_set.name}."),
                section="skills",
                key=skill.source,
            )


def _powers_and_articles(play: Play) -> Iterator[Article]:
    catalogue = play.pack.catalogue
    for power in catalogue.powers.values():
        lists = [each.name for each in catalogue.power_lists.values() if power.id in each.powers]
        text = power.terms, power.text, f"In {listed(lists)}." if lists else ""
        article = Article(power.name, "Wyrd Power", power.status, text)
        yield replace(article, section="powers", key=power.id, group=next(iter(lists), ""))
    for each in catalogue.articles.values():
        text = f"The Faith dice must come to {each.threshold}.", each.text, ""
        article = Article(each.name, "Article", each.status, text)
        yield replace(article, section="articles", key=each.id, group=each.path.title())


def _row_article(play: Play, table: Table, row: Row) -> Article:
    """A row with no id is changed with its table."""
    text = (row.text, f"{table.name} {row.span}.")
    article = Article(row.name, "Injury", row.status or table.status, text)
    if not row.id:
        return article
    changed = is_changed(play.pack, table.id, row)
    return replace(article, section="tables", key=table.id, row=row, is_house_rule=changed)


def _injury_article(play: Play, injury: Injure, table: Table | None = None) -> Article:
    """It is as well attested as the `table` that gives it."""
    status: SourceTrust = table.status if table and table.status else "confirmed"
    if injury.id in play.pack.house.injuries:
        status = "house rule"
    text = (injury.text, "Means Recovery." if injury.recovery else "")
    return Article(injury.name, "Injury", status, text, section="injuries", key=injury.id)


def _injuries(play: Play) -> Iterator[Article]:
    pack, chart_id = play.pack, system_of(play).casualties.chart
    if chart_id:
        chart = system_table(play, chart_id)
        for row in chart.rows:
            yield _row_article(play, chart, row)
        for injury in charted_injuries(play):
            if all(injury.id != row.id for row in chart.rows):
                yield _injury_article(play, injury)
    else:
        tables = [table for table in pack.tables.values() if injury_rows(table)]
        rows = {row.id: (table, row) for table in tables for row in table.rows}
        for injury in pack.edition.injuries:
            if injury.id not in rows:
                yield _injury_article(play, injury)
            elif injury.text:
                table_id = rows[injury.id][0].id
                yield _injury_article(play, injury, pack.as_shipped.tables.get(table_id))
            else:
                yield _row_article(play, *rows[injury.id])  # Nothing of it stays on the card.
    if pack.edition.vehicle_characteristics:
        for each in known_damage(play):
            yield replace(_injury_article(play, each), group="Lasting Damage")
    for mutation in pack.roster.mutations.values():
        yield replace(_injury_article(play, mutation), group="Mutation")


def _campaign_rules(play: Play) -> Iterator[Article]:
    for source, each in known_territories(play).items():
        text, key = tuple(paragraphs(play, each)), territory_key(play, source)
        yield Article(
            each.name,
            system_of(play).holdings.one,
            each.status,
            text,
            section="territories",
            key=key,
        )
    rules, scope = calendar.rules(play), system_of(play).id
    status = played_as(play.campaign).status
    for phase in rules.phases:
        key = f"{scope}/{phase.id}"
        yield Article(phase.name, "Phase", status, (phase.text,), section="phases", key=key)
    for triumph in rules.triumphs:
        article = Article(triumph.name, "Triumph", triumph.status or status, (triumph.text,))
        yield replace(article, section="triumphs", key=f"{scope}/{triumph.id}")
    yield from (each for each in _notes(play) if each.kind != "Table")


def _list_in_words(play: Play, owner_id: str) -> str:
    goods, own = play.pack.catalogue.goods, play.pack.catalogue.list_of(owner_id)
    said = ", ".join(
        f"{goods[key].item.name} {each.price}" for key, each in own.items() if key in goods
    )
    return f"Its own list: {said}." if said else ""


def _roster_rules(play: Play) -> Iterator[Article]:
    catalogue, house = play.pack.catalogue, play.campaign.house_rules
    for goods in catalogue.goods.values():
        item, price = goods.item, f"{goods.price} credits" if goods.price else ""
        text = (
            dotted(item.category.capitalize(), price, availability(goods)),
            f"Save {item.save}." if item.save else "",
            *vehicles.entry_lines(play, item),
            item.text,
            _list_in_words(play, item.source) if item.vehicle else "",
        )
        kind, rows = "Weapon" if item.profiles else "Wargear", tuple(weapon_rows(play, (item,)))
        if is_for_vehicles(item):
            kind = "Vehicle" if item.vehicle else "Vehicle part"
        if item.kind != "pet":
            yield Article(
                item.name, kind, goods.status, text, weapons=rows, section="goods", key=item.source
            )
    for each in catalogue.fighter_types.values():
        gang = catalogue.gang_types[each.gang].name if each.gang else "Any gang"
        known = (c for c in play.pack.edition.characteristics if c.id in each.profile)
        said = (
            dotted(gang, each.category.title(), f"{each.cost} credits"),
            "   ".join(f"{c.id} {each.profile[c.id]}{c.suffix}" for c in known),
            ", ".join(subtype.name for subtype in catalogue.known_subtypes(each.subtypes)),
            ", ".join(rule.label for rule in catalogue.rules_of(each)),
            _list_in_words(play, each.id),
        )
        yield Article(
            each.name,
            "Fighter type",
            each.status,
            said,
            section="fighter_types",
            key=each.id,
            is_house_rule=each.id in house.lists,
            group=gang,
        )
    for gang_type in catalogue.gang_types.values():
        kinds = [kind for kind in catalogue.fighter_types.values() if kind.gang == gang_type.id]
        outlaw = "Always Outlaw." if gang_type.always_outlaw else ""
        about = outlaw, listed(kind.name for kind in kinds)
        status = (
            "house rule" if gang_type.id in house.gang_types or not kinds else usual_status(kinds)
        )
        yield Article(
            gang_type.name, "Gang type", status, about, section="gang_types", key=gang_type.id
        )


def usual_status(kinds: Iterable[FighterType]) -> SourceTrust:
    return Counter(kind.status for kind in kinds).most_common(1)[0][0]


def _house_systems(play: Play) -> Iterator[Article]:
    playbook = Playbook(play.pack)
    for each in house_systems.explained(play):
        played = playbook.played(each.ability_key) if each.ability_key else None
        article = Article(each.name, each.kind, each.status, each.paragraphs, played=played)
        article = replace(article, section=each.section, key=each.key)
        if each.row:
            changed = is_changed(play.pack, each.key, each.row)
            changed = changed or each.ability_key in play.pack.house.abilities
            article = replace(article, row=each.row, is_perk=True, is_house_rule=changed)
        yield article


def _as_written(play: Play) -> Iterator[Article]:
    for part in (
        _scenarios,
        _tables,
        _battle_rules,
        _powers_and_articles,
        _injuries,
        _campaign_rules,
        _roster_rules,
    ):
        yield from part(play)
    yield from _house_systems(play)


def _has_house_rule(play: Play, article: Article) -> bool:
    if article.is_house_rule or article.section is None or article.row:
        return article.is_house_rule
    house = play.campaign.house_rules
    if article.key in house.section(article.section):
        return True
    if not house.abilities:
        return False
    return any(key in house.abilities for key in ability_keys(play, article.section, article.key))


_BOOK_NAMES: Memory[dict[str, str]] = Memory()


def _names_in_the_book(play: Play) -> dict[str, str]:
    """By each article's id. No house rule changes them, so one save need not work them out."""
    return _BOOK_NAMES.recall(
        "",
        (play.pack.as_shipped, play.ruleset, play.campaign.options),
        lambda: {each.id: each.name for each in _as_written(by_the_book(play))},
    )


def articles(play: Play) -> Iterator[Article]:
    """Every entry that the Rules tab lists."""
    house, book_names = play.campaign.house_rules, {}
    if house != HouseRules():
        book_names = _names_in_the_book(play)
    playbook = Playbook(play.pack)
    unused = vehicles.unused_entries(play)
    for each in _as_written(play):
        if each.kind in _PLAYED_KINDS and each.section:
            each = replace(each, played=playbook.played(own_ability_key(each.section, each.key)))
        defaults = play.pack.glossary.defaults.get(book_names.get(each.id, each.name), ())
        is_house_rule = _has_house_rule(play, each)
        if is_house_rule or (each.section, each.key) not in unused:
            yield replace(each, defaults=defaults, is_house_rule=is_house_rule)


def search(found: Iterable[Article], typed: str) -> list[ListRow]:
    """Entries that have the words in their name come before those that have them in their text."""
    by_id = {each.id: each for each in found}
    marks = {True: (Chip("House rule", "warn"),), False: ()}
    rows = [
        ListRow(key, a.name, dotted(a.kind, a.group, a.played or ""), chips=marks[a.is_house_rule])
        for key, a in by_id.items()
    ]
    named, words = matching(rows, typed), typed.casefold().split()
    seen = {row.id for row in named}

    def mentions(article: Article) -> bool:
        rows = article.table.rows if article.table else ()
        cells = (cell for weapon in article.weapons for cell in weapon.cells)
        text = " ".join((article.name, *article.paragraphs, *(row.name for row in rows), *cells))
        return all(word in text.casefold() for word in words)

    return named + [row for row in rows if row.id not in seen and mentions(by_id[row.id])]


def _unlisted_house_rules(play: Play, listed_here: list[Article]) -> Iterator[Article]:
    """Those that this campaign's Rules tab lacks, such as another system's Territory."""
    seen = {(each.section, each.key) for each in listed_here}
    for each in listed_here:
        if each.row and each.is_perk:
            seen.add(("abilities", f"skill:{each.row.id}"))
        elif each.section:
            seen |= {("abilities", key) for key in ability_keys(play, each.section, each.key)}
    for section in ("tables", *PLAIN_SECTIONS):
        for key, entry in play.campaign.house_rules.section(section).items():
            if (section, key) not in seen:
                yield Article(name_of(play.pack, key, entry), f"In {section}, {key}", None)


def house_rule_lines(play: Play) -> Iterator[str]:
    own = [each for each in articles(play) if each.is_house_rule]
    own += list(_unlisted_house_rules(play, own))
    yield f"{counted(len(own), 'house rule')} for the {play.campaign.edition} edition"
    for each in own:
        yield f"  {each.kind}: {each.name}"
        yield from (f"    {text}" for text in each.paragraphs if text)
        yield from (f"    {dotted(*weapon.cells)}" for weapon in each.weapons)
        if each.table:
            yield from (f"    {row.span}: {row.name}" for row in each.table.rows)
