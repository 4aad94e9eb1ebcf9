"""A roll for each XP threshold that a model has passed, and the promotions that come with some."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.cycle_work import CyclePromotion
from necrodesk.model.effects import PickAdvance, PricedRaise
from necrodesk.model.roster import Advance, Fighter
from necrodesk.model.work import Cause
from necrodesk.rules.common.roster import advances, choices, gear, ranks, skills
from necrodesk.rules.common.roster.advances import Offer
from necrodesk.rules.common.roster.promotions import calling_of, change_calling
from necrodesk.rules.common.system_data import system_table
from necrodesk.rules.engine.asking import YES, Asking, choose, roll_on, yes_or_no
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, all_done, fighter_heading, in_turn
from necrodesk.rules.systems.core.post_cycle.data import figures
from necrodesk.rules.systems.core.post_cycle.occasions import gang_in_hand, model_modifiers
from necrodesk.words import listed, with_article


def _take_one(play: Play, offers: list[Offer], cause: Cause, detail: str = "") -> Asking[None]:
    if not offers:
        play.log("Nothing is left to improve")
        return
    options = [Option(each.id, each.name, each.note, credits=each.credits) for each in offers]
    chosen = yield from choose("advance", "Take which?", options, detail=detail)
    offer = next(each for each in offers if each.id == chosen)
    if offer.effect:
        yield from apply(play, [offer.effect], cause)
    else:
        advance = Advance(play.new_id(), offer.id, credits=offer.credits)
        advances.pay_for(play, cause.fighter_id, advance)


def _allowed(play: Play, fighter: Fighter, offers: list[Offer]) -> list[Offer]:
    found = []
    for offer in offers:
        if not offer.barred and (not offer.effect or skills.can_learn(play, fighter, offer.effect)):
            found.append(offer)
    return found


@handles(PricedRaise)
def _priced_raise(play: Play, effect: PricedRaise, cause: Cause) -> Asking[None]:
    fighter = play.fighter(cause.fighter_id)
    offers = advances.offers_in(play, fighter, [effect])
    yield from _take_one(play, _allowed(play, fighter, offers), cause)


@handles(PickAdvance)
def _pick_advance(play: Play, effect: PickAdvance, cause: Cause) -> Asking[None]:
    fighter, table = play.fighter(cause.fighter_id), system_table(play, effect.table)
    rolled = yield from roll_on(table)
    within_reach, beyond = list[Offer](), list[Offer]()
    for row in reversed(table.rows):
        offers = _allowed(play, fighter, advances.offers_in(play, fighter, row.effects))
        if (row.low or 0) <= (rolled.low or 0):
            within_reach += offers
        else:
            beyond += offers
    detail = "The figure is added to the model's cost."
    if not within_reach:
        detail = f"Nothing that was rolled can be taken, so any row is open. {detail}"
    yield from _take_one(play, within_reach or beyond, cause, detail)


def _keep_only_melee_weapons(play: Play, fighter_id: str) -> None:
    for item in play.fighter(fighter_id).items:
        goods = play.pack.catalogue.goods.get(item.source)
        is_loose = not (item.fitted_to or gear.is_part_of(play, fighter_id, item))
        if goods and goods.wielded == "ranged" and is_loose:
            gear.hand_over(play, play.host, fighter_id, item.id, gear.STASH)


def _promote(play: Play, fighter_id: str, promotion: CyclePromotion) -> Asking[None]:
    """The name, the profile, the other subtypes and the skill access all stay."""
    fighter, catalogue = play.fighter(fighter_id), play.pack.catalogue
    kept = [each for each in fighter.subtypes if each != promotion.of]
    subtypes = tuple(dict.fromkeys((*promotion.subtypes, *kept)))
    calling = replace(
        calling_of(fighter), subtypes=subtypes, category=catalogue.category_of(subtypes)
    )
    promotion_id = change_calling(play, fighter_id, calling)
    names = listed(catalogue.subtypes[each].name for each in promotion.subtypes)
    if promotion.in_place_of_roll:
        advance = Advance(
            play.new_id(), skill=names, credits=promotion.credits, promotion_id=promotion_id
        )
        advances.add_advance(play, fighter_id, advance)
    added = f", adding {promotion.credits} to the cost" if promotion.credits else ""
    play.log_fighter(fighter_id, f"Is now {with_article(names)}{added}")
    if model_modifiers(play, fighter, "melee-only-once-promoted").happens(False):
        _keep_only_melee_weapons(play, fighter_id)
    to_choose = choices.unmade(play, gang_in_hand(play), play.fighter(fighter_id))
    cause = Cause("Promotion", gang_id=play.host, fighter_id=fighter_id)
    yield from apply(play, [*to_choose, *promotion.effects], cause)


def _accepts(play: Play, fighter: Fighter) -> Asking[bool]:
    for each in model_modifiers(play, fighter, "declining-promotion"):
        prompt = f"Promote {fighter.name}?"
        return (yield from yes_or_no("promote", prompt, each.modifier.note, YES))
    return True


def _threshold_of(play: Play, promotion: CyclePromotion) -> int:
    """A house rule's figure may lie between two."""
    return next((xp for xp in ranks.thresholds(play) if xp >= promotion.xp), promotion.xp)


def _advance(play: Play, fighter_id: str, threshold: int) -> Asking[None]:
    fighter = play.fighter(fighter_id)
    for promotion in figures(play).cycle_promotions:
        is_due = promotion.of == fighter.category and _threshold_of(play, promotion) == threshold
        if is_due and promotion.in_place_of_roll and (yield from _accepts(play, fighter)):
            yield from _promote(play, fighter_id, promotion)
            return
    cause = Cause("Advancement", gang_id=play.host, fighter_id=fighter_id)
    yield from apply(play, [PickAdvance("advancement")], cause)


def _tasks_of(play: Play, fighter: Fighter) -> Iterator[Task]:
    rolls = []
    for threshold in ranks.thresholds_owed(play, fighter):
        heading = fighter_heading(
            fighter, play.host, f"Advancement at {threshold} XP", f"{threshold} XP"
        )
        rule = partial(_advance, fighter_id=fighter.id, threshold=threshold)
        rolls.append((threshold, Task("advance", f"{fighter.id}-{threshold}", heading, rule)))
    yield from in_turn(play, (task for _, task in rolls))
    for promotion in figures(play).cycle_promotions:
        if promotion.in_place_of_roll or promotion.of != fighter.category:
            continue
        due_at = _threshold_of(play, promotion)
        earlier = (task for threshold, task in rolls if threshold <= due_at)
        if due_at in ranks.thresholds_passed(play, fighter) and all_done(play, earlier):
            heading = fighter_heading(fighter, play.host, "Promotion", "Promotion")
            promote = partial(_promote, fighter_id=fighter.id, promotion=promotion)
            yield Task("promotion", fighter.id, heading, promote)


def tasks(play: Play) -> Iterator[Task]:
    for fighter in gang_in_hand(play).at_home:
        yield from _tasks_of(play, fighter)
