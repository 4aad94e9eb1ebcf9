"""Group Activation."""

from necrodesk.model.base import Amount
from necrodesk.model.effects import GroupActivation
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import activation, harm
from necrodesk.rules.common.battle.checks import check
from necrodesk.rules.common.battle.state import friends
from necrodesk.rules.engine.asking import Asking, pick_any
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play

_NAMED = "named"  # the condition that keeps a Fighter from leading a group of its own


@handles(GroupActivation)
def _group_activation(play: Play, effect: GroupActivation, cause: Cause) -> Asking[None]:
    leader = play.game.models[cause.fighter_id]
    ready = [each for each in friends(play.game, leader) if each.ready]
    options = [activation.as_a_follower(play, m) for m in ready if not m.fighter.is_vehicle]
    detail = "Each after the first takes 1 from the Leadership check."
    named = yield from pick_any("group", 'Who is named, within 3"?', options, detail=detail)
    if not named:
        play.log("Nobody is named")
        return
    bonus = []
    if len(named) > 1:
        bonus.append(Amount(f"{len(named)} named", 1 - len(named)))
    outcomes = "They activate next", "They wait"
    rolled = yield from check(play, leader, "Ld", outcomes, bonus, purpose="group-check")
    group = [each for each in ready if each.id in named]
    for model in group:
        harm.give_condition(play, model, _NAMED)
    if rolled.passed:
        activation.join_activation(play, *group)
    else:
        play.log("The group does not activate")
