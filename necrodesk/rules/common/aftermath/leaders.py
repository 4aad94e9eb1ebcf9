"""Who leads: succession, and disputes."""

from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.base import Category
from necrodesk.model.game import Side
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Calling, Fighter
from necrodesk.rules.common.roster.hiring import own_types
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.common.roster.promotions import calling_in_rank, change_calling
from necrodesk.rules.common.roster.ranks import customs_of, in_line_to_lead, members
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking, choose, fighter_options
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, gang_task


def leadership(play: Play, fighter: Fighter) -> float:
    """More is better, in either edition."""
    stat = stats(play, fighter)["Ld"]
    return float("-inf") if stat.value is None else stat.value * stat.characteristic.direction


def leader_of(play: Play, gang_id: str) -> Fighter | None:
    return next((each for each in play.gangs[gang_id].roster if each.category == "leader"), None)


def _calling(play: Play, fighter: Fighter, category: Category) -> Calling:
    """With that rank's weapon lists and skill tables."""
    kinds = own_types(play, play.gang_of(fighter.id), category)
    calling = calling_in_rank(play, fighter, category, kinds[0] if kinds else None)
    rules = system_of(play).advancement
    if not rules.heirs:
        return replace(calling, type_profile=fighter.type_profile)  # Advances keep their caps.
    stale = (rules.promotion_rule, *rules.heirs)
    kept = (rule for rule in fighter.rules if rule.source not in stale)
    return replace(calling, rules=tuple(dict.fromkeys((*calling.rules, *kept))))


def _leaders_entry(play: Play, heir: Fighter) -> FighterType | None:
    """Of several, that most like the heir, as a Fanatic's is the Priest's; then the last one's."""
    gang = play.gang_of(heir.id)
    former = [each.type_id for each in gang.fallen if each.category == "leader"]

    def likeness(kind: FighterType) -> tuple[int, bool]:
        return len(set(kind.subtypes) & set(heir.subtypes)), kind.id in former[-1:]

    return max(own_types(play, gang, "leader"), key=likeness, default=None)


def _heirs_calling(play: Play, heir: Fighter) -> Calling:
    """The Leader's list and skill sets, with the heir's own special rules."""
    calling = calling_in_rank(play, heir, "leader", _leaders_entry(play, heir))
    shed = {subtype for group in play.pack.roster.succession for subtype in group.but_not}
    subtypes = tuple(each for each in calling.subtypes if each not in shed)
    return replace(calling, type_profile=heir.type_profile, rules=heir.rules, subtypes=subtypes)


def _claim(play: Play, fighter: Fighter) -> tuple[float, ...]:
    """The highest takes over the gang."""
    heirs = system_of(play).advancement.heirs
    if not heirs or play.pack.roster.succession:
        return leadership(play, fighter), fighter.xp
    places = [place for place, rule in enumerate(heirs) if rule in fighter.rule_ids]
    return -min(places, default=len(heirs)), leadership(play, fighter), len(fighter.advances)


def needs_a_leader(play: Play, gang_id: str) -> bool:
    gang = play.gangs[gang_id]
    if leader_of(play, gang_id) or customs_of(play, gang).leaderless:
        return False
    return bool(in_line_to_lead(play, play.gangs[gang_id]))


def heirs(play: Play, gang_id: str) -> list[Fighter]:
    """Those who tie for the best claim."""
    claims = {each.id: _claim(play, each) for each in in_line_to_lead(play, play.gangs[gang_id])}
    return [play.fighter(key) for key, claim in claims.items() if claim == max(claims.values())]


def take_over(play: Play, heir_id: str) -> None:
    heir = play.fighter(heir_id)
    if play.pack.roster.succession:
        calling = _heirs_calling(play, heir)
    else:
        calling = _calling(play, heir, "leader")
    change_calling(play, heir_id, calling, "succession")
    play.log_fighter(heir_id, "Takes over the gang")


def has_lost_its_leader(play: Play, gang_id: str) -> bool:
    """Outside a game, as by a retirement. A gang that never had one hires one instead."""
    had_one = any(each.category == "leader" for each in play.gangs[gang_id].fallen)
    return had_one and needs_a_leader(play, gang_id)


@command("name-leader")
def name_leader(play: Play, heir_id: str) -> str:
    gang, name = play.gang_of(heir_id), play.fighter(heir_id).name
    if leader := leader_of(play, gang.id):
        raise Refused(f"{leader.name} leads {gang.name} already.")
    take_over(play, heir_id)
    return f"{name} takes over"


def _succession(play: Play, gang_id: str) -> Asking[None]:
    heir = yield from choose("heir", "Who leads now?", fighter_options(heirs(play, gang_id)))
    take_over(play, heir)


def succession_tasks(play: Play, side: Side) -> Iterator[Task]:
    if needs_a_leader(play, side.gang_id):
        yield gang_task("succession", side, "New leader", _succession)


def _challengers(play: Play, gang_id: str) -> list[Fighter]:
    """Those whose Leadership rose above the leader's in this game."""
    leader = leader_of(play, gang_id)
    if leader is None:
        return []
    to_beat = leadership(play, leader)
    in_the_gang = {each.id for each in members(play, play.gangs[gang_id])}
    found = []
    for model in play.game.crew(gang_id):
        now = play.fighter(model.id)
        if now.id not in in_the_gang or now.status != "active":
            continue
        ld = leadership(play, now)
        if ld > to_beat and ld > leadership(play, model.fighter):
            found.append(now)
    return found


def _dispute(play: Play, gang_id: str) -> Asking[None]:
    leader = leader_of(play, gang_id)
    assert leader is not None
    detail = "The leader's Leadership has been passed. Settle the dispute by your book."
    options = fighter_options([leader, *_challengers(play, gang_id)])
    winner = yield from choose("dispute", "Who leads afterwards?", options, detail=detail)
    if winner == leader.id:
        play.log_fighter(winner, "Still leads")
    else:
        both = change_calling(play, leader.id, _calling(play, leader, "ganger"))
        play.log_fighter(leader.id, "Steps down")
        change_calling(play, winner, _calling(play, play.fighter(winner), "leader"), shared_id=both)
        play.log_fighter(winner, "Takes over the gang")


def dispute_tasks(play: Play, side: Side) -> Iterator[Task]:
    if _challengers(play, side.gang_id):
        yield gang_task("dispute", side, "Leadership dispute", _dispute)
