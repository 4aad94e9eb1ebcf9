"""Whatever the players note on the tracker, the round goes on and the statuses make sense."""

from contextlib import suppress
from random import Random

import pytest

from necrodesk.errors import Refused
from necrodesk.rules.common.battle.state import wounds_left
from necrodesk.rules.common.edition import kind_of
from necrodesk.rules.common.model_kinds import Call, Menu
from necrodesk.rules.engine.replay import STUCK
from necrodesk.sheets import checklist, coming, offers
from tests.support.battles import any_answer
from tests.support.rounds26 import Round

ESCHER = ["gang-queen", "death-maiden", "gang-sister", "little-sister", "phyrr-cat"]
ORLOCKS = ["tauros-venator", *["orlock-gunner"] * 4]


def any_call(table, random, model):
    """Of a button under its card, or of a line in one of their menus."""
    does = random.choice(kind_of(table.play, model.fighter).buttons()).does
    if isinstance(does, Menu):
        does = [line for group in does.groups for line in group(table.play, model)]
    while isinstance(does, list) and does:
        does = random.choice(does).does
    return does if isinstance(does, Call) else None


def check_the_models(table):
    for model in table.game.models.values():
        if model.on_battlefield:
            assert ("injured" in model.conditions) == (wounds_left(table.play, model) == 0)
        else:
            assert not model.ready
        if model.id not in table.game.activating:
            assert (model.began_pinned, model.actions_taken) == (False, ())
        if model.aboard and model.on_battlefield and not table.due:
            assert table.model(model.aboard).on_battlefield


@pytest.mark.parametrize("seed", range(4))
def test_any_button_at_any_time(seed):
    random = Random(seed)
    table = Round(ESCHER, ORLOCKS, random.choice(["skirmish", "core"]))
    table.arm("A3", "autogun").arm("D2", "boltgun")
    table.owned_by("A5", "A1").with_subtypes("D1", "wheeled", "transport").begin()
    for _ in range(120):
        if table.game.outcome:
            break
        model = random.choice(list(table.game.models.values()))
        if table.due and random.random() < 0.9:
            assert table.task().ask.key != STUCK, table.task().ask
            table.answer(any_answer(random, table.task().ask))
        elif not table.due and (table.game.step != "action" or random.random() < 0.08):
            coming.Outlook().entries(table.play)
            table.next()
        elif model.on_battlefield and (call := any_call(table, random, model)):
            with suppress(Refused):
                table.do(call.rule, model.id, *call.arguments)
            checklist.hint(table.play, table.model(model.id))
            offers.suggestions(table.play, table.model(model.id))
        check_the_models(table)
