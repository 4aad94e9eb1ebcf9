"""What is noted as a game is finished."""

from necrodesk.model.roster import Market
from necrodesk.rules.common.aftermath.story import story
from necrodesk.rules.common.prebattle.hired_guns import refund_hires
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.engine.play import Play


def finish_the_game(play: Play) -> None:
    for side in play.game.sides:
        if play.is_campaign:
            met = (*play.gangs[side.gang_id].met, *play.game.rival_ids(side.gang_id))
            play.update_gang(side.gang_id, met=tuple(dict.fromkeys(met)))
        else:
            refund_hires(play, side.gang_id)  # A skirmish leaves the rosters as they were.
        if play.gangs[side.gang_id].shopping is None:
            play.update_gang(side.gang_id, market=Market())
        after = totals(play, play.gangs[side.gang_id])
        play.update_side(side.gang_id, after=after, story=story(play, side))
