"""Turning an order into cards or documents."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from necrodesk.errors import Refused
from necrodesk.model.campaign import Result
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.battle_report import battle_report
from necrodesk.sheets.bulletin import bulletin
from necrodesk.sheets.card import Card, blank_card, card, fighter_cards, status_chip
from necrodesk.sheets.fielded import fielded
from necrodesk.sheets.game_sheet import game_sheet
from necrodesk.sheets.gang_card import gang_card
from necrodesk.sheets.gang_reference import gang_reference
from necrodesk.sheets.order import OF_FIGHTERS, Layout, Order, Printout, Who
from necrodesk.sheets.printed import Memory, has_changed
from necrodesk.sheets.roster_sheet import roster_sheet
from necrodesk.sheets.rows import ListRow

_NOBODY: dict[Who, str] = {
    "all": "There are no fighters to print.",
    "crew": "No crew has been chosen for a game yet.",
    "changed": "No card has changed since it was last printed.",
    "chosen": "No fighter is chosen.",
}


class Records(Memory, Protocol):
    def results(self) -> list[Result]: ...

    def picture(self, picture_id: str) -> bytes: ...


def _crew(play: Play, gang: Gang) -> list[Fighter]:
    """As they were fielded or, once the battle is over, as they are now."""
    crew = fielded(play, gang)
    if not crew or play.game.stage in ("prebattle", "battle"):
        return crew
    ids = {fighter.id for fighter in crew}
    return [fighter for fighter in gang.roster if fighter.id in ids]


def candidates(play: Play, gang: Gang) -> list[Fighter]:
    """The roster, and anybody who is hired for the battle in hand."""
    own = {fighter.id for fighter in gang.fighters}
    return [*gang.roster, *(fighter for fighter in _crew(play, gang) if fighter.id not in own)]


def _picked(
    play: Play, gang: Gang, order: Order, memory: Memory
) -> Iterator[tuple[Fighter, list[Card]]]:
    if order.who == "crew":
        # Only one equipment set is taken to a battle.
        yield from ((each, [card(play, gang, each)]) for each in _crew(play, gang))
        return
    for fighter in candidates(play, gang) if order.who == "chosen" else gang.roster:
        if order.who == "chosen" and fighter.id not in order.chosen:
            continue
        cards = fighter_cards(play, gang, fighter)
        if order.who == "changed":
            cards = [each for each in cards if has_changed(memory, each)]
        if cards:
            yield fighter, cards


def _kept_gangs(play: Play, order: Order) -> list[Gang]:
    """A guest's roster is kept elsewhere, so there is nothing of it to print."""
    return [gang for each in order.gang_ids if not (gang := play.gangs[each]).guest]


def fighter_rows(play: Play, order: Order, memory: Memory) -> list[ListRow]:
    """Everyone who could be printed, with a tick for those who will be."""
    rows = []
    for gang in _kept_gangs(play, order):
        picked = {fighter.id for fighter, _ in _picked(play, gang, order, memory)}
        note = gang.name if len(order.gang_ids) > 1 else ""
        for each in candidates(play, gang):
            chips = (chip,) if (chip := status_chip(play, each)) else ()
            rows.append(
                ListRow(each.id, each.name, note, each.number, chips, ticked=each.id in picked)
            )
    return rows


def _of_fighters(play: Play, order: Order, records: Records, date: str) -> Printout:
    gangs = _kept_gangs(play, order)
    picks = [(gang, list(_picked(play, gang, order, records))) for gang in gangs]
    # A gang with nobody in it yet still has a roster sheet, to found it on paper.
    empty_too = order.layout == "roster" and order.who == "all"
    picks = [(gang, picked) for gang, picked in picks if picked or empty_too]
    if not picks:
        raise Refused(_NOBODY[order.who])
    everyone = len(order.gang_ids) == len(play.gangs) and len(gangs) > 1
    whose = play.campaign.name if everyone else " v ".join(gang.name for gang in gangs)
    title = f"{whose} {order.layout}"
    if order.layout == "cards":
        cards = [c for _, picked in picks for _, own in picked for c in own]
        portraits = {c.portrait: records.picture(c.portrait) for c in cards if c.portrait}
        return Printout(title, date, cards, portraits=portraits)
    sheet = roster_sheet if order.layout == "roster" else gang_reference
    sheets = [sheet(play, gang, [fighter for fighter, _ in picked]) for gang, picked in picks]
    return Printout(title, date, documents=sheets)


def compose(play: Play, order: Order, records: Records, date: str) -> Printout:
    """Refuses, with the reason, if there is nothing to print."""
    if order.layout in OF_FIGHTERS:
        return _of_fighters(play, order, records, date)
    if order.layout == "gang":
        own = [gang_card(play, gang) for gang in _kept_gangs(play, order)]
        if not own:
            raise Refused("There is no gang to print.")
        title = f"{play.campaign.name} gang cards" if own[1:] else f"{own[0].name} gang card"
        return Printout(title, date, gang_cards=own)
    if order.layout == "blank":
        return Printout("Blank cards", date, [blank_card(play)], fills_page=True)
    if order.layout == "bulletin":
        document = bulletin(play, records.results())
    elif order.layout == "game":
        document = game_sheet(play, order.gang_ids, play.pack.scenarios.get(order.scenario_id))
    else:
        document = battle_report(play)
    return Printout(f"{document.title} {order.layout}", date, documents=[document])


def game_ids(play: Play, results: Sequence[Result], gang_ids: Sequence[str] = ()) -> list[str]:
    """Unfinished games and then finished ones, the newest first, that have all of these gangs."""
    sides = {game.id: {s.gang_id for s in game.sides} for game in play.unfinished_games.values()}
    finished: dict[str, set[str]] = {}
    for result in results:
        finished.setdefault(result.game_id, set()).add(result.gang_id)
    games = (*reversed(sides.items()), *reversed(finished.items()))
    return [game_id for game_id, present in games if present >= set(gang_ids)]


def suits(play: Play, game_id: str, layout: Layout) -> bool:
    """Whether this is a game to offer unasked: a report needs a result, and the rest need none."""
    game = play.unfinished_games.get(game_id)
    return (game is None or game.outcome is not None) == (layout == "report")
