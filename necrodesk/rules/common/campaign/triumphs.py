"""What a campaign's games add up to."""

from collections import Counter

from necrodesk.model.game import Game
from necrodesk.model.roster import Gang
from necrodesk.model.seven_step import Triumph
from necrodesk.rules.common.battle.deed_xp import blows_by
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.engine.play import Play

DEATHS = "deaths"


def takedowns(game: Game, gang_id: str) -> int:
    blows = (deed for model in game.force(gang_id) for deed in blows_by(game, model.id))
    return len({deed.target for deed in blows if deed.kind == "out_of_action"})


def _tallies_from(game: Game, gang_id: str) -> Counter[str]:
    counts = Counter(battles=1, takedowns=takedowns(game, gang_id))
    if (cause := game.side(gang_id).fights_for) and game.won(gang_id):
        counts[f"won-for-{cause}"] = 1
    return counts


def count_game(play: Play) -> None:
    """Towards the Triumphs, and towards the Ascendancy of the cycle in which it was played."""
    for side in play.game.sides:
        counts = Counter(calendar.member(play, side.gang_id).tallies)
        counts.update(_tallies_from(play.game, side.gang_id))
        if side.fights_for and play.game.won(side.gang_id):
            wins = Counter(calendar.cycle(play).wins) + Counter([side.fights_for])
            calendar.update_cycle(play, wins=dict(wins))
        calendar.update_member(play, side.gang_id, tallies=dict(counts))


def measure(play: Play, gang: Gang, name: str) -> int:
    """A game counts from the moment that its result is in. A guest's deaths are as it states."""
    tallies = Counter(calendar.member(play, gang.id).tallies)
    for game in calendar.uncounted_games(play):
        if game.has(gang.id):
            tallies.update(_tallies_from(game, gang.id))
    own = {"meat": gang.meat, DEATHS: sum(each.status == "dead" for each in gang.fighters)}
    figure = own[name] if name in own else int(getattr(totals(play, gang), name, 0))
    return figure + tallies[name]


def triumphs(play: Play) -> list[tuple[Triumph, list[Gang], int]]:
    """As things stand. A tie is shared, and the most of nothing wins nothing."""
    found, gangs = [], calendar.contenders(play)
    for triumph in calendar.system(play).triumphs:
        scores = {gang.id: measure(play, gang, triumph.measure) for gang in gangs}
        best = (min if triumph.lowest else max)(scores.values(), default=0)
        ahead = [gang for gang in gangs if scores[gang.id] == best and (best or triumph.lowest)]
        found.append((triumph, ahead, best))
    return found
