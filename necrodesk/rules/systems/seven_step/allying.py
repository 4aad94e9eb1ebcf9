"""Making an alliance, and Testing it."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.allies import ClauseMoment
from necrodesk.model.asks import Option
from necrodesk.model.base import Amount
from necrodesk.model.campaign import Alliance
from necrodesk.model.effects import MakeAlliance, StrainAlliance
from necrodesk.model.roster import Gang
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import alliances, calendar
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.asking import NOBODY, Asking, at_least, choose, passes, roll_on
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import dotted

_FOR_TURNING = 3  # what a change of alignment adds to the test


def _carry_out(play: Play, gang_id: str, ally_id: str, moment: ClauseMoment) -> Asking[None]:
    for clause in alliances.book(play).clauses_of(ally_id):
        if clause.at == moment:
            yield from apply(play, clause.effects, Cause(clause.name, clause.text, gang_id))


def _options(play: Play, gang: Gang) -> list[Option]:
    book, options = alliances.book(play), []
    for key, ally in book.allies.items():
        strong = "A Strong Alliance" if ally.strong_with == gang.type_id else ""
        benefits = [each.text for each in ally.clauses if each.kind == "benefit"]
        note = dotted(strong, f"Sends: {ally.delegation}", *benefits[:1])
        options.append(Option(key, ally.name, note, barred=alliances.why_not_with(play, gang, key)))
    return sorted(options, key=lambda option: bool(option.barred))


def _who_it_really_is(play: Play, gang_id: str, ally_id: str) -> Asking[str]:
    allies = alliances.book(play).allies
    for former in calendar.member(play, gang_id).former_allies:
        if former != ally_id and former in allies and allies[former].lingers:
            rows = at_least(2, "It is as it seems", f"It is {allies[former].name}")
            if not (yield from passes("unmasking", "Who is the new ally?", rows)):
                return former
    return ally_id


def make_alliance(play: Play, gang_id: str) -> Asking[None]:
    gang = play.gangs[gang_id]
    if reason := alliances.why_no_ally(play, gang):
        play.log(reason)
        return
    options = [Option(NOBODY, "No ally"), *_options(play, gang)]
    detail = "It lasts until the phase ends. An allied gang asks for no House favours."
    ally_id = yield from choose("ally", "Make an alliance?", options, NOBODY, detail)
    if ally_id == NOBODY:
        play.log("No ally")
        return
    ally_id = yield from _who_it_really_is(play, gang_id, ally_id)
    alliance = Alliance(ally_id, calendar.phase(play).id, calendar.is_outlaw(play, gang))
    former = dict.fromkeys((*calendar.member(play, gang_id).former_allies, ally_id))
    calendar.update_member(play, gang_id, alliance=alliance, former_allies=tuple(former))
    play.log(f"Allied with {alliances.book(play).allies[ally_id].name}", gang.name, gang_id)
    yield from _carry_out(play, gang_id, ally_id, "made")


def has_turned(play: Play, gang_id: str) -> bool:
    """Its alignment has changed since the alliance was made, or was last tested."""
    alliance = alliances.current(play, gang_id)
    return alliance is not None and alliance.outlaw != calendar.is_outlaw(play, play.gangs[gang_id])


def _bonuses(play: Play, gang: Gang, alliance: Alliance, earlier: int) -> list[Amount]:
    book = alliances.book(play)
    bonuses = [Amount("earlier tests", earlier)]
    if has_turned(play, gang.id) and not book.allies[alliance.ally].forgives_turning:
        bonuses.append(Amount("a change of alignment", _FOR_TURNING))
    bonuses += off_the_table.of_everybody(play, gang.id, "alliance-test").amounts
    return [each for each in bonuses if each.value]


def strain(play: Play, gang_id: str) -> Asking[None]:
    """Tests the Alliance."""
    gang, alliance = play.gangs[gang_id], alliances.current(play, gang_id)
    if alliance is None:
        play.log("There is no alliance to test")
        return
    ally, cycle = alliances.book(play).allies[alliance.ally], calendar.now(play)
    earlier = alliance.tested_in.count(cycle)
    if ally.strong_with == gang.type_id and not alliance.tested_in:
        result, words = "disquiet", "Disquiet, since it is a Strong Alliance"
    else:
        table = play.pack.edition.tables["alliance-test"]
        row = yield from roll_on(table, _bonuses(play, gang, alliance, earlier))
        result, words = row.id, f"{row.name}. {row.text}"
    alliance = replace(
        alliance, tested_in=(*alliance.tested_in, cycle), outlaw=calendar.is_outlaw(play, gang)
    )
    if result == "warning":
        game = play.game_in_hand
        is_over = game is not None and game.stage != "prebattle"
        alliance = replace(alliance, warned=True, warned_after=play.game.id if is_over else "")
    calendar.update_member(play, gang_id, alliance=replace(alliance, broken=result == "broken"))
    play.log(f"{ally.name}: {words}", gang.name, gang_id)
    if result == "broken":
        yield from _carry_out(play, gang_id, alliance.ally, "broken")


@handles(MakeAlliance)
def _make(play: Play, effect: MakeAlliance, cause: Cause) -> Asking[None]:
    return make_alliance(play, cause.gang_id)


@handles(StrainAlliance)
def _strain(play: Play, effect: StrainAlliance, cause: Cause) -> Asking[None]:
    return strain(play, cause.gang_id)


@command("seek-ally")
def seek_ally(play: Play, gang_id: str) -> str:
    if reason := alliances.why_no_ally(play, play.gangs[gang_id]):
        raise Refused(reason)
    play.queue(Cause("Alliance", gang_id=gang_id), MakeAlliance())
    return "Make an alliance"


@command("strain-alliance")
def strain_alliance(play: Play, gang_id: str) -> str:
    if alliances.current(play, gang_id) is None:
        raise Refused(f"{play.gangs[gang_id].name} has no ally.")
    play.queue(Cause("Alliance", gang_id=gang_id), StrainAlliance())
    return "Test the alliance"
