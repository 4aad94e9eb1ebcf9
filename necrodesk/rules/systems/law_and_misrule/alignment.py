"""A gang's side of the law: where it starts, what a change costs, and what the side brings."""

from collections.abc import Iterator
from functools import cache, partial

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.errors import Refused
from necrodesk.model.alignment import CHANGES, alignment_name
from necrodesk.model.asks import Option
from necrodesk.model.base import Amount, Value
from necrodesk.model.effects import ChangeAlignment, ChangeReputation
from necrodesk.model.game import Model, Side
from necrodesk.model.roster import Gang
from necrodesk.model.work import Cause, Heading
from necrodesk.packs.systems import read_figures
from necrodesk.rules.common.aftermath.pending import pending_rows
from necrodesk.rules.common.campaign import boon_payments, calendar, settings
from necrodesk.rules.common.campaign.boons import restate
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers, reputation_rewards
from necrodesk.rules.common.features import Captivity, Feature, Note
from necrodesk.rules.common.roster.fates import leave_roster
from necrodesk.rules.common.roster.founding import aligned
from necrodesk.rules.common.roster.menus import MenuEntry
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import NO, Asking, choose, roll, yes_or_no
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.modifiers import Bearing
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task
from necrodesk.rules.systems.law_and_misrule import loans
from necrodesk.rules.systems.seven_step import allying
from necrodesk.words import id_from, listed

CHECK_STEP = "alignment-check"
_BY_CHOICE = "changes-by-choice"  # a tally


class Figures(Value, frozen=True):
    """Each list has gang types."""

    always_lawful: tuple[str, ...]
    start_lawful: tuple[str, ...]
    not_seen: tuple[str, ...]
    change_costs: int
    failure_costs: int  # to a gang that cannot change


@cache
def figures() -> Figures:
    return read_figures(Figures, "law-and-misrule")


def side_of(play: Play, gang: Gang) -> str:
    return alignment_name(calendar.is_outlaw(play, gang))


def _is_always_outlaw(play: Play, gang: Gang) -> bool:
    return aligned(play, gang, gang.variant, outlaw=False).outlaw


def can_change(play: Play, gang: Gang) -> bool:
    rules = figures()
    if _is_always_outlaw(play, gang) or (gang.is_any(rules.always_lawful) and not gang.outlaw):
        return False
    if gang.is_any(rules.start_lawful) and gang.outlaw:
        return not settings.is_chosen(play, "turning-lawful-again", "never")
    if gang.is_any(rules.not_seen):
        return not settings.is_chosen(play, "unknown-alignments", "fixed")
    return True


def lose_reputation(play: Play, gang_id: str, amount: int, why: str) -> Asking[None]:
    game = play.game_in_hand
    if (
        game
        and game.step == CHECK_STEP
        and settings.is_chosen(play, "check-is-paid", "with-rewards")
    ):
        owed = (*game.side(gang_id).reputation_won, Amount(why, -amount))
        play.update_side(gang_id, reputation_won=owed)
        play.log(f"Reputation -{amount}, with the rewards")
    else:
        yield from apply(play, [ChangeReputation(-amount)], Cause(why, gang_id=gang_id))


def _take_side(play: Play, gang_id: str, outlaw: bool) -> None:
    before = play.gangs[gang_id]
    play.update_gang(gang_id, outlaw=outlaw)
    play.log(f"Is {alignment_name(outlaw)}", before.name, gang_id)
    restate(play, gang_id)
    for was, now in zip(before.territories, play.gangs[gang_id].territories, strict=True):
        if was.name != now.name:
            play.log(f"{was.name} becomes {now.name}", before.name, gang_id)


def change_sides(play: Play, gang_id: str) -> Asking[None]:
    """With all that it costs."""
    _take_side(play, gang_id, not play.gangs[gang_id].outlaw)
    tallies = calendar.member(play, gang_id).tallies
    calendar.update_member(play, gang_id, tallies=tallies | {CHANGES: tallies.get(CHANGES, 0) + 1})
    game = play.game_in_hand
    if game and game.step == CHECK_STEP and settings.is_chosen(play, "battle-sides", "after"):
        play.update_side(gang_id, tags=(id_from(side_of(play, play.gangs[gang_id])),))
    price = settings.number_or(play, "change-costs", figures().change_costs)
    yield from lose_reputation(play, gang_id, price, "a change of alignment")
    for fighter in play.gangs[gang_id].roster:
        if fighter.category == "hanger-on":
            play.log_fighter(fighter.id, "Leaves the gang")
            leave_roster(play, fighter.id, "retired")
    if allying.has_turned(play, gang_id):
        yield from allying.strain(play, gang_id)


def _why_not_by_choice(play: Play, gang: Gang) -> str:
    if not can_change(play, gang):
        return f"{gang.name} is always {side_of(play, gang)}."
    if calendar.member(play, gang.id).tallies.get(_BY_CHOICE):
        return f"{gang.name} has changed its alignment by choice once already."
    if any(game.has(gang.id) and not game.side(gang.id).gone_home for game in play.open_games):
        return f"{gang.name} can change its alignment only between battles."
    return ""


@command("change-alignment")
def ask_to_change(play: Play, gang_id: str) -> str:
    if reason := _why_not_by_choice(play, play.gangs[gang_id]):
        raise Refused(reason)
    play.queue(Cause("Alignment", gang_id=gang_id), ChangeAlignment())
    return "Change alignment"


@handles(ChangeAlignment)
def _change_by_choice(play: Play, effect: ChangeAlignment, cause: Cause) -> Asking[None]:
    gang = play.gangs[cause.gang_id]
    if reason := _why_not_by_choice(play, gang):
        play.log(reason)
        return
    price = settings.number_or(play, "change-costs", figures().change_costs)
    prompt = f"Does {gang.name} become {alignment_name(not gang.outlaw)}?"
    detail = f"Once in a campaign. It costs {price} Reputation and every Hanger-on."
    if not (yield from yes_or_no("change", prompt, detail, NO)):
        play.log(f"Stays {side_of(play, gang)}")
        return
    tallies = calendar.member(play, gang.id).tallies | {_BY_CHOICE: 1}
    calendar.update_member(play, gang.id, tallies=tallies)
    yield from change_sides(play, gang.id)
    yield from loans.settle(play, gang.id)


def menu_entries(play: Play, gang: Gang) -> list[MenuEntry]:
    if gang.guest or not calendar.member(play, gang.id).joined or not can_change(play, gang):
        return []
    return [MenuEntry(f"Become {alignment_name(not gang.outlaw)}…", ask_to_change)]


def _note_the_sides(play: Play) -> None:
    """What a battle counts towards goes by these, whatever changes afterwards."""
    names = {side.gang_id: side_of(play, play.gangs[side.gang_id]) for side in play.game.sides}
    for gang_id, name in names.items():
        play.update_side(gang_id, tags=(id_from(name),))
        restate(play, gang_id)  # Its alignment may have been edited by hand.
    play.log(", ".join(f"{side.name} is {names[side.gang_id]}" for side in play.game.sides))


def _outlaws_killed(play: Play, gang_id: str, bounty: Bearing) -> list[Model]:
    """By one of the results in the modifier's `cancels`. Of several gangs, the killer is paid."""
    game, found = play.game, []
    own = {model.id for model in game.force(gang_id)}
    for rival in game.rivals(gang_id):
        if id_from(alignment_name(True)) not in rival.tags:
            continue
        for model in game.force(rival.gang_id):
            died = any(row.id in bounty.modifier.cancels for row in pending_rows(play, model))
            by_it = any(deed.target == model.id and deed.by in own for deed in game.deeds)
            if died and (by_it or len(game.sides) == 2):
                found.append(model)
    return found


def _pay_for_a_death(play: Play, gang_id: str, name: str, bounty: Bearing) -> Asking[None]:
    dice = replace(
        parse(bounty.modifier.dice or str(bounty.modifier.add)), times=bounty.modifier.times
    )
    credits = yield from roll("bounty", f"The bounty on {name}", str(dice))
    boon_payments.earn(play, gang_id, f"The bounty on {name}", credits)


class Alignment(Feature):
    def on_joining(self, play: Play, gang_id: str) -> Asking[None]:
        gang, rules = play.gangs[gang_id], figures()
        outlaw = _is_always_outlaw(play, gang)
        if not outlaw and not gang.is_any((*rules.always_lawful, *rules.start_lawful)):
            options = [Option(alignment_name(each), alignment_name(each)) for each in (False, True)]
            prompt, usual = f"Which side is {gang.name} on?", alignment_name(gang.outlaw)
            chosen = yield from choose("alignment", prompt, options, usual)
            outlaw = chosen == alignment_name(True)
        _take_side(play, gang_id, outlaw)

    def opening_tasks(self, play: Play) -> Iterator[Task]:
        yield Task("alignments", "", Heading("Alignments"), _note_the_sides, final=True)

    def income_tasks(self, play: Play, side: Side) -> Iterator[Task]:
        if calendar.phase(play).rests:
            return
        for bounty in gang_modifiers(play, side.gang_id, "death-bounty"):
            for model in _outlaws_killed(play, side.gang_id, bounty):
                rule = partial(
                    _pay_for_a_death, gang_id=side.gang_id, name=model.name, bounty=bounty
                )
                heading = Heading(f"The bounty on {model.name}", gang_id=side.gang_id)
                yield Task("death-bounty", f"{side.gang_id}-{model.id}", heading, rule)

    def side_facts(self, play: Play, side: Side) -> dict[str, str]:
        earned = reputation_rewards(play, side.gang_id).values()
        return {
            "Alignment": side_of(play, play.gangs[side.gang_id]),
            "Rewards": listed(each.name for each in earned),
        }

    def ransom_warning(self, play: Play, held: Captivity) -> str:
        if calendar.is_outlaw(play, held.owner) and not calendar.is_outlaw(play, held.captor):
            return "The Law Abiding do not trade with Outlaws"
        return ""

    def reference_notes(self, play: Play) -> Iterator[Note]:
        for folder in system_of(play).data:
            data = play.pack.system_data(folder)
            for key, term in data.terms.items():
                yield Note(
                    term.name, term.kind, term.status, (term.text,), "terms", f"{folder}/{key}"
                )
            for key, each in data.reputation_rewards.items():
                whose = f"{alignment_name(each.outlaw)} gangs, from Reputation {each.reputation}."
                note = Note(each.name, "Reputation reward", each.status, (whose, each.text))
                yield replace(note, section="reputation_rewards", key=f"{folder}/{key}")
