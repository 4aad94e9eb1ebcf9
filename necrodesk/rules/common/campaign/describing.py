"""A Territory in words, for every place that offers, lists or prints one."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.roster import Gang
from necrodesk.model.territories import Boon, Territory
from necrodesk.rules.common.campaign.boons import boon_text, boons_of, is_dormant, links_held
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import dealt_territories
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted, dice_words, listed


def _boon_words(play: Play, boon: Boon) -> str:
    if boon.kind == "income" and boon.amount:
        return f"Pays {dice_words(boon.amount)}. {boon.text}".strip()
    return boon_text(play, boon)


def _said(play: Play, boons: Iterable[Boon]) -> str:
    return " ".join(filter(None, (_boon_words(play, each) for each in boons)))


def _income_words(play: Play, territory: Territory, gang: Gang | None) -> str:
    pays = f"Pays {dice_words(territory.income)}."
    if territory.income in ("", "0"):
        pays = "" if territory.text else "Pays nothing."
    elif (
        gang
        and gang.outlaw
        and not territory.outland
        and system_of(play).holdings.halved_for_outlaws
    ):
        pays = f"Pays {dice_words(territory.income)}, halved for Outlaws."
    return f"{pays} {territory.text}".strip()


def _as_it_stands(play: Play, territory: Territory, gang: Gang | None) -> str:
    boons = boons_of(play, gang, territory)
    sentences = []
    if territory.ruined:
        sentences.append("Ruined.")
    if gang and is_dormant(gang, territory):
        sentences.append(f"Dormant for {gang.type_name}.")
    if gang and any(boon.house for boon in boons):
        sentences.append(f"Enhanced for {gang.type_name}.")
    for boon in boons:
        if boon.kind == "reputation" and territory.reputation and not boon.amount.isdigit():
            boon = replace(boon, amount=str(territory.reputation))  # as its holder rolled it
        sentences.append(_said(play, [boon]))
    return " ".join(filter(None, sentences))


def _condition(play: Play, boon: Boon, gang: Gang | None) -> str:
    """What it would take for the gang to have this Boon, such as "For Escher with Synth Still"."""
    if boon.links:
        return f"With {counted(boon.links, 'link')}"
    whom = ""
    if boon.house and not (gang and gang.type_id == boon.house):
        house = play.pack.catalogue.gang_types.get(boon.house)
        whom = house.name if house else boon.house
    elif boon.outlaw is not None:
        whom = "Outlaws instead" if boon.outlaw else "the Law Abiding instead"
    if boon.beside:
        other = dealt_territories(play).get(boon.beside)
        name = other.name if other else boon.beside
        return f"For {whom} with {name}" if whom else f"With {name}"
    return f"For {whom}" if whom else "Once Ruined"


def _otherwise(
    play: Play, territory: Territory, gang: Gang | None, rivals: Sequence[Gang]
) -> list[str]:
    """The Boons that it would give to another gang, or to this one if things changed."""
    houses = {each.type_id for each in (gang, *rivals) if each}
    given = boons_of(play, gang, territory)
    by_condition: dict[str, list[Boon]] = {}
    for boon in territory.boons:
        conditional = boon.house or boon.outlaw is not None or boon.beside or boon.ruined
        conditional = conditional or boon.links > links_held(play, gang, territory)
        lost_to_ruin = territory.ruined and not boon.ruined
        if boon in given or lost_to_ruin or not conditional:
            continue
        if gang and boon.house:
            replaced_by_a_better = boon.house == gang.type_id and not boon.beside
            if replaced_by_a_better or boon.house not in houses:
                continue
        by_condition.setdefault(_condition(play, boon, gang), []).append(boon)
    return [f"{condition}: {_said(play, boons)}" for condition, boons in by_condition.items()]


def _ties(play: Play, territory: Territory, gang: Gang | None) -> str:
    """How it bears on other holdings."""
    known, sentences = dealt_territories(play), []

    def name_of(key: str) -> str:
        return known[key].name if key in known else f"any {key}"

    if territory.linked:
        held = f" ({links_held(play, gang, territory)} held)" if gang else ""
        sentences.append(f"Links: {listed(map(name_of, territory.linked))}{held}.")
    if territory.group:
        sentences.append(f"A gang keeps only one {territory.group}.")
    if territory.for_outlaws:
        sentences.append(f"For Outlaws it is {name_of(territory.for_outlaws)}.")
    if territory.turned_from:
        sentences.append(f"It was {name_of(territory.turned_from)}.")
    if territory.dormant_for and not gang:
        types = play.pack.catalogue.gang_types
        names = (types[key].name for key in territory.dormant_for if key in types)
        sentences.append(f"Dormant for {listed(names)}.")
    return " ".join(sentences)


def paragraphs(
    play: Play, territory: Territory, gang: Gang | None = None, rivals: Sequence[Gang] = ()
) -> list[str]:
    """Its income and Boons as `gang` has them or would have them, and then what could change that.

    Another House's Enhanced Boon is given if that House is among the `rivals`. With no gang,
    every House's is.
    """
    if not territory.boons:
        return [_income_words(play, territory, gang)]
    found = [_as_it_stands(play, territory, gang), *_otherwise(play, territory, gang, rivals)]
    found.append(_ties(play, territory, gang))
    return [each for each in found if each]


def describe(
    play: Play, territory: Territory, gang: Gang | None = None, rivals: Sequence[Gang] = ()
) -> str:
    return " ".join(paragraphs(play, territory, gang, rivals))


def territory_option(play: Play, territory: Territory, gang: Gang | None = None) -> Option:
    note = describe(play, territory, gang)
    if territory.card:
        note = f"{territory.card}. {note}"
    return Option(territory.id or territory.source, territory.name, note)


def territory_options(
    play: Play, territories: Iterable[Territory], gang: Gang | None = None
) -> list[Option]:
    return [territory_option(play, each, gang) for each in territories]


def describe_stake(play: Play, territory: Territory, gang_ids: Sequence[str]) -> str:
    """As the first of the gangs would have it, with the Enhanced Boon of any of the others."""
    gangs = [play.gangs[key] for key in gang_ids if key in play.gangs]
    return describe(play, territory, gangs[0] if gangs else None, gangs[1:])
