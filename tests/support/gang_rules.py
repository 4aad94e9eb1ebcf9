"""Scenes for the rules that only some 2026 gangs and models have."""

from necrodesk.model.work import Cause
from necrodesk.rules.engine.moments import fire
from tests.support.n26 import Table26
from tests.support.skirmishes26 import GUNNER, Skirmish


class Scene(Skirmish):
    """A1 has the goods and the special rule. A2 may be its Pet. D1 has a lasgun."""

    def __init__(
        self, *goods, gang="orlock", enemy="orlock", kind=GUNNER, friend=GUNNER, rule="", pet="",
        choices=None, friend_down=False, lethality="", system="skirmish",
    ):  # fmt: skip
        Table26.__init__(self, system)
        self._options = ()
        self.gang("A", [kind, friend], gang, choices=choices or {}).gang("D", 2, enemy)
        self.arm("A1", *goods)
        if lethality:
            self.invent("D1", lethality=lethality)
        else:
            self.arm("D1", "lasgun")
        if rule:
            self.edit("A1", rules=[rule])
        if pet:
            self.edit("A2", rules=[pet], owner_id="A1")
        self.begin()
        if friend_down:
            self.play.update_model("A2", status="seriously_injured")

    def deploy(self):
        self.play.update_game(stage="prebattle")
        self.do(lambda play: fire(play, "deployment", Cause("")) or "")
        self.play.update_game(stage="battle")
        return self

    def default_all(self):
        while self.due:
            self.default()
        return self

    def roll_any(self, dice):
        """If anything is asked."""
        return self.rolls(dice) if self.due else self


def prompts_of(scene, throws):
    """What is asked before each of these throws, for as long as they fit, and after the last."""
    prompts = [scene.asked]
    for each in throws:
        if not scene.due or isinstance(each, str) != hasattr(scene.task().ask, "options"):
            break
        prompts.append(scene.rolls(each).asked)
    return prompts


def after_a_battle(gang, enemies_out=0, spawn=False, restraining=6, dead_pet="", **changes):
    """Gang A wins a campaign game. Every dice shows a 2, but those that restrain a Spawn."""
    table = Table26("core")
    table.gang("A", [GUNNER, "helot-chaos-spawn" if spawn else GUNNER], gang, **changes)
    table.gang("D", 4)
    if dead_pet:
        table.arm("A1", dead_pet)
    return table
