"""What every prompt has: its question, Skip, and the way to answer."""

from collections.abc import Callable
from functools import partial

from necrodesk.desk import At, chance
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.basics import (
    STRETCH,
    Button,
    Label,
    Panel,
    add,
    row,
)
from necrodesk.model.asks import (
    Answer,
    RollAsk,
)
from necrodesk.rules.common.sidelines import retainers
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.agenda import Due
from necrodesk.sheets import odds
from necrodesk.sheets.dice_keys import sides_of
from necrodesk.words import dotted


class Prompt(Panel):
    """`setFocus` puts the keyboard wherever the answer goes."""

    def __init__(self, hub: Hub, at: At, due: Due, titled: bool) -> None:
        super().__init__(kind="prompt", margin=10, gap=5)
        self.hub = hub
        self.at = at
        self.due = due
        self.subject = f"{at.game or at.gang} {due.ticket}"
        self.draft = hub.desk.draft(at, due.ticket)
        self._take: Callable[[Answer | None], object] | None = None
        heading = due.heading
        ask = due.ask
        about = heading.title if heading.what not in ask.prompt else heading.name
        gang = hub.desk.books.gangs.get(heading.gang_id)
        if titled and at.game and gang and heading.number is None and gang.name not in about:
            about = f"{gang.name}: {about}"  # A territory's name does not say whose roll it is.
        titled = titled and about not in ask.prompt
        title = Label(about if titled else ask.prompt, "strong", wrap=True)
        skip = None if due.task.required else Button("Skip", self._skip, "quiet")
        question = ask.prompt if titled else ""
        add(self.body, row((title, 1), skip))
        if isinstance(ask, RollAsk):
            if need := odds.need(ask):
                add(self.body, Label(need, "heading", "accent", wrap=True))
            if not sides_of(ask):
                question = dotted(question, odds.formula(ask))
        self.question_row = None
        if question:
            self.question_row = row((Label(question, wrap=True), 1))
            add(self.body, self.question_row)
        add(self.body, Label(ask.detail, "small", wrap=True) if ask.detail else None)
        if at.game and isinstance(ask, RollAsk):
            for each in retainers.riggings(hub.desk.look(at), due):
                add(self.body, row(Button(each.words, partial(self._rig, each)), STRETCH))

    def _rig(self, rigging: retainers.Rigging) -> None:
        """The dice that have been typed stand, and any others are rolled."""
        typed = self.draft.faces if self.draft else ()
        draft = Answer(faces=(*typed, rigging.face))
        given = chance.decide(self.hub.desk.random, self.due.ask, draft) or draft
        if self._take:
            self._take(given)
        else:
            self.hub.do(
                self.at, retainers.answer_rigged, rigging.fighter_id, self.due.ticket, given
            )

    def hand_answers_to(self, take: Callable[[Answer | None], object]) -> None:
        """For a question of the past: nothing goes to the desk. A skip is handed over as None."""
        self._take = take

    def _skip(self) -> None:
        if self._take:
            self._take(None)
        else:
            self.hub.do(self.at, agenda.skip, self.due.ticket)

    def answer(self, given: Answer) -> None:
        if self._take:
            self._take(given)
        else:
            self.hub.do(self.at, agenda.answer, self.due.ticket, given)

    def keep(self, draft: Answer) -> None:
        if self._take:
            self.draft = draft
        else:
            self.hub.desk.keep_draft(self.at, self.due.ticket, draft)

    def confirm(self) -> None:
        """What Enter does."""
        self.let_the_app_decide()

    def let_the_app_decide(self) -> None:
        """Rolls, draws or takes the default, keeping what has been typed or ticked."""
        if self._take:
            decided = chance.decide(self.hub.desk.random, self.due.ask, self.draft)
            self._take(decided or self.draft or Answer())
        else:
            self.hub.attempt(lambda: self.hub.desk.roll(self.at, self.due))
