"""The order of a game's steps."""

from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.campaign import Challenge
from necrodesk.model.effects import Enrol
from necrodesk.model.game import Game, Side, Stage, StandingEffect
from necrodesk.model.roster import Market
from necrodesk.model.work import Cause, Worklist
from necrodesk.rules.attacks import orders  # noqa: F401  (these register effects)
from necrodesk.rules.battle import nerve, psykers, reminders, rounds, scenario  # noqa: F401
from necrodesk.rules.campaign import challenges, running
from necrodesk.rules.play import Play
from necrodesk.rules.postbattle import steps as postbattle
from necrodesk.rules.postgame import leaving
from necrodesk.rules.postgame import steps as postgame
from necrodesk.rules.postgame.story import story
from necrodesk.rules.prebattle import steps as prebattle
from necrodesk.rules.prebattle.challenge import check_challenge
from necrodesk.rules.prebattle.hired_guns import refund_hires
from necrodesk.rules.roster.founding import finish_founding
from necrodesk.rules.roster.totals import totals
from necrodesk.rules.tasks import Step, Task
from necrodesk.words import listed

STEPS: dict[Stage, tuple[Step, ...]] = {
    "prebattle": prebattle.STEPS,
    "battle": (*rounds.STEPS, rounds.RESULT),
    "postgame": (*postgame.STEPS, *postbattle.STEPS),
    "finished": (Step("finished", "Finished", pauses=True),),
}


def steps_of(play: Play, stage: Stage) -> list[Step]:
    return [step for step in STEPS[stage] if step.applies(play)]


def current_step(play: Play) -> Step:
    return next(step for step in STEPS[play.game.stage] if step.id == play.game.step)


def tasks_now(play: Play) -> Iterable[Task]:
    step = current_step(play)
    return () if play.game.outcome and step in rounds.STEPS else step.tasks(play)


def waits(play: Play) -> bool:
    """Whether the players must say when to move on. A battle that is decided goes to its result."""
    step = current_step(play)
    return step.waits and not (play.game.outcome and step in rounds.STEPS)


def pauses(play: Play) -> bool:
    """A gang that is leaving does its shopping later."""
    return current_step(play).pauses and not play.game.leaving


def following(play: Play) -> tuple[Stage, Step]:
    game, step = play.game, current_step(play)
    if game.stage == "battle" and step is not rounds.RESULT:
        if game.outcome:
            return "battle", rounds.RESULT
        return "battle", rounds.STEPS[(rounds.STEPS.index(step) + 1) % len(rounds.STEPS)]
    if leaving.others_wait(play) and step is steps_of(play, "postgame")[-1]:
        return "postgame", next(each for each in STEPS["postgame"] if each.id == game.resume_at)
    every = [(stage, each) for stage in STEPS for each in steps_of(play, stage)]
    later = every[every.index((game.stage, step)) + 1 :]
    if not later:
        raise Refused("This game is over.")
    return later[0]


def move_on(play: Play) -> None:
    stage, step = following(play)
    if not leaving.others_wait(play):
        current_step(play).on_leaving(play)
    if play.game.leaving and current_step(play) is steps_of(play, "postgame")[-1]:
        leaving.send_home(play)
    for side in play.game.sides if stage == "postgame" != play.game.stage else ():
        play.update_side(
            side.gang_id, on_roster=tuple(f.id for f in play.gangs[side.gang_id].roster)
        )
    play.update_game(stage=stage, step=step.id, round=play.game.round + (step is rounds.STEPS[0]))
    if stage == "finished":
        for side in play.game.sides:
            if not play.is_campaign:
                refund_hires(play, side.gang_id)  # A skirmish leaves the rosters as they were.
            else:
                met = (
                    *play.gangs[side.gang_id].met,
                    *(s.gang_id for s in play.game.rivals(side.gang_id)),
                )
                play.update_gang(side.gang_id, met=tuple(dict.fromkeys(met)))
            if play.gangs[side.gang_id].shopping is None:
                play.update_gang(side.gang_id, market=Market())
            after = totals(play, play.gangs[side.gang_id])
            play.update_side(side.gang_id, after=after, story=story(play, side))


def skip_the_battle(play: Play) -> None:
    """For a game whose result is known already."""
    play.update_game(stage="battle", step=rounds.RESULT.id)
    move_on(play)


def challenge(play: Play, gang_ids: tuple[str, ...], date: str, rescue: bool = False) -> str:
    """An accepted challenge. The challenger comes first."""
    check_challenge(play, gang_ids, rescue)
    open_game(play, gang_ids, date, rescue)
    first, *others = play.game.sides
    play.say(f"Challenged {listed(side.name for side in others)}", first.name, first.gang_id)
    return f"Challenge by {first.name}"


def open_game(
    play: Play, gang_ids: tuple[str, ...], date: str, rescue: bool = False, cycle: int = 0
) -> None:
    """With no `cycle`, it belongs to the present one."""
    for gang_id in gang_ids:
        leaving.close_shopping(play, gang_id)
        if play.gangs[gang_id].stage != "playing":
            finish_founding(play, gang_id)
        if any(each.convalescing for each in play.gangs[gang_id].fighters):
            rested = (replace(each, convalescing=False) for each in play.gangs[gang_id].fighters)
            play.update_gang(gang_id, fighters=tuple(rested))
    # What this cycle owes the gangs comes into the game, unless that was played in an earlier one.
    owed = gang_ids if cycle in (0, len(play.campaign.cycles)) else ()
    new = [gang.id for gang in running.newcomers(play) if gang.id in owed]
    waiting = play.campaign.work
    left = tuple(each for each in waiting.queue if each.cause.gang_id not in owed)
    play.update_campaign(work=replace(waiting, queue=left))
    gangs = [play.gangs[gang_id] for gang_id in gang_ids]
    sides = tuple(Side(gang.id, gang.name, totals(play, gang)) for gang in gangs)
    first, options = prebattle.STEPS[0].id, play.campaign.options
    play.game_in_hand = Game(
        play.new_id(),
        date,
        sides,
        "prebattle",
        first,
        rescue=rescue,
        options=options,
        cycle=cycle or len(play.campaign.cycles),
    )
    challenges.note_challenge(play, Challenge(gang_ids[0], gang_ids[1], play.game.id))
    for gang_id in new:
        play.queue(Cause("Joins the campaign", gang_id=gang_id), Enrol(late=True))
    for gang in gangs:
        # What a gang has left unsettled, such as starting XP, must not wait until after a battle.
        for queued in (
            *(q for q in waiting.queue if q.cause.gang_id == gang.id in owed),
            *gang.work.queue,
        ):
            play.queue(replace(queued.cause, gang_id=gang.id), *queued.effects)
        noted = (StandingEffect(gang.name, text) for text in gang.next_game)
        play.update_game(standing=(*play.game.standing, *noted))
        play.update_gang(gang.id, work=Worklist(), next_game=())


def call_off(play: Play) -> str:
    """The game leaves no result. Once the battle has begun, Hired Guns keep their fees."""
    game = play.game
    if game.stage not in ("prebattle", "battle"):
        raise Refused("The battle is over, and the rosters have begun to change.")
    for side in game.sides:
        if game.stage == "prebattle" or not play.is_campaign:
            refund_hires(play, side.gang_id)
        if game.stage != "prebattle":
            continue
        unsettled = tuple(q for q in game.work.queue if q.cause.gang_id == side.gang_id)
        work = play.gangs[side.gang_id].work
        queue = (replace(q, serial=work.serial + n) for n, q in enumerate(unsettled, 1))
        work = replace(work, queue=(*work.queue, *queue), serial=work.serial + len(unsettled))
        play.update_gang(side.gang_id, work=work)
    challenges.strike_challenge(play)
    play.game_in_hand = None
    verb = "called off" if game.stage == "prebattle" else "abandoned"
    play.say(f"{game.title} was {verb}")
    return f"Game {verb}"
