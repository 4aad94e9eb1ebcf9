"""What becomes of a fighter who is Captured, as the battle is wrapped up."""

from necrodesk.model.asks import FAIL, PASS
from necrodesk.model.base import Amount
from necrodesk.model.effects import Row
from necrodesk.model.roster import Fighter
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath import ransoms
from necrodesk.rules.common.aftermath.casualties import attacker_of, foe_of, is_webbed
from necrodesk.rules.common.aftermath.scapegoats import scapegoat_for
from necrodesk.rules.common.campaign import rescues
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.roster.standing import send_to_convalescence, take_captive
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import system_table
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.asking import Asking, passes
from necrodesk.rules.engine.effects import resolve
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import figure


def try_to_escape(play: Play, fighter: Fighter, gang_id: str) -> Asking[None]:
    slippery = Occasion(play, gang_id, fighter.id).modifiers("capture").ignored_by
    if slippery:
        play.log_fighter(fighter.id, f"Is not Captured: {slippery}")
        return
    if table_id := system_of(play).casualties.escape_table:
        cause = Cause("Captured", gang_id=gang_id, fighter_id=fighter.id)
        yield from resolve(play, system_table(play, table_id), cause)
    else:
        yield from _test_to_escape(play, fighter, gang_id)


def hold_to_ransom(play: Play, fighter_id: str) -> Asking[None]:
    captor = yield from foe_of(play, fighter_id, "Who holds the Captive?")
    take_captive(play, fighter_id, captor)
    play.log_fighter(fighter_id, f"A Captive of {play.gangs[captor].name}")
    yield from ransoms.name_the_price(play, fighter_id)


def _hindrances(play: Play, fighter: Fighter, gang_id: str) -> list[Amount]:
    """What the gang that downed the fighter takes off the roll, or else any rival."""
    attacker = attacker_of(play, fighter.id)
    rivals = play.game.rival_ids(gang_id)
    if attacker and attacker.gang_id in rivals:
        rivals = (attacker.gang_id,)
    found = (gang_modifiers(play, rival, "escaping-the-gang").amounts for rival in rivals)
    return next(filter(None, found), [])


def _test_to_escape(play: Play, fighter: Fighter, gang_id: str) -> Asking[None]:
    rules, result = system_of(play).casualties, play.game.result_for(gang_id)
    facts: list[str] = [result]
    if is_webbed(play, play.game.models[fighter.id]):
        facts.append("webbed")
    modifiers = tuple(
        Amount(k, rules.escape_modifiers[k]) for k in facts if k in rules.escape_modifiers
    )
    own = Occasion(play, gang_id, fighter.id).modifiers("slip-captors")
    own = yield from off_the_table.settled(play, own)
    modifiers += (*own.amounts, *_hindrances(play, fighter, gang_id))
    six = 6 + sum(each.value for each in modifiers)  # A natural 6 always gets away.
    ways_out = gang_modifiers(play, gang_id, "escape-from-capture", *facts)
    usual = yield from figure(play, ways_out, rules.escapes_on)
    need = min(six, usual)
    rows = Row("A Captive", high=need - 1, id=FAIL), Row("Escapes", low=need, id=PASS)
    if (yield from passes("escape", "Escape", rows, bonus=modifiers)):
        send_to_convalescence(play, fighter.id)
        play.log_fighter(fighter.id, "Captured, but escapes into Convalescence")
        for each in own:
            each.spend(play)
    else:
        captor = yield from foe_of(play, fighter.id, "Who holds the Captive?")
        scapegoat = yield from scapegoat_for(play, fighter.id, "passing-capture", "capture")
        take_captive(play, scapegoat or fighter.id, captor)
        play.log_fighter(scapegoat or fighter.id, f"A Captive of {play.gangs[captor].name}")
        if scapegoat:
            rescues.note_chances(play, [scapegoat])  # Nobody comes for such a Captive.
