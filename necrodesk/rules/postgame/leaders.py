"""Who leads: succession, and disputes."""

from collections.abc import Iterator

from necrodesk.model.game import Side
from necrodesk.model.roster import Fighter
from necrodesk.rules.asking import Asking, choose, fighter_options
from necrodesk.rules.play import Play
from necrodesk.rules.roster.hiring import change_type, own_types
from necrodesk.rules.roster.profile import stats
from necrodesk.rules.roster.ranks import members, ways
from necrodesk.rules.systems import plays_seven_step
from necrodesk.rules.tasks import Task, gang_task


def leadership(play: Play, fighter: Fighter) -> float:
    """More is better, in either edition."""
    stat = stats(play, fighter)["Ld"]
    return float("-inf") if stat.value is None else stat.value * stat.characteristic.direction


def leader_of(play: Play, gang_id: str) -> Fighter | None:
    return next((each for each in play.gangs[gang_id].roster if each.category == "leader"), None)


def _take_rank(play: Play, fighter: Fighter, leads: bool) -> None:
    """With that rank's weapon lists and skill tables. Advances keep their old caps."""
    category = "leader" if leads else "ganger"
    if kinds := own_types(play, play.gang_of(fighter.id), "leader" if leads else "ganger"):
        change_type(play, fighter.id, kinds[0])
    play.update_fighter(fighter.id, category=category, type_profile=fighter.type_profile)
    if plays_seven_step(play):
        modern = play.pack.seven_step
        stale = (modern.promotion_rule, *modern.heirs)
        kept = (rule for rule in fighter.rules if not rule.startswith(stale))
        rules = dict.fromkeys((*play.fighter(fighter.id).rules, *kept))
        caps = kinds[0].profile if kinds else fighter.type_profile
        play.update_fighter(fighter.id, rules=tuple(rules), type_profile=caps)
    play.tell(fighter.id, "Takes over the gang" if leads else "Steps down")


def _claim(play: Play, fighter: Fighter) -> tuple[float, ...]:
    if not plays_seven_step(play):
        return leadership(play, fighter), fighter.xp
    heirs = play.pack.seven_step.heirs
    has = [any(rule.startswith(each) for rule in fighter.rules) for each in heirs]
    return -[*has, True].index(True), leadership(play, fighter), len(fighter.advances)


def _succession(play: Play, gang_id: str) -> Asking[None]:
    claims = {each.id: _claim(play, each) for each in members(play, play.gangs[gang_id])}
    best = [play.fighter(key) for key, claim in claims.items() if claim == max(claims.values())]
    heir = yield from choose("heir", "Who leads now?", fighter_options(best))
    _take_rank(play, play.fighter(heir), leads=True)


def succession_tasks(play: Play, side: Side) -> Iterator[Task]:
    gang = play.gangs[side.gang_id]
    if members(play, gang) and not leader_of(play, gang.id) and not ways(play, gang).leaderless:
        yield gang_task("succession", side, "New leader", _succession)


def _challengers(play: Play, gang_id: str) -> list[Fighter]:
    """Those whose Leadership rose above the leader's in this game."""
    leader = leader_of(play, gang_id)
    pairs = ((model.fighter, play.fighter(model.id)) for model in play.game.crew(gang_id))
    return [
        now
        for before, now in pairs
        if leader
        and now in members(play, play.gangs[gang_id])
        and now.status == "active"
        and leadership(play, now) > max(leadership(play, before), leadership(play, leader))
    ]


def _dispute(play: Play, gang_id: str) -> Asking[None]:
    leader = leader_of(play, gang_id)
    assert leader is not None
    detail = "The leader's Leadership has been passed. Settle the dispute by your book."
    options = fighter_options([leader, *_challengers(play, gang_id)])
    winner = yield from choose("dispute", "Who leads afterwards?", options, detail=detail)
    if winner == leader.id:
        play.tell(winner, "Still leads")
    else:
        _take_rank(play, leader, leads=False)
        _take_rank(play, play.fighter(winner), leads=True)


def dispute_tasks(play: Play, side: Side) -> Iterator[Task]:
    if _challengers(play, side.gang_id):
        yield gang_task("dispute", side, "Leadership dispute", _dispute)
