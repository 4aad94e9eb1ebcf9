"""The hit rolls of one weapon in close combat, and what the target can do about them."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.asks import PASS, SIX, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import Fight, Hit, Row
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arm import MELEE, WieldedProfile, figure
from necrodesk.rules.common.attacks.arms import Attack, hit_of
from necrodesk.rules.common.attacks.circumstances import MISS_AGAIN
from necrodesk.rules.common.attacks.strikes import WAS_STANDING
from necrodesk.rules.common.battle.state import battle_stats
from necrodesk.rules.editions.modern import firepower
from necrodesk.rules.editions.modern.hit_roll import six_matters
from necrodesk.rules.editions.modern.melee_dice import (
    AT_REACH,
    EXTRA_ATTACK,
    NAMED_DICE,
    Share,
    dice_working,
    wielding,
)
from necrodesk.rules.editions.modern.melee_ticks import hit_bonuses
from necrodesk.rules.engine.abilities import of_weapon
from necrodesk.rules.engine.asking import YES, Asking, d6_rows, yes_or_no
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import settle
from necrodesk.rules.engine.testing import Test, take_tests
from necrodesk.words import counted

_MISSED_SIX = "missed-six"
# The ids of the rows that are hits, the best first, with the lowest face of each, if it is told.
_FACES = {SIX: 6, "five": 5, "four": 4, "three": 3, "two": 2, PASS: 0}


class Guard(Struct, frozen=True):
    """What a target has used so far against one enemy's attacks."""

    parries: int = 0
    tried_to_avoid: bool = False


class Rolls(Struct, frozen=True):
    hits: tuple[str, ...]  # those that stand, the best first
    sixes: int  # natural ones that came up on the way
    guard: Guard


def _hits_among(rolled: Sequence[str]) -> list[str]:
    return sorted((each for each in rolled if each in _FACES), key=_FACES.__getitem__, reverse=True)


def accuracy_of(arm: WieldedProfile, ticks: Sequence[str]) -> int:
    """Base contact is the Short range of a weapon that reaches further. A Sidearm has none."""
    if not arm.has(MELEE):
        return 0
    profile = arm.profile
    is_short = profile.range_short == "E" and AT_REACH not in ticks
    return figure(profile.accuracy_short if is_short else profile.accuracy_long) or 0


def _with_gained_traits(play: Play, model: Model, share: Share) -> WieldedProfile:
    arm = share.arm
    gains = wielding(play, model, [arm], share.facts).modifiers("traits")
    had = {each.key for each in arm.abilities}
    keys = [key for each in gains for key in each.modifier.grants if key not in had]
    gained = of_weapon(play, keys, model, arm.weapon.id if arm.weapon else "")
    return replace(arm, abilities=(*arm.abilities, *gained))


def _face_that_pushes(play: Play, attack: Attack, target: Model) -> int | None:
    """The lowest face of a hit roll that pushes the target back, if that is known and can be."""
    push = attack.modifiers("push")
    need = battle_stats(play, target)[push.set_from].value if push.set_from else push.set_to
    if need is None or not push.happens() or push.number(need) > 6:
        return None
    return push.number(need)


class HitRolls:
    """One share of a fighter's attack dice, against one enemy. `test` holds all its figures."""

    def __init__(self, play: Play, model: Model, share: Share, order: Fight, skill: int) -> None:
        arm = _with_gained_traits(play, model, share)
        self.share = share
        self.target = play.game.models[order.target]
        self.attack = Attack(play, model, arm, order.target, ("melee", *share.facts))
        facts = (*share.facts, WAS_STANDING) if self.target.standing else share.facts
        self.hit: Hit = hit_of(play, model, arm, "melee", facts)
        if model.is_stand_in:  # A guest's weapons are on a card that the app has not seen.
            self.hit = replace(self.hit, asks_profile=True)
        modifiers = self.attack.modifiers("hit", "WS")
        self._need = modifiers.need(skill)
        self.is_fired = not arm.has(MELEE) or arm.ammo is not None
        self._tests_sixes = self.is_fired and firepower.is_unreliable(self.attack)
        self._on_a_face = self.attack.modifiers("hit-lands").pending
        self._told_faces = {face for each in self._on_a_face for face in each.modifier.natural}
        if self._tests_sixes or six_matters(self.attack):
            self._told_faces.add(6)
        self._pushes_from = _face_that_pushes(play, self.attack, self.target)
        bonuses = hit_bonuses(play, model, self.target, order.ticks, order.modifier, modifiers)
        if accuracy := accuracy_of(arm, order.ticks):
            bonuses.insert(0, Amount("accuracy", accuracy))
        self.name = arm.name
        if NAMED_DICE in share.facts:
            self.name += f", {self.attack.modifiers(NAMED_DICE).each[0].name}"
        elif EXTRA_ATTACK in share.facts:
            self.name += f", {self.attack.modifiers(EXTRA_ATTACK).each[0].name}"
        ask = RollAsk(
            key=f"named-hit-{arm.id}" if NAMED_DICE in share.facts else f"hit-{arm.id}",
            prompt=f"To hit with {self.name} (WS {self._need}+)",
            figures=f"WS {self._need}+",
            detail=dice_working(self.attack),
            dice="D6",
            modifiers=tuple(bonuses),
        )
        self.test = Test(ask, modifiers, self._rows, reroll=MISS_AGAIN)
        parry = self.attack.modifiers("parry")
        self.parries = parry.number(0) if self.target.standing and parry.happens() else 0

    def _rows(self, bonus: int) -> tuple[Row, ...]:
        only_some_push = (self._pushes_from or 0) > max(2, self._need - bonus)
        tells_faces = bool(self._told_faces) or only_some_push
        rows = d6_rows(self._need, bonus, ("Hits", "Misses"), tells_faces)
        if self._tests_sixes and self._need > 6 + bonus:
            # It cannot hit, and yet calls for the Ammo test.
            missed_six = Row("Misses, natural 6", 6 + bonus, self._need - 1, _MISSED_SIX)
            return (replace(rows[0], high=5 + bonus), *rows[1:], missed_six)
        if len(rows) < 3:
            return rows
        misses, plain, six = rows
        # A row begins at each face that is told apart, and at the next. So does one that pushes.
        starts = {*self._told_faces, *(face + 1 for face in self._told_faces)}
        if only_some_push and self._pushes_from:
            starts.add(self._pushes_from)
        told: list[Row] = []
        last = 5
        for row_id, face in _FACES.items():
            if face in starts and face < 6 and plain.holds(face + bonus):
                span = str(face) if face == last else f"{face}-{last}"
                told.insert(0, Row(f"Hits, natural {span}", face + bonus, last + bonus, row_id))
                last = face - 1
        if plain.holds(last + bonus):
            told.insert(0, replace(plain, high=last + bonus))
        return (misses, *told, six)

    def roll(self, play: Play, dice: int) -> Asking[list[str]]:
        return take_tests(play, self.test, dice)

    def defend(self, play: Play, rolled: Sequence[str], guard: Guard) -> Asking[Rolls]:
        """The target parries, and then tries to avoid one hit. Each goes for the best hit left."""
        rolls = list(rolled)
        hits = _hits_among(rolls)
        parries = min(len(hits), self.parries - guard.parries)
        prompt = f"Does {self.target.name} parry {counted(parries, 'hit')}?"
        if parries > 0 and (yield from yes_or_no("parry", prompt, "It is rolled again.", YES)):
            again = yield from take_tests(play, replace(self.test, reroll=None), parries)
            rolls += again
            hits = _hits_among(hits[parries:] + again)
            guard = replace(guard, parries=guard.parries + parries)
        landing = self.attack.modifiers("melee-hit")
        if hits and not guard.tried_to_avoid and (landing.each or landing.pending):
            guard = replace(guard, tried_to_avoid=True)
            landing = yield from settle(play, landing, lambda these: these.happens())
            if not landing.happens():
                play.log_fighter(self.target.id, f"{landing.ignored_by}: one hit misses")
                hits = hits[1:]
        return Rolls(
            tuple(hits), min(len(rolled), rolls.count(SIX) + rolls.count(_MISSED_SIX)), guard
        )

    def _plain_face(self) -> int:
        """The lowest that a hit can have shown. If that pushes, then every hit does."""
        bonus = sum(each.value for each in (*self.test.ask.modifiers, *self.test.modifiers.amounts))
        return max(2, self._need - bonus)

    def land(self, play: Play, hits: Sequence[str]) -> None:
        """Queues the hits, after whatever hangs on the faces that they showed."""
        faces = tuple(_FACES[each] for each in hits)
        model = self.attack.model
        for each in self._on_a_face:
            if set(faces) & set(each.modifier.natural):
                cause = Cause(
                    each.name, fighter_id=self.target.id, by=model.id, by_gang=model.gang_id
                )
                play.queue(cause, *each.modifier.then)
        hit = replace(self.hit, count=len(hits), sixes=hits.count(SIX))
        if all(faces) or self._pushes_from:
            hit = replace(hit, faces=tuple(face or self._plain_face() for face in faces))
        play.queue(Cause(f"Hit by {self.name}", fighter_id=self.target.id), hit)
