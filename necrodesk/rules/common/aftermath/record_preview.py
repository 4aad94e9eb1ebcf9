"""What a half-made record would come to, tried out on a copy of the campaign."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.rules.common.aftermath import recorded_crews, recording
from necrodesk.rules.common.aftermath.played import (
    FLED,
    HELD,
    OUT,
    REMAINED,
    Answers,
    Played,
    with_only,
    with_total,
)
from necrodesk.rules.common.aftermath.record_of_a_game import record_of
from necrodesk.rules.common.aftermath.scenario_answers import Asked
from necrodesk.rules.common.aftermath.scenario_facts import COUNTER, paid_figures
from necrodesk.rules.engine.play import Play

_NOT_NAMED_YET = "The scenario"


class Preview(Struct, frozen=True):
    play: Play  # with the game in hand, as its battle ended
    played: Played  # less whatever does not fit these gangs and this scenario
    asked: list[Asked]


def _ids_in(play: Play, played: Played, gang_id: str) -> set[str]:
    gang = play.gangs[gang_id]
    ids = {each.id for each in (*recorded_crews.candidates(gang), *gang.roster)}
    if play.game_in_hand and play.game.has(gang_id):
        ids |= {each.id for each in play.game.side(gang_id).hires}
    kinds = {each.id for each in recorded_crews.hire_types(play, gang)}
    return ids | {h.id for h in played.hires if h.gang_id == gang_id and h.type_id in kinds}


def with_gangs(play: Play, played: Played, gang_ids: tuple[str, ...]) -> Played:
    """A gang that is new to the record fields all who usually play. Others are forgotten."""
    gangs = tuple(each for each in gang_ids if each in play.gangs)
    ends = dict(played.ends)
    for gang_id in gangs:
        if gang_id not in played.gangs:
            own = recorded_crews.candidates(play.gangs[gang_id])
            ends |= {each.id: REMAINED for each in own if recorded_crews.usually_plays(each)}
    known = {key for gang_id in gangs for key in _ids_in(play, played, gang_id)}
    return replace(
        with_only(replace(played, ends=ends), known & set(ends)),
        gangs=gangs,
        winner=played.winner if played.winner in gangs else "",
        attacker=played.attacker if played.attacker in gangs else "",
        bottled=tuple(each for each in played.bottled if each in gangs),
        left=tuple(each for each in played.left if each in gangs),
        drawn=tuple(each for each in played.drawn if each in gangs),
        stake=played.stake if played.stake in recording.stakes(play, gangs) else "",
        cycle=played.cycle if played.cycle <= len(play.campaign.cycles) else 0,
    )


def with_the_challenge(play: Play, played: Played) -> Played:
    """Takes over whatever the pre-battle of the game in hand has settled."""
    game, known = play.game, record_of(play)
    scenario = known.scenario or played.scenario
    if game.rescue and not scenario:
        scenario = next((s.name for s in play.pack.scenarios.values() if s.needs_captive), "")
    ends = dict(played.ends)
    for side in game.sides:
        if game.force(side.gang_id):
            own = _ids_in(play, replace(played, hires=()), side.gang_id)
            ends = {key: end for key, end in ends.items() if key not in own}
        ends |= {each.id: REMAINED for each in side.hires}
    for key, end in known.ends.items():
        if end != HELD:
            ends[key] = played.ends.get(key, end)
    return replace(
        with_only(replace(played, ends=ends), ends),
        gangs=known.gangs,
        scenario=scenario,
        stake=known.stake or played.stake,
        attacker=known.attacker or played.attacker,
        rolled=played.rolled | known.rolled,
        side_jobs=played.side_jobs | known.side_jobs,
    )


def with_winners(played: Played, gang_ids: tuple[str, ...]) -> Played:
    """Several share a draw. With none, all do."""
    if len(gang_ids) == 1:
        return replace(played, winner=gang_ids[0], drawn=())
    return replace(played, winner="", drawn=gang_ids)


def _standing_answers(played: Played, asked: list[Asked]) -> Answers:
    answers: Answers = {}
    for each in asked:
        key = each.question.key
        # An unanswered counter goes on following the deeds.
        if each.question.kind != COUNTER or key in played.answers:
            answers[key] = answers.get(key, {}) | each.counts
    return answers


def _standing_totals(trial: Play, played: Played) -> Played:
    fitted = replace(played, credits={}, reputation={}, resources={})
    for side in trial.kept_sides:
        for figure, total in played.totals_of(side.gang_id).items():
            if figure in paid_figures(trial, trial.scenario):
                fitted = with_total(fitted, figure, side.gang_id, total)
    return fitted


def preview(play: Play, played: Played, date: str) -> Preview:
    """The record may lack its scenario as yet, and `date` stands in for one half typed."""
    played = with_gangs(play, played, played.gangs)
    name = played.scenario.strip() or _NOT_NAMED_YET
    offered = recorded_crews.end_names(play, recording.scenario_called(play, name))
    ends = {key: end if end in offered else FLED for key, end in played.ends.items()}
    injuries = {key: rolls for key, rolls in played.injuries.items() if ends.get(key) == OUT}
    played = replace(played, ends=ends, injuries=injuries)
    trial = play.fork()
    asked = recording.set_the_scene(trial, replace(played, scenario=name, date=date))
    played = with_only(_standing_totals(trial, played), trial.game.models)
    return Preview(trial, replace(played, answers=_standing_answers(played, asked)), asked)
