"""Falls, which come in three bands of height."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import EndActivation, Fall
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.battle.falls import may_be_harmed
from necrodesk.rules.common.battle.state import done_by
from necrodesk.rules.editions.n26 import damage
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import settle, whether
from necrodesk.words import dotted

_WOUNDS_FROM = 3  # inches
_OUT_ABOVE = 6
_OUTCOMES = ("Unharmed", "Suppressed", "Suppressed, and a wound", "Out of Action")
_UNHARMED, _SUPPRESSED, _WOUNDED, _OUT = range(len(_OUTCOMES))


def _outcome(heights: Modifiers, bands: Modifiers, is_lighter: bool) -> Asking[int]:
    low = heights.number(_WOUNDS_FROM)
    high = heights.number(_OUT_ABOVE)
    labels = {_SUPPRESSED: f'Under {low}"', _WOUNDED: f'{low}" to {high}"', _OUT: f'Over {high}"'}
    outcomes = {}
    options = []
    for band, label in labels.items():
        outcome = max(_UNHARMED, min(bands.number(band - 1 if is_lighter else band), _OUT))
        outcomes[str(band)] = outcome
        options.append(Option(str(band), label, _OUTCOMES[outcome]))
    detail = dotted(*(f"{each.name} is counted" for each in (*heights, *bands)))
    return outcomes[(yield from choose("height", "How far was it?", options, detail=detail))]


@handles(Fall)
def _fall(play: Play, effect: Fall, cause: Cause) -> Asking[None]:
    model = play.game.models[cause.fighter_id]
    if not (yield from may_be_harmed(play, model)):
        return
    falling = done_by(play, model)
    heights = yield from settle(play, falling.modifiers("fall-height"), lambda these: these.amounts)
    bands = yield from settle(play, falling.modifiers("fall-band"), lambda these: these.amounts)
    outcome = yield from _outcome(heights, bands, effect.lighter)
    if outcome == _UNHARMED:
        play.log_fighter(model.id, "Lands unharmed")
        return
    if outcome == _OUT:
        harm.set_status(play, model.id, "out_of_action")
    elif outcome == _WOUNDED:
        yield from damage.deal_damage(play, model.id)
    model = play.game.models[model.id]
    # The wound may have left it Injured, and so without its skills.
    pinning = done_by(play, model).modifiers("fall-pinning")
    if model.status in ("active", "engaged", "pinned") and (yield from whether(play, pinning)):
        harm.set_status(play, model.id, "pinned")
    if model.id in play.game.activating:
        yield from apply(play, [EndActivation()], replace(cause, by=""))
