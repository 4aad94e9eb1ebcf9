"""A gang's crew: who is in it, who may not be, and how its models start."""

from msgspec.structs import replace

from necrodesk.model.base import ModelStatus
from necrodesk.model.effects import SitOut
from necrodesk.model.game import BYSTANDERS, Game, Model, Terms
from necrodesk.model.roster import Fighter
from necrodesk.model.scenario import CrewRule
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.edition import kind_of
from necrodesk.rules.common.roster.card_modifiers import card_modifiers
from necrodesk.rules.common.roster.losses import loose_gear
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.common.roster.totals import cost, totals
from necrodesk.rules.common.vehicles import switch
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play

_STARTS_HURT = "starts-hurt"  # in `Game.used`, before a fighter's id


def crew_rule(play: Play, gang_id: str) -> CrewRule:
    return play.game.side(gang_id).terms.crew


def terms_in_short(terms: Terms) -> str:
    following = terms.reinforcements.deck if terms.reinforcements else 0
    return f"{terms.crew}, Reinforcements ({following})" if following else str(terms.crew)


def is_captive(game: Game, model: Model) -> bool:
    kind = game.scenario.captive_mark if game.scenario else ""
    return any((mark.kind, mark.holder) == (kind, model.id) for mark in game.marks)


def starting_crew(game: Game, gang_id: str) -> list[Model]:
    return [m for m in game.force(gang_id) if not m.reserve and not is_captive(game, m)]


def crew_value(game: Game, gang_id: str) -> int:
    return sum(cost(model.fighter) for model in starting_crew(game, gang_id))


def absence(fighter: Fighter) -> str:
    if fighter.critical and fighter.status == "active":
        return "Critical"
    return {"recovery": "In Recovery", "captured": "Captive"}.get(fighter.status, "")


def why_unavailable(play: Play, gang_id: str, fighter: Fighter) -> str:
    sitting_out = play.game.side(gang_id).sitting_out.get(fighter.id, "")
    stays_at_home = fighter.category == "hanger-on" and not play.pack.prebattle.hangers_on_fight
    if stays_at_home:
        stays_at_home = not card_modifiers(play, gang_id, fighter, "joining-crews").happens(False)
    sitting_out = sitting_out or switch.why_kept_out(play, fighter)
    return absence(fighter) or sitting_out or ("Hanger-on" if stays_at_home else "")


def note_flesh_wound(play: Play, fighter_id: str) -> None:
    """The fighter will start with one, however often the crew is chosen afresh."""
    play.update_game(used=(*play.game.used, f"{_STARTS_HURT}/{fighter_id}"))


def why_unsuitable(play: Play, rule: CrewRule, fighter: Fighter) -> str:
    """What the scenario has against this fighter's starting. The players may overrule it."""
    if fighter.category in rule.barred:
        return f"No {fighter.category.title()}s"
    wounds = stats(play, fighter)[kind_of(play, fighter).damage.characteristic].value or 1
    return f"{wounds} Wounds" if 0 < rule.most_wounds < wounds else ""


def has_half_crews(play: Play, gang_id: str) -> bool:
    return gang_modifiers(play, gang_id, "half-crews").happens(False)


def gangs_share(play: Play, gang_id: str, size: int) -> int:
    """Of a crew's or Reinforcements' number. Some gangs have only half of each, rounded up."""
    return (size + 1) // 2 if has_half_crews(play, gang_id) else size


def with_set(fighter: Fighter, name: str) -> Fighter:
    """The first of a fighter's equipment sets is the one in use."""
    return replace(fighter, sets=tuple(sorted(fighter.sets, key=lambda each: each != name)))


def starting_model(play: Play, gang_id: str, fighter: Fighter, starts: bool) -> Model:
    rule = crew_rule(play, gang_id)
    status: ModelStatus = "waiting" if rule.in_waves or not starts else "active"
    status = "poised" if rule.off_table and starts else status
    left = tuple(item.id for item in loose_gear(play, fighter)) if rule.unequipped else ()
    fighter = replace(fighter, items=tuple(item for item in fighter.items if item.id not in left))
    conditions = fighter.lasting_conditions
    hurt = play.game.used.count(f"{_STARTS_HURT}/{fighter.id}")
    return Model(
        fighter,
        gang_id,
        status,
        flesh_wounds=hurt,
        conditions=conditions,
        reserve=not starts,
        lost_items=left,
    )


def field(play: Play, gang_id: str, models: list[Model]) -> None:
    """These are the gang's models now, and the gang is noted as it stands."""
    game, gang = play.game, play.gangs[gang_id]
    owners = [*(side.gang_id for side in game.sides), BYSTANDERS]
    forces = (models if owner == gang_id else game.force(owner) for owner in owners)
    play.update_game(models={model.id: model for each in forces for model in each})
    play.update_side(
        gang_id,
        before=totals(play, gang),
        recovering=tuple(fighter.id for fighter in gang.roster if fighter.status == "recovery"),
    )


@handles(SitOut)
def _sit_out(play: Play, effect: SitOut, cause: Cause) -> None:
    side = play.game.side(play.gang_of(cause.fighter_id).id)
    fighter = play.fighter(cause.fighter_id)
    injuries = (*fighter.injuries, *fighter.lasting_damage)
    why = next(injury.name for injury in injuries if injury.id == cause.thing_id)
    play.update_side(side.gang_id, sitting_out=side.sitting_out | {cause.fighter_id: why})
    play.log_fighter(cause.fighter_id, "Misses this game")
