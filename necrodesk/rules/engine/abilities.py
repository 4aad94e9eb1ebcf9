"""The one collector: which abilities a game, a gang, a fighter or a weapon has."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.abilities import Ability, Modifier
from necrodesk.model.game import Model, StandingEffect
from necrodesk.model.roster import Fighter, Item
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import is_down
from necrodesk.words import unbracketed

HOME_TURF = "terms:home-turf"


class Carried(Struct, frozen=True):
    """An ability and its owner. With no gang and no fighter, it is everybody's."""

    key: str
    ability: Ability
    name: str
    gang_id: str = ""
    fighter_id: str = ""
    thing_id: str = ""  # the item, mark or Territory that it comes with


class AbilitySources(Struct, frozen=True):
    """What the layers above add to the collector. It is a part of the `Ruleset`."""

    # More abilities by key, for what a roster names, such as "skill:medic".
    libraries: tuple[Callable[[Play], Mapping[str, Ability]], ...] = ()
    # What a gang has in some other way, such as by its Territories. Each is given the gang's id.
    of_gang: tuple[Callable[[Play, str], Iterable[Carried]], ...] = ()


def id_of(written: str) -> str:
    """The id that a card spells out: "Rapid Fire (2)" is `rapid-fire`."""
    return re.sub(r"[^a-z0-9]+", "-", unbracketed(written).lower().replace("'", "")).strip("-")


def look_up(
    play: Play,
    names: Iterable[tuple[str, str, str]],
    gang_id: str = "",
    fighter_id: str = "",
) -> list[Carried]:
    """Each of `names` is a key, its carrier's name, and the id of the thing that carries it."""
    libraries: list[Mapping[str, Ability]] = [play.pack.edition.abilities]
    libraries += [library(play) for library in play.ruleset.part(AbilitySources).libraries]
    found = []
    for key, name, thing_id in names:
        for library in libraries:
            if key in library:
                ability = library[key]
                shown = name or ability.name
                found.append(Carried(key, ability, shown, gang_id, fighter_id, thing_id))
    return found


def in_force(play: Play, carried: list[Carried], owner: Iterable[Carried] = ()) -> list[Carried]:
    """With all that they grant, and without those whose needs neither they nor `owner` meet."""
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
            names = [(key, "", giver.thing_id) for key in new]
            for gift in look_up(play, names, giver.gang_id, giver.fighter_id):
                waiting.append(replace(gift, name=gift.name or giver.name))
            keys.update(new)
    return found


def _gear(items: Iterable[Item]) -> list[tuple[str, str, str]]:
    return [(f"gear:{item.source}", item.name, item.id) for item in items]


def _on_card(play: Play, fighter: Fighter, gang_id: str, items: Iterable[Item]) -> list[Carried]:
    names = [(f"fighter:{fighter.type_id}", fighter.type_name, "")]
    names += [(f"skill:{skill.source}", skill.name, "") for skill in fighter.skills]
    rules = play.pack.catalogue.all_rules(fighter)
    names += [(f"rule:{rule.source}", rule.label, "") for rule in rules]
    names += [(f"injury:{injury.source}", injury.name, injury.id) for injury in fighter.injuries]
    return look_up(play, names + _gear(items), gang_id, fighter.id)


def of_fighter(play: Play, fighter: Fighter, gang_id: str) -> list[Carried]:
    """What a fighter's card gives outside a battle, with all the gear on it."""
    return in_force(play, _on_card(play, fighter, gang_id, fighter.items))


def of_model(play: Play, model: Model) -> list[Carried]:
    """What a fighter has in a battle. A weapon, with what is fitted to it, keeps its own."""
    carried = (*model.fighter.carried_in(), *model.found)
    worn = [item for item in carried if not item.profiles and not item.fitted_to]
    found = _on_card(play, model.fighter, model.gang_id, worn)
    return in_force(play, found)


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
    return [_standing(each) for each in game.standing if each.checks or each.no_groups]


def of_gang(play: Play, gang_id: str) -> list[Carried]:
    """What a gang has as a whole, which each of its fighters shares."""
    gang, game = play.gangs.get(gang_id), play.game_in_hand
    if gang is None:
        return []
    names = [(f"gang:{gang.type_id}", gang.type_name, "")]
    names += [(f"gang:{trait}", "", "") for trait in gang.traits]
    if game and game.has(gang_id) and game.side(gang_id).terms.home_turf:
        names.append((HOME_TURF, "", ""))
    found = look_up(play, names, gang_id)
    for source in play.ruleset.part(AbilitySources).of_gang:
        found += source(play, gang_id)
    return in_force(play, found)


def in_battle(play: Play) -> bool:
    return play.game_in_hand is not None and play.game.stage == "battle"


def own(play: Play, fighter_id: str) -> list[Carried]:
    """A fighter's own abilities: the model's during a battle, and otherwise the card's."""
    if in_battle(play) and fighter_id in play.game.models:
        return of_model(play, play.game.models[fighter_id])
    return of_fighter(play, play.fighter(fighter_id), play.gang_of(fighter_id).id)


def of_members(play: Play, gang_id: str) -> Iterator[Carried]:
    """What could be lent to the whole gang.

    In a battle that is what its fighters have while they are on the table and not down. Outside
    one, it is what those at home have, and the Stash.
    """
    if in_battle(play):
        for model in play.game.force(gang_id):
            if model.on_battlefield and not is_down(play, model):
                yield from of_model(play, model)
    elif gang_id in play.gangs:
        gang = play.gangs[gang_id]
        yield from look_up(play, _gear(gang.stash), gang_id)
        for fighter in gang.at_home:
            yield from of_fighter(play, fighter, gang_id)


def collect(play: Play, gang_id: str, fighter_id: str = "") -> list[Carried]:
    """Everything that a gang, or one fighter of it, has."""
    found = [*of_game(play), *of_gang(play, gang_id)]
    if fighter_id:
        found += own(play, fighter_id)
    return found
