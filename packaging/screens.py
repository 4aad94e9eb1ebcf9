"""Plays one seeded evening of the sample, and saves each tab and step as a PNG.

Usage: screens.py FOLDER [light] [large] [crowded] [docs]
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QDialog, QPushButton, QTabBar, QWidget

from necrodesk.desk import At, Desk, campaigns, home
from necrodesk.desk.sample import add_sample_gangs, read_sample
from necrodesk.gui.hub import TABS
from necrodesk.gui.theme import SMALLEST_SCREEN, STYLE_ARGUMENTS
from necrodesk.gui.window import Window
from necrodesk.model.asks import Answer
from necrodesk.model.roster import Guest
from necrodesk.model.work import Worklist
from necrodesk.rules.common.aftermath import recording
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.campaign import challenges, running
from necrodesk.rules.common.prebattle import guests
from necrodesk.rules.common.roster import founding, hiring, joining
from necrodesk.rules.engine import agenda

# What befalls whom, by round: (victim, status, attacker).
BLOWS = {
    1: [("Gault", "pinned", ""), ("Moth", "out_of_action", "Harrow")],
    2: [("Shim", "out_of_action", "Yevka"), ("Ember", "seriously_injured", "Brannock")],
    3: [
        ("Marl", "seriously_injured", "Brother Soot"),
        ("Dirge", "out_of_action", "Tuyere"),
        ("Harrow", "engaged", ""),
        ("Brother Soot", "engaged", ""),
    ],
}


MANUAL = Path(__file__).parents[1] / "docs" / "pictures"
IN_THE_MANUAL = {
    "battle-scenario": "battle",
    "prebattle-crews-done": "crews",
    "tab-gangs": "gangs",
    "postgame-injuries": "injuries",
    "dominion-standings": "campaign",
    "print": "printing",
    "tab-rules": "rules",
}

DIALOGS = {
    "hire": "Hire fighter",
    "equip": "Equip",
    "advance": "Advance",
    "injury": "Injury",
    "edit": "Edit",
    "new-gang": "New gang",
}


def _sample_path() -> Path:
    return home.named(read_sample().name)


def crowded_sample() -> Desk:
    """Every name is 30 characters long, and the first gang has 25 fighters."""

    def long(name: str) -> str:
        return f"{name} of Whitewater Deep Hollowmarch"[:29] + "s"

    sample, gangs = read_sample(), []
    for gang in sample.gangs:
        more = 0 if gangs else 25 - len(gang.fighters)
        extras = (replace(gang.fighters[-1], name=f"Hand {n + 1}") for n in range(more))
        fighters = tuple(replace(f, name=long(f.name)) for f in (*gang.fighters, *extras))
        gangs.append(replace(gang, name=long(gang.name), fighters=fighters))
    play = campaigns.blank(long(sample.name))
    add_sample_gangs(play, replace(sample, gangs=tuple(gangs), budget=3500))
    return campaigns.write(_sample_path(), play)


class Evening:
    def __init__(self, folder: Path, crowded: bool) -> None:
        self.folder = folder
        self.taken: list[str] = []
        self.window = self.open_window(Window())
        self.take("welcome")
        self.window.close()
        self.desk = crowded_sample() if crowded else campaigns.create_sample(_sample_path())
        self.desk.random = Random(4)
        self.window = self.open_window(Window(self.desk))
        assert self.window.workspace
        self.workspace = self.window.workspace
        self.hub = self.workspace.hub
        self.at = At()

    @staticmethod
    def open_window(window: Window) -> Window:
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.resize(SMALLEST_SCREEN)
        window.show()
        return window

    def take(self, name: str, widget: QWidget | None = None) -> None:
        if name not in self.taken:
            self.taken.append(name)
            for _ in range(12):  # A change of size climbs one widget with each turn.
                QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
                QApplication.processEvents()
            (widget or self.window).grab().save(
                str(self.folder / f"{len(self.taken):02}-{name}.png")
            )

    def take_dialog(self, name: str, button: str) -> None:
        if name not in self.taken:
            buttons = self.window.findChildren(QPushButton)
            next(b for b in buttons if b.isVisible() and b.text().startswith(button)).click()
            dialog = next(each for each in self.window.findChildren(QDialog) if each.isVisible())
            self.take(name, dialog)
            dialog.reject()
            self.window.activateWindow()

    def fight(self) -> None:
        game = self.desk.books.games[self.at.game]
        present = [model for model in game.models.values() if model.on_battlefield]
        ids = {model.name.partition(" of ")[0]: model.id for model in present}
        for victim, status, attacker in BLOWS.pop(game.round, []):
            if victim in ids:
                self.hub.do(self.at, commands.set_status, ids[victim], status)
                for waiting in agenda.due(self.desk.look(self.at))[:1]:
                    self.take("battle-takedown")
                    credit = Answer(picks=(ids.get(attacker, "nobody"),))
                    self.hub.do(self.at, agenda.answer, waiting.ticket, credit)

    def play(self) -> None:
        for tab in TABS:
            self.workspace.show_tab(tab)
            self.take(f"tab-{tab.lower()}")
        self.workspace.show_tab("Gangs")
        self.take_dialog("print", "Print")
        for name, button in DIALOGS.items():
            self.take_dialog(name, button)
        self.workspace.show_tab("Pre-battle")
        self.at = At(
            self.hub.attempt(lambda: self.desk.challenge(*list(self.desk.books.gangs)[:2])).game
        )
        answered = 0
        while game := self.desk.books.games.get(self.at.game):
            waiting, name = agenda.due(self.desk.look(self.at)), f"{game.stage}-{game.step}"
            if game.step == "action" and game.round in BLOWS:
                self.fight()
                continue
            # Part-way through a step, and a few rounds into the battle, there is more to see.
            if {"prebattle": True, "battle": game.round > 2}.get(game.stage, answered > 2):
                self.take(name)
            if waiting:
                first = waiting[0]
                given = self.desk.decide(self.at, first) or Answer(
                    picks=tuple(first.ask.open_ids[:1])
                )
                self.hub.do(self.at, agenda.answer, first.ticket, given)
                answered += 1
                continue
            if game.stage != "battle":
                self.take(
                    f"{name}-done" if game.step == "crews" or game.stage == "postgame" else name
                )
            if game.step == "trading":
                self.take_dialog("shop", "Shop")
            self.hub.do(self.at, agenda.next_step)
            answered = 0
        self.take_dialog("history", "History")
        self.take_dialog("dice-tray", "Dice tray")
        for tab in TABS[:2]:
            self.workspace.show_tab(tab)
            self.take(f"after-{tab.lower()}")
        self.workspace.show_tab("Campaign")
        self.take_dialog("record-a-game", "Record a game")
        self.found_a_gang()
        self.window.close()
        for system, cycles in (("dominion", 2), ("uprising", 5)):
            self.season(system, cycles)

    def answer_all(self, at: At) -> None:
        def decide(due: agenda.Due) -> Answer:
            given = self.desk.decide(at, due)
            picks = () if given else due.ask.open_ids[-1:][: due.ask.most]
            return given or Answer(picks=tuple(picks))

        if agenda.due(self.desk.look(at)):
            self.hub.do(at, agenda.roll_the_rest, decide, False)

    def record(self, gangs: tuple[str, ...], name: str) -> None:
        """With a `name`, each step of its aftermath is a picture."""
        play, random = self.desk.look(), self.desk.random
        crews = [[f.id for f in play.gangs[g].roster if f.status == "active"] for g in gangs]
        ends = {key: recording.REMAINED for crew in crews for key in crew}
        blows = [
            recording.Takedown(victim, random.choice(rivals))
            for crew, rivals in (crews, crews[::-1])
            for victim in random.sample(crew, min(2, len(crew)))
        ]
        ends |= {blow.victim: recording.OUT for blow in blows}
        stake = next(iter(challenges.stakes(play, [gangs[1]])), "")
        date = play.campaign.cycles[-1].began
        played = recording.Played(date, gangs, "Ritual", ends, gangs[0], stake, tuple(blows))
        at = At(self.hub.do(At(), recording.record, played).game)
        self.workspace.show_tab("Post-game" if name else "Rules")
        while game := self.desk.books.games.get(at.game):
            if name and game.step == "trading-post":
                self.take(f"{name}-{game.step}-due")
            self.answer_all(at)
            if name:
                self.take(f"{name}-{game.step}")
            self.hub.do(at, agenda.next_step)

    def season(self, system: str, cycles: int) -> None:
        """The sample's gangs and a guest, some way into another kind of campaign."""
        play = campaigns.blank(f"The {system.title()}", "modern", system)
        for gang in list(self.desk.books.gangs.values())[:4]:
            fresh = tuple(replace(each, xp=0) for each in gang.fighters)
            joining.join(play, [replace(gang, territories=(), fighters=fresh, work=Worklist())])
        guests.invite(play, "Far Boys", "cawdor", Guest(1100, 9, 1100))
        earlier, self.desk = self.desk, campaigns.write(home.named(system), play)
        self.desk.random = Random(2)
        self.window = self.open_window(Window(self.desk))
        self.workspace = self.window.workspace
        self.hub = self.workspace.hub
        for cycle in range(1, cycles + 1):
            self.hub.do(At(), running.next_cycle, f"2026-03-{cycle * 5:02}")
            self.workspace.show_tab("Campaign")
            self.take(f"{system}-opening")
            self.answer_all(At())
            kept = self.desk.random.sample(list(self.desk.books.gangs)[:4], 4)
            self.record(tuple(kept[:2]), "")
            self.record(tuple(kept[2:]), system if cycle == cycles else "")
        self.workspace.show_tab("Campaign")
        bar = next(b for b in self.window.findChildren(QTabBar) if "pages" in b.accessibleName())
        for place in range(bar.count()):
            bar.setCurrentIndex(place)
            self.take(f"{system}-{bar.tabText(place).lower()}")
        self.window.close()
        self.desk = earlier

    def found_a_gang(self) -> None:
        at = At(gang=self.hub.do(At(), founding.found, "Null Cipher", "van-saar", 1000).gang)
        for kind, name in (("tek", "Kerf"), ("augmek", "Lumen"), ("prime", "Varga")):
            self.hub.do(at, hiring.hire, at.gang, kind, name)
        for key in ("gang", "settling"):
            self.desk.remember(key, at.gang)
        self.workspace.show_tab("Gangs")
        self.take("founding")


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for old in folder.glob("[0-9][0-9]-*.png"):
        old.unlink()
    app = QApplication(["necrodesk", *STYLE_ARGUMENTS])
    with tempfile.TemporaryDirectory() as data:
        os.environ["NECRODESK_HOME"] = data
        home.keep_settings(
            theme="light" if "light" in sys.argv[2:] else "dark",
            text="150" if "large" in sys.argv[2:] else "100",
        )
        evening = Evening(folder, "crowded" in sys.argv[2:])
        evening.play()
    app.quit()
    for shot, name in IN_THE_MANUAL.items() if "docs" in sys.argv[2:] else ():
        shutil.copy(next(folder.glob(f"[0-9][0-9]-{shot}.png")), MANUAL / f"{name}.png")
    print(f"{len(evening.taken)} pictures are in {folder}")


if __name__ == "__main__":
    main()
