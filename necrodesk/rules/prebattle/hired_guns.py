"""Hired Guns: paid for before the battle, and gone after it."""

from collections.abc import Iterator

from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.packs import HiredGunTerms
from necrodesk.rules.asking import Asking, choose, pick, yes_or_no
from necrodesk.rules.play import Play
from necrodesk.rules.roster import gear, hiring, shop, skills
from necrodesk.rules.roster.totals import cost, totals
from necrodesk.rules.tasks import Task, gang_task
from necrodesk.words import counted

DONE = "done"


def dismiss_hires(play: Play, gang_id: str) -> None:
    if fees := sum(map(cost, play.game.side(gang_id).hires)):
        play.pay_in(gang_id, fees, f"{fees} credits back from Hired Guns")
    play.update_side(gang_id, hires=())


def _on_offer(play: Play, gang_id: str) -> Iterator[Option]:
    hires = play.game.side(gang_id).hires
    for terms in play.pack.edition.hired_guns:
        full = sum(hire.type_id in terms.types for hire in hires) >= terms.most
        for kind in map(play.pack.catalogue.fighter_types.__getitem__, terms.types):
            profile = ", ".join(f"{key} {kind.profile[key]}" for key in ("M", "T", "W", "A"))
            barred = f"At most {terms.most}" if full else ""
            note = profile + " · more than the Stash holds" * (
                kind.cost > play.gangs[gang_id].credits
            )
            yield Option(kind.id, kind.name, note, credits=kind.cost, barred=barred)


def _equip(play: Play, gang_id: str, hire_id: str, terms: HiredGunTerms) -> Asking[None]:
    wares = shop.for_sale(play, gang_id, hire_id)
    prices = {w.goods.item.source: w for w in [w for w in wares if w.own_list] or wares}
    options = (Option(key, w.goods.item.name, credits=w.price) for key, w in prices.items())
    ask = ChoiceAsk(
        key="gear",
        prompt=f"Equip {play.fighter(hire_id).name}",
        detail=f"Up to {terms.gear_budget} credits, paid on top of the fee.",
        options=tuple(options),
        least=0,
        most=len(prices),
        none_label="Nothing",
    )
    for key in (yield from pick(ask)):
        gear.receive(play, gang_id, hire_id, hiring.copy_item(play, key, prices[key].price or 0))
    if (spent := sum(item.value for item in play.fighter(hire_id).items)) > terms.gear_budget:
        play.tell(hire_id, f"Carries {spent} credits of gear; the limit is {terms.gear_budget}")


def _train(play: Play, hire_id: str, terms: HiredGunTerms) -> Asking[None]:
    sets = [play.pack.catalogue.skill_sets[key] for key in terms.skill_sets]
    detail = f"Otherwise all {terms.random_skills} are random."
    picks_one = yield from yes_or_no("pick", "One chosen skill and one random?", detail)
    for chosen in (True, False) if picks_one else (False,) * terms.random_skills:
        yield from skills.learn(play, hire_id, sets, chosen)


def _recruit(play: Play, gang_id: str) -> Asking[None]:
    dismiss_hires(play, gang_id)
    while True:
        gang, hires = play.gangs[gang_id], play.game.side(gang_id).hires
        options = [Option(DONE, "No more" if hires else "Nobody"), *_on_offer(play, gang_id)]
        detail = f"{counted(gang.credits, 'credit')} in the Stash. They serve for this battle only."
        type_id = yield from choose("hire", "Hire anyone?", options, DONE, detail)
        if type_id == DONE:
            break
        kind = play.pack.catalogue.fighter_types[type_id]
        terms = next(each for each in play.pack.edition.hired_guns if type_id in each.types)
        name = f"{kind.name.rstrip('0123456789 ')} {len(hires) + 1}"
        hire = hiring.new_fighter(play, gang, kind, name)
        play.update_side(gang_id, hires=(*hires, hire))
        yield from _equip(play, gang_id, hire.id, terms)
        if terms.random_skills:
            yield from _train(play, hire.id, terms)
        fee = cost(play.fighter(hire.id))
        play.pay_in(gang_id, -fee, f"Hired {name} for {fee} credits")
    if not play.game.side(gang_id).hires:
        play.say("Nobody")
    elif (credits := play.gangs[gang_id].credits) < 0:
        play.say(f"The gang has overspent by {counted(-credits, 'credit')}")


def tasks(play: Play) -> Iterator[Task]:
    for side in sorted(play.game.sides, key=lambda s: totals(play, play.gangs[s.gang_id]).rating):
        yield gang_task("hire", side, "Hired Guns", _recruit, required=True)
