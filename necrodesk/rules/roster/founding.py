"""Founding, copying and removing gangs, and changing who is on a roster."""

from itertools import count

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import (
    Enrol,
    GainTerritory,
    LearnSkill,
    PickArchetype,
    PickGear,
    RankSkills,
    RollOn,
    RollProfile,
    StartingXp,
)
from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.model.work import Cause, Queued, Worklist
from necrodesk.rules.campaign.calendar import plays_seven_step, system
from necrodesk.rules.play import Play
from necrodesk.rules.roster import gear, hiring, shop
from necrodesk.rules.roster.territories import transfer
from necrodesk.rules.roster.totals import plays_six_step
from necrodesk.words import counted


def free_name(play: Play, name: str) -> str:
    taken = {gang.name.casefold() for gang in play.gangs.values()}
    names = (name if n == 1 else f"{name} ({n})" for n in count(1))
    return next(each for each in names if each.casefold() not in taken)


def new_gang(play: Play, name: str, type_id: str) -> Gang:
    kind, name = play.pack.catalogue.gang_types[type_id], hiring.clean_name(name, "A gang")
    if free_name(play, name) != name:
        raise Refused(f"There is already a gang called {name}.")
    return Gang(
        play.new_id(),
        name,
        kind.id,
        kind.name,
        play.campaign.edition,
        colour=len(play.gangs),
        outlaw=kind.always_outlaw,
        traits=kind.traits,
    )


def aligned(play: Play, gang: Gang, variant: str, outlaw: bool) -> Gang:
    """A House gang that has turned is Outlaw, as some gang types always are."""
    kind = play.pack.catalogue.gang_types.get(gang.type_id)
    turned = hiring.variant_of(play, replace(gang, variant=variant))
    traits = (kind.traits if kind else ()) + (turned.traits if turned else ())
    outlaw = outlaw or turned is not None or (kind is not None and kind.always_outlaw)
    return replace(gang, variant=variant, traits=traits, outlaw=outlaw)


def starting_territories(play: Play, gang: Gang) -> int:
    return 1 if gang.outlaw else play.pack.six_step.income.starting_territories


def found(
    play: Play, name: str, type_id: str, budget: int | None, variant: str = "", outlaw: bool = False
) -> str:
    """With no budget, the gang is copied from paper as it stands."""
    gang = aligned(play, new_gang(play, name, type_id), variant, outlaw)
    play.gangs[gang.id] = replace(gang, stage="copying" if budget is None else "founding")
    play.host = gang.id
    if gang.is_any(play.pack.roster.ranks_skills):
        rank_skills(play, gang.id)
    if budget is None:
        play.say("Copied from paper", gang.name, gang.id)
    else:
        play.pay_in(gang.id, budget, f"Founded on {budget:,} credits")
    return f"Found {gang.name}"


def rank_skills(play: Play, gang_id: str) -> str:
    play.update_gang(gang_id, ranked_sets=())
    play.queue(Cause("Skill ranks", gang_id=gang_id), RankSkills())
    return "Rank the skill sets"


def finish_founding(play: Play, gang_id: str) -> str:
    gang = play.gangs[gang_id]
    play.update_gang(gang_id, stage="playing")
    if gang.stage == "founding" and plays_six_step(play):
        play.host = gang_id
        for _ in range(starting_territories(play, gang) - len(gang.territories)):
            play.queue(Cause("Territories", gang_id=gang_id), GainTerritory())
    if play.campaign.cycles and plays_seven_step(play):
        play.host = gang_id
        play.queue(Cause("Joins the campaign", gang_id=gang_id), Enrol(late=True))
    play.say(f"Ready to play, with {counted(gang.credits, 'credit')}", gang.name, gang_id)
    return f"Finish {gang.name}"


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
        return replace(queued, cause=replace(cause, **ids))

    def fighter(self, fighter: Fighter) -> Fighter:
        return replace(
            fighter,
            id=self[fighter.id],
            owner_id=self[fighter.owner_id],
            lent_by=self[fighter.lent_by],
            items=tuple(map(self.item, fighter.items)),
            leash=fighter.leash and self.item(fighter.leash),
            injuries=tuple(replace(each, id=self[each.id]) for each in fighter.injuries),
            advances=tuple(replace(each, id=self[each.id]) for each in fighter.advances),
            recovering_from=tuple(self[each] for each in fighter.recovering_from),
        )


def copy_gang(play: Play, gang_id: str) -> str:
    gang, ids = play.gangs[gang_id], _Renewed(play)
    play.gangs[ids[gang_id]] = replace(
        gang,
        id=ids[gang_id],
        name=free_name(play, gang.name),
        colour=len(play.gangs),
        credits=0,
        shopping=None,
        fighters=tuple(map(ids.fighter, gang.fighters)),
        stash=tuple(map(ids.item, gang.stash)),
        territories=tuple(replace(each, id=ids[each.id]) for each in gang.territories),
        work=Worklist(tuple(map(ids.queued, gang.work.queue)), serial=gang.work.serial),
    )
    play.pay_in(ids[gang_id], gang.credits, f"Copied from {gang.name}")
    return f"Copy {gang.name}"


def copy_fighter(play: Play, fighter_id: str, name: str) -> str:
    """Hires another with the same type, gear and first skills, but none of the history."""
    old, gang, ids = play.fighter(fighter_id), play.gang_of(fighter_id), _Renewed(play)
    if old.category == "pet":
        raise Refused("A pet is bought as its owner's wargear: use Equip.")
    bought = {advance.skill for advance in old.advances}
    kept = ["type_id", "type_name", "category", "base_cost", "profile", "type_profile", "rules"]
    kept += ["primary_sets", "secondary_sets", "maximums", "sets"]
    new = Fighter(
        play.new_id(),
        hiring.next_number(play, gang),
        hiring.clean_name(name, "A fighter"),
        skills=tuple(skill for skill in old.skills if skill.name not in bought),
        **{field: getattr(old, field) for field in kept},
    )
    kind = play.pack.catalogue.fighter_types.get(old.type_id)
    if kind and len(kind.profile) == len(old.profile) and gang.stage != "copying":
        # A promotion left the old cost and profile, which no recruit of this type has.
        new = replace(new, base_cost=hiring.price_of(kind, gang), profile=kind.profile)
    rolls = hiring.first_rolls(play, gang, kind) if kind else [StartingXp()] * plays_six_step(play)
    settled: tuple[type, ...] = (
        PickGear,
        RollProfile,
        *((PickArchetype,) if old.primary_sets else ()),
    )
    if kind and len(new.skills) > len(kind.skills):
        settled += (LearnSkill, RollOn)
    hiring.take_on(play, gang.id, new, [each for each in rolls if not isinstance(each, settled)])
    for item in map(ids.item, old.items):
        goods = play.pack.catalogue.goods.get(item.source)
        price = max(item.paid, item.value) if goods and goods.variable else item.value
        if item.kind != "pet" or goods:
            shop.purchase(play, gang.id, new.id, replace(item, paid=price, pet_id=""))
    return f"Copy {old.name}"


def move_fighter(play: Play, fighter_id: str, places: int) -> str:
    """Model numbers stay, since they are painted on the bases."""
    fighter, gang = play.fighter(fighter_id), play.gang_of(fighter_id)
    peers = gang.roster if fighter.on_roster else gang.fallen
    other = peers[min(max(peers.index(fighter) + places, 0), len(peers) - 1)]
    swapped = {fighter.id: other, other.id: fighter}
    play.update_gang(gang.id, fighters=tuple(swapped.get(each.id, each) for each in gang.fighters))
    return f"Move {fighter.name}"


def _refuse_if_playing(play: Play, gang: Gang) -> None:
    for game in play.unfinished_games.values():
        if any(side.gang_id == gang.id for side in game.sides):
            raise Refused(f"{game.title} is not over. Finish it or call it off first.")


def remove_fighter(play: Play, fighter_id: str) -> str:
    """As if never hired. Only a gang that is being founded gets its credits back."""
    fighter, gang = play.fighter(fighter_id), play.gang_of(fighter_id)
    _refuse_if_playing(play, gang)
    leashes = [f.leash for f in gang.fighters if f.leash and fighter_id in (f.id, f.owner_id)]
    refund = fighter.paid + sum(item.paid for item in (*fighter.items, *leashes))
    for bearer in (gear.STASH, *(each.id for each in gang.fighters)):
        for item in gear.carried(play, gang.id, bearer):
            if item.pet_id == fighter_id:
                refund += sum(each.paid for each in gear.give_up(play, gang.id, bearer, item.id))
    gang = play.gangs[gang.id]
    gone = {fighter_id, *(each.id for each in gang.fighters if each.owner_id == fighter_id)}
    queue = tuple(each for each in gang.work.queue if each.cause.fighter_id not in gone)
    fighters = tuple(each for each in gang.fighters if each.id not in gone)
    play.update_gang(gang.id, fighters=fighters, work=replace(gang.work, queue=queue))
    refund *= gang.stage == "founding"
    play.pay_in(gang.id, refund, f"Removed, with {counted(refund, 'credit')} back", fighter.name)
    return f"Remove {fighter.name}"


def remove_gang(play: Play, gang_id: str, has_played: bool) -> str:
    gang = play.gangs[gang_id]
    _refuse_if_playing(play, gang)
    if has_played:
        raise Refused(f"{gang.name} has played games, whose reports need it, so it stays.")
    for territory in gang.territories if system(play).pool_per_gang else ():
        if not territory.home:
            transfer(play, territory.id, "")
    work = play.campaign.work
    queue = tuple(each for each in work.queue if each.cause.gang_id != gang_id)
    members = {key: each for key, each in play.campaign.members.items() if key != gang_id}
    play.update_campaign(work=replace(work, queue=queue), members=members)
    del play.gangs[gang_id]
    play.host = ""
    play.say("Removed from the campaign", gang.name)
    return f"Remove {gang.name}"
