"""The rules that only the players can apply, each at the moment when it matters."""

from collections.abc import Collection, Iterable

from necrodesk.model.game import BYSTANDERS, Model
from necrodesk.model.roster import Fighter
from necrodesk.rules.common.battle import state
from necrodesk.rules.common.battle.actions import own_actions
from necrodesk.rules.engine import abilities
from necrodesk.rules.engine.abilities import Carried
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.card import Entry
from necrodesk.words import listed

_OWN_TURN = ("activation", "move", "activation_end")
_AFTER_A_HIT = ("hit", "unsaved_wound", "injury")


def _entries(play: Play, carried: Iterable[Carried], moments: Collection[str]) -> list[Entry]:
    """One for each rule, with the names of all who have it."""
    owners: dict[Entry, list[str]] = {}
    for each in carried:
        if not set(each.ability.reminds).isdisjoint(moments):
            text = each.ability.text or abilities.catalogue_words(play, each.key)[1]
            names = owners.setdefault(Entry(each.name, text), [])
            if each.fighter_id:
                names.append(play.fighter(each.fighter_id).name)
            elif each.gang_id in play.gangs:
                names.append(play.gangs[each.gang_id].name)
    return [
        Entry(f"{rule.name} ({listed(dict.fromkeys(names))})" if names else rule.name, rule.text)
        for rule, names in owners.items()
    ]


def _at_the_ready(play: Play, model: Model) -> list[Carried]:
    """Those that bear on an enemy's activation, less any whose action cannot be taken now."""
    found = []
    for each in abilities.of_model(play, model):
        if "enemy_activation" not in each.ability.reminds:
            continue
        if not each.ability.actions or any(
            o.source.key == each.key for o in own_actions(play, model)
        ):
            found.append(each)
    return found


def in_the_action_phase(play: Play, selected: Model | None) -> list[Entry]:
    """For the selected fighter's own activation, and for those who may interrupt it."""
    game = play.game
    if selected is None or not selected.on_battlefield:
        return []
    if not selected.ready and selected.id not in game.activating:
        return []
    own = [*abilities.with_weapons(play, selected), *abilities.of_gang(play, selected.gang_id)]
    watching: list[Carried] = []
    for rival in game.rival_ids(selected.gang_id):
        for enemy in state.present(game, rival):
            if enemy.standing:
                watching += _at_the_ready(play, enemy)
    for bystander in state.present(game, BYSTANDERS):
        conditions = map(play.pack.edition.condition, bystander.conditions)
        if bystander.standing and not any(each.bars_attacks for each in conditions):
            watching += _at_the_ready(play, bystander)
    return _entries(play, own, _OWN_TURN) + _entries(play, watching, ("enemy_activation",))


def for_an_attack(
    play: Play, attacker: Iterable[Carried], target: Model | None, is_melee: bool, charges: bool
) -> list[Entry]:
    """`attacker` has the abilities of the fighter and of the weapons that are used."""
    own = ["fight" if is_melee else "shoot", *_AFTER_A_HIT]
    theirs = ["targeted"]
    if charges:
        own.append("charge")
        theirs.append("charged")
    found = _entries(play, attacker, own)
    if target:
        found += _entries(play, abilities.with_weapons(play, target), theirs)
    return found


def _of_a_roster(play: Play, gang_id: str) -> list[Carried]:
    return [*abilities.of_gang(play, gang_id), *abilities.of_members(play, gang_id)]


def for_the_gangs(play: Play, gang_ids: Iterable[str], moments: Collection[str]) -> list[Entry]:
    """Outside a battle, for all who are at home."""
    if not moments:
        return []
    carried = [each for gang_id in gang_ids for each in _of_a_roster(play, gang_id)]
    return _entries(play, carried, moments)


def at_the_end_of_the_battle(play: Play) -> list[Entry]:
    took_part = (model for model in play.game.models.values() if model.took_part)
    carried = [each for model in took_part for each in abilities.of_model(play, model)]
    return _entries(play, carried, ("battle_end",))


def for_a_fighter(play: Play, fighter: Fighter, moment: str) -> list[Entry]:
    carried = abilities.of_fighter(play, fighter, play.gang_of(fighter.id).id)
    return _entries(play, carried, (moment,))
