"""The target of an attack whose odds are wanted: a fighter, or a vehicle."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from necrodesk.model.effects import Hit
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks.odds import Fate, Hits, Victim, is_known
from necrodesk.rules.common.attacks.procedures import Odds
from necrodesk.rules.editions.modern.hit_odds import landing_of
from necrodesk.rules.engine.chances import Chances
from necrodesk.rules.engine.play import Play

Struck = Callable[[Fate, Chances[Hits]], Chances[Fate]]


class Target(Protocol):
    unharmed: Fate

    def hit_by(self, hit: Hit) -> Struck: ...

    def odds(self, fates: Chances[Fate]) -> Odds | None: ...


class _FighterVictim(Victim):
    def hit_by(self, hit: Hit) -> Struck:
        return self.struck_by(partial(landing_of, hit, self._model.id))


def victim_of(play: Play, model: Model | None) -> Target | None:
    """None for nobody, and for a guest whose figures have yet to be asked for."""
    if model is None:
        return None
    if not model.fighter.is_vehicle:
        return _FighterVictim(play, model) if is_known(play, model, "T") else None
    if model.is_stand_in:
        return None
    from necrodesk.rules.editions.modern.vehicles.odds import VehicleVictim

    return VehicleVictim(play, model)
