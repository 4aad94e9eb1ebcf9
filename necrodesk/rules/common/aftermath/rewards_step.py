"""The step that pays each gang its rewards, and each fighter its XP."""

from collections.abc import Iterator
from functools import partial

from necrodesk.model.base import Amount
from necrodesk.model.game import Deed, Model
from necrodesk.rules.common.aftermath import battle_rewards, xp
from necrodesk.rules.common.battle.deed_xp import blows_by
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers, modifiers_to
from necrodesk.rules.common.roster.kinds import is_any
from necrodesk.rules.common.roster.ranks import gains_xp
from necrodesk.rules.engine.abilities import of_model
from necrodesk.rules.engine.asking import Asking, roll, yes_or_no
from necrodesk.rules.engine.modifiers import Bearing
from necrodesk.rules.engine.off_the_table import among, used
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, fighter_heading


def _took_out_so(play: Play, deed: Deed, bonus: Bearing) -> Asking[bool]:
    """Whether a takedown was of the kind that the bonus is for."""
    victim, wanted = play.game.models[deed.target].fighter, bonus.modifier.given
    if "notable" in wanted and not is_any(victim, play.pack.edition.deed_xp.notable):
        return False
    if "melee" not in wanted and "shot" not in wanted:
        return True
    if deed.melee is not None:
        return deed.melee == ("melee" in wanted)
    how = "taken out with a Melee weapon" if "melee" in wanted else "shot"
    return (yield from yes_or_no(deed.id, f"Was {victim.name} {how}?", bonus.source.ability.text))


def _ability_awards(play: Play, model: Model) -> Asking[list[Amount]]:
    awards = []
    for bonus in modifiers_to(play, model.gang_id, "takedown-xp"):
        for deed in blows_by(play.game, model.id):
            if deed.kind == "out_of_action" and (yield from _took_out_so(play, deed, bonus)):
                awards.append(Amount(bonus.name, bonus.modifier.add))
    category = model.fighter.category
    lasted = "lasted" if model.took_part and model.status != "out_of_action" else ""
    bonuses = gang_modifiers(play, model.gang_id, "battle-xp", category, lasted)
    for bonus in (yield from used(play, bonuses)):
        dice = bonus.modifier.dice or str(bonus.modifier.add)
        earned = yield from roll(category, f"{bonus.name} {category.title()}", dice)
        awards.append(Amount(bonus.name, earned))
    return awards


def _earn(play: Play, model: Model) -> Asking[None]:
    awards = yield from xp.battle_awards(play, model)
    awards += yield from _ability_awards(play, model)
    earned = sum(each.value for each in awards)
    for each in among(play, of_model(play, model), "all-xp", model.gang_id, model.id):
        awards.append(Amount(each.name, earned * (each.modifier.times - 1)))
    xp.pay_xp(play, model, awards)


def tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        yield from battle_rewards.tasks(play, side)
        for model in play.game.force(side.gang_id):
            if xp.earns(play, model) and gains_xp(play, model.fighter):
                heading = fighter_heading(model.fighter, side.gang_id, "Experience")
                yield Task("xp", model.id, heading, partial(_earn, model=model))
