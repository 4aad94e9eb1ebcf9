"""A file's entries as a gang. The file's costs and profiles stand, and nothing is dropped."""

from functools import cached_property

from msgspec.structs import replace

from necrodesk import progress
from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.exchange import former, house_names, vehicles
from necrodesk.exchange.entries import FighterEntry, GangEntry
from necrodesk.exchange.findings import Choice, Findings, Kind
from necrodesk.exchange.itemising import itemised
from necrodesk.exchange.leagues import as_a_guest
from necrodesk.exchange.leftovers import note_leftovers
from necrodesk.exchange.lookup import OWN, Lookup
from necrodesk.exchange.matching import split_suffix
from necrodesk.exchange.outfitting import Outfitter
from necrodesk.exchange.prices import gear_is_extra
from necrodesk.exchange.written_profiles import weapon_profile
from necrodesk.exchange.yaktribe import XML_ORIGIN
from necrodesk.model.base import Amount, Category
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Departure, Fighter, Gang, HeldRule, Injury, Item, Profile
from necrodesk.model.territories import Territory
from necrodesk.rules.common.campaign.adopting import KEPT_AS_IT_IS
from necrodesk.rules.common.roster.founding import aligned
from necrodesk.rules.common.roster.hiring import copy_item, fixed_starting_xp
from necrodesk.rules.common.roster.injuries import (
    crippling,
    injured,
    injury_from,
    retire_if_crippled,
)
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.common.roster.promotions import calling_of, promoted
from necrodesk.rules.common.roster.ranks import thresholds_passed
from necrodesk.rules.common.roster.territories import copy_territory
from necrodesk.rules.common.roster.totals import cost, totals
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.words import id_from, listed

_REST_OF_COST = "Advances and the file's prices"
_MOST_MOVES = 12


def at_cost(fighter: Fighter, wanted: int) -> Fighter:
    others = tuple(each for each in fighter.cost_changes if each.reason != _REST_OF_COST)
    rest = wanted - cost(replace(fighter, cost_changes=others))
    if rest:
        others += (Amount(_REST_OF_COST, rest),)
    return replace(fighter, cost_changes=others)


def lasting_profile(play: Play, fighter: Fighter) -> Profile:
    """What the card shows once the fighter has eaten."""
    now = stats(play, replace(fighter, missed_meals=0))
    return {key: stat.value for key, stat in now.items() if stat.value is not None}


def showing(play: Play, fighter: Fighter, wanted: Profile) -> Fighter:
    """Moves the base profile by as little as makes the card show `wanted` after injuries and gear.

    A limit may swallow a move, as when two injuries would pass it, so it can take several.
    """
    if fighter.driven:  # Its vehicle's profile follows from the parts.
        wanted = {key: value for key, value in wanted.items() if key in fighter.profile}
    base = {key: fighter.profile.get(key, value) for key, value in wanted.items()}
    tries = []
    for _ in range(_MOST_MOVES):
        now = lasting_profile(play, replace(fighter, profile=base))
        short = {key: value - now.get(key, value) for key, value in wanted.items()}
        if not any(short.values()):
            return replace(fighter, profile=base)
        base = {key: base[key] + short[key] for key in wanted}
        tries.append(base)
    # Gear that sets a characteristic outright, as a mount does, is never satisfied.
    return replace(fighter, profile={k: tries[0][k] if short[k] else base[k] for k in wanted})


def _is_free_leash(item: Item, pet: Fighter) -> bool:
    return item.kind == "pet" and not item.pet_id and item.source == pet.type_id


def _is_called(fighter: Fighter, name: str) -> bool:
    return bool(name) and fighter.name.casefold() == name.casefold()


class _Builder:
    def __init__(self, play: Play, entry: GangEntry, findings: Findings) -> None:
        entry = vehicles.joined_to_crews(play, entry, findings)
        self.play, self.entry, self.findings = play, entry, findings
        self.lookup = Lookup(play, entry, findings)
        self.gear = Outfitter(play, entry, self.lookup, findings)

    def injure(self, fighter: Fighter, written: str, kind: FighterType) -> Fighter:
        known, name, side = self.lookup.injury(written)
        if known is None:
            return injured(fighter, Injury(self.play.new_id(), name, side=side))
        injury = injury_from(self.play, known, side)
        if injury.skill:
            # A file lists that skill beside the rest, as the card does.
            granted = replace(injury.skill, granted=injury.skill.source not in kind.skills)
            skills = (granted if each == injury.skill else each for each in fighter.skills)
            fighter = replace(fighter, skills=tuple(skills))
        if known.recovery and fighter.status == "recovery":
            # The last injury that brings Recovery is taken to be the cause of it.
            fighter = replace(fighter, recovering_from=(injury.id,))
        return injured(fighter, injury)

    def counted_once(self, fighter: Fighter, entry: FighterEntry, kind: FighterType) -> Fighter:
        """The fighter's base profile is so far the file's, which may have the injuries in it."""
        stated = {key: value for key, value in fighter.profile.items() if key in entry.profile}
        hurt = lasting_profile(self.play, fighter)
        # A value at its limit could have come from several, of which the type's is the likeliest.
        likeliest = {key: kind.profile.get(key, value) for key, value in fighter.profile.items()}
        counted = showing(self.play, replace(fighter, profile=likeliest), hurt | stated)
        if counted.profile != fighter.profile and self.injuries_are_counted():
            return counted
        return fighter

    def profile(self, entry: FighterEntry, kind: FighterType) -> Profile:
        keys = [each.id for each in self.play.pack.edition.characteristics]
        if kind.category == "vehicle":
            keys = [key for key in keys if key in kind.profile]  # A crew has only some.
        missing = [key for key in keys if key not in entry.profile]
        if kind.id and not any(each.profile for each in self.entry.fighters):
            # Said once, so that it does not bury the real doubts.
            self.findings.note(
                "inferred", "Profiles", "the file gives none, so each type's is used"
            )
        elif missing:
            what = listed(missing, "or") if entry.profile else "profile"
            how = "the type's own is used" if kind.id else "the card shows dashes"
            self.findings.note("inferred", entry.name, f"the file gives no {what}, so {how}")
        profile = {key: entry.profile.get(key, kind.profile.get(key, 0)) for key in keys}
        # 0 is a dash, unless it is really the type's value, as a zombie's Ballistic Skill is.
        return {key: n for key, n in profile.items() if n or kind.profile.get(key) == 0}

    def injuries_are_counted(self) -> bool:
        """YakTribe leaves them out of its profiles. People who keep a sheet put them in."""
        choices = (
            Choice("counted", "the file's profiles have them in already"),
            Choice("apart", "the file's profiles leave them out, so they are applied on top"),
        )
        is_final = self.entry.origin == "spreadsheet" or self.entry.profiles == "final"
        default = "counted" if is_final else "apart"
        kind: Kind = "inferred" if default == "counted" else "agrees"
        return self.findings.ask(kind, "injuries", "Injuries", choices, default) == "counted"

    def fighter(self, entry: FighterEntry, number: int) -> Fighter:
        gang = Gang("", "", self.lookup.gang_type.id, "", "")  # Only its type is known so far.
        entry, vehicle = vehicles.split_off(self.play, gang, entry, self.findings)
        kind, upgrades = self.lookup.fighter_type(entry)
        items = self.gear.items(entry.weapons, entry.equipment or [], kind, entry.name)
        items += itemised(self.gear, entry.gear, kind)
        held = {item.source for item in items}
        items += [self.gear.item(key, kind, []) for key in upgrades if key not in held]
        items += self.gear.left_unsaid(kind, items)
        for place, item in enumerate(items):
            if not item.source and item.name in entry.weapon_profiles:
                profiles = (weapon_profile(entry.weapon_profiles[item.name]),)
                items[place] = replace(item, profiles=profiles, slots=1)
        catalogue = self.play.pack.catalogue
        subtypes = self.subtypes(entry, kind)
        inborn = [catalogue.skills[skill] for skill in kind.skills]
        if not self.entry.mark:  # An export lists every skill.
            inborn += [
                catalogue.skills[s] for key in subtypes for s in catalogue.subtypes[key].skills
            ]
        written = (self.lookup.skill(each, kind) for each in entry.skills or [])
        rules = [*self.play.pack.catalogue.rules_of(kind)]
        rules += filter(None, map(self.lookup.rule, entry.equipment or []))
        rules += self.further_rules(entry, rules)
        profile = self.profile(entry, kind)
        if entry.profile and self.entry.profiles != "as hired":
            # It stands, so gear must not change it a second time.
            items = [
                i if i.repairs else replace(i, changes={}, becomes={}, halves=()) for i in items
            ]
        fighter = Fighter(
            id=self.play.new_id(),
            number=number,
            name=entry.name,
            type_id=kind.id,
            type_name=kind.name,
            category=self.category(entry, kind, subtypes),
            subtypes=subtypes,
            base_cost=0 if kind.category == "pet" else kind.cost,
            profile=profile,
            type_profile=kind.profile,
            status=self.lookup.status(entry.status or ""),
            xp=fixed_starting_xp(self.play, kind) if entry.xp is None else entry.xp,
            starting_xp=fixed_starting_xp(self.play, kind),
            unlisted_xp=entry.spent_xp or 0,
            kills=entry.kills or 0,
            items=tuple(items),
            skills=tuple(dict.fromkeys([*written, *inborn])),
            rules=tuple(dict.fromkeys(rules)),
            primary_sets=kind.primary_sets,
            secondary_sets=kind.secondary_sets,
            maximums=kind.maximums,
            notes=entry.notes or "",
        )
        gang_type = self.lookup.gang_type.id
        fighter = house_names.with_choices_named(self.play, fighter, gang_type, entry.type)
        if vehicle:
            fighter = vehicles.assembled(self.play, gang, fighter, entry, vehicle)
        for name in entry.injuries or []:
            fighter = self.injure(fighter, name, kind)
        if entry.profile and fighter.injuries:
            fighter = self.counted_once(fighter, entry, kind)
        # The file's profile and skills have in them whatever its XP has earned.
        fighter = replace(fighter, unlisted_advances=len(thresholds_passed(self.play, fighter)))
        return self.priced(self.grown_up(fighter), entry)

    def further_rules(self, entry: FighterEntry, held: list[HeldRule]) -> list[HeldRule]:
        """Those on the file's card that the type lacks here."""
        known = {id_from(split_suffix(rule.name)[0]) for rule in held}
        further = [name for name in entry.rules if id_from(split_suffix(name)[0]) not in known]
        if further:
            text = f"has {listed(further)} from the file, beside the type's own rules"
            self.findings.note("inferred", entry.name, text)
        return [self.play.pack.catalogue.held_rule(name) for name in further]

    def subtypes(self, entry: FighterEntry, kind: FighterType) -> tuple[str, ...]:
        known = self.play.pack.catalogue.subtypes
        by_name = {id_from(each.name): key for key, each in known.items()}
        found = []
        for name in entry.subtypes or []:
            if id_from(name) in by_name:
                found.append(by_name[id_from(name)])
            else:
                self.findings.note("unmatched", name, "is no subtype here, and is left out")
        return tuple(dict.fromkeys(found)) or kind.subtypes

    def category(
        self, entry: FighterEntry, kind: FighterType, subtypes: tuple[str, ...]
    ) -> Category:
        stated = self.lookup.category(entry.category) if kind.id else None
        if not stated and subtypes != kind.subtypes and kind.category != "vehicle":
            return self.play.pack.catalogue.category_of(subtypes)
        return stated or kind.category

    def grown_up(self, fighter: Fighter) -> Fighter:
        """A classic file keeps the type as hired, however much XP a Juve has earned since."""
        if self.entry.origin != XML_ORIGIN or fighter.category != "juve":
            return fighter
        kinds = self.play.pack.catalogue.fighter_types.values()
        house = self.lookup.gang_type.id
        adult = next((k for k in kinds if k.gang == house and k.category == "ganger"), None)
        if fighter.xp < system_of(self.play).advancement.comes_of_age:
            return fighter
        self.findings.note("agrees", fighter.name, "has the XP of a Ganger, and plays as one")
        sets = adult.primary_sets if adult else fighter.primary_sets
        grown = replace(calling_of(fighter), category="ganger", primary_sets=sets)
        return promoted(fighter, grown, self.play.new_id())

    @cached_property
    def gear_is_extra(self) -> bool:
        fighters = [(each, self.lookup.fighter_type(each)[0]) for each in self.entry.fighters]
        return gear_is_extra(fighters, self.findings)

    def priced(self, fighter: Fighter, entry: FighterEntry) -> Fighter:
        ours = cost(fighter)
        if entry.gear_cost is not None and entry.cost is None:
            text = f"the file prices only the gear, so the type's {fighter.base_cost:,} is added"
            self.findings.note("inferred", entry.name, text)
            return at_cost(fighter, fighter.base_cost + entry.gear_cost)
        if entry.gear_cost and entry.cost is not None and self.gear_is_extra:
            entry = replace(entry, cost=entry.cost + entry.gear_cost)
        if all(each.cost is None for each in self.entry.fighters):
            self.findings.note(
                "inferred", "Costs", "the file gives none, so the catalogue's are used"
            )
            return fighter
        if entry.cost is None:
            text = f"the file gives no cost, so the catalogue's {ours:,} is used"
            self.findings.note("inferred", entry.name, text)
            return fighter
        if entry.cost != ours:
            text = f"the file's cost of {entry.cost:,} stands; type and gear come to {ours:,} here"
            self.findings.note("agrees", entry.name, text)
        return at_cost(fighter, entry.cost)

    def numbers(self) -> list[int]:
        """The file's labels, where they number every model once."""
        labels = [entry.label.removesuffix(".0") for entry in self.entry.fighters]
        usable = all(label.isascii() and label.isdigit() and len(label) < 4 for label in labels)
        if usable and len(set(map(int, labels))) == len(labels):
            return list(map(int, labels))
        return list(range(1, len(labels) + 1))

    def hand_leash_to_owner(self, fighters: list[Fighter], pet: Fighter, owner_name: str) -> None:
        """A file may name a pet's owner, and not list the pet among the owner's gear."""
        named = [at for at, f in enumerate(fighters) if f.on_roster and _is_called(f, owner_name)]
        if not named or pet.type_id not in self.play.pack.catalogue.goods:
            return
        if not any(_is_free_leash(item, pet) for at in named for item in fighters[at].items):
            owner = fighters[named[0]]
            leash = copy_item(self.play, pet.type_id, 0)
            fighters[named[0]] = replace(owner, items=(*owner.items, leash))

    def link_pets(self, fighters: list[Fighter], stash: list[Item]) -> None:
        """Unless the file names the owners, they are paired with pets in its order."""
        for place, (pet, entry) in enumerate(zip(fighters, self.entry.fighters, strict=True)):
            if pet.category != "pet" or not pet.on_roster:
                continue
            self.hand_leash_to_owner(fighters, pet, entry.owner)
            free = {
                str(at): item
                for at, owner in enumerate(fighters)
                for item in owner.items
                if owner.on_roster and _is_free_leash(item, pet)
            }
            named = [at for at in free if _is_called(fighters[int(at)], entry.owner)]
            choices = [Choice(at, f"taken to be {fighters[int(at)].name}'s pet") for at in free]
            stashed = [at for at, item in enumerate(stash) if _is_free_leash(item, pet)]
            if stashed:
                choices.append(Choice("stash", "taken to be the one in the Stash"))
            choices.append(Choice("nobody", "has no owner, so it will join no crew"))
            # Where the file names other pets' owners, a blank means that this one has none.
            unowned = not entry.owner and any(each.owner for each in self.entry.fighters)
            usual = "stash" if stashed and unowned else next(iter(named), choices[0].id)
            kind: Kind = "agrees" if named else "inferred"
            chosen = self.findings.ask(kind, f"owner:{place}", pet.name, choices, usual)
            if chosen == "stash":
                stash[stashed[0]] = replace(stash[stashed[0]], pet_id=pet.id)
            elif leash := free.get(chosen):
                owner = fighters[int(chosen)]
                items = tuple(replace(i, pet_id=pet.id) if i is leash else i for i in owner.items)
                fighters[int(chosen)] = replace(owner, items=items)
                fighters[place] = replace(pet, owner_id=owner.id)

    def retire_the_crippled(self, gang: Gang) -> Gang:
        """Injuries that end a career do so here too, unless the file says that it goes on."""
        trial = self.play.fork()
        trial.gangs = {gang.id: gang}
        choices = (Choice("retires", "retires, as the rules say"), Choice("stays", "plays on"))
        for place, (each, entry) in enumerate(zip(gang.fighters, self.entry.fighters, strict=True)):
            if each.on_roster and crippling(trial, each):
                usual = "retires" if entry.status is None else "stays"
                text = "has injuries that end a career, and {}"
                key = f"crippled:{place}"
                if self.findings.ask("inferred", key, each.name, choices, usual, text) == "retires":
                    retire_if_crippled(trial, each.id)
        return trial.gangs[gang.id]

    def own_territory(self, name: str) -> Territory:
        income = self.entry.incomes.get(name) or "0"
        try:
            parse(income)
        except Refused:
            self.findings.note("unmatched", name, f"its income, “{income}”, is no roll")
            return Territory(name, "0", id=self.play.new_id(), text=f"Income: {income}")
        return Territory(name, income, id=self.play.new_id())

    def territories(self) -> tuple[list[Territory], list[str]]:
        """Those that the gang holds here, and the names of the rest."""
        held, others = [], []
        own = [Choice(OWN, "Kept as the gang's own"), Choice("notes", "Kept in the gang's notes")]
        if self.entry.origin == "YakTribe JSON":
            own.reverse()  # The file gives only a name, which would pay nothing.
        for name in self.entry.territories or []:
            key = self.lookup.territory(name, own) if self.play.is_campaign else OWN
            if key == "notes":
                others.append(name)
            elif key == OWN:
                held.append(replace(self.own_territory(name), status=KEPT_AS_IT_IS))
            else:
                held.append(ours := copy_territory(self.play, key))
                theirs = self.entry.incomes.get(name) or ours.income
                if theirs.replace(" ", "").upper() != ours.income.upper():
                    self.findings.note("differs", name, f"pays {theirs} there, {ours.income} here")
        return held, others

    def compare(self, gang: Gang) -> None:
        entry, ours = self.entry, totals(self.play, gang)
        rating = ours.rating if system_of(self.play).rating.counts_xp else ours.rating + ours.xp
        # The sum of a sheet's Cost column has the fallen in it too.
        summed = entry.origin == "spreadsheet" and entry.stated_value == sum(
            map(cost, gang.fighters)
        )
        for name, stated, *sums in (
            ("Rating", None if summed and gang.fallen else entry.stated_value, ours.value),
            # YakTribe counts a Hired Gun's fee once, and the rules count it five times.
            ("Rating", entry.stated_rating, rating, ours.value + ours.xp),
            ("Wealth", entry.stated_wealth, ours.wealth),
        ):
            if stated == sums[0]:
                self.findings.note("agrees", name, f"{stated:,}, in the file and by our sums")
            elif stated is not None:
                text = f"the file says {stated:,}, but it adds up to {sums[0]:,} here"
                if stated in sums:
                    text += ", as a Hired Gun counts for more than the fee"
                self.findings.note("differs", name, text)

    def gang(self) -> Gang:
        entry, kind = self.entry, self.lookup.gang_type
        entries = progress.each("Matching names", entry.fighters)
        fighters = list(map(self.fighter, entries, self.numbers()))
        if entry.origin == XML_ORIGIN:
            if not any(each.status for each in entry.fighters):
                rating = entry.stated_rating
                fighters = former.retire_former(self.play, fighters, rating, self.findings)
            fighters = former.find_leader(self.play, fighters, self.findings)
        fighters = [f if f.on_roster else replace(f, departure=Departure()) for f in fighters]
        stash = vehicles.parked(self.gear.stash() + itemised(self.gear, entry.stash_gear, None))
        self.link_pets(fighters, stash)
        territories, others = self.territories()
        other_note = f"Territories in the imported file: {listed(others)}." if others else ""
        gang = Gang(
            id=self.play.new_id(),
            name=entry.name,
            type_id=kind.id,
            type_name=kind.name,
            edition=self.play.campaign.edition,
            credits=entry.credits or 0,
            reputation=1 if entry.reputation is None else entry.reputation,
            fighters=tuple(fighters),
            stash=tuple(stash),
            territories=tuple(territories),
            notes=f"{entry.notes or ''}\n\n{other_note}".strip(),
        ).with_resources(entry.resources)
        alignment = (entry.alignment or "").casefold()
        variants = self.play.pack.roster.variants
        variant = next((each.id for each in variants if each.name.casefold() == alignment), "")
        gang = aligned(self.play, gang, variant, alignment.startswith("outlaw"))
        if entry.credits is None:
            self.findings.note("inferred", "Credits", "the file gives none")
        for subject, text in entry.inferred:
            self.findings.note("inferred", subject, text)
        if entry.origin == "spreadsheet":
            note_leftovers(self.play, entry, gang, self.findings)
        if entry.league:
            return as_a_guest(gang, entry, self.findings)
        self.compare(gang)
        return self.retire_the_crippled(gang)


def build_gang(play: Play, entry: GangEntry, findings: Findings) -> Gang:
    return _Builder(play, entry, findings).gang()
