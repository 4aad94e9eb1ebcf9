"""The page of the game sheet that is filled in at the table, and copied into "Record a game"."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from necrodesk.model.scenario import Scenario
from necrodesk.rules.common.aftermath import recorded_crews
from necrodesk.rules.common.aftermath.played import REMAINED
from necrodesk.rules.common.aftermath.scenario_facts import COUNTER
from necrodesk.rules.common.aftermath.scenario_questions import NO_LIMIT, Question, questions
from necrodesk.rules.common.campaign.describing import describe_stake
from necrodesk.rules.common.prebattle import generating, side_jobs
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import record_page
from necrodesk.sheets.document import (
    Beside,
    Block,
    Cell,
    Column,
    Grid,
    Heading,
    Paragraph,
    Row,
    WriteIn,
)
from necrodesk.words import dotted

_BLANK_CREW = 10
_TAKEDOWNS = 8
_INJURIES = 2  # lines, of three fighters each
_BOX = Cell(boxes=1)
# These are the columns of one table each, in the form's order.
_OF_A_FIGHTER = ("ends", "conditions", "xp", "found")
_OF_A_GANG = ("attacker", "bottled", "left", "winner")


class Team(Struct, frozen=True):
    name: str
    role: str  # if it is known yet
    fighters: Sequence[str]  # each with its number


def _heading_lines(play: Play, scenario: Scenario, teams: Sequence[Team]) -> dict[str, str]:
    """What is known already."""
    game = play.game_in_hand
    return {
        "date": game.date if game else "",
        "cycle": "",
        "scenario": "" if scenario.blank else scenario.name,
        "gangs": ", ".join(each.name for each in teams) if all(t.fighters for t in teams) else "",
        "stake": game.stake.name if game and game.stake else "",
    }


def _crew(team: Team, notes: list[str]) -> Grid:
    """The spare line is for a Hired Gun or a Captive."""
    columns = [Column("", "figure"), Column(team.name, share=4, least=24), *map(Column, notes)]
    names = [*team.fighters, ""] if team.fighters else [""] * _BLANK_CREW
    return Grid(columns, [[_BOX, name, *("" for _ in notes)] for name in names], boxed=True)


def _crews(
    play: Play, scenario: Scenario, teams: Sequence[Team], titles: dict[str, str]
) -> Iterator[Block]:
    ends = [
        name for end, name in recorded_crews.end_names(play, scenario).items() if end != REMAINED
    ]
    conditions = recorded_crews.telling_conditions(play).values()
    yield Heading(titles["crews"], "tick each, and note anything but a quiet end")
    if "hires" in titles:
        yield WriteIn(titles["hires"])
    keys = [key for key in _OF_A_FIGHTER if key in titles]
    tables = [_crew(team, [titles[key] for key in keys]) for team in teams]
    for place in range(0, len(tables), 2):
        yield Beside(tables[place : place + 1], tables[place + 1 : place + 2])
    key_to_it = f"{titles['ends']}: {'; '.join(ends)}."
    if "conditions" in titles:
        key_to_it += f" {titles['conditions']}: {'; '.join(conditions)}."
    yield Paragraph(key_to_it)


def _takedowns(play: Play, title: str) -> Iterator[Block]:
    kinds = recorded_crews.takedown_names(play).values()
    columns = [Column("Victim"), *(Column(each, "figure") for each in kinds), Column("By")]
    columns.append(Column("Round", "figure"))
    yield Heading(title)
    yield Grid(columns, [["", *(_BOX for _ in kinds), "", ""]] * _TAKEDOWNS, boxed=True)


def _injuries(play: Play, title: str) -> Iterator[Block]:
    chart = recorded_crews.injury_chart(play)
    pair = Column("Fighter"), Column(chart.dice if chart else "Roll", "figure", least=14)
    yield Heading(title, "any that are left are rolled in the post-game")
    yield Grid(pair * 3, blank_rows=_INJURIES, boxed=True)


def _result(teams: Sequence[Team], titles: dict[str, str]) -> Iterator[Block]:
    keys = [key for key in _OF_A_GANG if key in titles]
    columns = [Column("Gang"), *(Column(titles[key], "figure", least=18) for key in keys)]
    yield Heading("The result", "with no winner, it is a draw")
    yield Grid(columns, [[each.name, *(_BOX for _ in keys)] for each in teams], boxed=True)


def _how_to_answer(question: Question) -> str:
    how = "who, and how often" if question.most_each > 1 else "who"
    if not question.by_fighter:
        how = "yes or no" if question.most == 1 else "how many"
    most = f"at most {question.most}" if 1 < question.most < NO_LIMIT else ""
    return dotted(f"the {question.role}" if question.role else "", how, most)


def _figures(
    play: Play, scenario: Scenario, teams: Sequence[Team], titles: dict[str, str]
) -> Iterator[Block]:
    rows: list[Row] = []
    for question in questions(play, scenario):
        label = Cell(question.words, _how_to_answer(question), strong=True)
        if question.kind == COUNTER:  # It is nobody's, so it needs only one box.
            rows.append([label, "", *("–" for _ in teams[1:])])
        else:
            barred = [question.role and team.role not in ("", question.role) for team in teams]
            rows.append([label, *("–" if each else "" for each in barred)])
    for key, title in titles.items():
        if key.startswith(record_page.TOTAL):
            rows.append([Cell(title, strong=True), *("" for _ in teams)])
    if rows:
        yield Heading(
            "Scores and rewards", "write a total only if its dice were rolled at the table"
        )
        yield Grid([Column("For"), *(Column(each.name) for each in teams)], rows, boxed=True)


def _rolls(play: Play, teams: Sequence[Team]) -> Iterator[WriteIn]:
    """Those of a generated scenario, other than the one that names it."""
    game = play.game_in_hand
    known = generating.rolled_in_words(play, game) if game else {}
    for roll in generating.part_rolls(play):
        yield WriteIn(roll.table.name, known.get(roll.table.name, ""))
    if table := side_jobs.table_of(play):
        for place, team in enumerate(teams):
            names = ", ".join(row.name for row in game.sides[place].side_jobs) if game else ""
            yield WriteIn(f"{table.name} of {team.name}", names)


def record_blocks(play: Play, scenario: Scenario | None, teams: Sequence[Team]) -> Iterator[Block]:
    scenario = scenario or record_page.UNKNOWN
    titles = record_page.titles(play, scenario)
    known = _heading_lines(play, scenario, teams)
    game = play.game_in_hand
    yield Heading("Record of the game", "to copy into “Record a game”", new_page=True)
    lines = [WriteIn(title, known[key]) for key, title in titles.items() if key in known]
    rolls = list(_rolls(play, teams))
    yield Beside(lines[:2], lines[2:])
    if rolls:
        yield Beside(rolls[::2], rolls[1::2])
    for key, title in titles.items():
        if key == "stake" and game and game.stake:
            yield Paragraph(describe_stake(play, game.stake, [side.gang_id for side in game.sides]))
        elif key == "crews":
            yield from _crews(play, scenario, teams, titles)
        elif key == "takedowns":
            yield from _takedowns(play, title)
        elif key == "injuries":
            yield from _injuries(play, title)
        elif key == "winner":
            yield from _result(teams, titles)
    yield from _figures(play, scenario, teams, titles)
    if play.is_campaign:  # The post-game asks for these.
        yield WriteIn("Doses and gear used up")
