"""What a fighter may do: the scenario's actions, the edition's, and the fighter's own."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.abilities import Ability
from necrodesk.model.effects import Action, Check
from necrodesk.model.game import BYSTANDERS, Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.action_budget import Budget
from necrodesk.rules.common.battle.state import done_by, is_psyker
from necrodesk.rules.common.edition import characteristics_of, kind_of
from necrodesk.rules.engine.abilities import VEHICLE, Carried, collect, of_weapons
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import gangs_meant, holds

# What carries the actions that a scenario or an edition opens to everybody.
_EVERYBODY = Carried("action", Ability(), "")


class Offer(Struct, frozen=True):
    action: Action
    source: Carried = _EVERYBODY  # the ability that gives it, if one does

    def user(self, model: Model) -> Carried:
        """Whose use is counted. Of an action that is everybody's, each gang has its own."""
        return replace(self.source, gang_id=model.gang_id)

    def is_spent(self, play: Play, model: Model) -> bool:
        return self.user(model).is_spent(play, self.action.once_a, self.action.key)


def _open_to(
    play: Play, model: Model, actions: tuple[Action, ...], source: Carried = _EVERYBODY
) -> list[Action]:
    if not actions:
        return []
    facts = {"psyker": is_psyker(play, model) or model.is_stand_in}
    facts["aboard"] = bool(model.aboard)
    facts["tokens"] = model.tokens > 0
    facts["faith"] = play.game.has(model.gang_id) and play.game.side(model.gang_id).faith_dice > 0
    if not model.ready:
        facts.update(dict.fromkeys(model.invoked, True))
    cause = Cause("", fighter_id=model.id, facts=facts)
    return [
        action
        for action in actions
        if (action.gangs == "any" or model.gang_id in gangs_meant(play.game, action.gangs))
        and holds(play, action.when, cause)
        and not Offer(action, source).is_spent(play, model)
    ]


def scenario_actions(play: Play, model: Model) -> list[Action]:
    able = model.on_battlefield and model.gang_id != BYSTANDERS
    return _open_to(play, model, play.scenario.actions) if able else []


def own_actions(play: Play, model: Model) -> list[Offer]:
    """Those that the fighter's abilities give, unless they are used up."""
    found: dict[str, Offer] = {}
    for carried in (*collect(play, model.gang_id, model.id), *of_weapons(play, model)):
        for action in _open_to(play, model, carried.ability.actions, carried):
            found.setdefault(action.key, Offer(action, carried))
    return list(found.values())


def actions_in_hand(play: Play, model: Model) -> list[Action]:
    """The fighter's own that are likely to be wanted now. The rest can still be called for."""
    own = []
    for offer in own_actions(play, model) if model.on_battlefield else ():
        # Every vehicle has a dozen, which have a menu of their own.
        if offer.source.key != VEHICLE or offer.action.suggested:
            own.append(offer.action)
    if not any(action.takes for action in own):
        return own
    is_to_act = model.ready or model.id in play.game.activating
    if is_to_act and done_by(play, model).modifiers("own-actions").happens():
        return own
    return [action for action in own if not action.takes]


def likely_usual_actions(play: Play, model: Model) -> list[Action]:
    """The edition's that deserve a button now: those it suggests, and any that come cheap."""
    rules = play.pack.edition.battle.budget
    if rules is None or not (model.ready or model.id in play.game.activating):
        return []
    budget = Budget(play, model)
    found = []
    for action in _open_to(play, model, play.pack.edition.actions):
        is_cheap = bool(action.effects) and budget.cost(action) < rules.costs.get(action.takes, 0)
        if (action.suggested or is_cheap) and not budget.why_not(action):
            found.append(replace(action, takes=budget.kind(action)))
    return found


def usual_actions(play: Play, model: Model) -> list[Action]:
    """The edition's, and the fighter's own."""
    own = [offer.action for offer in own_actions(play, model)]
    return _open_to(play, model, play.pack.edition.actions) + own


def plain_tests(play: Play, model: Model) -> list[Action]:
    """A test of each characteristic, with nothing hanging on it."""
    own = characteristics_of(play, kind_of(play, model.fighter))
    word = play.pack.edition.word("test")
    return [
        Action(f"{each.name} {word}", (Check(each.id),), id=f"test-{each.id}")
        for each in own
        if each.test
    ]


def offers(play: Play, model: Model) -> list[Offer]:
    """All of these. Of two with one id, the first is meant."""
    of_the_edition = _open_to(play, model, play.pack.edition.actions)
    shared = [*scenario_actions(play, model), *of_the_edition, *plain_tests(play, model)]
    return [*map(Offer, shared), *own_actions(play, model)]
