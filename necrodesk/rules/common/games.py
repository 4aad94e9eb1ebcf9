"""Opening a game, and calling one off."""

from necrodesk.errors import Refused
from necrodesk.model.campaign import Challenge
from necrodesk.model.game import Game, Side, StandingEffect
from necrodesk.rules.common.campaign import (
    calendar,
    challenges,
    events,
    holdings,
    mending,
    rescues,
)
from necrodesk.rules.common.prebattle import steps as prebattle
from necrodesk.rules.common.prebattle.challenge import check_challenge
from necrodesk.rules.common.prebattle.hired_guns import refund_hires
from necrodesk.rules.common.roster.founding import finish_founding
from necrodesk.rules.common.roster.standing import rested
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.engine import leaving, queues
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed


@command("challenge")
def challenge(play: Play, gang_ids: tuple[str, ...], date: str, rescue: bool = False) -> str:
    """An accepted challenge. The challenger comes first."""
    check_challenge(play, gang_ids, rescue)
    open_game(play, gang_ids, date, rescue)
    first, *others = play.game.sides
    play.log(f"Challenged {listed(side.name for side in others)}", first.name, first.gang_id)
    return f"Challenge by {first.name}"


def open_game(
    play: Play, gang_ids: tuple[str, ...], date: str, rescue: bool = False, cycle: int = 0
) -> None:
    """With no `cycle`, it belongs to the present one."""
    for gang_id in gang_ids:
        leaving.close_shopping(play, gang_id)
        mending.adopt_strangers(play, gang_id)
        if play.gangs[gang_id].stage != "playing":
            finish_founding(play, gang_id)
        play.update_gang(gang_id, fighters=tuple(map(rested, play.gangs[gang_id].fighters)))
    rescues.note_chances(play)
    # What this cycle owes the gangs comes into the game, unless that was played in an earlier one.
    owed = gang_ids if cycle in (0, len(play.campaign.cycles)) else ()
    new = [gang.id for gang in calendar.newcomers(play) if gang.id in owed]
    gangs = [play.gangs[gang_id] for gang_id in gang_ids]
    sides = tuple(Side(gang.id, gang.name, totals(play, gang)) for gang in gangs)
    first, options = prebattle.STEPS[0].id, play.campaign.options
    play.game_in_hand = Game(
        play.new_id(),
        date,
        sides,
        "prebattle",
        first,
        edition=play.campaign.edition,
        system=play.campaign.system,
        rescue=rescue,
        options=options,
        could_rescue=rescues.chances_in(play, gang_ids),
        changes={},
        cycle=cycle or len(play.campaign.cycles),
    )
    play.update_game(abilities=events.for_a_game(play))
    challenges.note_challenge(play, Challenge(gang_ids[0], gang_ids[1], play.game.id))
    for gang_id in new:
        holdings.welcome(play, gang_id)
    for gang in gangs:
        queues.bring_into_the_game(play, gang.id, with_the_cycles=gang.id in owed)
        noted = (StandingEffect(gang.name, text, gang_id=gang.id) for text in gang.next_game)
        play.update_game(standing=(*play.game.standing, *noted))
        play.update_gang(gang.id, next_game=())


@command("call-off")
def call_off(play: Play) -> str:
    """The game leaves no result. Once the battle has begun, Hired Guns keep their fees."""
    game = play.game
    if game.stage not in ("prebattle", "battle"):
        raise Refused("The battle is over, and the rosters have begun to change.")
    for side in game.sides:
        if game.stage == "prebattle" or not play.is_campaign:
            refund_hires(play, side.gang_id)
    if game.stage == "prebattle":
        queues.hand_back(play)
    challenges.strike_challenge(play)
    play.game_in_hand = None
    verb = "called off" if game.stage == "prebattle" else "abandoned"
    play.log(f"{game.title} was {verb}")
    return f"Game {verb}"
