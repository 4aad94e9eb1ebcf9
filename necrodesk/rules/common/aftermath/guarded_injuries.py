"""Gear that may turn one particular lasting injury into something that does not last."""

from msgspec.structs import replace

from necrodesk.model.effects import Row
from necrodesk.rules.common.aftermath.injury_rolls import bearing_on_injury
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.engine.asking import YES, Asking, at_least, passes, yes_or_no
from necrodesk.rules.engine.play import Play


def after_any_guard(play: Play, fighter_id: str, row: Row, instead: Row) -> Asking[Row]:
    """The row that stands. A modifier names those that it guards against in `cancels`."""
    if not fighter_id:
        return row
    for each in bearing_on_injury(play, fighter_id, "injury-guard"):
        if row.id in each.modifier.cancels:
            need = each.modifier.rolls
            rows = at_least(need, instead.name, row.name)
            if (yield from passes("injury-guard", f"{each.name} ({need}+)", rows)):
                return replace(instead, name=f"{instead.name} ({each.name})")
    for each in gang_modifiers(play, play.gang_of(fighter_id).id, "cheating-death"):
        if row.id in each.modifier.cancels and play.game_in_hand:
            prompt = f"{each.name}: make {row.name} {instead.name}?"
            if (yield from yes_or_no("cheat-death", prompt, each.source.ability.text, YES)):
                each.spend(play)
                return replace(instead, name=f"{instead.name} ({each.name})")
    return row
