"""Tables set for any scenario, and players who do anything that the window lets them."""

from contextlib import suppress

from msgspec.structs import replace

from necrodesk.desk import chance
from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.asks import Answer, ChoiceAsk, TextAsk
from necrodesk.rules.common.attacks import ammo, starting
from necrodesk.rules.common.attacks.arms import arms_of
from necrodesk.rules.common.battle import activation, bystanders, commands, nerve
from necrodesk.rules.common.battle.actions import plain_tests, scenario_actions, usual_actions
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.answers import default_answer
from necrodesk.sheets import attack
from tests.support.table import Table

STATUSES = ("active", "pinned", "engaged", "seriously_injured", "out_of_action", "fled")


class Battle(Table):
    def __init__(self, scenario="ritual", options=(), system="six-step", edition="modern"):
        super().__init__(system, edition)
        self.scenario = scenario
        self.play.campaign = replace(self.play.campaign, options=tuple(options))

    def gangs(self, names="AD", size=4, **changes):
        for name in names:
            self.gang(name, size, **changes)
        return self

    def list_the_scenario(self):
        scenario = self.play.pack.scenarios.get(self.scenario)
        if scenario is None:
            return
        options = self.play.campaign.options
        wanted = "vehicles" if scenario.in_the_wastes else scenario.listed_by
        if wanted and wanted not in options:
            self.play.update_campaign(options=(*options, wanted))

    def prebattle_until(self, step):
        """Every die shows its place in the line, so that roll-offs never tie: the first wins."""
        self.list_the_scenario()
        if self.play.game_in_hand is None:
            self.challenge(*self.play.gangs)
        rolls = 0
        while self.game.step != step:
            if not self.due:
                self.next()
                continue
            ask = self.task().ask
            if ask.key == "scenario" and self.scenario in ask.open_ids:
                self.answer(Answer(picks=(self.scenario,)))
            elif hasattr(ask, "dice"):
                thrown = parse(ask.dice).thrown
                self.roll(*[6 - rolls % 6] * thrown)
                rolls += 1
            else:
                self.answer(
                    default_answer(ask) or Answer(picks=tuple(ask.open_ids[: ask.least or 0]))
                )
        return self

    def start_battle(self):
        return self.prebattle_until("action")

    def priority(self):
        for face in range(len(self.game.by_priority())):
            self.roll(6 - face)

    def finish_round(self):
        """Skips the whole End phase but for its last step, which may end the battle."""
        while self.game.step not in ("ending", "round-end", "result"):
            self.do(agenda.skip, self.due[0].ticket) if self.due else self.next()

    def arm(self, fighter, name):
        return next(a for a in arms_of(self.play, self.model(fighter)) if a.name.startswith(name))

    def statuses(self, gang):
        return [model.status for model in self.game.force(gang)]

    @property
    def prompt(self):
        return self.task().ask.prompt


def any_answer(random, ask):
    if isinstance(ask, TextAsk) and ask.default is None:
        return Answer(text="Some words")
    if isinstance(ask, ChoiceAsk) and (ask.default is None or random.random() < 0.2):
        count = random.randint(ask.least, min(ask.most, len(ask.open_ids), ask.least + 2))
        return Answer(picks=tuple(random.sample(ask.open_ids, count)))
    return chance.decide(random, ask, None)


def _attack(table, random, model):
    way = random.choice(attack.ways(table.play, model))
    targets = [row.id for row in attack.target_rows(table.play, model, way)] or [""]
    ticks = tuple(t.id for t in attack.ticks_for(table.play, model, way) if random.random() < 0.15)
    choice = attack.dice_choice(table.play, model, way, ticks)
    dice = random.randint(min(choice.labels), choice.usual) if choice else 1
    return starting.attack, attack.order_for(way, random.choice(targets), ticks, 0, dice)


def note_anything(table, random):
    play = table.play
    present = [model for model in table.game.models.values() if model.on_battlefield]
    model = random.choice(present or [*table.game.models.values()])
    own = scenario_actions(play, model)
    actions = [
        *own,
        *own,
        *own,
        *usual_actions(play, model),
        *plain_tests(play, model)[:1],
    ]
    rule, *details = random.choice(
        [
            (commands.set_status, random.choice(STATUSES)),
            (commands.set_status, "out_of_action"),
            (commands.toggle_condition, random.choice(play.pack.edition.conditions).id),
            (commands.wound,),
            (commands.activate,),
            (activation.lead_group,),
            (nerve.call_nerve_tests,),
            (commands.act, random.choice(actions).name),
            (commands.act, random.choice(own or actions).name),
            (ammo.call_ammo_test, random.choice(arms_of(play, model)).id),
            _attack(table, random, model),
            _attack(table, random, model),
        ]
    )
    with suppress(Refused):
        if (luck := random.random()) < 0.01:
            table.do(commands.quit_battle, random.choice(table.game.sides).gang_id, luck < 0.005)
        elif luck < 0.02:
            table.do(bystanders.add_bystanders, 1, ("autopistol",))
        elif luck < 0.04:
            table.do(starting.leave_attack)
        else:
            table.do(rule, model.id, *details)


def play_at_random(table, random, until="finished"):
    """Nobody ends the battle by hand before round 12, so its own endings must work."""
    for _ in range(3000):
        game = table.game
        if game.stage == until:
            return
        waiting = table.due
        if game.stage == "battle" and game.round > 12 and not game.outcome and not waiting:
            table.do(commands.end_by_hand, None)
        elif game.stage == "battle" and game.models and random.random() < (0.1 if waiting else 0.7):
            note_anything(table, random)
        elif waiting:
            due = random.choice(waiting)
            given = any_answer(random, due.ask)
            if due.ask.key == "scenario" and table.scenario in due.ask.open_ids:
                given = Answer(picks=(table.scenario,))
            elif due.ask.key == "hire":
                given = default_answer(due.ask)
            table.do(agenda.answer, due.ticket, given)
        else:
            table.next()
    raise AssertionError(f"stuck at {game.step} of round {game.round}: {table.titles}")


def with_fours(rule):
    try:
        ask = next(rule)
        while True:
            ask = rule.send(default_answer(ask) or Answer(faces=(4,) * parse(ask.dice).thrown))
    except StopIteration as done:
        return sum(part.value for part in done.value)
