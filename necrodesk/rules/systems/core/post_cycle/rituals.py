"""Chaos rituals: a god's favour for the next battle, or a Spawn."""

from msgspec.structs import replace

from necrodesk.model.asks import FAIL, PASS, ChoiceAsk, Option, RollAsk
from necrodesk.model.base import Amount
from necrodesk.model.effects import GainXp, LeadRitual, MakeChoice, RollProfile
from necrodesk.model.roster import Fighter
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import closing
from necrodesk.rules.common.campaign.triumphs import cycle_tallies
from necrodesk.rules.common.roster import choices, hiring
from necrodesk.rules.common.roster.fates import leave_roster, note_departure
from necrodesk.rules.common.system_data import system_table
from necrodesk.rules.engine.asking import Asking, ask_roll, choose, pick
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.core.post_cycle import jobs
from necrodesk.rules.systems.core.post_cycle.data import rates
from necrodesk.rules.systems.core.post_cycle.occasions import gang_in_hand

# The gang's lasting choices. An option of the second is a god's id, perhaps followed by `_SPENT`.
_GOD, _FAVOUR = "god", "favour"
_SPENT, _NONE = "-spent", "none"
_LOWEST_ROLL = 2


def _name_a_god(play: Play) -> Asking[str]:
    if fixed := choices.picked_in(play, _GOD, gang_in_hand(play)):
        return fixed
    options = [Option(each.id, each.name, each.text) for each in play.pack.choices[_GOD].options]
    return (yield from choose("god", "To which god?", options, _favouring(play) or options[0].id))


def _favouring(play: Play) -> str:
    favour = gang_in_hand(play).choices.get(_FAVOUR, _NONE)
    return "" if favour == _NONE else favour.removesuffix(_SPENT)


def _modifiers(play: Play, god: str) -> Asking[list[Amount]]:
    """The books give the usual answer, but the Arbitrator may have changed Reputation too."""
    rules = rates(play).ritual_figures
    tallies = cycle_tallies(play, closing.cycle_in_hand(play))
    known = tuple(key for key in rules.fortunes if tallies[f"{key}/{play.host}"])
    options = [Option(key, each.reason, f"{each.value:+}") for key, each in rules.fortunes.items()]
    ask = ChoiceAsk(
        key="fortunes",
        prompt="How has the gang fared?",
        detail="This cycle's battles and refused challenges are counted already.",
        options=tuple(options),
        least=0,
        most=len(options),
        default=known,
        none_label="None of these",
    )
    held = yield from pick(ask)
    amounts = [rules.fortunes[key] for key in held]
    if _favouring(play) == god:
        amounts.append(Amount("This god's favour", rules.favour))
    elif _favouring(play):
        amounts.append(Amount("Another god's favour", -rules.favour))
    return amounts


def _become_spawn(play: Play, focus: Fighter, type_id: str, cause: Cause) -> Asking[None]:
    play.log_fighter(focus.id, "Becomes a Chaos Spawn. Gear to the Stash")
    leave_roster(play, focus.id, "retired", gang_keeps_gear=True)
    kind = play.pack.catalogue.fighter_types[type_id]
    spawn = hiring.new_fighter(play, gang_in_hand(play), kind, f"Spawn of {focus.name}")
    hiring.enlist(play, play.host, spawn)
    note_departure(play, focus.id, became=spawn.id)
    yield from apply(play, [RollProfile()], replace(cause, fighter_id=spawn.id))


@handles(LeadRitual)
def _lead_ritual(play: Play, effect: LeadRitual, cause: Cause) -> Asking[None]:
    focus = next((job.doer for job in jobs.given(play) if job.action.id == effect.focus), None)
    if focus is None:
        play.warn(cause.fighter_id, "Nobody is the Ritual Focus, so there is no ritual")
        return
    god = yield from _name_a_god(play)
    amounts = yield from _modifiers(play, god)
    table = system_table(play, "ritual")
    rolled = yield from ask_roll(
        RollAsk(
            key=table.id,
            prompt=f"Ritual to the {play.pack.choices[_GOD].option(god).name}",
            detail=table.text,
            dice=table.dice,
            modifiers=tuple(amounts),
            rows=table.rows,
            status=table.status,
        )
    )
    result = rolled.row.id if rolled.row else ""
    is_double_one = rolled.total == _LOWEST_ROLL + sum(each.value for each in amounts)
    of_the_gang = replace(cause, fighter_id="")
    if result == FAIL or is_double_one:
        yield from apply(play, [MakeChoice(_FAVOUR, option=_NONE)], of_the_gang)
        yield from _become_spawn(play, focus, effect.spawn, cause)
    elif result == PASS:
        yield from apply(play, [MakeChoice(_FAVOUR, option=god)], of_the_gang)
        yield from apply(
            play, [GainXp(rates(play).ritual_figures.xp)], replace(cause, fighter_id=focus.id)
        )
    else:
        play.log("The god does not answer")
