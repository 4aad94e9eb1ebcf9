"""The rows of the speed table. Subject and baseline take turns, so that noise falls on both."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from typing import NamedTuple, TypeVar

from necrodesk.desk import Desk, backups
from necrodesk.gui import launch
from necrodesk.sheets import printout
from necrodesk.sheets.order import Order, Setup
from necrodesk.store import CampaignFile
from necrodesk.store.backups import LATEST_KEPT
from tests.benchmarks.leagues import Leagues
from tests.benchmarks.processes import Running, launched

T = TypeVar("T")


class Figures(NamedTuple):
    subject: float
    baseline: float
    unit: str
    note: str = ""


def _in_turns(
    times: int, subject: Callable[[], T], baseline: Callable[[], T]
) -> tuple[list[T], list[T]]:
    """The first turn only warms the caches. Who goes first alternates."""
    ours: list[T] = []
    theirs: list[T] = []
    for turn in range(times + 1):
        for found, measure in ((ours, subject), (theirs, baseline))[:: -1 if turn % 2 else 1]:
            found.append(measure())
    return ours[1:], theirs[1:]


def _launch(campaign: Path | None) -> Running:
    with launched(campaign, on_a_copy=False) as window:
        return window


def launch_on_the_sample(leagues: Leagues) -> Figures:
    ours, bare = _in_turns(15, partial(_launch, leagues.sample), partial(_launch, None))
    note = f"painted at {median(each.painted for each in ours):.0f} ms"
    return Figures(median(e.usable for e in ours), median(e.usable for e in bare), "ms", note)


def launch_on_a_large_campaign(leagues: Leagues) -> Figures:
    large, small = _in_turns(7, partial(_launch, leagues.large), partial(_launch, leagues.small))
    note = f"usable at {median(each.usable for each in large):.0f} ms"
    return Figures(median(e.painted for e in large), median(e.painted for e in small), "ms", note)


def memory(leagues: Leagues) -> Figures:
    def peak(campaign: Path | None) -> float:
        with launched(campaign) as window:
            if campaign:
                window.ask("visit_every_tab")
            return window.ask("peak_memory")

    ours, bare = _in_turns(3, partial(peak, leagues.in_battle), partial(peak, None))
    return Figures(median(ours), median(bare), "MiB")


def _open_tracker(window: Running) -> None:
    if not window.ask("open_tracker"):
        raise RuntimeError("An action repainted nothing.")


def _slow_ends(subject: Callable[[], float], baseline: Callable[[], float]) -> Figures:
    """The 95th percentile of each batch, and the median of those."""
    ours, theirs = zip(*(_in_turns(60, subject, baseline) for _ in range(7)), strict=True)
    slow = [median(quantiles(batch, n=20)[-1] for batch in side) for side in (ours, theirs)]
    usual = [median(map(median, side)) for side in (ours, theirs)]
    return Figures(*slow, "ms", f"medians {usual[0]:.1f} and {usual[1]:.1f} ms")


def action(leagues: Leagues) -> Figures:
    with launched(leagues.in_battle) as window:
        _open_tracker(window)
        return _slow_ends(partial(window.ask, "action"), partial(window.ask, "commit_and_repaint"))


def first_action(leagues: Leagues) -> Figures:
    def measure(after_a_pause: bool) -> tuple[float, float]:
        with launched(leagues.in_battle) as window:
            window.ask("show_tracker")
            if after_a_pause:
                window.ask("pause")
            first = window.ask("action")
            return first, median(window.ask("commit_and_repaint") for _ in range(9))

    paused, at_once = _in_turns(5, partial(measure, True), partial(measure, False))
    firsts, baselines = zip(*at_once, strict=True)
    note = f"{median(first for first, _ in paused):.0f} ms after a pause of two seconds"
    return Figures(median(firsts), median(baselines), "ms", note)


def post_game_of_big_gangs(leagues: Leagues) -> Figures:
    def slowest(campaign: Path) -> float:
        with launched(campaign) as window:
            window.ask("pause")  # Or loading the rules would be the slowest click of small gangs.
            return window.ask("slowest_click_of_the_post_game")

    big, usual = leagues.at_a_post_game(10), leagues.at_a_post_game(1)
    ours, theirs = _in_turns(3, partial(slowest, big), partial(slowest, usual))
    return Figures(median(ours), median(theirs), "ms")


def campaign_tab(leagues: Leagues) -> Figures:
    with launched(leagues.small) as long, launched(leagues.young) as short:
        showing = (partial(window.ask, "show_campaign_tab") for window in (long, short))
        ours, theirs = _in_turns(21, *showing)
    return Figures(median(ours), median(theirs), "ms")


def attack(leagues: Leagues) -> Figures:
    with launched(leagues.in_battle) as window:
        _open_tracker(window)
        window.ask("begin_attack")
        odds = median(window.ask("show_odds") for _ in range(10))
        found = _slow_ends(
            partial(window.ask, "show_attack"), partial(window.ask, "commit_and_repaint")
        )
        return found._replace(note=f"{found.note}; the odds take {odds:.0f} ms more")


def action_in_a_large_campaign(leagues: Leagues) -> Figures:
    with launched(leagues.large) as large, launched(leagues.small) as small:
        for window in (large, small):
            _open_tracker(window)
        return _slow_ends(partial(large.ask, "action"), partial(small.ask, "action"))


def cards(leagues: Leagues) -> Figures:
    with closing(Desk.open(leagues.many_fighters)) as desk:
        everyone = [fighter.id for gang in desk.books.gangs.values() for fighter in gang.roster]

        def write(count: int) -> float:
            order = Order("cards", tuple(desk.books.gangs), "chosen", frozenset(everyone[:count]))
            started = perf_counter()
            made = printout.compose(desk.look(), order, desk, "")
            launch.write_pdf(made, Setup(), leagues.folder / "cards.pdf")
            if len(made.cards) < count:
                raise RuntimeError(f"{count} fighters gave only {len(made.cards)} cards.")
            return (perf_counter() - started) * 1000

        many, few = _in_turns(7, partial(write, 200), partial(write, 20))
    return Figures(median(many), median(few), "ms")


def file_size(leagues: Leagues) -> Figures:
    large, small = (path.stat().st_size / 2**20 for path in (leagues.large, leagues.small))
    return Figures(large, small, "MiB")


def full_file(leagues: Leagues) -> Figures:
    return Figures(leagues.in_full.stat().st_size / 1e6, 50, "MB", "the baseline is the budget")


def its_backups(leagues: Leagues) -> Figures:
    with closing(CampaignFile.open(leagues.in_full)) as file:
        for _ in range(LATEST_KEPT):
            if warning := backups.attempt(file, "post-game") or file.take_notice():
                raise RuntimeError(warning)
    sizes = [each.path.stat().st_size / 1e6 for each in backups.of(leagues.in_full)]
    note = f"the baseline is the budget; the oldest of {len(sizes)} has {sizes[-1]:.0f} MB"
    return Figures(sum(sizes), 400, "MB", note)


# Each with the most that its ratio may be.
ROWS: dict[str, tuple[Callable[[Leagues], Figures], float]] = {
    "launch": (launch_on_the_sample, 3.0),
    "memory": (memory, 2.5),
    "action": (action, 1.2),
    "first-action": (first_action, 3.0),
    "attack": (attack, 2.0),
    "big-action": (action_in_a_large_campaign, 1.2),
    "big-launch": (launch_on_a_large_campaign, 1.5),
    "post-game": (post_game_of_big_gangs, 10.0),
    "campaign-tab": (campaign_tab, 2.0),
    "cards": (cards, 11.0),
    "file-size": (file_size, 11.0),
    "full-file": (full_file, 1.0),
    "backups": (its_backups, 1.0),
}
