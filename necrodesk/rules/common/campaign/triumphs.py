"""What a campaign's games add up to."""

from collections import Counter

from msgspec.structs import replace

from necrodesk.model.game import Game
from necrodesk.model.roster import Gang
from necrodesk.model.system import Triumph
from necrodesk.rules.common.battle.deed_xp import taken_out_by
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.calendar_features import calendar_features
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.engine.play import Play

DEATHS = "deaths"
_GAINED_REPUTATION, _LOST_REPUTATION = "gained-reputation", "lost-reputation"


def takedowns(game: Game, gang_id: str) -> int:
    return len(taken_out_by(game, gang_id))


def wrecks(game: Game, gang_id: str) -> int:
    """Of its takedowns, those that were vehicles."""
    return sum(each.fighter.is_vehicle for each in taken_out_by(game, gang_id))


def enemies_out(game: Game, gang_id: str) -> int:
    """However they went out, even with nobody to be paid for it."""
    enemies = (model for rival in game.rival_ids(gang_id) for model in game.force(rival))
    return sum(model.status == "out_of_action" for model in enemies)


def _rival_leaders(game: Game, gang_id: str) -> int:
    """Leaders whom the gang took Out of Action, of sides that fought for another cause."""
    leaders = [each for each in taken_out_by(game, gang_id) if each.fighter.category == "leader"]
    return sum(game.side(each.gang_id).tags != game.side(gang_id).tags for each in leaders)


def _wins_from(game: Game, gang_id: str) -> Counter[str]:
    """A win counts for each tag that the gang fought under."""
    tags = game.side(gang_id).tags if game.won(gang_id) else ()
    return Counter(f"won-for-{tag}" for tag in tags)


def _cost_reputation(game: Game, gang_id: str) -> bool:
    """By a penalty, unless the gang had nothing to lose, or by a Territory that gave it some."""
    side = game.side(gang_id)
    if side.before.reputation > 1 and any(each.value < 0 for each in side.reputation_won):
        return True
    has_lost_it = game.stake_holder == gang_id and game.result_for(gang_id) == "lost"
    return bool(has_lost_it and game.stake and game.stake.reputation)


def _for_the_cycle(play: Play, gang_id: str) -> Counter[str]:
    """What the game in hand adds to its cycle's tallies. Some gangs' rules ask how they fared."""
    game = play.game
    counts = _wins_from(game, gang_id)
    if play.gangs[gang_id].is_any(play.pack.roster.notes_results_of):
        counts[f"{game.result_for(gang_id)}/{gang_id}"] += 1
        if game.won(gang_id):
            counts[f"{_GAINED_REPUTATION}/{gang_id}"] += 1
        if _cost_reputation(game, gang_id):
            counts[f"{_LOST_REPUTATION}/{gang_id}"] += 1
    return counts


def note_reputation(play: Play, gang_id: str, change: int) -> None:
    """For the cycle's tallies, where it has changed without a game."""
    if change and play.gangs[gang_id].is_any(play.pack.roster.notes_results_of):
        counts = Counter(calendar.cycle(play).tallies)
        counts[f"{_GAINED_REPUTATION if change > 0 else _LOST_REPUTATION}/{gang_id}"] += 1
        calendar.update_cycle(play, tallies=dict(counts))


def _tallies_from(game: Game, gang_id: str) -> Counter[str]:
    counts = Counter(battles=1, takedowns=takedowns(game, gang_id))
    counts += Counter({"enemies-out": enemies_out(game, gang_id)})
    counts += Counter({"rival-leaders": _rival_leaders(game, gang_id)})
    counts += Counter(wrecks=wrecks(game, gang_id))
    counts.update(_wins_from(game, gang_id))
    if game.scenario and game.won(gang_id):
        role = game.side(gang_id).role
        for tag in game.scenario.tags:
            counts[f"won-{tag}"] += 1
            if role:
                counts[f"won-{tag}-as-{role}"] += 1
    return counts


def cycle_tallies(play: Play, number: int) -> Counter[str]:
    """A game counts from the moment that its result is in."""
    counts = Counter(play.campaign.cycles[number - 1].tallies if number else {})
    for game in calendar.uncounted_games(play):
        if game.cycle == number:
            for side in game.sides:
                counts.update(_wins_from(game, side.gang_id))
    return counts


def count_game(play: Play) -> None:
    """Towards the Triumphs, and towards the tallies of the cycle in which it was played."""
    for side in play.game.sides:
        counts = Counter(calendar.member(play, side.gang_id).tallies)
        counts.update(_tallies_from(play.game, side.gang_id))
        wins = Counter(calendar.cycle(play).tallies) + _for_the_cycle(play, side.gang_id)
        calendar.update_cycle(play, tallies=dict(wins))
        calendar.update_member(play, side.gang_id, tallies=dict(counts))


def uncount_game(play: Play) -> None:
    for side in play.game.sides:
        counts = Counter(calendar.member(play, side.gang_id).tallies)
        counts -= _tallies_from(play.game, side.gang_id)
        wins = Counter(calendar.cycle(play).tallies) - _for_the_cycle(play, side.gang_id)
        calendar.update_cycle(play, tallies=dict(wins))
        calendar.update_member(play, side.gang_id, tallies=dict(counts))


def measure(play: Play, gang: Gang, name: str) -> int:
    """A game counts from the moment that its result is in. A guest's deaths are as it states."""
    for feature in calendar_features(play):
        if (own_figure := feature.measure(play, gang, name)) is not None:
            return own_figure
    tallies = Counter(calendar.member(play, gang.id).tallies)
    for game in calendar.uncounted_games(play):
        if game.has(gang.id):
            tallies.update(_tallies_from(game, gang.id))
    own = {**gang.resources, DEATHS: sum(each.status == "dead" for each in gang.fighters)}
    figure = own[name] if name in own else int(getattr(totals(play, gang), name, 0))
    return figure + tallies[name]


def has_benefits(play: Play) -> bool:
    """Whether a gang can endure into another campaign, and gain there by a Triumph."""
    return any(each.benefit for each in calendar.rules(play).triumphs)


def _after_any_tie_break(play: Play, tied: list[Gang]) -> list[Gang]:
    tie_break = calendar.rules(play).tie_break
    if not tie_break or len(tied) < 2:
        return tied
    scores = {gang.id: measure(play, gang, tie_break) for gang in tied}
    return [gang for gang in tied if scores[gang.id] == max(scores.values())]


def triumphs(play: Play) -> list[tuple[Triumph, list[Gang], int]]:
    """As things stand. The most of nothing wins nothing."""
    found, gangs = [], calendar.contenders(play)
    for triumph in calendar.rules(play).triumphs:
        scores = {gang.id: measure(play, gang, triumph.measure) for gang in gangs}
        best = (min if triumph.lowest else max)(scores.values(), default=0)
        ahead = [gang for gang in gangs if scores[gang.id] == best and (best or triumph.lowest)]
        ahead = _after_any_tie_break(play, ahead)
        if len(ahead) > 1 and calendar.rules(play).ties_win_nothing:
            ahead = []
        if triumph.outlaws_name and ahead and all(calendar.is_outlaw(play, g) for g in ahead):
            triumph = replace(triumph, name=triumph.outlaws_name)
        found.append((triumph, ahead, best))
    return found
