"""The sample's earlier games. They go through the desk as a player's do, and so can be amended."""

from datetime import date, timedelta
from functools import partial
from random import Random

from necrodesk import progress
from necrodesk.desk.desk import ANYWHERE, At, Desk
from necrodesk.desk.sample import decide, sample_file
from necrodesk.model.asks import Answer, RollAsk
from necrodesk.model.base import Value
from necrodesk.packs.reading import read_toml
from necrodesk.rules.common.aftermath import recording
from necrodesk.rules.common.campaign import challenges, running
from necrodesk.rules.common.campaign.closing import gangs_yet_to_close
from necrodesk.rules.common.roster import hiring, shop
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine import agenda, sequence
from necrodesk.rules.engine.agenda import Due
from necrodesk.rules.engine.play import Play

_INJURY_TASK = "injury"


class _Casualty(Value, frozen=True):
    name: str
    by: str
    round: int
    injury: int


class _Recruit(Value, frozen=True):
    gang: str
    name: str
    type: str
    gear: tuple[str, ...]


class _Game(Value, frozen=True):
    days_ago: int
    gangs: tuple[str, ...]
    scenario: str
    casualties: tuple[_Casualty, ...]
    winner: str = ""
    bottled: tuple[str, ...] = ()
    recruits: tuple[_Recruit, ...] = ()
    cycle: int = 0  # where there is a calendar


class _Games(Value, frozen=True):
    seed: int
    games: tuple[_Game, ...]


def _ids_by_name(play: Play) -> dict[str, str]:
    ids = {gang.name: gang.id for gang in play.gangs.values()}
    for gang in play.gangs.values():
        ids |= {fighter.name: fighter.id for fighter in gang.fighters}
    return ids


def _date(days_ago: int) -> str:
    return (date.today() - timedelta(days_ago)).isoformat()


def _as_played(play: Play, game: _Game) -> recording.Played:
    ids = _ids_by_name(play)
    ends = {}
    for name in game.gangs:
        for fighter in filter(recording.usually_plays, play.gangs[ids[name]].roster):
            ends[fighter.id] = recording.REMAINED
    takedowns = []
    for each in game.casualties:
        ends[ids[each.name]] = recording.OUT
        takedowns.append(recording.Takedown(ids[each.name], ids[each.by], round=each.round))
    injuries: dict[str, tuple[int, ...]] = {}
    if system_of(play).casualties.rolled_in_battle:
        injuries = {ids[each.name]: (each.injury,) for each in game.casualties}
    stakes = challenges.stakes(play, [ids[game.gangs[1]]]) if game.cycle else []
    return recording.Played(
        date=_date(game.days_ago),
        stake=next(iter(stakes), ""),
        injuries=injuries,
        gangs=tuple(ids[name] for name in game.gangs),
        scenario=game.scenario,
        ends=ends,
        winner=ids.get(game.winner, ""),
        takedowns=tuple(takedowns),
        bottled=tuple(ids[name] for name in game.bottled),
    )


def _decide(random: Random, game: _Game, waiting: Due) -> Answer | None:
    progress.tick("Playing the sample's games")
    ask = waiting.ask
    if waiting.task.kind == _INJURY_TASK and isinstance(ask, RollAsk) and not waiting.answers:
        injury = next(each.injury for each in game.casualties if each.name == waiting.heading.name)
        return Answer(faces=divmod(injury, 10))
    return decide(random, ask)


def _recruit(play: Play, recruit: _Recruit) -> str:
    gang_id = _ids_by_name(play)[recruit.gang]
    label = hiring.hire(play, gang_id, recruit.type, recruit.name)
    for goods_id in recruit.gear:
        shop.buy(play, gang_id, _ids_by_name(play)[recruit.name], goods_id)
    return label


def _play(desk: Desk, random: Random, game: _Game) -> None:
    at = At(desk.do(ANYWHERE, recording.record, _as_played(desk.look(), game)).game)
    while at.game in desk.books.games:
        play = desk.look(at)
        step = sequence.current_step(play)
        if step.shops:
            for recruit in game.recruits:
                desk.do(at, _recruit, recruit)
        if step.sums_up and not agenda.due(play):
            desk.do(at, agenda.next_step)
        else:
            desk.do(at, agenda.roll_the_rest, partial(_decide, random, game), across_steps=True)


def _answer_all(desk: Desk, random: Random, at: At) -> None:
    progress.tick("Playing the sample's games")
    if agenda.due(desk.look(at)):
        desk.do(at, agenda.roll_the_rest, lambda due: decide(random, due.ask), across_steps=False)


def _turn_the_cycle(desk: Desk, random: Random, days_ago: int) -> None:
    """Each gang closes the present one, if there is one, and the next begins."""
    if desk.books.campaign.cycles:
        desk.do(ANYWHERE, running.end_cycle)
    for gang in gangs_yet_to_close(desk.look()):
        at = At(gang=gang.id)
        while desk.books.gangs[gang.id].work.steps:
            if agenda.due(desk.look(at)):
                _answer_all(desk, random, at)
            else:
                desk.do(at, agenda.next_step)
    desk.do(ANYWHERE, running.next_cycle, _date(days_ago))
    _answer_all(desk, random, ANYWHERE)


def play_sample_games(desk: Desk) -> None:
    """`desk` holds the sample's gangs as they were founded."""
    written = read_toml(_Games, sample_file(desk.books.campaign.edition, "games.toml"))
    random = Random(written.seed)
    for game in written.games:
        if game.cycle > len(desk.books.campaign.cycles):
            _turn_the_cycle(desk, random, game.days_ago)
        _play(desk, random, game)
    if desk.books.campaign.cycles:
        _turn_the_cycle(desk, random, 0)
