"""A fighter's card, as it would be if it followed its type's corrected entry."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from necrodesk.model.packs import FighterType
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.roster.granted import with_free_skills
from necrodesk.rules.common.roster.hiring import entry_terms, price_of
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted, listed, with_article

T = TypeVar("T")


def _following(own: Sequence[T], old: Sequence[T], new: Sequence[T]) -> tuple[T, ...]:
    """What the entry gained or lost is gained or lost. What the fighter did since stays."""
    kept = [each for each in own if each in new or each not in old]
    gained = [each for each in new if each not in old and each not in own]
    return (*kept, *gained)


def _with_terms(play: Play, fighter: Fighter, kind: FighterType) -> Fighter:
    catalogue = play.pack.catalogue
    in_the_book = play.pack.as_shipped.catalogue.fighter_types.get(kind.id, kind)
    old = fighter.entry_terms or entry_terms(play, in_the_book)
    new = entry_terms(play, kind)
    # One who has been promoted since keeps that rank.
    category = new.category if fighter.category == old.category else fighter.category
    subtypes = _following(fighter.subtypes, old.subtypes, new.subtypes)
    if subtypes != fighter.subtypes:
        subtypes = catalogue.in_rank(subtypes, category)
    # A special rule's name on the card is revised by itself, so rules go by id and figure.
    held = {(each.source, each.figure): each for each in (*new.rules, *fighter.rules)}
    own_rules, old_rules, new_rules = (
        [(rule.source, rule.figure) for rule in each.rules] for each in (fighter, old, new)
    )
    more_xp = new.starting_xp - old.starting_xp
    revised = replace(
        fighter,
        category=category,
        subtypes=subtypes,
        rules=tuple(held[key] for key in _following(own_rules, old_rules, new_rules)),
        primary_sets=_following(fighter.primary_sets, old.primary_sets, new.primary_sets),
        secondary_sets=_following(fighter.secondary_sets, old.secondary_sets, new.secondary_sets),
        xp=max(0, fighter.xp + more_xp),
        starting_xp=max(0, fighter.starting_xp + more_xp),
    )
    if revised == fighter:
        return fighter
    skills = catalogue.skills_from(fighter.subtypes), catalogue.skills_from(subtypes)
    return with_free_skills(play, replace(revised, entry_terms=new), *skills)


def retyped(play: Play, gang: Gang, fighter: Fighter) -> Fighter:
    kind = play.pack.catalogue.fighter_types[fighter.type_id]
    profile = dict(fighter.profile)
    for key, value in kind.profile.items():
        if value != fighter.type_profile.get(key):
            profile[key] = profile.get(key, 0) + value - fighter.type_profile.get(key, 0)
    return replace(
        _with_terms(play, fighter, kind),
        type_name=kind.name,
        # A pet's cost is on its owner's card.
        base_cost=fighter.base_cost if fighter.owner_id else price_of(kind, gang),
        profile=profile,
        type_profile=fighter.type_profile | kind.profile,
    )


def _words_on_card(play: Play, fighter: Fighter) -> list[str]:
    subtypes = [each.name for each in play.pack.catalogue.known_subtypes(fighter.subtypes)]
    rules = [each.label for each in fighter.rules]
    return list(dict.fromkeys((fighter.category.title(), *subtypes, *rules)))


def change_in_words(play: Play, old: Fighter, new: Fighter) -> str:
    said = []
    if new.base_cost != old.base_cost:
        said.append(f"cost {old.base_cost} → {new.base_cost}")
    for key, value in new.profile.items():
        if value != old.profile.get(key):
            said.append(f"{key} {old.profile.get(key, '-')} → {value}")
    if new.xp != old.xp:
        said.append(f"XP {old.xp} → {new.xp}")
    had, has = _words_on_card(play, old), _words_on_card(play, new)
    if gained := [each for each in has if each not in had]:
        said.append(f"gains {listed(gained)}")
    if lost := [each for each in had if each not in has]:
        said.append(f"loses {listed(lost)}")
    if (new.primary_sets, new.secondary_sets) != (old.primary_sets, old.secondary_sets):
        said.append("other skill sets")
    return dotted(*said) or f"now {with_article(new.type_name)}"
