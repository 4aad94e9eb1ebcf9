"""The game sheet: all that a table with no laptop needs, and what to bring back from it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from necrodesk.model.effects import Table
from necrodesk.model.scenario import Scenario
from necrodesk.packs.tables import tables_in
from necrodesk.rules.common.campaign import intrigues
from necrodesk.rules.common.edition import edition_of
from necrodesk.rules.common.model_kinds import ModelKind
from necrodesk.rules.common.prebattle import generating
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.card import Card, blank_card, card
from necrodesk.sheets.document import (
    Beside,
    Block,
    Cell,
    Column,
    Document,
    Grid,
    Heading,
    Paragraph,
    Row,
    Sketch,
    section,
)
from necrodesk.sheets.fielded import fielded
from necrodesk.sheets.grids import NUMBER, profile_cells, profile_columns
from necrodesk.sheets.record_sheet import Team, record_blocks
from necrodesk.sheets.scenario_brief import blank_brief, end_phase, scenario_brief
from necrodesk.sheets.tracker import in_effect
from necrodesk.sheets.zones import owned_zones
from necrodesk.words import dotted

_ROUNDS = 10
_MOST_ROUNDS = 15
_ROWS_FOR_CLAIMS = 6
_BLANK_CREW = 10
_MOST_BOXES = 12


class _Crew(Struct, frozen=True):
    name: str
    role: str = ""
    colour: int | None = None
    cards: Sequence[Card] = ()
    chosen: bool = False  # or else it is the whole roster, to choose from at the table

    @property
    def fit(self) -> list[str]:
        out = () if self.chosen else ("Recovery", "Captive")
        cards = (c for c in self.cards if not (c.status and c.status.text.startswith(out)))
        return [f"{each.number} {each.name}" for each in cards]


def _crew(play: Play, gang_id: str, name: str, role: str = "") -> _Crew:
    gang = play.gangs.get(gang_id)
    if gang is None:
        return _Crew(name, role)
    chosen = fielded(play, gang)
    cards = [card(play, gang, fighter) for fighter in chosen or ([] if gang.guest else gang.roster)]
    return _Crew(name, role, gang.colour, cards, bool(chosen))


def _crews(play: Play, gang_ids: Sequence[str]) -> list[_Crew]:
    if play.game_in_hand:
        return [_crew(play, s.gang_id, s.name, s.role or "") for s in play.game.sides]
    crews = [_crew(play, gang_id, play.gangs[gang_id].name) for gang_id in gang_ids]
    return crews + [_Crew("Opponent" if crews else f"Gang {n + 1}") for n in range(2 - len(crews))]


def _crew_row(shown: Card, tracks: Iterable[str]) -> Row:
    profile = profile_cells(shown)
    if all(stat.value is None for stat in shown.stats):  # A guest writes their own in.
        profile = [Cell() for _ in profile]
    counts = _box_counts(shown)
    return [
        str(shown.number),
        Cell(shown.name, flag=shown.status.text if shown.status else "", strong=True),
        *profile,
        *(Cell(boxes=min(counts[track], _MOST_BOXES)) for track in tracks),
        "",
    ]


def _box_counts(shown: Card) -> dict[str, int]:
    return {
        shown.model_kind.damage.name: shown.wound_boxes,
        "Flesh": shown.flesh_boxes,
        "Ammo": shown.ammo_boxes,
    }


def _models_grid(play: Play, kind: ModelKind, cards: Sequence[Card]) -> Grid:
    tracks = [title for title, count in _box_counts(blank_card(play, kind)).items() if count]
    columns = [
        NUMBER,
        Column(kind.name, least=28),
        *profile_columns(play, kind),
        *(Column(title, "figure") for title in tracks),
        Column("State", least=16),
    ]
    spare = 1 if cards else _BLANK_CREW
    return Grid(columns, [_crew_row(each, tracks) for each in cards], spare, boxed=True)


def _crew_table(play: Play, crew: _Crew) -> Iterator[Block]:
    note = ""
    if crew.chosen:
        note = f"{sum(each.cost for each in crew.cards):,} credits"
    elif crew.cards:
        note = "the whole roster: strike out those who stay home"
    yield Heading(crew.name, dotted(crew.role.title(), note), crew.colour)
    edition = edition_of(play)
    for kind in edition.kinds:
        cards = [each for each in crew.cards if each.model_kind is kind]
        if cards or kind is edition.usual_kind:
            yield _models_grid(play, kind, cards)


def _checklist(play: Play, scenario: Scenario | None) -> list[Block]:
    title, steps = end_phase(play, scenario)
    count = min(_MOST_ROUNDS, (scenario.last_round if scenario else 0) or _ROUNDS)
    rounds = [Column(str(n + 1), "figure", least=6) for n in range(count)]
    ticks = [Cell(boxes=1)] * count
    rows: list[Row] = [[Cell(step.name, step.text, strong=True), *ticks] for step in steps]
    if scenario:
        for counter in scenario.counters:
            name = counter.name if counter.flag or counter.own else f"{counter.name}s so far"
            rows.append([Cell(name, strong=True), *(ticks if counter.flag else [""] * count)])
    return section(title, Grid([Column("Round"), *rounds], rows, boxed=True))


def _claims_to_write_in(play: Play) -> list[Block]:
    """Both players see this sheet, so it names no card."""
    if not intrigues.deck(play):
        return []
    columns = [
        Column("Gang"),
        Column("Card", "figure"),
        Column("Intrigue", share=2),
        Column("Notes"),
    ]
    return section("Intrigues claimed", Grid(columns, [], _ROWS_FOR_CLAIMS, boxed=True))


def _table(table: Table) -> list[Block]:
    doubt = "" if table.status in (None, "confirmed") else table.status
    cumulative = "every lower result applies too" if table.cumulative else ""
    note = dotted(table.dice, cumulative, doubt or "")
    rows = [(row.span, Cell(row.name, row.text, strong=bool(row.text))) for row in table.rows]
    blocks: list[Block] = [Heading(table.name, note)]
    if table.text:
        blocks.append(Paragraph(table.text))
    blocks.append(Grid([Column("Roll", "figure"), Column("Result")], rows))
    return blocks


def _in_pairs(found: Sequence[Table]) -> Iterator[Block]:
    tables = [_table(each) for each in found]
    for place in range(0, len(tables), 2):
        yield Beside(tables[place], tables[place + 1] if place + 1 < len(tables) else ())


def _tables(play: Play, scenario: Scenario | None) -> Iterator[Block]:
    injury = play.pack.edition.special_dice.get("injury")
    found = {table.name: table for table in tables_in((scenario, injury))}
    return _in_pairs(sorted(found.values(), key=lambda table: -len(table.rows)))


def _brief(play: Play, scenario: Scenario | None) -> Iterator[Block]:
    if scenario is None:
        yield from blank_brief()
        return
    yield from scenario_brief(play, scenario)
    if scenario.zones:
        yield Sketch(owned_zones(play, scenario), scenario.markers)


def game_sheet(play: Play, gang_ids: Sequence[str], scenario: Scenario | None) -> Document:
    """For the game in hand. The gangs and the scenario given stand in for what it lacks."""
    game = play.game_in_hand
    crews = _crews(play, gang_ids)
    scenario = game.scenario if game and game.scenario else scenario
    entries = in_effect(play) if game else []
    # The brief has told how to win already.
    standing = [(Cell(e.name, strong=True), e.text) for e in entries if e.name != "Victory"]
    blocks = [
        *_brief(play, scenario),
        *_in_pairs(generating.still_to_roll(play, has_scenario=scenario is not None)),
        *section(
            "In effect", Grid([Column("Rule", share=0, least=40), Column("Effect")], standing)
        ),
        *(block for crew in crews for block in _crew_table(play, crew)),
        *_checklist(play, scenario),
        *_claims_to_write_in(play),
        *_tables(play, scenario),
        *record_blocks(play, scenario, [Team(each.name, each.role, each.fit) for each in crews]),
    ]
    title = game.title if game else " v ".join(play.gangs[each].name for each in gang_ids)
    subtitle = dotted(
        "Game sheet", scenario.name if scenario else "", play.campaign.name if title else ""
    )
    return Document(title or play.campaign.name, subtitle, blocks)
