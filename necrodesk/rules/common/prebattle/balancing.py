"""What the Arbitrator may change about one game, and the campaign's optional rules."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.game import Terms
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import records_for, was_done
from necrodesk.words import dotted, listed


class Adjustments(Struct, frozen=True):
    terms: dict[str, Terms]
    last_round: int
    options: tuple[str, ...]


def has_terms(play: Play) -> bool:
    """Settling the roles sets each gang's terms, so there is nothing to adjust before that."""
    return play.game.stage != "prebattle" or was_done(play.game, "roles", "")


def describe_terms(terms: Terms) -> str:
    more = terms.reinforcements
    return dotted(
        str(terms.crew),
        f"Reinforcements: {more.count} a round" if more else "",
        "Home Turf" if terms.home_turf else "",
    )


def _option_changes(play: Play, old: tuple[str, ...], new: tuple[str, ...]) -> str:
    changed = (r for r in play.pack.edition.optional_rules if (r.id in old) != (r.id in new))
    return listed(f"{rule.name} {'on' if rule.id in new else 'off'}" for rule in changed)


def _check(terms: Terms) -> None:
    more = terms.reinforcements
    for size in filter(None, (terms.crew.picked, terms.crew.drawn, more and more.count)):
        if parse(size).totals()[-1] < 1:
            raise Refused(f"“{size}” would bring nobody. Give a number or a roll, such as D3+2.")


@command("adjust-game")
def adjust(play: Play, wanted: Adjustments) -> str:
    """A crew that was chosen on other terms is chosen again."""
    game, stale = play.game, set()
    for gang_id, terms in wanted.terms.items():
        _check(terms)
        if terms != (old := game.side(gang_id).terms):
            play.update_side(gang_id, terms=terms)
            play.log(dotted(describe_terms(terms), terms.note), game.side(gang_id).name, gang_id)
            stale |= {gang_id} if replace(terms, note=old.note) != old else set()
    if game.stage == "prebattle":
        for gang_id in sorted(stale):
            for record in records_for(play.game, "crew", gang_id):
                agenda.reopen(play, record.key)
    if game.scenario and wanted.last_round != game.scenario.last_round:
        play.update_game(scenario=replace(game.scenario, last_round=wanted.last_round))
        play.log(f"Ends after round {wanted.last_round}" if wanted.last_round else "No round limit")
    if changes := _option_changes(play, game.options, wanted.options):
        play.update_game(options=wanted.options)
        play.log(f"For this battle: {changes}")
    return "Adjust the game"


@command("set-optional-rules")
def set_optional_rules(play: Play, options: tuple[str, ...]) -> str:
    """Games that have begun keep their own."""
    if changes := _option_changes(play, play.campaign.options, options):
        play.update_campaign(options=options)
        play.log(changes)
    return "Optional rules"
