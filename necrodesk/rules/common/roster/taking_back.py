"""Everything on a fighter's card that can be taken back, as one list."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from necrodesk.errors import Refused
from necrodesk.model.roster import Fighter, Loss, Promotion
from necrodesk.rules.common.roster.advances import remove_advance
from necrodesk.rules.common.roster.corrections import set_status
from necrodesk.rules.common.roster.injuries import remove_injury
from necrodesk.rules.common.roster.losses import take_back_loss
from necrodesk.rules.common.roster.promotions import take_back_promotion
from necrodesk.rules.common.roster.skills import remove_skill
from necrodesk.rules.common.roster.standing import status_before
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed, tallied

_STATUS_NAMES = {
    "recovery": "Recovery",
    "captured": "Capture",
    "dead": "Death",
    "retired": "Retirement",
}


class TakeBack(Struct, frozen=True):
    key: str
    name: str
    note: str
    rule: Callable[[Play, str], str]  # given the fighter's id


def _remove_promotion(play: Play, fighter_id: str, promotion: Promotion) -> str:
    news = take_back_promotion(play, play.gang_of(fighter_id).id, promotion.id)
    play.log_fighter(
        fighter_id, ". ".join([f"Change to {promotion.name} taken back, by hand", *news])
    )
    return f"Take back {promotion.name}"


def _remove_loss(play: Play, fighter_id: str, loss: Loss) -> str:
    take_back_loss(play, fighter_id, loss)
    play.log_fighter(fighter_id, "Loss of gear taken back, by hand")
    return "Take back a loss of gear"


def _end_convalescence(play: Play, fighter_id: str) -> str:
    play.update_fighter(fighter_id, convalescing=False, convalescing_from=())
    play.log_fighter(fighter_id, "Convalescence taken back, by hand")
    return "Take back Convalescence"


def _remove_critical_injury(play: Play, fighter_id: str) -> str:
    play.update_fighter(fighter_id, critical=False)
    play.log_fighter(fighter_id, "Critical Injury taken back, by hand")
    return "Take back Critical Injury"


def _gains(fighter: Fighter) -> Iterator[TakeBack]:
    unbought = {each.id: each for each in fighter.promotions}
    for advance in fighter.advances:
        note = "advance"
        if promotion := unbought.pop(advance.promotion_id, None):
            note += f", with the promotion to {promotion.name}"
        name = advance.characteristic or advance.skill
        yield TakeBack(advance.id, name, note, partial(remove_advance, advance_id=advance.id))
    for promotion in unbought.values():
        note = f"change of type, from {promotion.before.type_name}"
        rule = partial(_remove_promotion, promotion=promotion)
        yield TakeBack(promotion.id, promotion.name, note, rule)
    bought = {advance.skill_id for advance in fighter.advances}
    for skill in fighter.skills:
        if skill.source not in bought and not skill.granted:
            rule = partial(remove_skill, skill_id=skill.source)
            yield TakeBack(f"skill/{skill.source}", skill.name, "skill", rule)


def _misfortunes(fighter: Fighter) -> Iterator[TakeBack]:
    for injury in fighter.injuries:
        rule = partial(remove_injury, injury_id=injury.id)
        yield TakeBack(injury.id, injury.label, "injury", rule)
    for loss in fighter.losses:
        if not loss.on_leaving:
            names = listed(tallied(item.name for item in loss.items))
            yield TakeBack(loss.id, loss.reason, names, partial(_remove_loss, loss=loss))
    if fighter.critical:
        yield TakeBack("critical", "Critical Injury", "injury", _remove_critical_injury)
    if fighter.convalescing and fighter.on_roster and not fighter.convalescing_from:
        yield TakeBack("convalescence", "Convalescence", "status", _end_convalescence)
    # Recovery that an injury caused goes with the injury.
    if fighter.status != "active" and not fighter.recovering_from:
        before = status_before(fighter)
        rule = partial(set_status, status="active" if before == fighter.status else before)
        yield TakeBack("status", _STATUS_NAMES[fighter.status], "status", rule)


def take_backs(fighter: Fighter) -> list[TakeBack]:
    return [*_gains(fighter), *_misfortunes(fighter)]


@command("take-back")
def take_back(play: Play, fighter_id: str, key: str) -> str:
    fighter = play.fighter(fighter_id)
    for each in take_backs(fighter):
        if each.key == key:
            return each.rule(play, fighter_id)
    raise Refused(f"{fighter.name} no longer has that.")
