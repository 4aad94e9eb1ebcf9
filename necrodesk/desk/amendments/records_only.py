"""A game whose earlier state the file lacks. Its result, date and stake can still be put right."""

from necrodesk.desk.amendments.merging import AMENDED, NOW
from necrodesk.exchange.findings import Choice, Findings
from necrodesk.model.game import Game
from necrodesk.rules.common.campaign import triumphs
from necrodesk.rules.common.roster.territories import holder_of, transfer
from necrodesk.rules.engine.play import Play
from necrodesk.words import signed

NO_EARLIER_STATE = (
    "This game was imported, or entered in Necrodesk 1.0, so it cannot be played again. "
    "The standings follow, but its credits, Reputation, XP and injuries stay as they are."
)
_WHAT = "This is what the game did as it was entered. Change whatever no longer holds"
_WHERE = (
    "Arbitrator… on the Campaign tab gives and takes credits, Reputation, XP and Territories. "
    "Injuries and deaths are corrected on the Gangs tab"
)


def _recount(play: Play, old: Game, new: Game | None) -> None:
    there = play.fork()
    there.game_in_hand = old
    triumphs.uncount_game(there)
    if new:
        there.game_in_hand = new
        triumphs.count_game(there)
    play.campaign = there.campaign


def _left_with(game: Game | None, stake_holder: str) -> str:
    if game and game.outcome and game.outcome.winner:
        return game.outcome.winner
    return stake_holder


def _move_the_stake(play: Play, old: Game, new: Game | None, findings: Findings) -> None:
    was, would = _left_with(old, old.stake_holder), _left_with(new, old.stake_holder)
    if old.stake is None or was == would:
        return
    found = holder_of(play, old.stake.id)
    if (
        found is None
        or found[1].joined
        or found[1].cannot_be_taken
        or would not in ("", *play.gangs)
    ):
        findings.note("since", old.stake.name, "cannot be moved from here: correct it by hand")
        return
    if found[0] == would:
        return
    names = {"": "the unclaimed"} | {key: gang.name for key, gang in play.gangs.items()}
    choices = [
        Choice(AMENDED, f"it goes to {names[would]}"),
        Choice(NOW, f"it stays with {names[found[0]]}"),
    ]
    if found[0] == was:
        chosen = findings.ask(
            "inferred", "stake", old.stake.name, choices, AMENDED, "was the stake: {}"
        )
    else:
        text = "was the stake, but has changed hands since: {}"
        chosen = findings.ask("clash", "stake", old.stake.name, choices, NOW, text)
    if chosen == AMENDED:
        transfer(play, old.stake.id, would, "as an earlier game was put right")


def follow_the_records(play: Play, old: Game, new: Game | None, findings: Findings) -> None:
    """With no `new`, the game is voided."""
    if new is None or new.outcome != old.outcome:
        if old.counted:
            _recount(play, old, new)
        _move_the_stake(play, old, new, findings)


def what_it_did(play: Play, game: Game) -> list[str]:
    """As its report has it, for the players to correct."""
    stories = {side.name: side.story for side in game.sides} | game.other_gangs
    lines = [f"{name}: {'; '.join(story)}" for name, story in stories.items() if story]
    paid = ((model.name, model.xp_paid) for model in game.models.values())
    if earned := [f"{name} {signed(xp[1] - xp[0])}" for name, xp in paid if xp and xp[0] != xp[1]]:
        lines.append(f"XP: {', '.join(earned)}")
    return [_WHAT, *lines, _WHERE] if play.is_campaign else []
