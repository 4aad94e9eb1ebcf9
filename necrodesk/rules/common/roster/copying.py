"""Copying a gang or a fighter. Every id in the copy is new."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import (
    LearnSkill,
    PickGear,
    RollOn,
    RollProfile,
)
from necrodesk.model.roster import Departure, Fighter, Gang, Item, Loss
from necrodesk.model.work import Queued, Worklist
from necrodesk.rules.common.campaign import holdings, pool
from necrodesk.rules.common.roster import hiring, shop
from necrodesk.rules.common.roster.territories import lose_territory
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.naming import clean_name, free_name
from necrodesk.rules.engine.play import Play


class _Renewed(dict[str, str]):
    """Old ids to new ones, made when first asked for."""

    def __init__(self, play: Play) -> None:
        super().__init__({"": ""})
        self._play = play

    def __missing__(self, old: str) -> str:
        return self.setdefault(old, self._play.new_id())

    def item(self, item: Item) -> Item:
        return replace(
            item,
            id=self[item.id],
            fitted_to=self[item.fitted_to],
            pet_id=self[item.pet_id],
            lent_by=self[item.lent_by],
        )

    def queued(self, queued: Queued) -> Queued:
        cause = queued.cause
        ids = {
            field: self[getattr(cause, field)] for field in ("gang_id", "fighter_id", "thing_id")
        }
        return replace(queued, id=self[queued.id], cause=replace(cause, **ids))

    def each(self, ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(self[old] for old in ids)

    def loss(self, loss: Loss) -> Loss:
        return replace(loss, id=self[loss.id], items=tuple(map(self.item, loss.items)))

    def departure(self, departure: Departure) -> Departure:
        """A captor paid for the original, and owes the copy nothing."""
        payment = None if departure.payment and departure.payment.captor else departure.payment
        injuries, became = self.each(departure.injuries), self[departure.became]
        return replace(departure, injuries=injuries, became=became, payment=payment)

    def fighter(self, fighter: Fighter) -> Fighter:
        return replace(
            fighter,
            id=self[fighter.id],
            owner_id=self[fighter.owner_id],
            lent_by=self[fighter.lent_by],
            items=tuple(map(self.item, fighter.items)),
            leash=fighter.leash and self.item(fighter.leash),
            injuries=tuple(replace(each, id=self[each.id]) for each in fighter.injuries),
            advances=tuple(
                replace(each, id=self[each.id], promotion_id=self[each.promotion_id])
                for each in fighter.advances
            ),
            promotions=tuple(replace(each, id=self[each.id]) for each in fighter.promotions),
            recovering_from=self.each(fighter.recovering_from),
            convalescing_from=self.each(fighter.convalescing_from),
            earlier=tuple(
                replace(each, recovering_from=self.each(each.recovering_from))
                for each in fighter.earlier
            ),
            losses=tuple(map(self.loss, fighter.losses)),
            departure=fighter.departure and self.departure(fighter.departure),
        )


def with_new_ids(play: Play, gang: Gang) -> Gang:
    ids = _Renewed(play)
    return replace(
        gang,
        id=ids[gang.id],
        shopping=None,
        fighters=tuple(map(ids.fighter, gang.fighters)),
        stash=tuple(map(ids.item, gang.stash)),
        territories=tuple(replace(each, id=ids[each.id]) for each in gang.territories),
        work=Worklist(tuple(map(ids.queued, gang.work.queue))),
    )


@command("copy-gang")
def copy_gang(play: Play, gang_id: str) -> str:
    gang = play.gangs[gang_id]
    copy = with_new_ids(play, gang)
    copy = replace(copy, name=free_name(play, gang.name), colour=len(play.gangs), credits=0)
    play.gangs[copy.id] = copy
    play.pay_in(copy.id, gang.credits, f"Copied from {gang.name}")
    for territory in copy.territories:
        if pool.is_one_of_a_kind(play, territory):
            lose_territory(play, copy.id, territory, f"which stays with {gang.name}")
    holdings.welcome(play, copy.id)
    return f"Copy {gang.name}"


@command("copy-fighter")
def copy_fighter(play: Play, fighter_id: str, name: str) -> str:
    """Hires another with the same type, gear and first skills, but none of the history."""
    old, gang, ids = play.fighter(fighter_id), play.gang_of(fighter_id), _Renewed(play)
    if old.category == "pet":
        raise Refused("A pet is bought as its owner's wargear: use Equip.")
    bought = {advance.skill_id for advance in old.advances}
    kept = ["type_id", "type_name", "category", "base_cost", "profile", "type_profile", "rules"]
    kept += ["primary_sets", "secondary_sets", "maximums", "sets", "choices"]
    new = Fighter(
        play.new_id(),
        hiring.next_number(play, gang),
        clean_name(name, "A fighter"),
        skills=tuple(
            skill for skill in old.skills if skill.source not in bought and not skill.granted
        ),
        **{field: getattr(old, field) for field in kept},
    )
    kind = play.pack.catalogue.fighter_types.get(old.type_id)
    if kind and len(kind.profile) == len(old.profile) and gang.stage != "copying":
        # A promotion left the old cost and profile, which no recruit of this type has.
        new = replace(new, base_cost=hiring.price_of(kind, gang), profile=kind.profile)
    rolls = hiring.first_rolls(play, gang, kind) if kind else hiring.starting_xp_rolls(play)
    settled: tuple[type, ...] = (PickGear, RollProfile)
    if kind and len(new.skills) > len(kind.skills):
        settled += (LearnSkill, RollOn)
    hiring.take_on(play, gang.id, new, [each for each in rolls if not isinstance(each, settled)])
    for item in map(ids.item, old.items):
        if item.source in bought:
            continue  # A mutation that an advance bought.
        if item.vehicle:
            item = replace(item, vehicle=replace(item.vehicle, damage=()))
        goods = play.pack.catalogue.goods.get(item.source)
        price = max(item.paid, item.value) if goods and goods.variable else item.value
        if item.kind != "pet" or goods:
            shop.purchase(play, gang.id, new.id, replace(item, paid=price, pet_id=""))
    return f"Copy {old.name}"
