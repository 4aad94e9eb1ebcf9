"""The battle report: who fought, who fell, and what each gang came away with."""

from collections.abc import Iterator

from necrodesk.errors import Refused
from necrodesk.model.base import itemised, merged
from necrodesk.model.game import Model, Side
from necrodesk.rules.common.aftermath.story import other_gangs, story
from necrodesk.rules.common.battle.deed_xp import BLOWS
from necrodesk.rules.common.battle.state import own_word
from necrodesk.rules.common.campaign.describing import describe_stake
from necrodesk.rules.common.prebattle import side_jobs
from necrodesk.rules.common.prebattle.generating import rolled_in_words
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.card import status_chip
from necrodesk.sheets.document import (
    Beside,
    Block,
    Bullets,
    Cell,
    Column,
    Document,
    Grid,
    Heading,
    Paragraph,
    Row,
    section,
)
from necrodesk.sheets.grids import NUMBER
from necrodesk.sheets.intrigues import claims_in_words
from necrodesk.sheets.report import RESULT_IN, before_and_after, corrections
from necrodesk.sheets.tracker import takedowns, verdict
from necrodesk.words import dotted, signed

# Wide enough for most names, so that the gangs' tables line up.
_CREW_COLUMNS = (
    NUMBER,
    Column("Fighter", least=34),
    Column("Type", least=32),
    Column("At the end", least=25),
    Column("Takedowns", "figure"),
    Column("XP", "figure", least=8),
    Column("Now", least=40),
)


def _model_row(play: Play, model: Model) -> Row:
    game = play.game
    gang = play.gangs.get(model.gang_id)
    now = next((each for each in gang.fighters if each.id == model.id), None) if gang else None
    status = status_chip(play, now) if now else None
    victims = {deed.target for deed in game.deeds if deed.by == model.id and deed.kind in BLOWS}
    ended = play.pack.edition.statuses.get(model.status)
    return [
        str(model.fighter.number),
        Cell(model.name, strong=True),
        model.fighter.type_name,
        own_word(play, model, ended.name) if ended else model.status.replace("_", " ").capitalize(),
        str(len(victims) or ""),
        signed(model.xp_paid[1] - model.xp_paid[0]) if model.xp_paid else "",
        Cell(flag=status.text if status else ""),
    ]


def _aftermath(play: Play, side: Side) -> Beside:
    figures = [Column("The books"), *(Column(t, "figure") for t in ("Before", "After", "Change"))]
    told = [*story(play, side)]
    if side.income:
        told.append(f"Income: {itemised(merged(side.income))}")
    return Beside([Grid(figures, before_and_after(play, side))], [Bullets(told)])


def _side(play: Play, side: Side) -> Iterator[Block]:
    game = play.game
    gang = play.gangs.get(side.gang_id)
    result = game.result_for(side.gang_id) if game.outcome else ""
    note = dotted((side.role or "").title(), result, "bottled out" if side.bottled else "")
    yield Heading(side.name, note, gang.colour if gang else None)
    crew = game.crew(side.gang_id)
    if crew:
        yield Grid(_CREW_COLUMNS, [_model_row(play, model) for model in crew])
    if jobs := side_jobs.in_words(play, side):
        yield Paragraph(jobs, "Side Job")
    if claims := claims_in_words(side):
        yield Paragraph(claims, "Intrigues claimed")
    # A tactic that was never played stays a secret, even afterwards.
    played = [each.name or "An unnamed card" for each in side.tactics if each.played]
    if played:
        yield Paragraph(", ".join(played), "Tactics played")
    if side.after or (gang and game.stage == "postgame"):
        yield _aftermath(play, side)


def _stake(play: Play) -> Iterator[Block]:
    stake = play.game.stake
    if stake:
        about = describe_stake(play, stake, [side.gang_id for side in play.game.sides])
        yield Paragraph(f"{stake.name}. {about}", "At stake")


def battle_report(play: Play) -> Document:
    game = play.game_in_hand
    if game is None or game.stage == "prebattle":
        raise Refused("There is no battle to report yet.")
    result = verdict(game, play.pack.edition)
    blows = [
        (
            row.value.removeprefix("round "),
            row.title,
            row.chips[0].text,
            row.note.removeprefix("by "),
        )
        for row in takedowns(play)
    ]
    columns = [Column("Round", "figure"), Column("Victim"), Column("Result"), Column("By")]
    state = RESULT_IN.lower() if game.result_is_in else "" if game.outcome else "so far"
    blocks: list[Block] = [Heading(result.name, state)]
    if game.is_void:
        blocks = [Heading("Void", "it counts for nothing, and is told here as it was entered")]
        blocks.append(Paragraph(result.name))
    if result.text:
        blocks.append(Paragraph(result.text))
    blocks += [
        *(Paragraph(name, table) for table, name in rolled_in_words(play, game).items()),
        *_stake(play),
        *(block for side in game.sides for block in _side(play, side)),
        *(
            block
            for name, lines in other_gangs(play).items()
            for block in section(name, Bullets(lines), "not in this game")
        ),
        *section("Takedowns", Grid(columns, blows)),
    ]
    for done, changes in corrections(game):
        blocks += [Heading("Put right"), Paragraph(done), Bullets(changes)]
    scenario = game.scenario.name if game.scenario else ""
    subtitle = dotted("Battle report", scenario, f"played {game.date}", play.campaign.name)
    return Document(game.title, subtitle, blocks)
