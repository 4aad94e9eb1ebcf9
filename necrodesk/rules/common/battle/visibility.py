"""How far a model can see, where darkness or a storm limits that."""

from collections.abc import Sequence

from necrodesk.model.abilities import Ability, Modifier
from necrodesk.model.asks import Option
from necrodesk.model.effects import ShiftVisibility
from necrodesk.model.game import Model
from necrodesk.rules.engine.abilities import Carried
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.modifiers import Modifiers, Occasion
from necrodesk.rules.engine.play import Play

_VISIBILITY = "visibility"


def _limit(modifiers: Modifiers) -> int | None:
    """Of several limits, the shortest holds."""
    limits = (each.modifier.set for each in modifiers if each.modifier.set is not None)
    return min(limits, default=None)


def sight(
    play: Play, model: Model, weapon: Sequence[Carried] = (), target: Model | None = None
) -> int | None:
    """In inches, or None if there is no limit."""
    target_id = target.id if target else ""
    occasion = Occasion(play, model.gang_id, model.id, weapon=weapon, target_id=target_id)
    modifiers = occasion.modifiers(_VISIBILITY)
    limit = _limit(modifiers)
    if limit is None or modifiers.ignored_by:
        return None
    return limit + sum(each.value for each in modifiers.amounts)


def limits_sight(ability: Ability) -> bool:
    return any(each.to == _VISIBILITY and each.set is not None for each in ability.modifiers)


def shift(play: Play, effect: ShiftVisibility) -> Asking[None]:
    """The new limit takes the place of every other."""
    now, inches = _limit(Occasion(play).modifiers(_VISIBILITY)), effect.first
    if now is not None:
        possible = dict.fromkeys((max(effect.least, now - effect.by), now + effect.by))
        options = [Option(str(each), f'{each}"') for each in possible]
        inches = int((yield from choose("inches", f'Visibility is {now}". And now?', options)))
    ability = Ability(
        name=f'Visibility ({inches}")',
        text=f'Nothing more than {inches}" away can be seen.',
        modifiers=(Modifier(_VISIBILITY, set=inches),),
    )
    others = (each for each in play.game.abilities if not limits_sight(each))
    play.update_game(abilities=(*others, ability))
    play.log(ability.name)
