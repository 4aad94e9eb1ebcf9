"""The one collector: which abilities a game, a gang, a fighter or a weapon has."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.abilities import Ability, Modifier
from necrodesk.model.effects import OnceA
from necrodesk.model.game import Game, Model, StandingEffect
from necrodesk.model.roster import Fighter, Gang, Item, WeaponProfile
from necrodesk.model.work import Cause
from necrodesk.packs.powers import power_ids, standing_keys
from necrodesk.packs.vehicles import is_for_vehicles
from necrodesk.rules.engine.downed import is_down
from necrodesk.rules.engine.memory import Memory
from necrodesk.rules.engine.play import Play

HOME_TURF = "terms:home-turf"
PSYKER = "rule:psyker"
VEHICLE = "kind:vehicle"  # what holds for every one
_NOTHING = Ability()

_IN_THIS_COMBAT = "/combat"  # how the note of such a use ends


class Carried(Struct, frozen=True):
    """An ability and its owner. With no gang and no fighter, it is everybody's."""

    key: str
    ability: Ability
    name: str
    gang_id: str = ""
    fighter_id: str = ""
    thing_id: str = ""  # the item, mark or Territory that it comes with
    origin: Cause | None = None  # what began it, if it lingers or was given
    spared: tuple[str, ...] = ()  # the fighters on whom it does not bear

    def use(self, play: Play, once_a: OnceA, part: str = "") -> str:
        """How `Game.used` notes that this, or a trigger or an action of it, has served."""
        owner = self.thing_id or self.fighter_id or self.gang_id
        when = ""
        if once_a == "round":
            when = f"/{play.game.round}"
        elif once_a == "combat":
            when = _IN_THIS_COMBAT
        return f"{self.key}{part}/{owner}{when}"

    def is_spent(self, play: Play, once_a: OnceA, part: str = "") -> bool:
        if not once_a or play.game_in_hand is None:
            return False
        return self.use(play, once_a, part) in play.game.used

    def spend(self, play: Play, once_a: OnceA, part: str = "") -> None:
        if once_a and play.game_in_hand and not self.is_spent(play, once_a, part):
            play.update_game(used=(*play.game.used, self.use(play, once_a, part)))


def renew_combat_uses(play: Play) -> None:
    """As a close combat ends, whatever serves once in each may serve again."""
    used = tuple(each for each in play.game.used if not each.endswith(_IN_THIS_COMBAT))
    if used != play.game.used:
        play.update_game(used=used)


KNOWN: Memory[list[Carried]] = Memory()
_LIBRARIES: Memory[list[Mapping[str, Ability]]] = Memory()


class AbilitySources(Struct, frozen=True):
    """What the layers above add to the collector. It is a part of the `Ruleset`."""

    # More abilities by key, for what a roster names, such as "skill:medic". Each may turn only on
    # the pack and the ruleset.
    libraries: tuple[Callable[[Play], Mapping[str, Ability]], ...] = ()
    # What a gang has in some other way, such as by its Territories. Each is given the gang's id.
    of_gang: tuple[Callable[[Play, str], Iterable[Carried]], ...] = ()
    # What a fighter has by lasting choices. Each is given the gang's id, and the card.
    of_fighter: tuple[Callable[[Play, str, Fighter], Iterable[Carried]], ...] = ()


def catalogue_words(play: Play, key: str) -> tuple[str, str]:
    """The name and the text of the catalogue's entry for an ability. Both are empty without one."""
    catalogue = play.pack.catalogue
    kind, _, entry_id = key.partition(":")
    if kind == "trait" and (trait := catalogue.traits.get(entry_id)):
        return trait.name, trait.text
    if kind == "rule" and (rule := catalogue.special_rules.get(entry_id)):
        return rule.name, rule.text
    if kind == "subtype" and (subtype := catalogue.subtypes.get(entry_id)):
        return subtype.name, subtype.text
    if kind == "skill" and (skill := catalogue.skills.get(entry_id)):
        return skill.name, skill.text
    if kind == "power" and (power := catalogue.powers.get(entry_id)):
        return power.name, power.text
    if kind == "article" and (article := catalogue.articles.get(entry_id)):
        return article.name, article.text
    if kind == "tactic" and (card := catalogue.tactics.get(entry_id)):
        return card.name, card.text
    if kind == "gear" and (goods := catalogue.goods.get(entry_id)):
        return goods.item.name, goods.item.text
    return "", ""


def _libraries(play: Play) -> list[Mapping[str, Ability]]:
    def work_out() -> list[Mapping[str, Ability]]:
        return [library(play) for library in play.ruleset.part(AbilitySources).libraries]

    return _LIBRARIES.recall("", (play.pack, play.ruleset), work_out)


def forget_abilities() -> None:
    """For a test that changes what a pack holds."""
    KNOWN.forget()
    _LIBRARIES.forget()


def look_up(
    play: Play,
    names: Iterable[tuple[str, str, str]],
    gang_id: str = "",
    fighter_id: str = "",
) -> list[Carried]:
    """Each of `names` is a key, its carrier's name, and the id of the thing that carries it."""
    names = list(names)
    if not names:
        return []
    libraries = _libraries(play)
    found = []
    for key, name, thing_id in names:
        abilities = [play.pack.ability(key)]
        if key.startswith("condition:"):  # Another ability grants it.
            abilities = [abilities[0] or play.pack.edition.condition(key.partition(":")[2])]
        for library in libraries:
            abilities.append(library.get(key))
        for ability in abilities:
            if ability is not None:
                shown = name or ability.name or catalogue_words(play, key)[0]
                found.append(Carried(key, ability, shown, gang_id, fighter_id, thing_id))
    return found


def in_force(
    play: Play,
    carried: list[Carried],
    owner: Iterable[Carried] = (),
    suspended: tuple[str, ...] = (),
) -> list[Carried]:
    """With all that they grant, and without those whose needs neither they nor `owner` meet.

    A key that begins with one of `suspended` is left out too.
    """
    if suspended:
        carried = [each for each in carried if not each.key.startswith(suspended)]
    if not any(each.ability.needs or each.ability.grants for each in carried):
        return carried
    keys = {each.key for each in (*carried, *owner)}
    found, waiting = [], list(carried)
    while ready := [each for each in waiting if keys.issuperset(each.ability.needs)]:
        found += ready
        waiting = [each for each in waiting if not keys.issuperset(each.ability.needs)]
        for giver in ready:
            had = {each.key for each in (*found, *waiting) if each.thing_id == giver.thing_id}
            new = [key for key in giver.ability.grants if key not in had]
            new = [key for key in new if not key.startswith(suspended)]
            names = [(key, "", giver.thing_id) for key in new]
            for gift in look_up(play, names, giver.gang_id, giver.fighter_id):
                waiting.append(replace(gift, name=gift.name or giver.name))
            keys.update(new)
    return found


def _gear(items: Iterable[Item]) -> list[tuple[str, str, str]]:
    return [(f"gear:{item.source}", item.name, item.id) for item in items if not item.damaged]


def _skills_from_gear(
    play: Play, fighter: Fighter, gear: list[tuple[str, str, str]]
) -> list[tuple[str, str, str]]:
    """Those that the catalogue says it grants, as a mount does, and that the fighter lacks."""
    brings, known = play.pack.catalogue.brings, {skill.source for skill in fighter.skills}
    granted = (skill for key, _, _ in gear if key in brings for skill in brings[key].skills)
    return [(f"skill:{skill}", "", "") for skill in dict.fromkeys(granted) if skill not in known]


def _on_card(play: Play, fighter: Fighter, gang_id: str, items: Iterable[Item]) -> list[Carried]:
    names = [(f"fighter:{fighter.type_id}", fighter.type_name, "")]
    if fighter.is_vehicle:
        names.append((VEHICLE, "", ""))
    names += [(f"skill:{skill.source}", skill.name, "") for skill in fighter.skills]
    rule_names = {rule.source: rule.name for rule in fighter.rules}
    names += [(f"rule:{rule}", rule_names.get(rule, ""), "") for rule in fighter.rule_ids]
    if known := power_ids(fighter.skills):
        catalogue = play.pack.catalogue
        keys = standing_keys(known, catalogue.powers, catalogue.power_lists)
        names += [(key, "", "") for key in (PSYKER, *keys)]
    for injury in (*fighter.injuries, *fighter.lasting_damage):
        names.append((f"injury:{injury.source}", injury.name, injury.id))
    gear = _gear(items)
    names += _skills_from_gear(play, fighter, gear)
    found = look_up(play, names + gear, gang_id, fighter.id)
    for subtype in fighter.subtypes_in():
        key = f"subtype:{subtype}"
        name = catalogue_words(play, key)[0]
        # One that does nothing of itself is carried all the same, so that others can ask for it.
        nothing = Carried(key, _NOTHING, name, gang_id, fighter.id)
        found += look_up(play, [(key, name, "")], gang_id, fighter.id) or [nothing]
    if fighter.choices:
        for source in play.ruleset.part(AbilitySources).of_fighter:
            found += source(play, gang_id, fighter)
    return found


def of_fighter(play: Play, fighter: Fighter, gang_id: str) -> list[Carried]:
    """What a fighter's card gives outside a battle, with all the gear on it."""

    def work_out() -> list[Carried]:
        return in_force(play, _on_card(play, fighter, gang_id, fighter.items))

    # Only a lasting choice turns on the rest of the gang.
    gang = play.gangs.get(gang_id) if fighter.choices else None
    inputs = fighter, gang, play.pack, play.ruleset
    return list(KNOWN.recall(f"card/{gang_id}/{fighter.id}", inputs, work_out))


def _is_part_of_a_weapon(play: Play, item: Item) -> bool:
    """An accessory is, even while it waits to be fitted."""
    if is_for_vehicles(item):
        return False
    if item.profiles or item.fitted_to:
        return True
    rules = play.pack.roster
    return item.category in rules.accessory_categories or item.source in rules.weapon_upgrades


def _given(play: Play, gang_id: str, fighter_id: str) -> Iterator[Carried]:
    """What has been given to this fighter in the battle or, with no fighter, to the gang."""
    for each in play.game.given:
        holder = each.cause.gang_id, each.cause.fighter_id
        if holder == (gang_id, fighter_id) and not each.weapon_id:
            name = each.ability.name
            yield Carried(
                each.key, each.ability, name, gang_id, fighter_id, each.id, each.cause, each.spared
            )


def _recalled(
    play: Play, model: Model, work_out: Callable[[Play, Model], list[Carried]]
) -> list[Carried]:
    """Every roll asks what each friend has, and that seldom changes."""
    game = play.game
    of_the_model = model.fighter, model.gang_id, model.found, model.conditions
    around = game.marks, game.given, game.scenario, play.gangs.get(model.gang_id)
    inputs = (*of_the_model, *around, play.pack, play.ruleset)
    key = f"{work_out.__name__}/{model.id}"
    return list(KNOWN.recall(key, inputs, lambda: work_out(play, model)))


def of_model(play: Play, model: Model) -> list[Carried]:
    """What a fighter has in a battle. A weapon, with what is fitted to it, keeps its own."""
    return _recalled(play, model, _of_model)


def _of_model(play: Play, model: Model) -> list[Carried]:
    carried = (*model.fighter.carried_in(), *model.found)
    worn = [item for item in carried if not _is_part_of_a_weapon(play, item)]
    found = _on_card(play, model.fighter, model.gang_id, worn)
    owner = model.gang_id, model.id
    suspended: list[str] = []
    for condition in map(play.pack.edition.condition, model.conditions):
        suspended += [f"{kind}:" for kind in condition.suspends]
        found.append(Carried(f"condition:{condition.id}", condition, condition.name, *owner))
    for mark in play.game.marks:
        if mark.holder == model.id:
            kind = play.mark_kinds[mark.kind]
            found.append(Carried(f"mark:{kind.id}", kind, kind.name, *owner, mark.id))
    for given in _given(play, *owner):
        idle = [
            key for m in given.ability.modifiers if m.to == "own-abilities" for key in m.cancels
        ]
        found = [*(each for each in found if each.key not in idle), given]
    return in_force(play, found, suspended=tuple(suspended))


def trait_keys(trait_ids: Iterable[str]) -> list[str]:
    """One that is a whole key already, as a `Hit` may hold, stays as it is."""
    return [each if ":" in each else f"trait:{each}" for each in trait_ids]


def weapon_keys(weapon: Item, profile: WeaponProfile, carried: Iterable[Item]) -> list[str]:
    """Of one profile's traits, the weapon itself, and the accessories fitted to it."""
    fitted = [item for item in carried if item.fitted_to == weapon.id and not item.profiles]
    gear = [f"gear:{item.source}" for item in (weapon, *fitted)]
    return trait_keys(profile.trait_ids) + gear


def of_weapon(
    play: Play, keys: Iterable[str], wielder: Model | None, weapon_id: str = ""
) -> list[Carried]:
    """What a weapon brings to its own attacks.

    A trait that does nothing of itself comes with an empty ability, so that others can ask for it.
    """
    owner = (wielder.gang_id, wielder.id) if wielder else ("", "")
    found = []
    if weapon_id and play.game_in_hand:
        keys = [*keys, *(each.key for each in play.game.given if each.weapon_id == weapon_id)]
    for key in dict.fromkeys(keys):
        known = look_up(play, [(key, "", weapon_id)], *owner)
        if not known and key.startswith("trait:"):
            known = [Carried(key, _NOTHING, "", *owner, weapon_id)]
        found += known
    if wielder and any(each.ability.needs for each in found):
        return in_force(play, found, of_model(play, wielder))
    return in_force(play, found)


def of_weapons(play: Play, model: Model) -> list[Carried]:
    """What a fighter's weapons do just by being carried, each under its weapon's name."""
    return _recalled(play, model, _of_weapons)


def _of_weapons(play: Play, model: Model) -> list[Carried]:
    carried, found = (*model.fighter.carried_in(), *model.found), []
    for weapon in carried:
        if weapon.profiles and not weapon.fitted_to:
            keys = [key for each in weapon.profiles for key in weapon_keys(weapon, each, carried)]
            abilities = of_weapon(play, keys, model, weapon.id)
            found += [replace(each, name=weapon.name) for each in abilities]
    return found


def with_weapons(play: Play, model: Model) -> list[Carried]:
    return of_model(play, model) + of_weapons(play, model)


def _standing(effect: StandingEffect) -> Carried:
    modifiers = [Modifier(key, add=effect.by) for key in effect.checks]
    if effect.no_groups:
        modifiers.append(Modifier("group", ignore=True))
    key = f"standing:{effect.table_id}/{effect.name}/{effect.text}"
    return Carried(key, Ability(modifiers=tuple(modifiers)), effect.name)


def of_game(play: Play) -> list[Carried]:
    """What holds for everybody in the game in hand."""
    game = play.game_in_hand
    if game is None:
        return []
    its_own = game.lasting, game.scenario, game.options, game.abilities, game.standing
    inputs = (*its_own, play.pack, play.ruleset)
    return list(KNOWN.recall("game", inputs, lambda: _of_game(play, game)))


def _of_game(play: Play, game: Game) -> list[Carried]:
    found = []
    if usual := play.pack.edition.battle.everybody:
        found.append(Carried("edition", usual, usual.name))
    for each in game.lasting:
        ability = Ability(triggers=(each.trigger,))
        name = each.trigger.name
        found.append(Carried("lingering", ability, name, thing_id=each.id, origin=each.cause))
    if scenario := game.scenario:
        ability = Ability(modifiers=scenario.modifiers, triggers=scenario.triggers)
        found.append(Carried(f"scenario:{scenario.id}", ability, scenario.name))
    for rule in play.pack.edition.optional_rules:
        if rule.id in game.options:
            found.append(Carried(f"option:{rule.id}", rule, rule.name))
    found += [Carried(f"game:{each.name}", each, each.name) for each in game.abilities]
    found += [_standing(each) for each in game.standing if each.checks or each.no_groups]
    return in_force(play, found)


def of_gang(play: Play, gang_id: str) -> list[Carried]:
    """What a gang has as a whole, which each of its fighters shares."""
    inputs = play.gangs.get(gang_id), play.campaign, play.game_in_hand, play.pack, play.ruleset
    return list(KNOWN.recall(f"gang/{gang_id}", inputs, lambda: _of_gang(play, gang_id)))


def gang_rules(play: Play, gang: Gang) -> tuple[str, ...]:
    """The ids of its type's special rules, or of those that it took in their place."""
    if gang.variant:
        for variant in play.pack.roster.variants:
            if variant.id == gang.variant and variant.forsakes_its_own:
                return variant.rules
    gang_type = play.pack.catalogue.gang_types.get(gang.type_id)
    return gang_type.rules if gang_type else ()


def _of_gang(play: Play, gang_id: str) -> list[Carried]:
    gang, game = play.gangs.get(gang_id), play.game_in_hand
    if gang is None:
        return []
    names = [(f"gang:{gang.type_id}", gang.type_name, "")]
    names += [(f"gang:{trait}", "", "") for trait in gang.traits]
    names += [(f"rule:{rule}", "", "") for rule in gang_rules(play, gang)]
    if game and game.has(gang_id) and game.side(gang_id).terms.home_turf:
        names.append((HOME_TURF, "", ""))
    found = look_up(play, names, gang_id)
    for source in play.ruleset.part(AbilitySources).of_gang:
        found += source(play, gang_id)
    if game:
        found += _given(play, gang_id, "")
    return in_force(play, found)


def own(play: Play, fighter_id: str) -> list[Carried]:
    """A fighter's own abilities: the model's until its battle is over, and else the card's."""
    game = play.game_in_hand
    if game and game.stage in ("prebattle", "battle") and fighter_id in game.models:
        return of_model(play, game.models[fighter_id])
    return of_fighter(play, play.fighter(fighter_id), play.gang_of(fighter_id).id)


def friendless(game: Game) -> set[str]:
    """The ids of those who have been given an ability that leaves them nobody's friend."""
    found = set()
    for given in game.given:
        if any(each.to == "having-friends" and each.ignore for each in given.ability.modifiers):
            found.add(given.cause.fighter_id)
    return found - {""}


def of_members(play: Play, gang_id: str) -> Iterator[Carried]:
    """What could be lent to the whole gang.

    In a battle that is what its fighters have while they are on the table and not down. Outside
    one, it is what those at home have, and the Stash.
    """
    if play.game_in_hand and play.game.stage == "battle":
        for model in play.game.force(gang_id):
            if model.on_battlefield and not is_down(play, model):
                yield from of_model(play, model)
    elif gang_id in play.gangs:
        gang = play.gangs[gang_id]
        yield from look_up(play, _gear(gang.stash), gang_id)
        for fighter in gang.at_home:
            yield from of_fighter(play, fighter, gang_id)


def lent_in(play: Play, gang_id: str) -> list[Carried]:
    """Those `of_members` with a modifier that reaches beyond its owner. Few have one."""

    def work_out() -> list[Carried]:
        found = []
        for each in of_members(play, gang_id):
            for modifier in each.ability.modifiers:
                if modifier.bears_on not in ("owner", "against"):
                    found.append(each)
                    break
        return found

    game = play.game_in_hand
    inputs: tuple[object, ...] = play.gangs.get(gang_id), play.pack, play.ruleset
    if game is None or game.stage != "battle":
        return list(KNOWN.recall(f"lent-at-home/{gang_id}", inputs, work_out))
    inputs += game.models, game.marks, game.given, game.scenario
    return list(KNOWN.recall(f"lent-in-battle/{gang_id}", inputs, work_out))


def collect(play: Play, gang_id: str, fighter_id: str = "") -> list[Carried]:
    """Everything that a gang, or one fighter of it, has."""
    found = [*of_game(play), *of_gang(play, gang_id)]
    if fighter_id:
        found += own(play, fighter_id)
    return found
