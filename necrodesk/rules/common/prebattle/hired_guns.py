"""Hired Guns, paid for before the battle, and gone after it."""

from collections.abc import Iterator

from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.base import Amount
from necrodesk.model.effects import Table
from necrodesk.model.game import Side
from necrodesk.model.packs import FighterType, HiredGunTerms
from necrodesk.model.roster import Gang
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.prebattle import named_hires
from necrodesk.rules.common.roster import characters, gear, hiring, market, shop, skills
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.common.roster.suitability import unsuitable
from necrodesk.rules.common.roster.totals import cost, reputation, totals
from necrodesk.rules.common.sidelines import occasions
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.asking import Asking, choose, pick, roll, roll_on, yes_or_no
from necrodesk.rules.engine.naming import made_up_name
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, gang_task
from necrodesk.words import counted, dotted, tallied

DONE, FREE, NAMED = "done", "free", "named"


def fielded_rating(side: Side) -> int:
    return side.before.rating + sum(map(cost, side.hires))


def refund_hires(play: Play, gang_id: str) -> None:
    if fees := play.game.side(gang_id).hire_fees:
        play.pay_in(gang_id, fees, f"{fees} credits back from Hired Guns")
    play.update_side(gang_id, hire_fees=0)


def _spend(play: Play, gang_id: str, credits: int, text: str) -> None:
    play.update_side(gang_id, hire_fees=play.game.side(gang_id).hire_fees + credits)
    play.pay_in(gang_id, -credits, text)


def _card_in_a_line(play: Play, gang: Gang, kind: FighterType) -> str:
    fighter = hiring.new_fighter(play, gang, kind, kind.name)
    profile = ", ".join(f"{key} {stat.text}" for key, stat in stats(play, fighter).items())
    has = tallied(each.name for each in fighter.items)
    has += [*(each.name for each in fighter.skills), *(each.label for each in fighter.rules)]
    return dotted(profile, ", ".join(has))


def _terms_in_a_line(terms: HiredGunTerms) -> str:
    parts = [f"at most {terms.most}"]
    if terms.petition:
        parts.append("by petition")
    if terms.gear_budget:
        parts.append(f"up to {terms.gear_budget} credits of gear, paid on top")
    if terms.random_skills:
        parts.append(counted(terms.random_skills, "skill"))
    return dotted(*parts)


def _on_offer(play: Play, gang_id: str, petitioned: bool) -> list[Option]:
    """Those who can be had come first."""
    gang = play.gangs[gang_id]
    warning = named_hires.hires_nobody(play, gang)
    options = []
    for terms in play.pack.edition.hired_guns:
        full = named_hires.is_over_the_limit(play, gang_id, terms.types[0], terms)
        barred = f"At most {terms.most}" if full else ""
        barred = "One petition" if terms.petition and petitioned else barred
        for kind in map(play.pack.catalogue.fighter_types.__getitem__, terms.types):
            if kind.gang in ("", gang.type_id):
                fee = market.retainers_fee(play, gang_id, kind.cost)
                dear = "more than the Stash holds" if fee > gang.credits else ""
                note = dotted(dear, _card_in_a_line(play, gang, kind), _terms_in_a_line(terms))
                options.append(
                    Option(kind.id, kind.name, note, credits=fee, barred=barred, warning=warning)
                )
    if named_hires.kinds(play, gang):
        options.append(Option(NAMED, "A named Hired Gun…", "Each comes with a card of its own"))
    return sorted(options, key=lambda option: bool(option.barred))


def _haggled(play: Play, gang_id: str, fee: int) -> Asking[int]:
    modifiers = off_the_table.of_everybody(play, gang_id, "hire-fee")
    for each in (yield from off_the_table.used(play, modifiers)):
        dice = each.modifier.dice or str(each.modifier.add)
        less = yield from roll("discount", f"{each.name}: off the fee of {fee}", dice)
        fee = max(min(fee, each.modifier.at_least or 0), fee - less)
        play.log(f"{each.name}: the fee is {fee}")
    return fee


def _agree_fee(play: Play, gang: Gang, petition: Table | None, usual: int) -> Asking[int | None]:
    """None means that the hire will not come."""
    ways = [Option("paid", "Paid from the Stash"), Option(FREE, "Free, by a Boon or a favour")]
    if (yield from choose("terms", "On what terms?", ways, "paid")) == FREE:
        return 0
    if petition is None:
        return (yield from _haggled(play, gang.id, market.retainers_fee(play, gang.id, usual)))
    row = yield from roll_on(petition, [Amount("Reputation", reputation(gang))])
    if row.id.isdigit():
        return market.retainers_fee(play, gang.id, int(row.id))
    fine = yield from roll("fine", "The fine", row.id.lstrip("-") or "0")
    with_a_fine = f", with a fine of {fine}" if fine else ""
    _spend(play, gang.id, fine, f"The petition was refused{with_a_fine}")
    return None


def _gear_option(play: Play, gang_id: str, hire_id: str, sale: shop.ForSale) -> Option:
    item, lines = sale.goods.item, []
    for each in item.profiles:
        reach = "/".join(part for part in (each.range_short, each.range_long) if part != "-")
        figures = f"Range {reach}, S {each.strength}, AP {each.ap}, D {each.damage}"
        lines.append(", ".join(filter(None, (each.name, figures, *each.traits))))
    why = unsuitable(play, play.gangs[gang_id], play.fighter(hire_id), item)
    note = dotted(why, "; ".join(lines), f"Save {item.save}" if item.save else "", item.text)
    warning = "Not allowed" if why else ""
    return Option(item.source, item.name, note, credits=sale.price, warning=warning)


def equip(
    play: Play, gang_id: str, hire_id: str, terms: HiredGunTerms, who_pays: str
) -> Asking[None]:
    # A pet would join the gang's roster, and stay when its owner has gone.
    wares = [w for w in shop.for_sale(play, gang_id, hire_id) if w.goods.item.kind != "pet"]
    prices = {w.goods.item.source: w for w in [w for w in wares if w.own_list] or wares}
    options = [_gear_option(play, gang_id, hire_id, each) for each in prices.values()]
    options.sort(key=lambda option: bool(option.warning))
    limit = f"Up to {terms.gear_budget} credits." if terms.gear_budget else ""
    ask = ChoiceAsk(
        key="gear",
        prompt=f"Equip {play.fighter(hire_id).name}",
        detail=f"{limit} {who_pays}".strip(),
        options=tuple(options),
        least=0,
        most=len(prices),
        none_label="Nothing",
    )
    for key in (yield from pick(ask)):
        gear.receive(play, gang_id, hire_id, hiring.copy_item(play, key, prices[key].price or 0))
    spent = sum(item.value for item in play.fighter(hire_id).items)
    if spent > terms.gear_budget > 0:
        play.log_fighter(
            hire_id, f"Carries {spent} credits of gear; the limit is {terms.gear_budget}"
        )


def train(play: Play, hire_id: str, terms: HiredGunTerms) -> Asking[None]:
    sets = [play.pack.catalogue.skill_sets[key] for key in terms.skill_sets]
    detail = f"Otherwise all {terms.random_skills} are random."
    picks_one = yield from yes_or_no("pick", "One chosen skill and one random?", detail)
    if picks_one:
        yield from skills.learn(play, hire_id, sets, chosen=True)
    for _ in range(1 if picks_one else terms.random_skills):
        yield from skills.learn(play, hire_id, sets, chosen=False)


def _named_option(play: Play, gang: Gang, kind: FighterType, petitioned: bool) -> Option:
    card = characters.character(play, kind.id)
    terms = card.terms.replace("-", " ").title() if named_hires.usual_terms(play, card) else ""
    how = "by petition" if named_hires.petition(play, card) else ""
    note = dotted(terms, how, _card_in_a_line(play, gang, kind))
    barred = named_hires.why_not(play, gang, kind, petitioned)
    fee = market.retainers_fee(play, gang.id, named_hires.fee(play, gang.id, kind))
    return Option(kind.id, kind.name, note, credits=fee, barred=barred)


def _hire_by_name(play: Play, gang: Gang, petitioned: bool) -> Asking[bool]:
    """Says whether a petition was made."""
    options = [_named_option(play, gang, k, petitioned) for k in named_hires.kinds(play, gang)]
    options.sort(key=lambda option: bool(option.barred))
    type_id = yield from choose("named", "Hire whom?", [Option(DONE, "Nobody"), *options], DONE)
    if type_id == DONE:
        return False
    kind = play.pack.catalogue.fighter_types[type_id]
    petition = named_hires.petition(play, characters.character(play, type_id))
    fee = yield from _agree_fee(play, gang, petition, named_hires.fee(play, gang.id, kind))
    if fee is not None:
        yield from characters.bring_along(play, gang.id, kind, kind.name)
        _spend(play, gang.id, fee, f"Hired {kind.name} for {counted(fee, 'credit')}")
    return petition is not None


def _dismiss_hires(play: Play, gang_id: str) -> None:
    """An ally's fighters stay, since they were not hired here."""
    side = play.game.side(gang_id)
    notes = {characters.donor_note(hire) for hire in side.hires}
    sitting_out = {key: why for key, why in side.sitting_out.items() if why not in notes}
    delegates = tuple(filter(characters.is_delegate, side.hires))
    play.update_side(gang_id, hires=delegates, sitting_out=sitting_out)


def _recruit(play: Play, gang_id: str) -> Asking[None]:
    refund_hires(play, gang_id)
    _dismiss_hires(play, gang_id)
    petitioned = False
    while True:
        gang, hires = play.gangs[gang_id], play.game.side(gang_id).hires
        offers = _on_offer(play, gang_id, petitioned)
        options = [Option(DONE, "No more" if hires else "Nobody"), *offers]
        detail = f"{counted(gang.credits, 'credit')} in the Stash. They serve for this battle only."
        due = (each.source.ability.text for each in gang_modifiers(play, gang_id, "free-hires"))
        noted = (each.text for each in play.game.standing if each.name == gang.name)
        detail = dotted(detail, *due, *noted, market.why_closed(play, gang))
        type_id = yield from choose("hire", "Hire anyone?", options, DONE, detail)
        if type_id == DONE:
            break
        if type_id == NAMED:
            petitioned |= yield from _hire_by_name(play, gang, petitioned)
            continue
        kind = play.pack.catalogue.fighter_types[type_id]
        terms = next(each for each in play.pack.edition.hired_guns if type_id in each.types)
        petitioned |= terms.petition is not None
        fee = yield from _agree_fee(play, gang, terms.petition, kind.cost)
        if fee is None:
            continue
        name = made_up_name(play, kind.name.rstrip("0123456789 "), len(hires) + 1)
        hire = hiring.new_fighter(play, gang, kind, name)
        play.update_side(gang_id, hires=(*hires, hire))
        yield from equip(play, gang_id, hire.id, terms, "It is paid on top of the fee.")
        if terms.random_skills:
            yield from train(play, hire.id, terms)
        for each in hiring.on_recruitment(play, gang_id, hire):
            yield from occasions.carry_out(play, each, hire.id)
        fee += sum(item.paid for item in play.fighter(hire.id).items)
        _spend(play, gang_id, fee, f"Hired {name} for {counted(fee, 'credit')}")
    if not play.game.side(gang_id).hires:
        play.log("Nobody")
    elif (credits := play.gangs[gang_id].credits) < 0:
        play.log(f"The gang has overspent by {counted(-credits, 'credit')}")


def tasks(play: Play) -> Iterator[Task]:
    if not play.pack.edition.hired_guns:
        return
    sides = sorted(
        play.kept_sides,
        key=lambda side: totals(play, play.gangs[side.gang_id]).rating,
        reverse=play.pack.prebattle.hires_with_crews,
    )
    for side in sides:
        yield gang_task("hire", side, "Hired Guns", _recruit, required=True)
