"""Duels in which A1 is a psyker, or gang A has Faith."""

from necrodesk.model.asks import Answer, ChoiceAsk, NumberAsk, RollAsk
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.battle.actions import actions_in_hand
from necrodesk.rules.engine.moments import fire
from tests.support.duels import duel

CAST = "Cast a Wyrd Power"
FAILS = (1, 2)  # any test of the mind, whatever friends are near


def with_powers(table, name, *power_ids):
    powers = table.play.pack.catalogue.powers
    return table.change(name, skills=tuple(powers[key].held for key in power_ids))


def psyker(*power_ids):
    """Beside these, A1 has a power of no discipline, and so has no discipline's ability."""
    return with_powers(duel(), "A1", *power_ids, "mind-lock")


def offered(table, name="A1"):
    return [action.name for action in actions_in_hand(table.play, table.model(name))]


def take(table, action, name="A1"):
    """If it is on offer."""
    if action in offered(table, name):
        table.do(commands.act, name, action)
    return table


def asked(table):
    """The key of the waiting question, or nothing."""
    return table.task().ask.key if table.due else ""


def choose(table, *ids):
    table.answer(Answer(picks=ids))


def name_power(table, power_id, target="D2", caster="A1"):
    """As far as the Willpower test."""
    table.do(commands.act, caster, CAST)
    choose(table, power_id)
    if asked(table) == "target":
        choose(table, target)
    return table


def cast(table, power_id, target="D2", caster="A1"):
    name_power(table, power_id, target, caster).roll(5, 6)
    if asked(table) == "touched":
        choose(table, target)
    return table


def believers(path, dice=3):
    """Four Cawdor Brethren, with the duel's profile."""
    table = duel()
    table.play.update_gang("A", type_id="cawdor", choices={"path": path})
    for number in range(1, 5):
        table.change(f"A{number}", type_id="cawdor-brethren")
    table.play.update_side("A", faith_dice=dice)
    return table


def invoke(table, article_id, faces=(6, 6), target="D2", user="A1"):
    table.do(commands.act, user, "Article of Faith")
    choose(table, article_id)
    if asked(table) == "target":
        choose(table, target)
    choose(table, str(len(faces)))
    table.roll(*faces)
    if asked(table) == "touched":
        choose(table, target)
    return table


def play_on(table, *answers):
    """Gives each answer that fits the waiting question, so one list serves two courses of play.

    A tuple is dice, a number is typed, a word is an option's label, and a list has several.
    """
    for answer in answers:
        ask = table.task().ask if table.due else None
        labels = [option.label for option in ask.options] if isinstance(ask, ChoiceAsk) else None
        if isinstance(answer, tuple) and isinstance(ask, RollAsk):
            table.roll(*answer)
        elif isinstance(answer, int) and isinstance(ask, NumberAsk):
            table.answer(Answer(number=answer))
        elif isinstance(answer, list) and labels:
            table.pick(*answer)
        elif labels and answer in labels:
            table.pick(answer)
    return table


def prompt_of(table):
    return table.prompt if table.due else ""


def state_of(table, name):
    """Its status and conditions, "flesh" for a Flesh Wound, and "spent" unless it is Ready."""
    model = table.model(name)
    words = [model.status, *model.conditions]
    if model.flesh_wounds:
        words.append("flesh")
    if not model.ready:
        words.append("spent")
    return " ".join(words)


def at_moment(table, moment, name):
    """As if that moment came now, for this fighter."""
    table.do(lambda play: fire(play, moment, Cause("", fighter_id=name)))
    return table
