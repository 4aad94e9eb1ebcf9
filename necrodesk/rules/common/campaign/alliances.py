"""Which ally a gang has, whom it may ally with, and the abilities that an alliance gives."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from necrodesk.model.allies import Allies, Ally, Clause
from necrodesk.model.campaign import Alliance
from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Gang
from necrodesk.packs.allies import characters_in
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.edition import edition_of
from necrodesk.rules.common.roster import choices
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.abilities import Carried, look_up
from necrodesk.rules.engine.play import Play

OPTION = "alliances"
AFFILIATION = "affiliation"  # the id of an Outcast gang's choice
# By the kind of ally: the Affiliation that goes with it, which is also the id of the next choice.
AFFILIATIONS = {
    "guild": "merchant-guild",
    "criminal": "criminal-organisation",
    "noble": "noble-house",
}


def book(play: Play) -> Allies:
    return play.pack.allies


def are_in_use(play: Play) -> bool:
    return OPTION in (play.game_in_hand or play.campaign).options


def of_this_phase(play: Play, gang_id: str) -> Alliance | None:
    """Even if it has been broken. An alliance ends with the phase in which it was made."""
    alliance, bound_to = calendar.member(play, gang_id).alliance, _bound_to(play, gang_id)
    if not (bound_to or (alliance and are_in_use(play))):
        return None
    phase_id = calendar.phase(play).id
    if alliance and alliance.phase != phase_id:
        alliance = None
    if not bound_to:
        return alliance if alliance and not alliance.bound else None
    if alliance and alliance.ally == bound_to:
        return replace(alliance, bound=True)
    return Alliance(bound_to, phase_id, outlaw=False, bound=True)


def _bound_to(play: Play, gang_id: str) -> str:
    """The ally that one of its holdings gives it, whether or not other alliances are in use."""
    gang = play.gangs.get(gang_id)
    if gang is None or gang.guest or calendar.is_outlaw(play, gang):
        return ""
    return next((each.ally for each in gang.territories if each.ally), "")


def current(play: Play, gang_id: str) -> Alliance | None:
    alliance = of_this_phase(play, gang_id)
    if alliance and not alliance.broken and alliance.ally in book(play).allies:
        return alliance
    return None


def ally_of(play: Play, gang_id: str) -> Ally | None:
    alliance = current(play, gang_id)
    return book(play).allies[alliance.ally] if alliance else None


def benefits_are_withheld(play: Play, alliance: Alliance) -> bool:
    """A Warning costs the benefits of the next battle, and not those of one that is over."""
    game = play.game_in_hand
    return alliance.warned and game is not None and game.id != alliance.warned_after


def clauses_in_force(play: Play, gang_id: str) -> list[Clause]:
    alliance = current(play, gang_id)
    if alliance is None:
        return []
    clauses = book(play).clauses_of(alliance.ally)
    if benefits_are_withheld(play, alliance):
        return [each for each in clauses if each.kind == "drawback"]
    return list(clauses)


def abilities_from(play: Play, gang_id: str) -> list[Carried]:
    names = [(c.ability, c.name, "") for c in clauses_in_force(play, gang_id) if c.ability]
    return look_up(play, names, gang_id) if names else []


def _is_a_delegation(play: Play, gang: Gang) -> bool:
    cards = characters_in(edition_of(play).folder).characters
    followers = (each for each in gang.fighters if each.category != "leader")
    return any(each.type_id in cards and cards[each.type_id].rank for each in followers)


def why_no_ally(play: Play, gang: Gang) -> str:
    """What keeps the gang from making any alliance now, or nothing."""
    if gang.is_any(book(play).no_alliances) or choices.is_neutral(play, gang):
        return f"{gang.name} can make no alliance."
    if _is_a_delegation(play, gang):
        return "A gang that was founded from a delegation can make no alliance."
    alliance = of_this_phase(play, gang.id)
    if alliance and alliance.broken:
        return f"{gang.name} has broken an alliance, and can make no other until the next phase."
    return f"{gang.name} has an ally already." if alliance else ""


def _suits_the_affiliation(play: Play, gang: Gang, ally_id: str) -> bool:
    ally = book(play).allies[ally_id]
    affiliation = choices.picked_in(play, AFFILIATION, gang)
    if not affiliation:
        return True
    own = choices.picked_in(play, affiliation, gang)
    if affiliation == AFFILIATIONS["noble"]:
        return ally.kind == "noble" and ally_id != own
    if affiliation in AFFILIATIONS.values():
        return ally_id == own
    return ally.strong_with == choices.house_of(play, gang)


def why_not_with(play: Play, gang: Gang, ally_id: str) -> str:
    """Why this ally will not have the gang, or nothing."""
    ally = book(play).allies[ally_id]
    dealings = off_the_table.of_everybody(play, gang.id, "lawful-ally")
    has_a_front = ally.outlaw is False and dealings.happens(usually=False)
    if ally.outlaw not in (None, calendar.is_outlaw(play, gang)) and not has_a_front:
        return "Outlaws only" if ally.outlaw else "Law Abiding only"
    return "" if _suits_the_affiliation(play, gang, ally_id) else "Not with its Affiliation"


def numbered_names(kinds: Sequence[FighterType]) -> list[str]:
    """Two of a type are told apart by a number."""
    seen: Counter[str] = Counter()
    names = []
    for kind in kinds:
        seen[kind.id] += 1
        names.append(f"{kind.name} {seen[kind.id]}" if kinds.count(kind) > 1 else kind.name)
    return names
