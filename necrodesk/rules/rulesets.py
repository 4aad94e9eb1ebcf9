"""The only list of editions and systems, and the ruleset that each pair of them makes."""

from collections.abc import Callable
from functools import cache, partial

from necrodesk.errors import Refused
from necrodesk.model.campaign import Books, Campaign
from necrodesk.model.game import Game
from necrodesk.model.system import SystemRules, WithEdition
from necrodesk.packs import EditionPack, pack_in
from necrodesk.packs.systems import FOLDER
from necrodesk.rules.common.edition import Edition
from necrodesk.rules.common.system import System, system_from, system_with
from necrodesk.rules.editions import classic, modern, n26
from necrodesk.rules.engine.abilities import AbilitySources
from necrodesk.rules.engine.flow import Flow
from necrodesk.rules.engine.handlers import Handlers
from necrodesk.rules.engine.memory import Memory
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import Examiner
from necrodesk.rules.engine.ruleset import Ruleset
from necrodesk.rules.systems.registry import REGISTRY
from necrodesk.words import listed

EDITIONS = {each.id: each for each in (modern.EDITION, classic.EDITION, n26.EDITION)}
# Each is the name of a file in resources/packs/systems/. An edition's usual one comes first.
_SHIPPED = (
    "six-step",
    "dominion",
    "uprising",
    "law-and-misrule",
    "ash-wastes",
    "outlander",
    "core",
    "skirmish",
)
# A system's file is read only when it is wanted, since a launch needs just one.
SYSTEMS: dict[str, Callable[[], System]] = {
    each: cache(partial(system_from, FOLDER / f"{each}.toml", REGISTRY)) for each in _SHIPPED
}
_OWN_RULESETS: Memory[Ruleset] = Memory()


def find_edition(edition_id: str) -> Edition:
    """The edition that a file names. One that is not in the list is refused."""
    if edition_id not in EDITIONS:
        raise Refused(f"This Necrodesk has no edition “{edition_id}”, only {listed(EDITIONS)}.")
    return EDITIONS[edition_id]


def find_system(system_id: str) -> System:
    """The system that a file names. One that is not in the list is refused."""
    if system_id not in SYSTEMS:
        raise Refused(
            f"This Necrodesk has no campaign system “{system_id}”, only {listed(SYSTEMS)}."
        )
    return SYSTEMS[system_id]()


def systems_for(edition_id: str) -> list[System]:
    """Those that can be played with this edition, its usual one first."""
    edition = find_edition(edition_id)
    return [system for system in map(find_system, SYSTEMS) if edition.id in system.editions]


def check_pairing(edition_id: str, system_id: str) -> None:
    """Refuses an unknown edition or system, and a system that does not suit the edition."""
    edition = find_edition(edition_id)
    system = find_system(system_id)
    if edition.id not in system.editions:
        name = next(iter(system.editions.values())).name
        raise Refused(f"{name} campaigns are played with {listed(system.editions, 'or')} gangs.")


def played_as(campaign: Campaign) -> WithEdition:
    """What the campaign's system is called with its edition."""
    names = (campaign.own_system or find_system(campaign.system)).editions
    return names.get(campaign.edition) or next(iter(names.values()))


def shipped(edition_id: str) -> EditionPack:
    """An edition's rule data, with no house rules."""
    return pack_in(find_edition(edition_id).folder)


def _flow(edition: Edition, system: System) -> Flow:
    # These reach most of the rules, so they are kept out of start-up.
    from necrodesk.rules.common.aftermath.finishing import finish_the_game
    from necrodesk.rules.common.aftermath.pending import keep_pending_rows

    battle = edition.procedures()
    campaign = system.procedures()
    return Flow(
        prebattle=campaign.prebattle,
        round=battle.round,
        result=battle.result,
        postgame=campaign.postgame,
        between_games=(*campaign.cycle_start, *campaign.cycle_end),
        on_finishing=finish_the_game,
        before_any_action=keep_pending_rows,
    )


@cache
def all_handlers() -> Handlers:
    """Of every edition and system, since a house rule may borrow an effect from any of them."""
    from necrodesk.rules.common import handlers

    modules = list(handlers.MODULES)
    for edition in reversed(EDITIONS.values()):  # The first edition has the last word.
        modules += edition.procedures().handlers
    for system in map(find_system, SYSTEMS):
        modules += system.procedures().handlers
    return Handlers(modules)


def _handlers(edition: Edition, system: System) -> Handlers:
    """An edition or a system may have its own for a kind of effect that is shared."""
    from necrodesk.rules.common import handlers

    own = (*handlers.MODULES, *edition.procedures().handlers, *system.procedures().handlers)
    return Handlers(own, borrowed=all_handlers)


def _examiner() -> Examiner:
    from necrodesk.rules.common.battle.checks import passes_for_ability

    return Examiner(passes_for_ability)


def _ability_sources() -> AbilitySources:
    from necrodesk.rules.common.campaign.alliances import abilities_from
    from necrodesk.rules.common.campaign.battle_boons import of_territories
    from necrodesk.rules.common.campaign.gang_abilities import from_the_campaign
    from necrodesk.rules.common.roster.choices import abilities_chosen
    from necrodesk.rules.common.system_data import system_abilities

    return AbilitySources(
        (system_abilities,),
        (from_the_campaign, abilities_from, of_territories, abilities_chosen),
        (abilities_chosen,),
    )


def _ruleset(edition: Edition, system: System) -> Ruleset:
    return Ruleset(
        {
            Edition: lambda: edition,
            System: lambda: system,
            SystemRules: lambda: system,  # for the engine, which knows only its data
            Flow: partial(_flow, edition, system),
            Handlers: partial(_handlers, edition, system),
            Examiner: _examiner,
            AbilitySources: _ability_sources,
        }
    )


@cache
def ruleset_for(edition_id: str, system_id: str) -> Ruleset:
    return _ruleset(find_edition(edition_id), find_system(system_id))


def ruleset_of(campaign: Campaign, game: Game | None = None) -> Ruleset:
    """That of the game, or else of the campaign. A group's own system serves for both."""
    rules, own = game or campaign, campaign.own_system
    if own is None or rules.system != campaign.system:
        return ruleset_for(rules.edition, rules.system)
    return _OWN_RULESETS.recall(
        f"{rules.edition}/{own.id}",
        (own,),
        lambda: _ruleset(find_edition(rules.edition), system_with(own, REGISTRY)),
    )


def play_of(
    books: Books, new_id: Callable[[], str], game: Game | None = None, host: str = ""
) -> Play:
    """A working copy of these books, under the rules of the game, or else of their campaign."""
    rules = game or books.campaign
    ruleset = ruleset_of(books.campaign, game)
    pack = pack_in(find_edition(rules.edition).folder, books.campaign.house_rules)
    return Play(ruleset, pack, books, new_id, game, host)
