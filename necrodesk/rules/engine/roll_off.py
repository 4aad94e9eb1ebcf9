"""Roll-offs between gangs."""

from necrodesk.rules.engine.asking import Asking, roll
from necrodesk.rules.engine.play import Play


def roll_off(play: Play, gang_ids: list[str], on_tie: list[str] | None = None) -> Asking[list[str]]:
    """The gangs from highest to lowest. Unless `on_tie` settles it, only the tied roll again."""
    if len(gang_ids) < 2:
        return gang_ids
    rolls: dict[str, int] = {}
    for gang_id in gang_ids:
        detail = ", ".join(f"{play.gangs[g].name} rolled {total}" for g, total in rolls.items())
        rolls[gang_id] = yield from roll(gang_id, play.gangs[gang_id].name, "D6", detail)
    order: list[str] = []
    for total in sorted(set(rolls.values()), reverse=True):
        tied = [gang_id for gang_id in gang_ids if rolls[gang_id] == total]
        order += on_tie if on_tie and len(tied) > 1 else (yield from roll_off(play, tied))
    return order
