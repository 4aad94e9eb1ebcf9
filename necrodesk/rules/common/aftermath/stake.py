"""Who holds the stake after a battle, and counting its result in the campaign."""

from collections.abc import Iterator
from functools import partial

from necrodesk.model.base import Amount
from necrodesk.model.work import Heading
from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.common.campaign.challenges import takeable
from necrodesk.rules.common.campaign.describing import territory_options
from necrodesk.rules.common.campaign.triumphs import count_game
from necrodesk.rules.common.roster.territories import holder_of, transfer
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking, draw
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step, Task
from necrodesk.words import counted


def _settle_stake(play: Play) -> None:
    game = play.game
    assert game.stake is not None
    found, winner = holder_of(play, game.stake.id), game.outcome.winner if game.outcome else ""
    if found is None or found[0] not in ("", *(side.gang_id for side in game.sides)):
        play.log("It has changed hands since the challenge")
    elif winner and winner != found[0]:
        transfer(play, game.stake.id, winner)
        if found[0] and (disgrace := calendar.phase(play).disgrace):
            # It is paid with the rewards, so that gains come before it.
            lost = Amount(f"Lost {game.stake.name}", -disgrace)
            play.update_side(found[0], reputation_won=(*game.side(found[0]).reputation_won, lost))
    elif found[0] and not winner and settings.is_chosen(play, "drawn-stakes", "unclaimed"):
        transfer(play, game.stake.id, "", "after a draw")
    else:
        play.log(f"Stays with {play.gangs[found[0]].name}" if found[0] else "Stays unclaimed")


def _casualties(play: Play, gang_id: str) -> int:
    return sum(model.status == "out_of_action" for model in play.game.force(gang_id))


def _seize(play: Play, winner: str) -> Asking[None]:
    losers, ratio = play.game.rival_ids(winner), system_of(play).holdings.seize_ratio
    inflicted, suffered = sum(_casualties(play, each) for each in losers), _casualties(play, winner)
    score = f"{inflicted} Out of Action against {suffered}"
    if inflicted < max(1, ratio * suffered):
        play.log(f"{score}: it takes {ratio} to 1 to seize a Territory")
        return
    play.log(score)
    held = [each for loser in losers for each in takeable(play, loser)]
    options = territory_options(play, held, play.gangs[winner])
    for taken in (yield from draw("seized", "Which Territory is taken?", options)):
        transfer(play, taken, winner)


def _count(play: Play) -> None:
    count_game(play)
    play.update_game(counted=True)
    number = calendar.now(play)
    play.log(f"Counts in {calendar.cycle_name(play, number).lower()}" if number else "Counted")


def tasks(play: Play) -> Iterator[Task]:
    game = play.game
    winner = game.outcome.winner if game.outcome else ""
    if game.stake:
        yield Task("stake", "", Heading(game.stake.name, "The stake"), _settle_stake)
    elif winner and system_of(play).holdings.seize_ratio and not calendar.phase(play).rests:
        yield Task("seize", "", Heading("Seizing a Territory"), partial(_seize, winner=winner))
    yield Task("count", "", Heading("The result"), _count)


def territories_held(play: Play, gang_id: str) -> str:
    words = system_of(play).holdings
    return counted(len(play.gangs[gang_id].territories), words.one, words.many)


def _introduction(play: Play) -> str:
    if settings.is_chosen(play, "drawn-stakes", "unclaimed"):
        return "The winner takes what was won. A draw leaves the stake unclaimed."
    return "The winner takes what was won. A draw changes nothing."


STEP = Step(
    "assign-territory",
    "Territory",
    tasks,
    _introduction,
    aside=territories_held,
    nothing_due="Nothing to roll.",
)
