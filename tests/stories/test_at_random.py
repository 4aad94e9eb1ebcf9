"""Clicking and typing at random through the real window, and inspecting each screen it finds."""

import os
from contextlib import closing
from random import Random

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton

from necrodesk.desk import Desk, campaigns, home
from necrodesk.desk.replaying import replay
from necrodesk.gui import theme
from tests.support import inspector, monkey
from tests.support.campaigns import ESCHERS, ORLOCKS
from tests.support.leagues import found

STEPS = int(os.environ.get("NECRODESK_STEPS", "300"))
SEED = int(os.environ.get("NECRODESK_SEED", "1"))


@pytest.fixture
def corrections(monkeypatch):
    """The steps that have amended or voided something."""
    steps, save = set(), Desk.save_amendment

    def noting(desk, *args, **named):
        change = save(desk, *args, **named)
        steps.add(desk.revision)
        return change

    monkeypatch.setattr(Desk, "save_amendment", noting)
    return steps


def a_league(system):
    """Written out afresh, so that it has nothing to undo."""
    desk = campaigns.create(home.named("Draft"), "League", "modern", system)
    found(desk, "Rivets and the Very Long Chain", "orlock", [*ORLOCKS, *["gunner"] * 19])
    found(desk, "Nightshade", "escher", ESCHERS)
    with closing(desk):
        return campaigns.write(home.named("League"), desk.look())


def on_the_gangs_tab(player):
    player.click_tab("Gangs")


def in_a_battle(player):
    player.start_ritual()


def before_a_battle(player):
    player.click("Start a game")


def in_the_first_cycle(player):
    player.click("Begin")


def after_a_battle(player):
    player.start_ritual()
    player.press("B")
    player.menu("End now: a draw")
    player.press("Return")


@pytest.mark.parametrize(
    ("system", "start", "look", "text"),
    [
        ("", on_the_gangs_tab, "light", 100),
        ("", in_a_battle, "light", 150),
        ("", after_a_battle, "dark", 100),
        ("uprising", in_the_first_cycle, "dark", 150),
        ("dominion", before_a_battle, "dark", 100),
    ],
)
def test_nothing_breaks_and_undo_leads_back(
    player, corrections, data_folder, system, start, look, text
):
    home.keep_settings(theme=look, text=str(text))
    desk = a_league(system) if system else campaigns.create_sample(home.named("Sample"))
    player.launch(SEED, desk=desk)
    first, random, seen, faults = desk.books, Random(f"{start.__name__} {SEED}"), set(), set()
    start(player)
    for _ in range(STEPS):
        monkey.step(player, random)
        screen = frozenset(button.text().split(":")[0] for button in player.visible(QPushButton))
        ours = not QApplication.activePopupWidget() and not isinstance(player.front, QFileDialog)
        if ours and screen not in seen:
            seen.add(screen)
            faults.update(inspector.faults(player))
    monkey.put_everything_down(player)
    log = data_folder / "errors.log"
    assert not log.exists(), log.read_text()
    assert not faults, "\n".join(sorted(faults))
    assert len(seen) > 10
    assert desk.books != first
    # Whatever the window can do is in the journal, until the past itself is put right.
    actions, books = desk.journal(), desk.books
    if step := next((each.step for each in actions if each.step in corrections), None):
        actions, books = desk.journal(up_to=step - 1), desk.books_before(step)
    again = replay(first, actions)
    assert (again.left_out, again.spare, again.waiting) == ([], [], [])
    assert again.books == books
    while player.can_click("Undo"):
        player.click("Undo")
    assert (desk.books, desk.results()) == (first, [])


@pytest.mark.parametrize("light", [False, True])
def test_painted_text_meets_wcag_aa_on_every_ground(qapp, light):
    theme.apply(light)
    inks = "text", "muted", "faint", "accent_text", "good", "bad", "warp"
    grounds = "page", "bar", "panel", "stripe", "raised", "selected"
    pairs = [(ink, ground) for ink in inks for ground in grounds]
    pairs += [(tone, f"{tone}_chip") for tone in ("plain", "good", "warn", "bad", "cool", "warp")]
    pairs += [("on_accent", "accent"), ("panel", "die"), ("text", "bad_chip")]
    ratios = {pair: inspector.contrast(*map(theme.colour, pair)) for pair in pairs}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < inspector.AA} == {}


def test_the_inspector_finds_what_it_looks_for(player):
    button = player.open_sample().find("History")
    button.setAccessibleName("")
    button.setText("out_of_action")
    button.setStyleSheet("color: #333333")
    player.window.centralWidget().setMinimumHeight(800)
    player.settle()
    said = " ".join(inspector.faults(player))
    assert all(words in said for words in ("has no name", "contrast of", "shows an id", "needs"))
