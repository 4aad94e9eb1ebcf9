"""Carrying out the print command: finding what it names, and writing the file."""

from collections.abc import Sequence
from pathlib import Path

from necrodesk.cli.lookups import gang_named
from necrodesk.desk import At, Desk
from necrodesk.desk.desk import now
from necrodesk.errors import Refused
from necrodesk.files import whole_file
from necrodesk.gui import launch
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import printout
from necrodesk.sheets.markdown import markdown
from necrodesk.sheets.order import OF_A_GAME, OF_GANGS, Layout, Order, Printout, Setup
from necrodesk.sheets.printed import note_printed
from necrodesk.words import counted, listed


def _same(name: str, typed: str) -> bool:
    return name.casefold() == typed.strip().casefold()


def _fighter_ids(play: Play, gang_ids: Sequence[str], names: Sequence[str]) -> frozenset[str]:
    known = [f for each in gang_ids for f in printout.candidates(play, play.gangs[each])]
    found: set[str] = set()
    for name in names:
        matches = {f.id for f in known if _same(f.name, name)}
        matches = matches or {f.id for f in known if _same(str(f.number), name)}
        if not matches:
            there = listed(each.name for each in known) or "none"
            raise Refused(f"There is no fighter called “{name}”. The fighters are {there}.")
        found |= matches
    return frozenset(found)


def _scenario_id(play: Play, name: str) -> str:
    scenarios = play.pack.scenarios
    found = next((k for k, s in scenarios.items() if _same(s.name, name) or _same(k, name)), "")
    if name and not found:
        known = listed(each.name for each in scenarios.values()) or "none"
        raise Refused(f"There is no scenario called “{name}”. This edition has {known}.")
    return found


def _game_id(desk: Desk, layout: Layout, gang_ids: Sequence[str], back: int | None) -> str:
    play = desk.look()
    games = printout.game_ids(play, desk.results(), gang_ids)
    games = [each for each in games if printout.suits(play, each, layout)]
    if back and back > len(games):
        kind = "with a result" if layout == "report" else "still to be decided"
        raise Refused(f"There is no game {back} among {counted(len(games), 'game')} {kind}.")
    return games[(back or 1) - 1] if games else ""


def _write_markdown(made: Printout, path: Path) -> None:
    if not made.documents:
        raise Refused("Cards can be written only as a PDF. Nothing was written.")
    with whole_file(path) as draft:
        draft.write_text("\n".join(map(markdown, made.documents)), "utf-8")


def find_order(
    desk: Desk,
    wanted: Order,
    gangs: Sequence[str],
    fighters: Sequence[str],
    back: int | None,
    scenario: str,
) -> tuple[Play, Order]:
    """Fills the order in with what was given by name."""
    play = desk.look()
    gang_ids = tuple(dict.fromkeys(gang_named(play, name).id for name in gangs))
    scenario_id = _scenario_id(play, scenario)
    if back != 0 and (wanted.who == "crew" or wanted.layout in OF_A_GAME):
        play = desk.look(At(game=_game_id(desk, wanted.layout, gang_ids, back)))
    game = play.game_in_hand
    if scenario_id and game and game.scenario and game.scenario.id != scenario_id:
        raise Refused(f"{game.title} is playing {game.scenario.name}. For no game, add --game 0.")
    if wanted.layout in OF_GANGS:
        gang_ids = gang_ids or tuple(play.gangs)
    chosen = _fighter_ids(play, gang_ids, fighters)
    return play, Order(wanted.layout, gang_ids, wanted.who, chosen, scenario_id)


def write(desk: Desk, play: Play, order: Order, setup: Setup, path: Path) -> str:
    """Says how much was written."""
    made = printout.compose(play, order, desk, now()[:10])
    if path.suffix.lower() == ".md":
        _write_markdown(made, path)
        return counted(len(made.documents), "sheet")
    extent = launch.write_pdf(made, setup, path)
    note_printed(desk, made.cards)
    return extent
