"""Scenes for the rules that only some 2026 gangs and models have."""

from contextlib import suppress

from necrodesk.dice import parse
from necrodesk.model.asks import Answer
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import harm
from necrodesk.rules.engine.abilities import of_model
from necrodesk.rules.engine.answers import default_answer
from necrodesk.rules.engine.effects import apply
from tests.support.core_campaign import Campaign26
from tests.support.n26 import Table26
from tests.support.skirmishes26 import GUNNER, Skirmish


class Scene(Skirmish):
    """A1 has the goods and the special rule. A2 may be its Pet. D1 has a lasgun."""

    def __init__(
        self, *goods, gang="orlock", enemy="orlock", kind=GUNNER, friend=GUNNER, rule="", pet="",
        choices=None, friend_down=False, lethality="", system="skirmish",
    ):  # fmt: skip
        Table26.__init__(self, system)
        self._options, self.deployed = (), []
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
        """Runs A1's own deployment triggers with the usual answers, and says what was asked."""
        self.play.update_game(stage="prebattle")
        for each in of_model(self.play, self.model("A1")):
            for trigger in each.ability.triggers:
                if trigger.moment == "deployment":
                    cause = Cause(each.name, gang_id="A", fighter_id="A1", thing_id=each.thing_id)
                    self._settle(apply(self.play, trigger.effects, cause))
        self.play.update_game(stage="battle")
        return self

    def _settle(self, running):
        answer = None
        with suppress(StopIteration):
            while True:
                ask = running.send(answer)
                self.deployed.append(ask.prompt)
                answer = default_answer(ask) or Answer(faces=(1,))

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


def carry_on(table, face=2):
    """Takes the usual answer to each choice that is due. Every dice shows `face`."""
    while table.due:
        ask = table.task().ask
        if hasattr(ask, "options"):
            table.answer(default_answer(ask) or Answer(picks=tuple(ask.open_ids[:1])))
        elif hasattr(ask, "dice"):
            table.roll(*[face] * parse(ask.dice).thrown)
        else:
            table.default()
    return table


def after_a_battle(gang, own=(GUNNER, GUNNER), enemies_out=0, dead_pet="", face=2, **changes):
    """Gang A wins a campaign game, and both gangs go through all that follows it."""
    table = Campaign26(a=list(own))
    table.play.update_gang("A", type_id=gang, **changes)
    if dead_pet:
        table.arm("A1", dead_pet)
    table.challenge("A", "D")
    table.start_battle()
    for model in table.game.crew("D")[:enemies_out]:
        table.play.update_model(model.id, status="out_of_action", injury_rolls=1)
    if dead_pet:
        pet_id = table.of("A").roster[-1].id
        table.do(lambda play: harm.set_status(play, pet_id, "out_of_action") or "")
        carry_on(table, 6)
    table.skip_all()
    table.end_battle("A")
    while table.play.game_in_hand and table.game.stage != "finished":
        carry_on(table, face).next()
    return table
