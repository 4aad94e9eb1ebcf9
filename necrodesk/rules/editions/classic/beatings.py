"""The exact chances of what some hits do to a fighter."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial

from necrodesk.model.effects import Hit
from necrodesk.rules.common.attacks.odds import (
    Fate,
    Harm,
    Hits,
    Landing,
    Victim,
    harm_of,
    injury_dice,
)
from necrodesk.rules.common.attacks.strikes import Strike
from necrodesk.rules.common.battle.harm import set_status
from necrodesk.rules.editions.classic import hits
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.chances import (
    MOST_REPEATS,
    Chances,
    TooManyRolls,
    as_it_is,
    certain,
    chances_of,
)
from necrodesk.rules.engine.play import Play

ONE_HIT = certain(Hits(1))


def landing(hit: Hit, target_id: str, play: Play) -> Landing:
    strike = Strike(play, hit, target_id)

    def one_hit(trial: Play) -> Asking[Harm]:
        if (yield from hits.is_avoided(trial, strike)):
            return Harm()
        if not (yield from hits.gets_through(trial, strike)):
            return Harm(hit=True)
        return Harm(True, True, (yield from hits.roll_damage(trial, strike)))

    harm = chances_of(play, one_hit, as_it_is)
    one_roll = chances_of(play, lambda trial: hits.roll_injuries(trial, strike, 1), tuple)
    return Landing(harm_of(harm, harm), injury_dice(one_roll))


class Beating:
    """Follows one fighter through hand-to-hand hits, which land one by one."""

    def __init__(self, play: Play, model_id: str) -> None:
        self._play = play
        self._model_id = model_id
        self.victim = Victim(play, play.game.models[model_id])
        self._struck_by = cache(self._striking)
        self._after: dict[tuple[Hit, ...], Chances[Fate]] = {(): certain(self.victim.unharmed)}

    @cached_property
    def _thrown_clear(self) -> Victim:
        """Out of the combat, going down is no more than that."""
        clear = self._play.fork()
        set_status(clear, self._model_id, "active")
        return Victim(clear, clear.game.models[self._model_id])

    def _striking(self, hit: Hit) -> Callable[[Fate, Chances[Hits]], Chances[Fate]]:
        victim = self.victim if hit.kind == "melee" else self._thrown_clear
        return victim.struck_by(partial(landing, hit, self._model_id))

    def struck(self, hit: Hit, fate: Fate) -> Chances[Fate]:
        return self._struck_by(hit)(fate, ONE_HIT)

    def after(self, landed: Sequence[Hit]) -> Chances[Fate]:
        if len(landed) > MOST_REPEATS:
            raise TooManyRolls
        key = tuple(landed)
        if key not in self._after:
            self._after[key] = self.after(key[:-1]).then(partial(self.struck, key[-1]))
        return self._after[key]
