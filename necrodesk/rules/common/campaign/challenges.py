"""Challenges in a campaign: who has made one, who is bound by one, and what may be staked."""

from necrodesk.model.campaign import Challenge
from necrodesk.model.game import Game
from necrodesk.model.territories import Territory
from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import records_for


def takeable(play: Play, gang_id: str) -> list[Territory]:
    return [each for each in play.gangs[gang_id].territories if not each.home]


def games_by_stake(play: Play) -> dict[str, Game]:
    """By a Territory's id, the game that has yet to settle who holds it."""
    found = {}
    for game in play.open_games:
        tasks = records_for(game, "stake", "")
        # The challenge has a task of the same name, in which the stake is chosen.
        settled = any(each.state != "open" and each.step != "challenge" for each in tasks)
        if game.stake and not (game.counted or settled):
            found[game.stake.id] = game
    return found


def stakes(play: Play, defenders: list[str]) -> dict[str, tuple[Territory, str]]:
    """Each with its holder. One that another game is being fought over is reserved."""
    kind, here = calendar.phase(play).stakes, play.game_in_hand and play.game.id
    reserved = {key for key, game in games_by_stake(play).items() if game.id != here}
    unclaimed = {t.id: (t, "") for t in play.campaign.unclaimed if t.id not in reserved}
    held = {t.id: (t, g) for g in defenders for t in takeable(play, g) if t.id not in reserved}
    if kind == "held" and settings.is_chosen(play, "late-stakes", "unclaimed-too"):
        return held | unclaimed
    if kind == "unclaimed" and settings.is_chosen(play, "nothing-unclaimed", "none"):
        return unclaimed
    return (unclaimed or held) if kind == "unclaimed" else held if kind else {}


def note_challenge(play: Play, challenge: Challenge) -> None:
    calendar.update_cycle(play, challenges=(*calendar.cycle(play).challenges, challenge))


def strike_challenge(play: Play) -> None:
    kept = (each for each in calendar.cycle(play).challenges if each.game_id != play.game.id)
    calendar.update_cycle(play, challenges=tuple(kept))


def refuses_freely(play: Play, gang_id: str) -> bool:
    """Only the first challenge that a gang receives in a cycle binds it, if any does."""
    binding = calendar.has_phases(play) and calendar.now(play) and not calendar.phase(play).rests
    made = calendar.cycle(play).challenges
    has_challenged = any(each.challenger == gang_id for each in made)
    if has_challenged and calendar.rules(play).challengers_may_decline:
        return True
    if binding and not has_challenged and calendar.rules(play).only_challengers_decline:
        return False
    return not binding or any(each.opponent == gang_id for each in made)


def yet_to_challenge(play: Play) -> list[str]:
    cycle = calendar.cycle(play)
    if cycle.ended:
        return []
    done, here = {each.challenger for each in cycle.challenges}, calendar.contenders(play)
    order = dict.fromkeys((*cycle.order, *(gang.id for gang in here))) if cycle.order else {}
    return [key for key in order if key not in done and play.gangs.get(key) in here]


def advice(play: Play, challenger: str, opponent: str) -> list[str]:
    """Whatever is unusual about this challenge."""
    names = {key: gang.name for key, gang in play.gangs.items()}
    found = [
        f"{names[k]} has dropped out."
        for k in (challenger, opponent)
        if calendar.member(play, k).left
    ]
    if not calendar.has_phases(play):
        return found
    if not calendar.now(play) or play.campaign.over:
        state = "is over" if play.campaign.over else "has not begun"
        return [*found, f"The campaign {state}: see the Campaign tab."]
    waiting, cycle = yet_to_challenge(play), calendar.cycle(play)
    unplayed = {game.id for game in play.open_games if not game.result_is_in}
    pending = (each for each in cycle.challenges if each.game_id in unplayed)
    if calendar.phase(play).rests:
        found.append(calendar.phase(play).text)
    elif waiting and waiting[0] != challenger:
        found.append(f"{names[waiting[0]]} is next to challenge.")
    rules = calendar.rules(play)
    is_told = rules.challengers_may_decline or rules.only_challengers_decline
    is_told = is_told and not calendar.phase(play).rests
    if is_told and refuses_freely(play, opponent):
        found.append(f"{names[opponent]} may decline, and lose nothing.")
    if challenger not in waiting and any(challenger in (c.challenger, c.opponent) for c in pending):
        found.append(f"{names[challenger]} has made its challenge, and has a battle to finish.")
    return found
