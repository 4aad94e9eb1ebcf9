"""An attack while the players set it up. Nothing of it is stored until they give the order."""

from msgspec.structs import replace

from necrodesk.model.effects import (
    AmmoReport,
    CoupDeGrace,
    Fight,
    HitResult,
    OtherTarget,
    Report,
    Shoot,
    Suffered,
)
from necrodesk.model.game import Model
from necrodesk.model.packs import Tick
from necrodesk.model.work import Queued
from necrodesk.rules.common.attacks import circumstances
from necrodesk.rules.common.attacks.arms import arms_of, why_not_use
from necrodesk.rules.common.attacks.circumstances import FACING
from necrodesk.rules.common.attacks.procedures import DiceChoice
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import is_down
from necrodesk.sheets import attack
from necrodesk.sheets.attack import Way

COVER = "cover"  # the group of ticks
SHORT, SPREAD = "short", "spread"
# These say something about one target. Any other tick holds for the whole attack.
_GROUPS_OF_A_TARGET = (COVER, FACING, "range", "size")
_TICKS_OF_A_TARGET = (SHORT, "engaged", "prone", "stood-still", "fast")


class Habits:
    """The last choices in this battle, which the next attack starts from."""

    def __init__(self) -> None:
        self.ways: dict[tuple[str, bool], str] = {}  # by the fighter, and whether it was a fight
        self.cover: dict[str, set[str]] = {}  # by the target
        self.at_short_range: set[tuple[str, str]] = set()  # each an attacker and a target


class Draft:
    def __init__(self, play: Play, attacker_id: str, habits: Habits) -> None:
        self.play = play
        self.attacker_id = attacker_id
        self._habits = habits
        self.ways = attack.ways(play, self.attacker)
        self.targets: list[str] = []
        self.current = ""  # the target whose numbers are shown, and whom the next outcome is for
        self._ticks: dict[str, set[str]] = {"": set()}  # by target
        self._offered: dict[tuple[str, str], list[Tick]] = {}
        self.results: dict[str, Suffered | None] = {}  # None for a target that was missed
        self.modifier = 0
        self.dice: int | None = None  # None for as many as usual
        self.at_a_spot = False
        self.ammo: AmmoReport = ""
        self.six = False
        self.one = False
        self.wounds = 1
        self.flesh_wounds = 0
        self.target_wins = False  # where both fighters roll at once
        self.waiting: tuple[str, Shoot | Fight] | None = None  # a queued attack, and its id
        can_shoot = any(self._is_usable(way) for way in self.ways_like(in_melee=False))
        self.way = self.ways[0]
        self.set_mode(in_melee=self.attacker.status == "engaged" or not can_shoot)

    @classmethod
    def of_waiting(cls, play: Play, queued: Queued, order: Shoot | Fight) -> "Draft":
        """Its weapons and ticks are settled, and only its outcome is open."""
        draft = cls(play, queued.cause.fighter_id, Habits())
        ids = order.arms if isinstance(order, Fight) else (order.arm,)
        known = arms_of(play, draft.attacker)
        arms = tuple(arm for arm in known if arm.id in ids) or (known[-1],)
        draft.way = Way(arms, isinstance(order, Fight))
        draft.waiting = queued.id, order
        draft.targets = [order.target] if order.target else []
        draft.current = order.target
        draft._ticks = {"": set(order.ticks), order.target: set(order.ticks)}
        if isinstance(order, Shoot):
            for other in order.others:
                draft.targets.append(other.id)
                draft._ticks[other.id] = set(other.ticks)
            draft.current = next(iter(draft.targets), "")
        return draft

    @property
    def attacker(self) -> Model:
        return self.play.game.models[self.attacker_id]

    @property
    def target(self) -> Model | None:
        return self.play.game.models.get(self.current)

    def follow(self, play: Play) -> bool:
        """Takes in a change of the battle, and says whether the attack can still be made."""
        before = self.play.game
        self.play = play
        game = play.game
        model = game.models.get(self.attacker_id)
        if not (model and model.on_battlefield) or game.step != before.step:
            return False
        self._offered = {}
        self.ways = attack.ways(play, model)
        if not self.ways:  # A vehicle has lost its last weapon.
            return False
        self.way = next((way for way in self.ways if way.id == self.way.id), self.ways[0])
        for target_id in list(self.targets):
            if target_id not in game.models or not game.models[target_id].on_battlefield:
                self._drop(target_id)
        return True

    # The weapon

    def ways_like(self, in_melee: bool) -> list[Way]:
        """A Coup de Grace is among the fights."""
        return [way for way in self.ways if (way.in_melee or not way.arms) == in_melee]

    @property
    def is_close(self) -> bool:
        return self.way.in_melee or not self.way.arms

    @property
    def empty_arm(self) -> str:
        """The id of an arm in hand that could be reloaded, or nothing."""
        empty = attack.to_reload(self.play, self.attacker)
        return next((arm.id for arm in self.way.arms if arm.id in empty), "")

    def _is_usable(self, way: Way) -> bool:
        return not any(why_not_use(self.play, self.attacker, arm) for arm in way.arms)

    def set_mode(self, in_melee: bool) -> None:
        """Takes up the weapon that was last used in this way, or else the first that works."""
        alike = self.ways_like(in_melee)
        usable = [way for way in alike if self._is_usable(way)] or alike
        last = self._habits.ways.get((self.attacker_id, in_melee))
        if usable:
            self.set_way(next((way for way in usable if way.id == last), usable[0]))
        self._finish_if_down()

    def next_way(self) -> None:
        alike = self.ways_like(self.is_close)
        ids = [way.id for way in alike]
        self.set_way(alike[(ids.index(self.way.id) + 1) % len(alike)])

    def set_way(self, way: Way) -> None:
        was_close = self.is_close
        self.way = way
        self.dice = None
        self.ammo = ""
        self.six = self.one = self.at_a_spot = self.target_wins = False
        self.results = {}
        if was_close != self.is_close:
            self._ticks = {"": set()}
            for target_id in self.targets:
                self._ticks[target_id] = self._usual_ticks(target_id)
        self._keep_one_unless_several()
        likely = attack.likely_target(self.play, self.attacker, way)
        if likely and not self.targets:
            self._add(likely)

    def _finish_if_down(self) -> None:
        """A fight with somebody who is down is a Coup de Grace, where there is such a thing."""
        coup = next((way for way in self.ways if not way.arms), None)
        if coup and self.way.in_melee and self.target and is_down(self.play, self.target):
            self.set_way(coup)

    # The targets

    @property
    def takes_several(self) -> bool:
        return self.way.kind in ("blast", "template") or SPREAD in self.ticks

    def _keep_one_unless_several(self) -> None:
        if not self.takes_several:
            for target_id in self.targets[1:]:
                self._drop(target_id)

    def _of_a_target(self) -> set[str]:
        ticks = self.play.pack.edition.ticks
        return {t.id for t in ticks if t.group in _GROUPS_OF_A_TARGET} | set(_TICKS_OF_A_TARGET)

    def _usual_ticks(self, target_id: str) -> set[str]:
        target = self.play.game.models[target_id]
        if self.is_close:
            return attack.likely_ticks(self.play, self.attacker, self.ways_like(True)[0], target)
        ticks = self._ticks[""] - self._of_a_target()
        if not self.targets:  # What was set before there was a target is meant for the first.
            ticks = set(self._ticks[""])
        if not ticks & self._cover_ticks():
            ticks |= self._habits.cover.get(target_id, set())
        if (self.attacker_id, target_id) in self._habits.at_short_range:
            ticks.add(SHORT)
        return circumstances.ticks_on(target, ticks)

    def _add(self, target_id: str) -> None:
        if target_id not in self._ticks:
            self._ticks[target_id] = self._usual_ticks(target_id)
        self.targets.append(target_id)
        self.current = target_id

    def _drop(self, target_id: str) -> None:
        self.targets.remove(target_id)
        self.results.pop(target_id, None)
        if self.current == target_id:
            self.current = next(iter(self.undecided), "")

    def pick(self, target_id: str, instead_of: str = "") -> None:
        """Where there may be several, this adds a target, or takes away one that is there."""
        model = self.play.game.models[target_id]
        if not model.on_battlefield or (target_id == self.attacker_id and self.way.kind != "blast"):
            return
        if instead_of in self.targets:
            self._drop(instead_of)
        if not self.takes_several:
            self.targets = []
            self.results = {}
        if target_id in self.targets:
            self._drop(target_id)
        else:
            self._add(target_id)
        if not self.way.arms and not is_down(self.play, model):
            self.set_mode(in_melee=True)
        self._finish_if_down()

    @property
    def undecided(self) -> list[str]:
        return [each for each in self.targets if each not in self.results]

    # The ticks

    def offered(self, target_id: str) -> list[Tick]:
        key = self.way.id, target_id
        if key not in self._offered:
            target = self.play.game.models.get(target_id)
            self._offered[key] = attack.ticks_for(self.play, self.attacker, self.way, target)
        return self._offered[key]

    def ticks_for(self, target_id: str) -> tuple[str, ...]:
        ticked = self._ticks[target_id]
        if self.waiting:
            return tuple(sorted(ticked))
        facings = self.facings(target_id)
        if facings and not any(tick.id in ticked for tick in facings):
            ticked = ticked | {facings[0].id}
        return tuple(tick.id for tick in self.offered(target_id) if tick.id in ticked)

    def facings(self, target_id: str) -> list[Tick]:
        """Those of a vehicle. One of them always holds, and at first the front does."""
        return [tick for tick in self.offered(target_id) if tick.group == FACING]

    def next_facing(self) -> None:
        steps = [tick.id for tick in self.facings(self.current)]
        now = next(place for place, each in enumerate(steps) if each in self.ticks)
        self.toggle(steps[(now + 1) % len(steps)])

    @property
    def ticks(self) -> tuple[str, ...]:
        return self.ticks_for(self.current)

    def toggle(self, tick_id: str) -> None:
        is_on = tick_id not in self._ticks[self.current]
        is_own = tick_id in self._of_a_target() or self.is_close
        for target_id in [self.current] if is_own else self._ticks:
            ticked = self._ticks[target_id] - {tick_id}
            if is_on:
                ticked.add(tick_id)
            target = self.play.game.models.get(target_id)
            self._ticks[target_id] = circumstances.ticks_after(self.play, target, ticked, tick_id)
        self._keep_one_unless_several()

    def _cover_ticks(self) -> set[str]:
        return {tick.id for tick in self.play.pack.edition.ticks if tick.group == COVER}

    def next_cover(self) -> None:
        """From none to the best, and then none again."""
        steps = [tick.id for tick in self.offered(self.current) if tick.group == COVER]
        now = next((place for place, each in enumerate(steps) if each in self.ticks), -1)
        self.toggle(steps[min(now + 1, len(steps) - 1)])

    # The order

    @property
    def dice_choice(self) -> DiceChoice | None:
        return attack.dice_choice(self.play, self.attacker, self.way, self.ticks)

    def order_at(self, target_id: str) -> Shoot | Fight | CoupDeGrace:
        if self.waiting:
            order = self.waiting[1]
            if target_id == order.target:
                return order
            return replace(order, target=target_id, ticks=self.ticks_for(target_id))
        dice = self.dice
        if dice is None:
            choice = self.dice_choice
            dice = choice.usual if choice else 1
        return attack.order_for(self.way, target_id, self.ticks_for(target_id), self.modifier, dice)

    @property
    def order(self) -> Shoot | Fight | CoupDeGrace:
        """It is aimed at the first target."""
        order = self.order_at(next(iter(self.targets), ""))
        if not isinstance(order, Shoot):
            return order
        if self.at_a_spot:
            order = replace(order, target="")
        others = [each for each in self.targets if each != order.target]
        return replace(order, others=tuple(OtherTarget(o, self.ticks_for(o)) for o in others))

    def note(self, result: HitResult | None) -> Report | None:
        """Takes the outcome for the current target. The report comes once every target has one."""
        if self.current and result is None:
            self.results[self.current] = None
        elif result:
            struck = self.attacker_id if self.target_wins else self.current
            suffered = Suffered(struck, result, self.ticks, self.wounds, self.flesh_wounds)
            self.results[self.current] = suffered
        self.wounds = 1
        self.flesh_wounds = 0
        if self.undecided:
            self.current = self.undecided[0]
            return None
        struck_ones = (self.results[each] for each in self.targets)
        return Report(tuple(each for each in struck_ones if each), self.ammo, self.six, self.one)

    def remember(self) -> None:
        habits = self._habits
        if self.way.arms:
            habits.ways[self.attacker_id, self.way.in_melee] = self.way.id
        if self.is_close:
            return
        for target_id in self.targets:
            ticked = self._ticks[target_id]
            habits.cover[target_id] = ticked & self._cover_ticks()
            habits.at_short_range.discard((self.attacker_id, target_id))
            if SHORT in ticked:
                habits.at_short_range.add((self.attacker_id, target_id))
