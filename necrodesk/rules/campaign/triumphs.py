"""What a campaign's games add up to."""

from collections import Counter

from necrodesk.model.roster import Gang
from necrodesk.model.seven_step import Triumph
from necrodesk.rules.battle.awards import blows_by
from necrodesk.rules.campaign import calendar
from necrodesk.rules.play import Play
from necrodesk.rules.roster.totals import totals

DEATHS = "deaths"


def takedowns(play: Play, gang_id: str) -> int:
    blows = (deed for model in play.game.force(gang_id) for deed in blows_by(play.game, model.id))
    return len({deed.target for deed in blows if deed.kind == "out_of_action"})


def count_game(play: Play) -> None:
    """Towards the Triumphs, and towards the Ascendancy of the cycle in which it was played."""
    for side in play.game.sides:
        counts = Counter(calendar.member(play, side.gang_id).tallies)
        counts.update(battles=1, takedowns=takedowns(play, side.gang_id))
        if side.fights_for and play.game.won(side.gang_id):
            counts[f"won-for-{side.fights_for}"] += 1
            wins = Counter(calendar.cycle(play).wins) + Counter([side.fights_for])
            calendar.update_cycle(play, wins=dict(wins))
        calendar.update_member(play, side.gang_id, tallies=dict(counts))


def measure(play: Play, gang: Gang, name: str) -> int:
    """A guest's deaths are as it states them."""
    figures, tallies = totals(play, gang), calendar.member(play, gang.id).tallies
    own = {"meat": gang.meat, DEATHS: sum(each.status == "dead" for each in gang.fighters)}
    return int(getattr(figures, name, own.get(name, 0))) + tallies.get(name, 0)


def triumphs(play: Play) -> list[tuple[Triumph, list[Gang], int]]:
    """As things stand. A tie is shared, and the most of nothing wins nothing."""
    found, gangs = [], calendar.contenders(play)
    for triumph in calendar.system(play).triumphs:
        scores = {gang.id: measure(play, gang, triumph.measure) for gang in gangs}
        best = (min if triumph.lowest else max)(scores.values(), default=0)
        ahead = [gang for gang in gangs if scores[gang.id] == best and (best or triumph.lowest)]
        found.append((triumph, ahead, best))
    return found
