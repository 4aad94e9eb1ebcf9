"""Lasting Injuries: rolling them, and what each does.

A roll made in the battle is kept with the game, and reaches the roster only in the Wrap-up. So a
takedown can still be taken back, and a Territory can still have the roll made again.
"""

from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.base import Amount
from necrodesk.model.effects import (
    Injure,
    LastingInjury,
    RollAgain,
    Row,
    Suffer,
    Table,
)
from necrodesk.model.game import Model
from necrodesk.model.roster import Fighter
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath import escapes, injury_rolls
from necrodesk.rules.common.aftermath.casualties import foe_of, is_webbed, killer_of
from necrodesk.rules.common.aftermath.guarded_injuries import after_any_guard
from necrodesk.rules.common.aftermath.pending import (
    lasting_injury_called,
    pending_rows,
    set_pending,
)
from necrodesk.rules.common.aftermath.scapegoats import scapegoat_for
from necrodesk.rules.common.battle import harm
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.features import features_of
from necrodesk.rules.common.roster import healing, injuries
from necrodesk.rules.common.roster.fates import keeps_its_gear, leave_roster
from necrodesk.rules.common.roster.kinds import is_any
from necrodesk.rules.common.roster.standing import send_to_convalescence
from necrodesk.rules.common.sidelines.rebuilding import is_rebuilt
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import system_table
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.asking import (
    NO,
    NOBODY,
    Asking,
    at_least,
    choose,
    passes,
    roll,
    roll_on,
    yes_or_no,
)
from necrodesk.rules.engine.effects import apply, one_level_deeper
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.rerolls import roll_avoiding
from necrodesk.words import listed

_OUT_COLD = "out-cold"
_ONLY_RECOVERY = Row("Recovery", effects=(Suffer("recovery"),))
_WORST_LAST = ("captured", "critical", "dead")


def chart(play: Play) -> Table:
    return system_table(play, "lasting-injuries")


def _own_chart(play: Play, fighter_id: str) -> Table | None:
    """The table that some fighters roll on in place of the usual one."""
    if not fighter_id:
        return None
    bearings = injury_rolls.bearing_on_injury(play, fighter_id, injury_rolls.LASTING_ROLL)
    edition = play.pack.edition
    if key := Modifiers(tuple(bearings)).table:
        return edition.tables[key]
    return chart_of_its_kind(play, fighter_id)


def chart_of_its_kind(play: Play, fighter_id: str) -> Table | None:
    """As a vehicle's crew has. It serves for any further roll too."""
    edition = play.pack.edition
    for kind, key in edition.injury_tables.items():
        if is_any(play.fighter(fighter_id), [kind]):
            return edition.tables[key]
    return None


def _after_any_reroll(
    play: Play, fighter_id: str, row: Row, table: Table, never: tuple[str, ...]
) -> Asking[Row]:
    """Some gangs may roll each injury again. A result that does nothing cannot be bettered."""
    if not row.effects:
        return row
    gang = play.gang_of(fighter_id)
    rerolls = off_the_table.joined(
        gang_modifiers(play, gang.id, "lasting-reroll"),
        off_the_table.of_cards(play, gang.id, gang.at_home, "lasting-reroll"),
        off_the_table.of_card(play, gang.id, play.fighter(fighter_id), "own-lasting-reroll"),
    )
    for each in (yield from off_the_table.settled(play, rerolls)).each[:1]:
        prompt = f"{each.name}: roll {row.name} again?"
        if (yield from yes_or_no("again", prompt, "The new roll stands.", NO)):
            each.spend(play)
            return (yield from roll_avoiding(play, table, never)) or row
    return row


def fate_of(row: Row) -> str:
    return next((each.fate for each in row.effects if isinstance(each, Suffer)), "")


def roll_injury(
    play: Play,
    never: tuple[str, ...] = (),
    note: str = "",
    fighter_id: str = "",
    table: Table | None = None,
) -> Asking[list[Row]]:
    """One roll, which may turn into several. A fighter who is named may have a say in it."""
    table = table or _own_chart(play, fighter_id) or chart(play)
    row = yield from roll_avoiding(play, replace(table, text=note), never)
    if row is None:
        return []
    if fighter_id:
        row = yield from _after_any_reroll(play, fighter_id, row, table, never)
    if fighter_id and (bearing := (yield from injury_rolls.second_roll(play, fighter_id))):
        rolled, again_for = [row], replace(table, text=f"{bearing.name}: roll again.")
        for _ in range(bearing.modifier.extra_dice):
            rolled.append((yield from roll_avoiding(play, again_for, never)) or row)
        row = yield from injury_rolls.result_that_stands(rolled, bearing)
    again = next((each for each in row.effects if isinstance(each, RollAgain)), None)
    if again is None:
        return [(yield from after_any_guard(play, fighter_id, row, _ONLY_RECOVERY))]
    rows = []
    for _ in range((yield from roll("times", f"{row.name}: how many?", again.times))):
        with one_level_deeper(play):
            rows += yield from roll_injury(play, again.never, table=table)
    return rows


def rolls_owed(model: Model) -> int:
    if model.status != "out_of_action":
        return 0
    return max(0, max(1, model.out_dice) - model.injury_rolls)


def roll_for_going_out(play: Play, model: Model, note: str = "") -> Asking[list[Row]]:
    rows: list[Row] = []
    if rolls_owed(model) and (yield from injury_rolls.spared_by(play, model.id)):
        rows = [lasting_injury_called(play, _OUT_COLD)]
    elif is_webbed(play, model) and rolls_owed(model) and not _own_chart(play, model.id):
        row = yield from roll_on(system_table(play, "webbed-injury"))
        rows = [lasting_injury_called(play, row.id or row.name)]
    for _ in range(0 if rows else rolls_owed(model)):
        rows += yield from roll_injury(play, note=note, fighter_id=model.id)
    play.update_model(model.id, injury_rolls=max(1, model.out_dice))
    return rows


def keep_rows(play: Play, model_id: str, rows: list[Row]) -> None:
    set_pending(play, model_id, [*pending_rows(play, play.game.models[model_id]), *rows])


def _be_eaten(play: Play, model: Model) -> Asking[None]:
    rows = yield from roll_injury(play, fighter_id=model.id)
    play.log_fighter(model.id, listed(row.name for row in rows))
    keep_rows(play, model.id, [row for row in rows if row != chart(play).rows[0]])
    if any(row.id in system_of(play).casualties.grave for row in rows):
        play.update_model(model.id, injury_rolls=1)
        harm.set_status(play, model.id, "out_of_action", harm.Blame(facts={"melee": True}))


def _queue_what_happens_at_once(play: Play, model: Model, row: Row) -> None:
    for effect in row.effects:
        if isinstance(effect, Suffer) and effect.at_once:
            play.queue(Cause(row.name, row.text, fighter_id=model.id), *effect.at_once)


@handles(LastingInjury)
def _lasting_injury(play: Play, effect: LastingInjury, cause: Cause) -> Asking[None]:
    game = play.game_in_hand
    if game is None or game.stage != "battle":
        # With no enemy about, there is nobody to be Captured by.
        taken = tuple(row.id for row in chart(play).rows if fate_of(row) == "captured")
        rows = yield from roll_injury(play, taken + effect.never, fighter_id=cause.fighter_id)
        yield from suffer(play, cause.fighter_id, rows, at_home=True)
    elif effect.eaten:
        yield from _be_eaten(play, game.models[cause.fighter_id])
    elif rolls_owed(model := game.models[cause.fighter_id]):
        note = "Skip puts it off until the Wrap-up." if play.is_campaign else ""
        rows = yield from roll_for_going_out(play, model, note)
        keep_rows(play, model.id, rows)
        play.log_fighter(model.id, listed(row.name for row in rows))
        for row in rows:
            _queue_what_happens_at_once(play, model, row)


def _untreated(play: Play, fighter_id: str, rows: list[Row]) -> Asking[list[Row]]:
    """Without those that the fighter's own gear makes Out Cold. Death is past that."""
    left = []
    for row in rows:
        is_treatable = row.effects and fate_of(row) != "dead"
        if is_treatable and (proof := (yield from injury_rolls.proof_against(play, fighter_id))):
            play.log_fighter(fighter_id, f"{proof}: ignores {row.name}")
            continue
        if play.fighter(fighter_id).on_roster and (yield from is_rebuilt(play, fighter_id, row)):
            continue
        if not (
            is_treatable and (yield from healing.is_treated_at_once(play, fighter_id, row.name))
        ):
            left.append(row)
    return left


def _die_of_frailty(play: Play, fighter_id: str, rolls: int, gear_is_saved: bool) -> Asking[None]:
    """Any Lasting Injury may be the end of some fighters."""
    for each in injury_rolls.bearing_on_injury(play, fighter_id, "fatal-injury"):
        if not rolls or not (yield from off_the_table.counts(play, each)):
            continue
        outcomes = at_least(each.modifier.set or 2, "Lives", "Dies")
        for _ in range(rolls):
            if not play.fighter(fighter_id).on_roster:
                return
            if not (yield from passes("frailty", each.name, outcomes)):
                die(play, fighter_id, gear_is_saved)


def suffer(play: Play, fighter_id: str, rows: list[Row], at_home: bool = False) -> Asking[None]:
    """Some gear can pass each of them on to another fighter, though never capture."""
    kept = []
    for row in rows:
        scapegoat = ""
        if row.effects and fate_of(row) != "captured":
            scapegoat = yield from scapegoat_for(play, fighter_id, "passing-injury", row.name)
        if scapegoat:
            yield from _suffer_in_person(play, scapegoat, [row], at_home=True)
        else:
            kept.append(row)
    yield from _suffer_in_person(play, fighter_id, kept, at_home)


def _suffer_in_person(play: Play, fighter_id: str, rows: list[Row], at_home: bool) -> Asking[None]:
    """All of them apply, but death outranks a Critical Injury, and that outranks capture."""
    rows = yield from _untreated(play, fighter_id, rows)
    worst = max(
        (fate_of(r) for r in rows if fate_of(r) in _WORST_LAST), key=_WORST_LAST.index, default=""
    )
    lesser = [row for row in rows if fate_of(row) not in _WORST_LAST]
    cause = partial(
        Cause, gang_id=play.gang_of(fighter_id).id, fighter_id=fighter_id, table_id=chart(play).id
    )
    for row in (*lesser, *[row for row in rows if worst and fate_of(row) == worst][:1]):
        if play.fighter(fighter_id).on_roster:
            yield from apply(
                play,
                row.effects,
                cause(row.name, row.text, row_id=row.id, facts={"at_home": at_home}),
            )
            if not row.effects:
                play.log_fighter(fighter_id, row.name)
    gear_is_saved = at_home or holds_the_field(play, play.gang_of(fighter_id).id)
    yield from _die_of_frailty(play, fighter_id, len(rows), gear_is_saved)


def die(play: Play, fighter_id: str, gear_is_saved: bool) -> None:
    """Some gear, as the system has it, is lost whatever happens."""
    play.update_fighter(fighter_id, critical=False)  # Taking the death back must not bring it on.
    leave_roster(play, fighter_id, "dead", gear_is_saved)
    if not gear_is_saved or keeps_its_gear(play, play.fighter(fighter_id)):
        play.log_fighter(fighter_id, "Dead. All gear is lost")
    elif system_of(play).casualties.lost_with_the_dead:
        play.log_fighter(fighter_id, "Dead. Gear to the Stash, but no armour")
    else:
        play.log_fighter(fighter_id, "Dead. Gear to the Stash")


def holds_the_field(play: Play, gang_id: str) -> bool:
    here = any(model.on_battlefield for model in play.game.crew(gang_id))
    return here and not play.game.side(gang_id).quit


def _as_the_row_has_it(injury: Injure, effect: Suffer, name: str) -> Injure:
    """A house rule's row may give the injury another name, and say more than it does."""
    if effect.skill:
        brought = "" if effect.names_foe else effect.skill
        injury = replace(injury, skill=brought, harmless_with=effect.skill)
    return replace(
        injury,
        name=name,
        once=injury.once or effect.once,
        names_foe=injury.names_foe or (effect.names_foe and bool(effect.skill)),
        convalescence=injury.convalescence or effect.fate == "convalescence",
    )


def _scar(play: Play, injury: Injure, cause: Cause) -> Asking[bool]:
    """Says whether the injury took its usual course."""
    fighter = play.fighter(cause.fighter_id)
    if injuries.leaves_no_mark(play, fighter, injury):
        return False
    for feature in features_of(play):
        if (yield from feature.replaces_injury(play, injury, cause)):
            return False
    foe = ""
    if injury.names_foe and not cause.facts.get("at_home"):
        foe = yield from foe_of(play, fighter.id, "Which gang is to blame?")
    yield from apply(play, [injuries.blamed_on(play, injury, foe)], cause)
    return True


def _mend_one(play: Play, fighter: Fighter, name: str) -> Asking[None]:
    options = [Option(each.id, each.label, each.text) for each in fighter.injuries]
    harmful = [each.id for each in fighter.injuries if each.changes]
    options.append(Option(NOBODY, "None"))
    prompt = f"{name}: which is dropped?"
    chosen = yield from choose("mended", prompt, options, harmful[0] if harmful else NOBODY)
    if chosen == NOBODY:
        play.log_fighter(fighter.id, f"{name}, to no effect")
    else:
        injuries.remove_injury(play, fighter.id, chosen, f"is dropped ({name})")


@handles(Suffer)
def _suffer(play: Play, effect: Suffer, cause: Cause) -> Asking[None]:
    injury = next((i for i in play.pack.edition.injuries if i.id == cause.row_id and i.text), None)
    if injury:
        usual_course = yield from _scar(play, _as_the_row_has_it(injury, effect, cause.name), cause)
        if not usual_course or effect.fate == "convalescence":  # The injury has seen to that.
            return
    fighter, gang_id = play.fighter(cause.fighter_id), play.gang_of(cause.fighter_id).id
    at_home = bool(cause.facts.get("at_home"))
    if effect.fate == "captured":
        yield from escapes.try_to_escape(play, fighter, gang_id)
    elif effect.fate == "ransomed":
        yield from escapes.hold_to_ransom(play, fighter.id)
    elif effect.fate == "dead":
        die(play, fighter.id, at_home or holds_the_field(play, gang_id))
        if not at_home and (attacker := killer_of(play, fighter.id)):
            award = Amount(cause.name, effect.attacker_xp)
            play.update_model(attacker.id, extra_xp=(*attacker.extra_xp, award))
    elif effect.fate == "critical":
        play.update_fighter(fighter.id, critical=True)
        peril = "out of use until mended" if fighter.is_machine else "dies unless taken to the Doc"
        play.log_fighter(fighter.id, f"{cause.name}: {peril}")
    elif effect.fate == "convalescence":
        send_to_convalescence(play, fighter.id)
        play.log_fighter(fighter.id, "In Convalescence")
    elif effect.fate:
        fit = effect.fate == "fit"
        play.update_fighter(fighter.id, status="active" if fit else "recovery", recovering_from=())
        if fit:
            play.log_fighter(fighter.id, "Fit to fight")
        elif system_of(play).casualties.recovery_lasts == "cycle":
            play.log_fighter(fighter.id, f"{cause.name}: in Recovery")
        else:
            play.log_fighter(fighter.id, "Misses the next battle")
    if effect.mends:
        yield from _mend_one(play, fighter, cause.name)
