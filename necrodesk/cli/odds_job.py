"""Finding the attack that the odds command names, and putting its odds into words."""

import json
from collections.abc import Iterable
from difflib import get_close_matches

from msgspec import Struct

from necrodesk.errors import Refused
from necrodesk.model.base import ModelStatus
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.attacks.arm import WieldedProfile
from necrodesk.rules.common.attacks.sparring import sparring
from necrodesk.rules.common.battle.state import can_be, own_word
from necrodesk.rules.common.edition import edition_of
from necrodesk.rules.common.prebattle.crews import with_set
from necrodesk.rules.common.roster.fittings import accessories_on
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import attack
from necrodesk.sheets.attack import Way
from necrodesk.words import listed

CHARGED = "charged"
_COVER = ("partial", "full", "cover")


def _plain(words: str) -> str:
    """Case, spacing and punctuation do not count."""
    kept = (letter if letter.isalnum() else " " for letter in words.casefold())
    return " ".join("".join(kept).split()) or words


def _quoted(names: Iterable[str]) -> str:
    return listed([f"“{name}”" for name in dict.fromkeys(names)], "or")


def _fighter_named(play: Play, name: str) -> Fighter:
    everybody = [(gang, fighter) for gang in play.gangs.values() for fighter in gang.fighters]

    def spellings(gang: Gang, fighter: Fighter) -> tuple[str, ...]:
        return fighter.name, f"{gang.name}/{fighter.name}", f"{gang.name}/{fighter.number}"

    found = [each for each in everybody if name in spellings(*each)]
    if not found:
        found = [each for each in everybody if _plain(name) in map(_plain, spellings(*each))]
    if not found:
        names = [fighter.name for _, fighter in everybody]
        near = [each for each in names if _plain(name) in _plain(each).split()]
        near += get_close_matches(name, names)
        hint = f" Did you mean {_quoted(near)}?" if near else ""
        raise Refused(f"{play.campaign.name} has no fighter called “{name}”.{hint}")
    serving = [(gang, fighter) for gang, fighter in found if fighter.on_roster]
    if not serving:
        fighter = found[0][1]
        raise Refused(f"{fighter.name} is {fighter.status}, and no longer on the roster.")
    if len(serving) > 1:
        apart = _quoted(f"{gang.name}/{fighter.number}" for gang, fighter in serving)
        raise Refused(f"{len(serving)} fighters are called “{name}”. Give {apart}.")
    return serving[0][1]


class _Candidate(Struct, frozen=True):
    """One way to attack, in a battle to which the attacker has brought its equipment set."""

    battle: Play
    way: Way
    label: str  # it tells this from every different way

    @property
    def names(self) -> list[str]:
        """All that it may be called by, from the fullest."""
        arms = self.way.arms
        weapons = (arm.weapon.name if arm.weapon else arm.name for arm in arms)
        return [self.label, " and ".join(arm.name for arm in arms), " and ".join(weapons)]


def _label(fighter: Fighter, arm: WieldedProfile) -> str:
    fitted = accessories_on(arm.weapon, fighter.items) if arm.weapon else []
    return f"{arm.name} with {listed(each.name for each in fitted)}" if fitted else arm.name


def _candidates(play: Play, attacker: Fighter, target: Fighter) -> list[_Candidate]:
    """The equipment set that is in use comes first."""
    found: dict[tuple[str, bool], _Candidate] = {}
    for equipment_set in attacker.sets or ("",):
        battle = sparring(play, with_set(attacker, equipment_set), target)
        for way in attack.ways(battle, battle.game.models[attacker.id]):
            label = " and ".join(_label(attacker, arm) for arm in way.arms)
            if way.arms:
                found.setdefault((label, way.in_melee), _Candidate(battle, way, label))
    return list(found.values())


def _called(candidates: list[_Candidate], name: str) -> list[_Candidate]:
    """Those that have this as the fullest name that any has it."""
    for fullness in range(3):
        found = [each for each in candidates if _plain(each.names[fullness]) == _plain(name)]
        if found:
            return found
    return []


def _way_named(
    play: Play, attacker: Fighter, name: str, target: Fighter, charges: bool
) -> _Candidate:
    candidates = _candidates(play, attacker, target)
    found = _called(candidates, name)
    if not found:
        if not candidates:
            raise Refused(f"{attacker.name} has no weapon that its crew can fire.")
        single = _quoted(each.label for each in candidates if len(each.way.arms) == 1)
        raise Refused(f"{attacker.name} has no weapon called “{name}”. Give {single}.")
    # A pistol serves both ways, and is fired unless its bearer charges.
    fitting = [each for each in found if each.way.in_melee == charges]
    if charges and not fitting:
        raise Refused(f"{found[0].label} is not for close combat, so --charge does not apply.")
    found = fitting or found
    if len(found) > 1:
        labels = _quoted(each.label for each in found)
        raise Refused(f"“{name}” could be more than one of {attacker.name}'s. Give {labels}.")
    return found[0]


def _as_the_edition_has_them(play: Play, ticks: dict[str, str]) -> dict[str, str]:
    """Where there is only one degree of cover, partial and full both mean that one."""
    covers = [tick.id for tick in play.pack.edition.ticks if tick.group == "cover"]
    if len(covers) != 1:
        return ticks
    return {covers[0] if each in _COVER else each: option for each, option in ticks.items()}


def _check_ticks(play: Play, chosen: _Candidate, ticks: dict[str, str]) -> None:
    known = {tick.id: tick for tick in play.pack.edition.ticks}
    for tick_id, option in ticks.items():
        if tick_id not in known:
            raise Refused(f"{option} does not apply in the {edition_of(play).name} edition.")
        if chosen.way.in_melee and chosen.way.kind not in known[tick_id].of:
            raise Refused(f"{option} is for a shot, and this is close combat with {chosen.label}.")


def report(
    play: Play,
    attacker_name: str,
    weapon: str,
    target_name: str,
    ticks: dict[str, str],
    as_json: bool,
) -> str:
    """`ticks` has the option that asked for each, by its id."""
    attacker = _fighter_named(play, attacker_name)
    target = _fighter_named(play, target_name)
    if attacker.id == target.id:
        raise Refused(f"{attacker.name} is both the attacker and the target.")
    chosen = _way_named(play, attacker, weapon, target, CHARGED in ticks)
    ticks = _as_the_edition_has_them(play, ticks)
    _check_ticks(play, chosen, ticks)
    if "--facing" in ticks.values() and not target.is_vehicle:
        raise Refused(f"--facing is for a vehicle, and {target.name} is not one.")
    battle, way = chosen.battle, chosen.way
    model = battle.game.models[attacker.id]
    offered = attack.ticks_for(battle, model, way, battle.game.models[target.id])
    ticked = tuple(tick.id for tick in offered if tick.id in ticks)
    if way.kind == "template":
        # With no hit roll it has no tick for cover, which still helps the save.
        ticked += tuple(each for each in _COVER if each in ticks and each not in ticked)
    dice = attack.dice_choice(battle, model, way, ticked)
    order = attack.order_for(way, target.id, ticked, 0, dice.usual if dice else 1)
    odds = attack.odds_of(battle, model, way, order)
    if odds is None:
        raise Refused(
            f"The odds of {chosen.label} on {target.name} cannot be worked out. They rest on a "
            "figure that is not on the cards, or on where a marker lands."
        )
    shares = {
        "hit": ("Hits", odds.hit),
        "unsaved": ("Wounds, unsaved", odds.wound),
        "flesh_wound": (
            f"{attack.own_injury_name(play) or 'Flesh Wound'} at worst",
            odds.flesh_wound,
        ),
        "seriously_injured": (_status(play, "seriously_injured"), odds.seriously_injured),
        "out_of_action": (_status(play, "out_of_action"), odds.take_out),
    }
    if as_json:
        return json.dumps({key: str(share) for key, (_, share) in shares.items()}, indent=2)
    verb = "fights" if way.in_melee else "shoots"
    lines = [f"{attacker.name} {verb} {target.name}: {chosen.label}"]
    struck = battle.game.models[target.id]
    for key, (words, share) in shares.items():
        if key != "seriously_injured" or can_be(battle, struck, "seriously_injured"):
            lines.append(f"  {own_word(battle, struck, words):<22}{float(share):>7.1%}  {share}")
    return "\n".join(lines)


def _status(play: Play, status: ModelStatus) -> str:
    return play.pack.edition.statuses[status].name
