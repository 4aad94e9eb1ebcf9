"""A league from another tool: its gangs as guests, its unclaimed Territories and its results."""

from collections import Counter
from collections.abc import Collection, Mapping
from hashlib import sha256

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.exchange.entries import BattleEntry, GangEntry, LeagueEntry
from necrodesk.exchange.findings import Findings
from necrodesk.model.game import Game, Outcome, Side
from necrodesk.model.roster import Gang, Guest
from necrodesk.rules.common.aftermath.recording import scenario_called
from necrodesk.rules.common.campaign import holdings
from necrodesk.rules.common.prebattle.guests import MOST_STAND_INS
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.common.system_data import dealt_territories
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted, listed

_USUAL_CREW = 10


def as_a_guest(gang: Gang, entry: GangEntry, findings: Findings) -> Gang:
    rating = max(0, entry.stated_value or 0)
    crew = min(entry.head_count, MOST_STAND_INS) or _USUAL_CREW
    text = "has no roster in this file, so is a guest unless its roster is here"
    if not entry.head_count:
        text += f". A guest's crew is taken to be {crew}"
    findings.note("inferred", gang.name, text)
    return replace(gang, guest=Guest(rating, crew, rating, entry.stated_wealth))


def brought_up_to_date(here: Gang, new: Gang, last: Gang | None, findings: Findings) -> Gang:
    """Takes what has changed since the `last` file, and keeps the rest as it is here."""
    if here.guest is None or new.guest is None:
        findings.note("since", here.name, "has its roster here, so it takes only the results")
        return here
    old = last if last and last.guest else here
    assert old.guest is not None
    guest = here.guest
    for key in Guest.__struct_fields__:
        if getattr(new.guest, key) != getattr(old.guest, key):
            guest = replace(guest, **{key: getattr(new.guest, key)})
    if last is None and new.guest.crew_size == _USUAL_CREW:
        guest = replace(guest, crew_size=here.guest.crew_size)
    listed_now = {each.name for each in new.territories}
    lost = {each.name for each in old.territories} - listed_now
    known = {each.name for each in (*here.territories, *old.territories)}
    territories = [each for each in here.territories if each.name not in lost or each.home]
    territories += [each for each in new.territories if each.name not in known]
    gang = replace(here, guest=guest, territories=tuple(territories))
    for key in ("credits", "reputation", "resources"):
        if getattr(new, key) != getattr(old, key):
            gang = replace(gang, **{key: getattr(new, key)})
    for name, before, after in (
        ("Rating", here.guest.rating, guest.rating),
        ("Wealth", here.guest.wealth, guest.wealth),
        ("Fighters", here.guest.crew_size, guest.crew_size),
    ):
        if before != after:
            findings.note("change", name, f"{before or 0:,} → {after or 0:,}")
    return gang


def guest_called(play: Play, name: str) -> Gang | None:
    """One whose place a roster can take: it is in no game, and none of its fighters is held."""
    for gang in play.gangs.values():
        if gang.guest and gang.name.casefold() == name.casefold() and not gang.fighters:
            is_playing = any(game.has(gang.id) for game in play.unfinished_games.values())
            return None if is_playing else gang
    return None


def with_its_roster(guest: Gang, new: Gang, entry: GangEntry, findings: Findings) -> Gang:
    text = "is a guest here. It gains this roster, and keeps its results and Territories"
    findings.note("change", guest.name, text)
    held = {each.source or each.name for each in guest.territories}
    further = [each for each in new.territories if (each.source or each.name) not in held]
    return replace(
        new,
        id=guest.id,
        name=guest.name,
        colour=guest.colour,
        credits=guest.credits if entry.credits is None else new.credits,
        reputation=guest.reputation if entry.reputation is None else new.reputation,
        resources=guest.resources | new.resources,
        territories=(*guest.territories, *further),
        work=guest.work,
        stage=guest.stage,
        met=guest.met,
    )


def _game_id(battle: BattleEntry) -> str:
    """The same each time, so that no result comes in twice."""
    return sha256(f"{battle.id} {battle.date}".encode()).hexdigest()[:32]


def _new_battles(league: LeagueEntry, known_games: Collection[str]) -> list[BattleEntry]:
    return [each for each in league.battles if _game_id(each) not in known_games]


def say_what_it_brings(
    play: Play, entry: GangEntry, known_games: Collection[str], findings: Findings
) -> None:
    league = entry.league
    assert league is not None
    results = Counter[str]()
    for battle in _new_battles(league, known_games):
        if entry.mark not in battle.gangs:
            continue
        if battle.winners and entry.mark not in battle.winners:
            results["lost"] += 1
        else:
            results["won" if len(battle.winners) == 1 else "drawn"] += 1
        if battle.winners[1:] and entry.mark in battle.winners:
            text = "had several winners, and is a draw among them here"
            findings.note("differs", f"{battle.scenario} {battle.date}", text)
    if results:
        how = listed(f"{count} {word}" for word, count in results.items())
        findings.note("inferred", "Results", f"{counted(results.total(), 'game')} to add: {how}")
    if league.unclaimed:
        fate = "join the pool" if dealt_territories(play) else "be left out, as there is no pool"
        findings.note(
            "inferred", "Unclaimed Territories", f"{listed(league.unclaimed)} will {fate}"
        )


def fill_the_pool(play: Play, league: LeagueEntry) -> None:
    if not dealt_territories(play):
        return
    for name in league.unclaimed:
        if name.casefold() not in {each.name.casefold() for each in play.campaign.unclaimed}:
            try:
                holdings.add_by_hand(play, "", "", name, f"as in {league.name}")
            except Refused as refusal:  # A gang here holds it.
                play.log(f"{name} is unclaimed in {league.name}. {refusal}")


def finished_games(
    play: Play, league: LeagueEntry, gangs: Mapping[str, Gang], known_games: Collection[str]
) -> list[Game]:
    """They count in the standings, and pay nothing. `gangs` is by the file's ids."""
    games = []
    for battle in _new_battles(league, known_games):
        played = {gangs[key].id: gangs[key] for key in battle.gangs}
        winners = tuple(gangs[key].id for key in battle.winners)
        reason = f"{battle.scenario}, played in {league.name}. {battle.notes}".strip(". ")
        sides = []
        for gang in played.values():
            sides.append(Side(gang.id, gang.name, totals(play, gang), after=totals(play, gang)))
        games.append(
            Game(
                _game_id(battle),
                battle.date,
                tuple(sides),
                "finished",
                "",
                edition=play.campaign.edition,
                system=play.campaign.system,
                counted=True,
                recorded=True,
                scenario=scenario_called(play, battle.scenario[:60]),
                outcome=Outcome(winners[0], reason)
                if len(winners) == 1
                else Outcome("", reason, winners),
            )
        )
    return games
