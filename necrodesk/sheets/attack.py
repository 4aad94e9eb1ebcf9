"""What the tracker offers for an attack."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.effects import CoupDeGrace, Fight, Shoot
from necrodesk.model.game import Model
from necrodesk.model.packs import Tick
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.arms import (
    arms_of,
    hit_of,
    pairs_among,
    threes_among,
    why_not_use,
)
from necrodesk.rules.common.attacks.circumstances import aim, suits_the_target, ticks_offered
from necrodesk.rules.common.attacks.procedures import DiceChoice, Loadout, Odds
from necrodesk.rules.common.attacks.starting import attacks
from necrodesk.rules.common.battle.engagement import foes_of
from necrodesk.rules.common.battle.state import others_present, own_word, worth_a_reminder
from necrodesk.rules.common.edition import kind_of
from necrodesk.rules.engine.abilities import catalogue_words, of_model
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import is_down
from necrodesk.sheets import reminders
from necrodesk.sheets.card import Entry
from necrodesk.sheets.odds import percent
from necrodesk.sheets.rows import Chip, ListRow
from necrodesk.sheets.tracker import model_row
from necrodesk.words import dotted

SPOT = "spot"
_SPARE_DICE = 4


class Way(Struct, frozen=True):
    """One way to attack. With no arms, it is a Coup de Grace."""

    arms: tuple[WieldedProfile, ...] = ()
    in_melee: bool = False

    @property
    def id(self) -> str:
        return "+".join([str(self.in_melee), *(arm.id for arm in self.arms)])

    @property
    def kind(self) -> str:
        return "" if not self.arms else "melee" if self.in_melee else self.arms[0].kind

    @property
    def arm_names(self) -> str:
        return " and ".join(arm.name for arm in self.arms) or "Coup de Grace"

    @property
    def name(self) -> str:
        return f"Fight: {self.arm_names}" if self.in_melee else self.arm_names


def _is_a_makeshift(arm: WieldedProfile) -> bool:
    """A fighter reaches for a close combat weapon before a pistol or a fist."""
    return arm.weapon is None or arm.shoots


def _worth(arms: tuple[WieldedProfile, ...]) -> int:
    """The dearest pair is the likeliest, and the knife that came free is the last resort."""
    return sum(arm.weapon.value for arm in arms if arm.weapon)


def _loadouts(play: Play, model: Model, arms: list[WieldedProfile]) -> list[Loadout]:
    own_rule = attacks(play).arming.loadouts
    if own_rule:
        return own_rule(play, model)
    close = [arm for arm in arms if arm.fights]
    return [
        *threes_among(play, model, close),
        *sorted(pairs_among(play, model, close), key=_worth, reverse=True),
        *((arm,) for arm in sorted(close, key=_is_a_makeshift)),
    ]


def ways(play: Play, model: Model) -> list[Way]:
    arms = arms_of(play, model)
    shots = [Way((arm,)) for arm in arms if arm.shoots]
    if "WS" not in kind_of(play, model.fighter).characteristics:
        return shots
    fights = [Way(held, True) for held in _loadouts(play, model, arms)]
    usual = [*fights, *shots] if model.status == "engaged" else [*shots, *fights]
    if attacks(play).has_coup_de_grace:
        usual.append(Way())
    return usual


def to_reload(play: Play, model: Model) -> dict[str, str]:
    """The names of the arms that are Out of Ammo, by their ids, unless they are so for good."""
    if not model.empty_weapons or not model.on_battlefield:
        return {}
    empty = (arm for arm in arms_of(play, model) if arm.magazine in model.empty_weapons)
    return {arm.id: arm.name for arm in empty if arm.can_run_out and arm.id not in model.spent_ammo}


def _profile(play: Play, model: Model, arm: WieldedProfile) -> str:
    """Under the edition's own headings, and with the wielder's Strength worked in."""
    p = arm.profile
    strength = hit_of(play, model, arm, "other").strength
    figures = {
        "strength": str(strength) if p.strength.startswith("S") else p.strength,
        "ap": p.ap,
        "damage": p.damage,
        "lethality": p.lethality,
    }
    known = []
    for column in kind_of(play, model.fighter).weapons.columns:
        for field in column.boxes:
            if figures.get(field, "-") != "-":
                known.append(f"{column.heading} {figures[field]}")
    return dotted(", ".join(known), ", ".join(p.traits))


def way_row(play: Play, model: Model, way: Way) -> ListRow:
    reasons = filter(None, (why_not_use(play, model, arm) for arm in way.arms))
    profiles = (_profile(play, model, arm) for arm in way.arms)
    note = " / ".join(profiles) or 'On a Seriously Injured enemy within 1"'
    keys = [each.key for arm in way.arms for each in arm.abilities]
    traits = [catalogue_words(play, key) for key in keys if key.startswith("trait:")]
    effects = [f"{name}: {text}" for name, text in traits if name]
    chips = tuple(Chip(reason, "warn") for reason in reasons)
    return ListRow(way.id, way.name, note, chips=chips, help="\n".join(dict.fromkeys(effects)))


def own_injury_name(play: Play) -> str:
    """The mildest side of the Injury dice, in an edition that has no Flesh Wounds. Else nothing."""
    edition = play.pack.edition
    if edition.flesh_wound:
        return ""
    return next(row.name for row in edition.special_dice["injury"].rows if row.id == "flesh_wound")


def target_rows(play: Play, model: Model, way: Way) -> list[ListRow]:
    others = others_present(play.game, model)
    rows = [model_row(play, each, play.gang_of(each.id)) for each in others]
    if way.kind == "blast":
        rows.append(ListRow(SPOT, "A spot on the ground"))
    elif way.kind == "template":
        rows.append(ListRow(SPOT, "Nobody in particular"))
    return rows


def likely_target(play: Play, model: Model, way: Way) -> str:
    """The id of whom this attack is most likely meant for, if the tracker can tell."""
    likely = foes_of(play, model) if way.in_melee else []
    if not way.arms:
        enemies = (m for m in others_present(play.game, model) if m.gang_id != model.gang_id)
        likely = [each for each in enemies if is_down(play, each)]
    return likely[0].id if likely else ""


def likely_ticks(play: Play, model: Model, way: Way, target: Model | None) -> set[str]:
    """Those of a close combat that start ticked."""
    if not way.in_melee or target is None:
        return set()
    return set(attacks(play).likely_melee_ticks(play, model, target))


def to_remember(
    play: Play, model: Model, way: Way, target: Model | None, ticks: tuple[str, ...]
) -> list[Entry]:
    """The rules of either fighter that only the players can apply."""
    own = [*of_model(play, model), *(each for arm in way.arms for each in arm.abilities)]
    if model.fighter.is_vehicle:
        own = worth_a_reminder(play, model, own)
    is_melee = way.in_melee or not way.arms
    return reminders.for_an_attack(play, own, target, is_melee, "charged" in ticks)


def ticks_for(play: Play, model: Model, way: Way, target: Model | None = None) -> list[Tick]:
    if way.in_melee:
        ticks = attacks(play).melee_ticks(play, model, way.arms)
        return [each for each in ticks if suits_the_target(each, target)]
    if not way.arms:
        return []
    shot = Shoot(way.arms[0].id, target.id if target else "")
    return ticks_offered(play, aim(play, model, way.arms[0], shot))


def dice_choice(play: Play, model: Model, way: Way, ticks: tuple[str, ...]) -> DiceChoice | None:
    rules = attacks(play)
    if way.in_melee:
        usual = rules.attack_dice(play, model, way.arms, ticks)
        labels = {dice: f"{dice} attack dice" for dice in range(1, usual + _SPARE_DICE + 1)}
        return DiceChoice(labels, usual)
    return rules.burst_choice(play, model, way.arms[0]) if way.arms else None


def order_for(
    way: Way, target: str, ticks: tuple[str, ...], modifier: int, dice: int
) -> Shoot | Fight | CoupDeGrace:
    if not way.arms:
        return CoupDeGrace(target)
    if way.in_melee:
        return Fight(tuple(arm.id for arm in way.arms), target, dice, ticks, modifier)
    shot = Shoot(way.arms[0].id, target, ticks, modifier, dice)
    return replace(shot, target="") if target == SPOT else shot


def odds_of(play: Play, model: Model, way: Way, order: Shoot | Fight | CoupDeGrace) -> Odds | None:
    if isinstance(order, Shoot):
        return attacks(play).shot_odds(play, model, way.arms[0], order)
    if isinstance(order, Fight):
        return attacks(play).fight_odds(play, model, order)
    return None


def chances(play: Play, model: Model, way: Way, order: Shoot | Fight | CoupDeGrace) -> str:
    found = odds_of(play, model, way, order)
    if found is None:
        return ""
    ends = own_word(play, play.game.models[order.target], "takes out")
    shares = {"Hits": found.hit, "wounds": found.wound, ends: found.take_out}
    return dotted(
        *(f"{name} {percent(share) if share else '0%'}" for name, share in shares.items())
    )
