"""The abilities that serve once in a battle, and whether each has served."""

from collections.abc import Iterator

from necrodesk.model.game import GivenAbility, Model
from necrodesk.rules.engine import abilities
from necrodesk.rules.engine.abilities import Carried
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.card import Entry
from necrodesk.words import listed


def _parts(carried: Carried) -> list[str]:
    """What `Carried.is_spent` calls each part of it that serves once a battle."""
    ability = carried.ability
    parts = ["" for each in ability.modifiers if each.once_a == "game"]
    parts += [each.id for each in ability.triggers if each.once_a == "game"]
    parts += [each.key for each in ability.actions if each.once_a == "game"]
    return parts


def _state(play: Play, carried: Carried) -> str:
    """Nothing, for one that may be used freely."""
    spent = [carried.is_spent(play, "game", part) for part in _parts(carried)]
    if not spent:
        return ""
    return "Used" if all(spent) else "Unused"


def state_of_boon(play: Play, gang_id: str, territory_id: str) -> str:
    for carried in abilities.of_gang(play, gang_id):
        if carried.thing_id == territory_id and (state := _state(play, carried)):
            return f"{state}."
    return ""


def state_of_given(play: Play, given: GivenAbility) -> str:
    return _state(play, Carried(given.key, given.ability, "", thing_id=given.id))


def _of_a_fighter(play: Play, model: Model) -> Iterator[tuple[str, str]]:
    for carried in abilities.with_weapons(play, model):
        # What was given in the battle has an entry of its own.
        if carried.origin is None and (state := _state(play, carried)):
            rule = abilities.catalogue_words(play, carried.key)[0]
            is_a_trait = carried.key.startswith("trait:")
            yield f"{carried.name}, {rule}" if is_a_trait else carried.name, state


def entries(play: Play) -> list[Entry]:
    """One for each such ability of those on the battlefield, or of a gang apart from its Boons."""
    holders: dict[str, dict[str, list[str]]] = {}

    def note(name: str, state: str, holder: str) -> None:
        holders.setdefault(name, {}).setdefault(state, []).append(holder)

    for side in play.game.sides:
        boons = [each.id for each in side.boons]
        for carried in abilities.of_gang(play, side.gang_id):
            is_listed = carried.origin or carried.thing_id in boons
            if not is_listed and (state := _state(play, carried)):
                note(carried.name, state, side.name)
    for model in play.game.models.values():
        if model.on_battlefield:
            for name, state in _of_a_fighter(play, model):
                note(name, state, model.name)
    found = []
    for name, states in holders.items():
        sentences = [f"{state}: {listed(dict.fromkeys(who))}." for state, who in states.items()]
        found.append(Entry(f"{name}, once a battle", " ".join(sorted(sentences))))
    return found
