"""One kind of hit as it lands on one fighter: what every edition's wound and save start from."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.effects import Hit, Moment
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.trait_figures import with_figures
from necrodesk.rules.common.battle.checks import ask_guest_figure, known_value
from necrodesk.rules.engine.abilities import of_weapon, trait_keys
from necrodesk.rules.engine.asking import NO, Asking, number, yes_or_no
from necrodesk.rules.engine.modifiers import Modifiers, Occasion
from necrodesk.rules.engine.moments import fire, fire_at_once
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import settle
from necrodesk.words import listed

Facts = tuple[str, ...]

# Facts about one dice of an attack: it showed a natural 6.
HIT_SIX, WOUND_SIX = "hit-six", "wound-six"
FRONT = "front"  # it comes from the target's front arc
# The target stood as the attack was made, though another of its hits may have landed since.
WAS_STANDING = "was-standing"
BLOCKED = "blocked"  # it pushed the target against something


class Figure(Struct, frozen=True):
    value: int
    working: str = ""  # the abilities that changed it, in words


def working(label: str, usual: int, modifiers: Modifiers) -> str:
    """As in "T 4 becomes 6: Iron Jaw." It is empty if the figure is as usual."""
    value = modifiers.number(usual)
    if value == usual:
        return ""
    names = listed(list(dict.fromkeys(each.name for each in modifiers)))
    return f"{label} {usual} becomes {value}: {names}."


def _settled(play: Play, label: str, usual: int, modifiers: Modifiers) -> Asking[Figure]:
    settled = yield from settle(play, modifiers, lambda these: these.number(usual))
    return Figure(settled.number(usual), working(label, usual, settled))


def _own_facts(hit: Hit) -> list[str]:
    facts = [hit.kind, *hit.ticks]
    if hit.kind in ("shot", "area"):
        facts.append("ranged")
    if not hit.strength:
        facts.append("no-strength")
    if not hit.ap:
        facts.append("no-ap")
    if not hit.by:
        facts.append("no-attacker")
    return facts


class Strike(Occasion):
    """A hit, with the abilities of its weapon, its attacker if it has one, and its target."""

    def __init__(self, play: Play, hit: Hit, target_id: str = "") -> None:
        attacker = play.game.models.get(hit.by)
        super().__init__(
            play,
            attacker.gang_id if attacker else "",
            attacker.id if attacker else "",
            weapon=with_figures(of_weapon(play, trait_keys(hit.traits), attacker), hit.figures),
            target_id=target_id,
            facts=_own_facts(hit),
        )
        if target_id in play.game.models:
            self.facts.add(f"target-rank:{play.game.models[target_id].fighter.category}")
        self.hit = hit
        self.target_id = target_id

    def target(self, play: Play) -> Model:
        return play.game.models[self.target_id]

    def has_a_front(self, play: Play) -> bool:
        """Whether it could come from the target's front arc. A Prone fighter has none."""
        is_standing = self.target(play).standing or WAS_STANDING in self.hit.ticks
        return is_standing and self.hit.kind != "other"

    def facts_of_each(self, count: int, sixes: int, one_with: Facts = ()) -> list[Facts]:
        """For each of some hits, natural 6s first. Those are plain hits if nothing turns on a 6."""
        if not self.turns_on(HIT_SIX):
            sixes = 0
        hits: list[Facts] = [(HIT_SIX,)] * sixes + [()] * (count - sixes)
        if hits and one_with:
            place = 0 if HIT_SIX in one_with else -1
            hits[place] += tuple(fact for fact in one_with if fact != HIT_SIX)
        return hits

    def strength(self, facts: Facts = ()) -> int | None:
        """Before any proviso is settled."""
        if not self.hit.strength:
            return self.hit.strength
        return self.modifiers("strength", facts=facts).number(self.hit.strength)

    def settled_strength(self, play: Play, facts: Facts = ()) -> Asking[Figure | None]:
        if not self.hit.strength:
            return None if self.hit.strength is None else Figure(0)
        modifiers = self.modifiers("strength", facts=facts)
        return (yield from _settled(play, "S", self.hit.strength, modifiers))

    def settled_toughness(self, play: Play, facts: Facts = ()) -> Asking[Figure]:
        own = yield from known_value(play, self.target_id, "T")
        return (yield from _settled(play, "T", own, self.modifiers("toughness", facts=facts)))

    def toughness(self, play: Play) -> Asking[int]:
        return (yield from self.settled_toughness(play)).value

    def need_of(self, play: Play, modifiers: Modifiers, facts: Facts = ()) -> Asking[Figure | None]:
        """What a roll needs, where an ability sets that or takes it from the target's card."""
        if modifiers.set_from == "T":
            base = yield from self.settled_toughness(play, facts)
        elif modifiers.set_from:
            base = Figure((yield from known_value(play, self.target_id, modifiers.set_from)))
        elif modifiers.set_to is not None:
            base = Figure(modifiers.set_to)
        else:
            return None
        need = yield from _settled(play, "The need of", base.value, modifiers)
        return Figure(need.value, f"{base.working} {need.working}".strip())

    def need_with_working(self, play: Play, name: str, facts: Facts = ()) -> Asking[Figure | None]:
        return self.need_of(play, self.modifiers(name, facts=facts), facts)

    def need_from(self, play: Play, name: str) -> Asking[int | None]:
        need = yield from self.need_with_working(play, name)
        return None if need is None else need.value

    def fire(self, play: Play, moment: Moment) -> None:
        fire(play, moment, Cause("", fighter_id=self.target_id), self.abilities)

    def fire_at_once(self, play: Play, moment: Moment) -> Asking[None]:
        return fire_at_once(play, moment, Cause("", fighter_id=self.target_id), self.abilities)


def as_dealt(play: Play, hit: Hit, cause: Cause) -> Asking[Hit]:
    """With the name and the Strength of whoever began the effect, if it calls for them."""
    if cause.by not in play.game.models:
        return hit
    if hit.doers_strength:
        own = yield from known_value(play, cause.by, "S")
        hit = replace(hit, strength=max(1, own + (hit.strength or 0)), doers_strength=False)
    if hit.credited:
        hit = replace(hit, by=cause.by)
    return hit


def described(hit: Hit) -> Asking[Hit]:
    """With the figures that only the players know, if it lacks any."""
    if not hit.asks_profile:
        return hit
    strength = yield from number("strength", "Strength", 1, 20, hit.strength or 3)
    ap = yield from number("ap", "AP", -6, 2, hit.ap)
    damage = yield from number("damage", "Damage", 1, 12, hit.damage or 1)
    hit = replace(hit, strength=strength, ap=ap, damage=damage)
    if hit.kind == "other" and (yield from yes_or_no("ranged", "Does it pin?", "A shot does.", NO)):
        return replace(hit, kind="shot")
    return hit


def note_wounds(play: Play, model: Model) -> Asking[None]:
    """A guest's Wounds are asked for when they first matter."""
    if model.is_stand_in:
        yield from ask_guest_figure(play, model.id, "W", "Wounds, when unhurt", 1)
