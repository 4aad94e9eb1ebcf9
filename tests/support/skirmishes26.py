"""Attacks of the 2026 edition, set up as on the tracker but with no window."""

from necrodesk.dice import parse
from necrodesk.model.asks import Answer, RollAsk
from necrodesk.model.roster import Item, WeaponProfile
from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.battle.engagement import engage
from necrodesk.rules.engine.answers import default_answer
from necrodesk.rules.engine.effects import apply
from necrodesk.sheets import attack
from necrodesk.sheets.attack_draft import Draft, Habits
from necrodesk.sheets.attack_view import view_of
from tests.support.drafts import figures
from tests.support.rounds26 import Round

GUNNER = "orlock-gunner"


class Skirmish(Round):
    """`Skirmish("lasgun")`: A1 has those goods, and D1 has `theirs`. A2 and D2 have nothing."""

    def __init__(self, *goods, by=GUNNER, at=GUNNER, theirs=(), options=(), ready=True):
        super().__init__([by, GUNNER], [at, GUNNER])
        self.arm("A1", *goods).arm("D1", *theirs)
        self._options = tuple(options)
        if ready:
            self.begin()

    def begin(self):
        super().begin()
        self.play.update_game(options=self._options)
        return self

    def invent(self, fighter, *traits, strength="3", ap="-", lethality="1"):
        """Gives a made-up weapon, before the battle."""
        short, long = ("E", "-") if "Melee" in traits else ("6", "12")
        line = WeaponProfile(
            "", short, long, "-", "-", strength, ap, "-", "-", traits, lethality=lethality
        )
        items = self.fighter(fighter).items
        self.edit(
            fighter,
            items=(*items, Item("Gadget", "weapon", f"gadget-{len(items)}", profiles=(line,))),
        )
        return self

    def engaged(self, *pairs):
        for pair in pairs:
            engage(self.play, *pair.split())
        return self

    def draft(self, *ticks, way="", at="D1", by="A1"):
        """`way` is the start of its name, as in "Fight: Axe". Each of `ticks` is toggled."""
        draft = Draft(self.play, by, Habits())
        if way:
            draft.set_way(next(each for each in draft.ways if each.name.startswith(way)))
        if draft.targets != [at]:
            draft.pick(at)
        for tick in ticks:
            draft.toggle(tick)
        return draft

    def figures(self, *ticks, side=0, **how):
        return figures(self.draft(*ticks, **how), side)

    def buttons(self, *ticks, **how):
        return {
            name: each.words for name, each in view_of(self.draft(*ticks, **how)).controls.items()
        }

    def odds(self, *ticks, **how):
        draft = self.draft(*ticks, **how)
        return attack.odds_of(self.play, draft.attacker, draft.way, draft.order)

    def fates(self, *ticks, **how):
        """Unharmed, Injured, Seriously Injured and Out of Action, of a target with one Wound."""
        odds = self.odds(*ticks, **how)
        harmed = odds.flesh_wound, odds.seriously_injured, odds.take_out
        return [str(each) for each in (1 - sum(harmed), *harmed)]

    def attack(self, *ticks, **how):
        """Dice by dice."""
        draft = self.draft(*ticks, **how)
        self.do(starting.attack, draft.attacker_id, draft.order)
        return self

    def rolls(self, *throws):
        """Each is a face, a tuple of faces, the label of a choice, or None for the usual answer."""
        for each in throws:
            if each is None:
                self.default()
            elif isinstance(each, str):
                self.pick(each)
            else:
                self.roll(*each) if isinstance(each, tuple) else self.roll(each)
        return self

    @property
    def asked(self):
        return self.task().ask.prompt if self.due else ""

    @property
    def ammo(self):
        model = self.model("A1")
        return "spent" if model.spent_ammo else "out" if model.empty_weapons else "fine"


def play_out(play, dice):
    """The whole queue of a copy, with the usual answer to each choice. `dice` is a `Random`."""
    while play.work.queue:
        queued, *later = play.work.queue
        play = play.fork()
        play.update_work(queue=tuple(later))
        running = apply(play, queued.effects, queued.cause)
        answer = None
        try:
            while True:
                answer = _answer(running.send(answer), dice)
        except StopIteration:
            pass
    return play


def _answer(ask, dice):
    if isinstance(ask, RollAsk):
        return Answer(faces=tuple(dice.randint(1, 6) for _ in range(parse(ask.dice).thrown)))
    return default_answer(ask) or Answer(picks=tuple(dice.sample(ask.open_ids, ask.least)))
