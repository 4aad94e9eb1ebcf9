"""Who works a territory, who searches the Trading Post, and who forages."""

from necrodesk.dice import parse
from necrodesk.model.asks import ChoiceAsk
from necrodesk.model.game import Job
from necrodesk.model.roster import Fighter, Territory
from necrodesk.rules.asking import Asking, fighter_options, pick
from necrodesk.rules.play import Play
from necrodesk.rules.roster.ranks import members, rank
from necrodesk.rules.roster.territories import territory_option
from necrodesk.words import counted


def fit_members(play: Play, gang_id: str) -> list[Fighter]:
    charted = {model.id for model in play.game.crew(gang_id) if model.charted}
    return [
        fighter
        for fighter in members(play, play.gangs[gang_id])
        if fighter.status == "active"
        and fighter.id not in charted
        and not any(injury.sick for injury in fighter.injuries)
    ]


def fit_gangers(play: Play, gang_id: str) -> list[Fighter]:
    return [each for each in fit_members(play, gang_id) if rank(play, each) == "ganger"]


def _ask_territories(play: Play, gang_id: str, gangers: int) -> ChoiceAsk:
    held = play.gangs[gang_id].territories
    most = min(gangers, play.pack.six_step.income.most_worked, len(held))
    # One that can kill its worker, or pays nothing, is never worked unless the player says so.
    sound = [t for t in held if parse(t.income).average and not (t.mishap and t.mishap.destroys)]
    best = sorted(sound, key=lambda each: -parse(each.income).average)[:most]
    return ChoiceAsk(
        key="work",
        prompt="Work which territories?",
        detail=f"{counted(gangers, 'ganger')} fit to work. The best earners are ticked.",
        options=tuple(map(territory_option, held)) if most else (),
        least=0,
        most=most,
        default=tuple(each.id for each in held if each in best),
    )


def _ask_fighters(
    key: str, prompt: str, detail: str, able: list[Fighter], most: int, usual: list[Fighter]
) -> ChoiceAsk:
    return ChoiceAsk(
        key=key,
        prompt=prompt,
        detail=detail,
        options=fighter_options(able) if most else (),
        least=0,
        most=most,
        default=tuple(each.id for each in usual),
        none_label="Nobody",
    )


def assign_jobs(play: Play, gang_id: str) -> Asking[None]:
    gang, gangers = play.gangs[gang_id], fit_gangers(play, gang_id)
    worked = yield from pick(_ask_territories(play, gang_id, len(gangers)))
    spare = gangers[len(worked) :]
    searchers = yield from pick(
        _ask_fighters(
            "search",
            "Who searches for rare goods?",
            "Each brings one more rare offer, and no income.",
            gangers,
            len(spare),
            [] if gang.outlaw else spare,
        )
    )
    workers = [each for each in gangers if each.id not in searchers]
    jobs = [Job("work", each.id, place) for each, place in zip(workers, worked, strict=False)]
    jobs += [Job("search", fighter_id) for fighter_id in searchers]
    if gang.outlaw:
        busy = {job.fighter_id for job in jobs}
        idle = [each for each in fit_members(play, gang_id) if each.id not in busy]
        usual = [each for each in idle if each.category != "leader"]
        detail = "A leader who forages misses the Trading Post."
        foragers = yield from pick(
            _ask_fighters("forage", "Who forages?", detail, idle, len(idle), usual)
        )
        jobs += [Job("forage", fighter_id) for fighter_id in foragers]
    play.update_side(gang_id, jobs=tuple(jobs))
    kinds = [job.kind for job in jobs]
    play.say(", ".join(f"{kinds.count(k)} to {k}" for k in dict.fromkeys(kinds)) or "Nobody works")


def territory_of(play: Play, gang_id: str, job: Job) -> Territory | None:
    return next((t for t in play.gangs[gang_id].territories if t.id == job.territory_id), None)
