"""A 2026 battle with no scenario to speak of, for the rules of the round."""

from msgspec.structs import replace

from necrodesk.model.asks import Answer
from necrodesk.model.game import Model
from necrodesk.model.scenario import Scenario
from necrodesk.rules.common import games
from necrodesk.rules.common.battle import activation, commands
from necrodesk.rules.common.battle.action_budget import Budget
from necrodesk.rules.common.battle.actions import usual_actions
from necrodesk.sheets import odds
from tests.support.n26 import Table26

PLAIN = Scenario("plain", "Plain", "", "our default", "", "The last gang wins.", {})
_INJURY_DICE = {"I": 1, "S": 3, "O": 6}


def deploy_everybody(play, gang_ids):
    """Straight to the first activations, with the first gang holding Priority."""
    games.open_game(play, gang_ids, "2026-01-01")
    models = {f.id: Model(f, gang) for gang in gang_ids for f in play.gangs[gang].roster}
    play.update_game(
        stage="battle", step="action", round=1, scenario=PLAIN, models=models, order=gang_ids
    )
    activation.ready_gangs(play)
    return "Deploy"


class Round(Table26):
    """`Round(["gang-sister"] * 3).begin()`: gang A is those, and gang D three Orlock Gunners."""

    def __init__(self, own=3, enemies=3, system="skirmish"):
        super().__init__(system)
        self.gang("A", own).gang("D", enemies)

    def owned_by(self, pet, owner):
        self.edit(pet, owner_id=owner)
        return self

    def with_subtypes(self, fighter, *subtypes):
        self.edit(fighter, subtypes=subtypes)
        return self

    def begin(self):
        self.do(deploy_everybody, ("A", "D"))
        return self

    def activate(self, name):
        self.do(commands.activate, name)

    def act(self, name, action):
        self.do(commands.act, name, action)

    def condition(self, name, condition):
        self.do(commands.toggle_condition, name, condition)

    def injury_dice(self, letters):
        """Such as "ISO": an Injured, a Serious Injury and an Out of Action."""
        self.roll(*(_INJURY_DICE[each] for each in letters))

    def total(self, number):
        self.answer(Answer(number=number))

    def status(self, name):
        return self.model(name).status

    def open_actions(self, name):
        budget = Budget(self.play, self.model(name))
        actions = usual_actions(self.play, self.model(name))
        return [each.name for each in actions if each.takes and not budget.why_not(each)]

    @property
    def need(self):
        return odds.need(self.task().ask)

    def in_reserve(self, name):
        models = self.game.models
        self.play.update_game(models=models | {name: replace(models[name], reserve=True)})

    def new_round(self):
        self.next_round()
        self.priority()
