"""Enduring gangs: marked as one campaign ends, and founded again as they come to the next."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.asks import Option
from necrodesk.model.effects import Endure
from necrodesk.model.roster import Fighter, Gang
from necrodesk.model.system import Benefit
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath import leaders
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.triumphs import has_benefits, triumphs
from necrodesk.rules.common.roster import gear, hiring, refounding, shop
from necrodesk.rules.common.roster.fates import leave_roster
from necrodesk.rules.common.roster.kinds import is_any
from necrodesk.rules.common.roster.ranks import members
from necrodesk.rules.common.roster.standing import start_afresh
from necrodesk.rules.common.roster.territories import lose_territory
from necrodesk.rules.common.system_data import starting_credits
from necrodesk.rules.engine.asking import Asking, choose, number, pick_any
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.naming import made_up_name
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed


@command("mark-enduring")
def mark(play: Play, gang_id: str, endures: bool = True) -> str:
    gang = play.gangs[gang_id]
    if not endures:
        play.update_gang(gang_id, enduring=None)
        play.log("Is not Enduring after all", gang.name, gang_id)
        return f"{gang.name} is not Enduring"
    if not play.campaign.over:
        raise Refused("A gang is marked as Enduring once the Triumphs have been awarded.")
    if gang.guest:
        raise Refused(f"The roster of {gang.name} is not kept here.")
    won = [each for each, winners, _ in triumphs(play) if gang in winners]
    play.update_gang(gang_id, enduring=tuple(each.id for each in won))
    names = listed(each.name for each in won) or "no Triumph"
    play.log(f"Is Enduring, with {names}", gang.name, gang_id)
    return f"{gang.name} is Enduring"


def on_arrival(play: Play, gang_id: str) -> None:
    """The gang is being founded from now on, so that the campaign deals it nothing yet."""
    if play.gangs[gang_id].enduring is None or play.campaign.over or not has_benefits(play):
        return
    play.update_gang(gang_id, stage="founding")
    own = play.fork()
    own.host = gang_id
    own.queue(Cause("An Enduring gang", gang_id=gang_id), Endure())
    play.adopt(own)


def _take_a_benefit(play: Play, gang: Gang) -> Asking[Benefit]:
    benefits, options = dict[str, Benefit](), []
    for each in calendar.rules(play).triumphs:
        if each.benefit and each.id in (gang.enduring or ()):
            benefits[each.id] = each.benefit
            options.append(Option(each.id, each.name, each.benefit.text))
    if not options:
        return Benefit("")
    chosen = yield from choose("triumph", "Which Triumph's benefit does it take?", options)
    calendar.update_member(play, gang.id, benefit=chosen)
    play.log(benefits[chosen].text, gang.name, gang.id)
    return benefits[chosen]


def _fit_to_lead(play: Play, gang: Gang) -> list[Fighter]:
    """Anybody whom the line of succession could come to."""
    groups = play.pack.roster.succession
    barred = groups[-1].but_not if groups else ()
    return [each for each in members(play, gang) if not is_any(each, barred)]


def _pass_on_the_lead(play: Play, gang_id: str) -> Asking[str]:
    """Returns the id of the new Leader, if the gang is to have one."""
    if old := leaders.leader_of(play, gang_id):
        play.log_fighter(old.id, "Retires")
        leave_roster(play, old.id, "retired")
    if not leaders.needs_a_leader(play, gang_id):
        return ""
    gang = play.gangs[gang_id]
    options = refounding.priced_options(gang, _fit_to_lead(play, gang))
    usual = leaders.heirs(play, gang_id)[0].id
    heir = yield from choose("heir", "Who leads the new gang?", options, usual)
    leaders.take_over(play, heir)
    return heir


def _who_rejoins(play: Play, gang_id: str, heir: str, budget: int) -> Asking[list[str]]:
    gang = play.gangs[gang_id]
    others = [each for each in refounding.old_hands(gang) if each.id != heir]
    if heir:
        budget -= refounding.price_to_rejoin(gang, play.fighter(heir))
    detail = f"{budget:,} credits are left. Each costs its full value, and keeps all that it has."
    options = refounding.priced_options(gang, others)
    kept = list((yield from pick_any("rejoin", "Who else rejoins?", options, detail=detail)))
    return [heir, *kept] if heir else kept


def _share_xp(play: Play, benefit: Benefit, fighter_ids: list[str]) -> Asking[None]:
    left = benefit.xp
    for fighter in map(play.fighter, fighter_ids):
        if not left:
            return
        most = min(left, benefit.xp_each or left)
        detail = f"{left} XP are left to share."
        xp = yield from number("xp", f"How much XP for {fighter.name}?", 0, most, most, detail)
        if xp:
            play.update_fighter(fighter.id, xp=fighter.xp + xp)
            play.log_fighter(fighter.id, f"+{xp} XP")
        left -= xp


def _take_free_options(play: Play, gang_id: str, recruit: Fighter) -> Asking[None]:
    """Each swap that its entry offers adds to its cost as usual, but nothing is paid."""
    listings = shop.own_list(play, play.gangs[gang_id], recruit)
    goods = play.pack.catalogue.goods
    for item in recruit.items:
        options = [Option(item.source, item.name)]
        for key, listing in listings.items():
            if item.source in listing.replaces:
                options.append(Option(key, goods[key].item.name))
        chosen = yield from choose(
            "option", f"What does {recruit.name} carry?", options, item.source
        )
        if chosen != item.source:
            gear.give_up(play, gang_id, recruit.id, item.id)
            swap = hiring.copy_item(play, chosen, listings[chosen].price)
            gear.receive(play, gang_id, recruit.id, replace(swap, paid=0))


def _take_a_recruit(play: Play, gang_id: str, benefit: Benefit) -> Asking[None]:
    gang, known = play.gangs[gang_id], play.pack.catalogue.fighter_types
    options = [Option(key, known[key].name) for key in benefit.recruits if key in known]
    if not options:
        return
    kind = known[(yield from choose("recruit", "Who joins for nothing?", options))]
    name = made_up_name(play, kind.name, hiring.next_number(play, gang))
    fighter = hiring.new_fighter(play, gang, kind, name)
    hiring.enlist(play, gang_id, fighter)
    play.log_fighter(fighter.id, f"Joins for nothing, as {kind.name}")
    yield from _take_free_options(play, gang_id, fighter)
    if effects := hiring.first_rolls(play, gang, kind):
        play.queue(Cause("New recruit", fighter_id=fighter.id), *effects)


@handles(Endure)
def _endure(play: Play, effect: Endure, cause: Cause) -> Asking[None]:
    gang = play.gangs[cause.gang_id]
    benefit = yield from _take_a_benefit(play, gang)
    for territory in gang.territories:
        lose_territory(play, gang.id, territory, "which stays in the last campaign")
    for fighter in gang.roster:
        start_afresh(play, fighter.id, "active")
    budget = starting_credits(play) + benefit.credits
    heir = yield from _pass_on_the_lead(play, gang.id)
    kept = yield from _who_rejoins(play, gang.id, heir, budget)
    refounding.start_again(play, gang.id, budget, kept)
    play.update_gang(gang.id, enduring=None, reputation=1 + benefit.reputation, deck=())
    yield from _share_xp(play, benefit, kept)
    yield from _take_a_recruit(play, gang.id, benefit)
