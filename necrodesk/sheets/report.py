"""What the wizards and the Campaign tab say about games."""

from collections import Counter
from collections.abc import Iterable

from necrodesk.model.campaign import HistoryLine, Result, by_game
from necrodesk.model.game import Game, Side
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.calendar_features import calendar_features
from necrodesk.rules.common.roster.totals import totals
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.intrigues import shown_intrigues
from necrodesk.sheets.rows import Chip, ListRow
from necrodesk.words import counted, dotted, signed

# The one name for a game between its last round and the end of its post-game.
RESULT_IN = "Result in, post-game open"
POST_GAME_OPEN = "Post-game open"  # beside a gang's name

_FIGURES = {
    "Fighters": "fighters",
    "Value": "value",
    "XP": "xp",
    "Rating": "rating",
    "Credits": "credits",
    "Wealth": "wealth",
    "Reputation": "reputation",
    "Territories": "territories",
    "Structures": "structures",
}


def before_and_after(play: Play, side: Side) -> list[tuple[str, str, str, str]]:
    after = side.after or totals(play, play.gangs[side.gang_id])
    unused = set() if play.pack.edition.has_reputation else {"reputation"}
    unused.add("territories" if calendar.has_settlements(play) else "structures")
    pairs = [
        (system_of(play).holdings.worded(name), getattr(side.before, key), getattr(after, key))
        for name, key in _FIGURES.items()
        if key not in unused
    ]
    for each in system_of(play).resources:
        counts = side.before.resources.get(each.id, 0), after.resources.get(each.id, 0)
        pairs.append((each.short_name, *counts))
    return [(name, f"{a:,}", f"{b:,}", signed(b - a) if a != b else "") for name, a, b in pairs]


def fighters_before_and_after(play: Play, side: Side) -> list[tuple[str, str, str, str]]:
    """Each fighter's XP."""
    paid = ((model.name, model.xp_paid) for model in play.game.force(side.gang_id))
    return [(name, str(xp[0]), str(xp[1]), signed(xp[1] - xp[0])) for name, xp in paid if xp]


STANDINGS_COLUMNS = ("Played", "Won", "Drew", "Lost", "Rating", "Wealth", "Rep", "Territories")


def results_so_far(play: Play, finished: list[Result]) -> list[Result]:
    """With the games whose result is in. Their gangs' figures are as they stand now."""
    results = list(finished)
    for game in play.unfinished_games.values():
        if not game.result_is_in:
            continue
        for side in game.sides:
            now = totals(play, play.gangs[side.gang_id])
            results.append(
                Result(
                    game.id,
                    side.gang_id,
                    side.name,
                    game.date,
                    game.scenario.name if game.scenario else "",
                    game.result_for(side.gang_id),
                    game.round,
                    now.rating,
                    now.wealth,
                )
            )
    return results


def games_played(play: Play, finished: list[Result]) -> int:
    return len({result.game_id for result in results_so_far(play, finished)})


def has_a_post_game_open(play: Play, gang_id: str) -> bool:
    return any(game.result_is_in and game.has(gang_id) for game in play.unfinished_games.values())


def standings_columns(play: Play) -> tuple[str, ...]:
    if calendar.has_settlements(play):
        return (*STANDINGS_COLUMNS[:-1], "Structures")
    return (*STANDINGS_COLUMNS[:-1], system_of(play).holdings.many)


def standings(play: Play, results: list[Result]) -> list[tuple[ListRow, list[int]]]:
    table = []
    tally = Counter((result.gang_id, result.result) for result in results_so_far(play, results))
    for gang in play.gangs.values():
        figures = totals(play, gang)
        record = [tally[gang.id, "won"], tally[gang.id, "drew"], tally[gang.id, "lost"]]
        left = calendar.member(play, gang.id).left
        flags = ["Guest"] if gang.guest else []
        for feature in calendar_features(play):
            flags += feature.flags(play, gang.id)
        if left:
            flags.append("Left")
        chips = tuple(Chip(flag) for flag in flags)
        if has_a_post_game_open(play, gang.id):
            chips += (Chip(POST_GAME_OPEN, "warn"),)
        row = ListRow(gang.id, gang.name, gang.type_name, chips=chips, colour=gang.colour, dim=left)
        held = figures.structures if calendar.has_settlements(play) else figures.territories
        worth = [figures.rating, figures.wealth, figures.reputation, held]
        table.append((row, [sum(record), *record, *worth]))
    return sorted(table, key=lambda line: (line[0].dim, -line[1][1], -line[1][2], -line[1][4]))


def played_games(play: Play, results: list[Result]) -> list[ListRow]:
    """Every game that has a result: those with a post-game open, and then the newest first."""
    return [
        ListRow(
            game_id,
            " v ".join(side.gang for side in sides),
            dotted(
                RESULT_IN if game_id in play.unfinished_games else "",
                next((f"{side.gang} won" for side in sides if side.result == "won"), "A draw"),
                sides[0].date,
                sides[0].scenario,
                counted(sides[0].rounds, "round") if sides[0].rounds else "",
            ),
        )
        for game_id, sides in reversed(by_game(results_so_far(play, results)).items())
    ]


def voided_game(game: Game) -> ListRow:
    about = dotted(game.date, game.scenario.name if game.scenario else "", game.corrections[-1].why)
    return ListRow(game.id, game.title, about, chips=(Chip("Void", "bad"),), dim=True)


def corrections(game: Game) -> list[tuple[str, tuple[str, ...]]]:
    """Each amendment of a finished game, the latest first: when and why, and what it changed."""
    found = []
    for each in reversed(game.corrections):
        done = f"{'Voided' if each.voids else 'Amended'} on {each.at[:10]} at {each.at[11:16]}"
        found.append((f"{done}: {each.why}" if each.why else done, each.changes))
    return found


def gang_rows(play: Play) -> list[ListRow]:
    return [
        ListRow(
            g.id,
            g.name,
            dotted("Guest" if g.guest else "", g.type_name, f"{totals(play, g).rating:,}"),
            chips=(Chip("Left"),) if calendar.member(play, g.id).left else (),
            colour=g.colour,
        )
        for g in play.gangs.values()
    ]


def without_secrets(
    lines: list[HistoryLine], games: Iterable[Game], taken_back: set[str]
) -> list[HistoryLine]:
    """A card that was shown and then undone is back in its hand, and so is hidden again.

    `taken_back` has the names of those that an undone step showed.
    """
    secrets = set(taken_back)
    shown = {""}
    for game in games:
        for side in game.sides:
            shown |= shown_intrigues(side)
            for tactic in side.tactics:
                if tactic.played:
                    shown.add(tactic.name)
                elif not game.outcome:
                    secrets.add(tactic.name)  # Format 1 did not note what a step showed.
    secrets -= shown
    return [each for each in lines if not (each.undone and any(s in each.text for s in secrets))]


def history_rows(lines: list[HistoryLine]) -> list[ListRow]:
    """The date stands on the first line of each day."""
    days = [line.at[:10] for line in lines]
    return [
        ListRow(
            str(place),
            line.text,
            chips=(Chip("undone"),) if line.undone else (),
            value="" if place and days[place] == days[place - 1] else days[place],
            lead=line.at[11:16],
            dim=line.undone,
            help=line.text,
        )
        for place, line in enumerate(lines)
    ]
