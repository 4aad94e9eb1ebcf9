"""Carries out the effects of the abilities that act before or after a battle."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import (
    BorrowBoons,
    ChangeReputation,
    DrainDonor,
    EnlargeCrew,
    FitToFight,
    GainCredits,
    HealInjuries,
    Injure,
    Recruited,
    RevealTactic,
    RollForLoyalty,
    RollUnderAdvances,
    TakeReputation,
    TestOnRoster,
    UseOnFighter,
)
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath.battle_rewards import LOWEST_REPUTATION
from necrodesk.rules.common.aftermath.leaders import leader_of
from necrodesk.rules.common.campaign import before_battle, boon_payments
from necrodesk.rules.common.campaign.describing import territory_options
from necrodesk.rules.common.prebattle.crews import note_flesh_wound
from necrodesk.rules.common.roster import characters, gear
from necrodesk.rules.common.roster.fates import end_recovery
from necrodesk.rules.common.roster.hiring import on_recruitment
from necrodesk.rules.common.roster.injuries import remove_injury
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.common.roster.totals import reputation
from necrodesk.rules.common.sidelines.card_tests import passes_by_card
from necrodesk.rules.common.sidelines.occasions import carry_out
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import (
    Asking,
    at_least,
    at_most,
    choose,
    draw,
    fighter_options,
    passes,
    roll,
    yes_or_no,
)
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.off_the_table import reputation_lost
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted, listed


@handles(GainCredits)
def _gain_credits(play: Play, effect: GainCredits, cause: Cause) -> Asking[None]:
    credits = yield from roll("credits", f"{cause.name}: credits", effect.credits)
    play.pay_in(cause.gang_id, credits, f"Earns {counted(credits, 'credit')}")


def _change_reputation(play: Play, gang_id: str, by: int, reason: str) -> None:
    gang = play.gangs[gang_id]
    if gang.guest:
        play.log(f"{reason}: Reputation {by:+}, to note on its own roster", gang.name, gang_id)
        return
    earned = max(min(gang.reputation, LOWEST_REPUTATION), gang.reputation + by)
    play.update_gang(gang_id, reputation=earned)
    now = reputation(play.gangs[gang_id])
    play.log(f"Reputation {reputation(gang)} → {now} ({reason})", gang.name, gang_id)


@handles(TakeReputation)
def _take_reputation(play: Play, effect: TakeReputation, cause: Cause) -> Asking[None]:
    amount = yield from roll("reputation", f"{cause.name}: Reputation", effect.amount)
    _change_reputation(play, cause.gang_id, amount, cause.name)
    for rival_id in play.game.rival_ids(cause.gang_id):
        _change_reputation(play, rival_id, -amount, cause.name)


@handles(ChangeReputation)
def _gain_or_lose_reputation(play: Play, effect: ChangeReputation, cause: Cause) -> None:
    _change_reputation(play, cause.gang_id, effect.by, cause.name)


@handles(HealInjuries)
def _heal_injuries(play: Play, effect: HealInjuries, cause: Cause) -> None:
    for injury in play.fighter(cause.fighter_id).injuries:
        remove_injury(play, cause.fighter_id, injury.id, "healed")


@handles(RollUnderAdvances)
def _roll_under_advances(play: Play, effect: RollUnderAdvances, cause: Cause) -> Asking[None]:
    count = len(play.fighter(cause.fighter_id).advances)
    prompt = f"{cause.name}, with {counted(count, 'Advancement')}"
    if (yield from passes("advances", prompt, at_most(count))):
        yield from apply(play, effect.effects, cause)
    else:
        play.log("Nothing comes of it")


@handles(DrainDonor)
def _drain_donor(play: Play, effect: DrainDonor, cause: Cause) -> Asking[None]:
    hire, gang = play.fighter(cause.fighter_id), play.gang_of(cause.fighter_id)
    sitting_out = play.game.side(gang.id).sitting_out
    for donor in gang.roster:
        if sitting_out.get(donor.id) != characters.donor_note(hire):
            continue
        profile, changes = stats(play, donor), {}
        for key in characters.character(play, hire.type_id).borrows:
            changes[key] = min(0, (profile[key].value or effect.to) - effect.to)
        text = f"{listed(changes)} are {effect.to}+, from a battle lost as a donor."
        drained = Injure(cause.name, text, changes, id="drained-donor")
        yield from apply(play, [drained], replace(cause, gang_id=gang.id, fighter_id=donor.id))


@handles(RollForLoyalty)
def _roll_for_loyalty(play: Play, effect: RollForLoyalty, cause: Cause) -> Asking[None]:
    if play.fighter(cause.fighter_id).lent_by:
        play.log_fighter(cause.fighter_id, "Stays for as long as it is lent")
        return
    lost = reputation_lost(play, play.gang_of(cause.fighter_id).id)
    rows = at_least(min(2 + lost, 6), "Stays", "Leaves")
    if (yield from passes("loyalty", f"{cause.name}, with {lost} Reputation lost", rows)):
        play.log_fighter(cause.fighter_id, "Stays")
    else:
        yield from apply(play, effect.failed, cause)


def _rival_leader_passes(play: Play, key: str, cause: Cause) -> Asking[bool]:
    gang_id = play.gang_of(cause.fighter_id).id
    rivals = [Option(side.gang_id, side.name) for side in play.game.rivals(gang_id)]
    rival_id = yield from choose("rival", f"{cause.name}: whose Leader tests?", rivals)
    leader = leader_of(play, rival_id)
    if leader and not play.gangs[rival_id].guest:
        return (yield from passes_by_card(play, leader.id, key, cause.name))
    test = play.pack.edition.characteristic(key).name
    prompt = f"{cause.name}: does the Leader of {play.gangs[rival_id].name} pass the {test} test?"
    return (yield from yes_or_no("passes", prompt))


@handles(TestOnRoster)
def _test_on_roster(play: Play, effect: TestOnRoster, cause: Cause) -> Asking[None]:
    if effect.of == "subject":
        passed = yield from passes_by_card(
            play, cause.fighter_id, effect.characteristic, cause.name
        )
    else:
        passed = yield from _rival_leader_passes(play, effect.characteristic, cause)
    play.log("The test is passed" if passed else "The test is failed")
    yield from apply(play, effect.passed if passed else effect.failed, cause)


@handles(FitToFight)
def _fit_to_fight(play: Play, effect: FitToFight, cause: Cause) -> None:
    end_recovery(play, cause.fighter_id)
    if effect.flesh_wound:
        note_flesh_wound(play, cause.fighter_id)
        play.log_fighter(cause.fighter_id, "Starts the battle with a Flesh Wound")


@handles(EnlargeCrew)
def _enlarge_crew(play: Play, effect: EnlargeCrew, cause: Cause) -> None:
    side = play.game.side(cause.gang_id)
    play.update_side(side.gang_id, terms=before_battle.with_more(side.terms, effect.by))
    play.log(f"{cause.name}: {counted(effect.by, 'more fighter')} may start")


@handles(BorrowBoons)
def _borrow_boons(play: Play, effect: BorrowBoons, cause: Cause) -> Asking[None]:
    theirs = {}
    for rival_id in play.game.rival_ids(cause.gang_id):
        for each in play.gangs[rival_id].territories:
            if boon_payments.paying(play, cause.gang_id, each):
                theirs[each.id] = each
    if not theirs:
        play.log(f"No {system_of(play).holdings.one} of the opponent's has a Boon to take")
        return
    options = territory_options(play, theirs.values(), play.gangs[cause.gang_id])
    place = theirs[(yield from choose("territory", "Whose Boons are taken?", options))]
    boons = boon_payments.paying(play, cause.gang_id, place)
    yield from boon_payments.collect(play, cause.gang_id, place, boons)


@handles(RevealTactic)
def _reveal_tactic(play: Play, effect: RevealTactic, cause: Cause) -> Asking[None]:
    for side in play.game.rivals(cause.gang_id):
        hand = {each.id: each for each in side.tactics if not each.played}
        if not hand or not all(each.name for each in hand.values()):
            play.log(f"{cause.name}: {side.name} shows one random tactic, if it holds any")
            continue
        # The cards go by number, so that the draw gives none of the others away.
        options = [Option(key, f"Card {place}") for place, key in enumerate(hand, 1)]
        (drawn,) = yield from draw("shown", f"{cause.name}: a tactic of {side.name}", options)
        play.log(f"{cause.name}: {side.name} holds {hand[drawn].name}")


@handles(UseOnFighter)
def _use_on_fighter(play: Play, effect: UseOnFighter, cause: Cause) -> Asking[None]:
    found = gear.find_item(play, cause.gang_id, cause.thing_id)
    options = fighter_options(play.gangs[cause.gang_id].at_home)
    if found is None or not options:
        return
    bearer, item = found
    user = bearer or (yield from choose("user", f"Who uses the {item.name}?", options))
    gear.give_up(play, cause.gang_id, bearer, item.id)
    for each in effect.effects:
        if play.fighter(user).on_roster:
            yield from apply(play, [each], replace(cause, fighter_id=user, thing_id=""))


@handles(Recruited)
def _recruited(play: Play, effect: Recruited, cause: Cause) -> Asking[None]:
    fighter = play.fighter(cause.fighter_id)
    for bearing in on_recruitment(play, play.gang_of(fighter.id).id, fighter):
        yield from carry_out(play, bearing, fighter.id)
