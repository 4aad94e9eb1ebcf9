"""The XP that deeds earn. It is worked out from them, so amending a deed amends the XP."""

from collections.abc import Iterator

from necrodesk.model.base import Amount
from necrodesk.rules.play import Play


def deed_awards(play: Play, model_id: str) -> Iterator[Amount]:
    game, xp = play.game, play.pack.edition.deed_xp
    own = [deed for deed in game.deeds if deed.by == model_id]
    # One award for each enemy in an activation, and a fighter activates once in a round.
    blows = {(deed.round, deed.target, deed.kind) for deed in own}
    for round_number, target, kind in sorted(blows):
        if kind == "out_of_action":
            victim = game.models[target].fighter
            notable = xp.notable_victim if victim.category in ("leader", "champion") else 0
            yield Amount(f"Took out {victim.name}", xp.out_of_action + notable)
        elif kind == "seriously_injured" and (round_number, target, "out_of_action") not in blows:
            yield Amount(f"Downed {game.models[target].name}", xp.seriously_injured)
        elif kind == "assisted":
            yield Amount(f"Helped {game.models[target].name}", xp.assisted)
        elif kind == "rallied":
            yield Amount("Rallied", xp.rallied)
