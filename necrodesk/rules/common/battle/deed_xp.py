"""The XP that deeds earn. It is worked out from them, so amending a deed amends the XP."""

from collections.abc import Iterator

from necrodesk.model.base import Amount
from necrodesk.model.game import BYSTANDERS, Deed, Game, Model
from necrodesk.rules.common.roster.kinds import is_any
from necrodesk.rules.engine.play import Play

BLOWS = ("seriously_injured", "out_of_action")


def blows_by(game: Game, model_id: str) -> list[Deed]:
    """Takedowns of enemies. A friend or a bystander counts for nothing."""
    spared = (game.models[model_id].gang_id, BYSTANDERS)
    own = (deed for deed in game.deeds if deed.by == model_id and deed.kind in BLOWS)
    return [deed for deed in own if game.models[deed.target].gang_id not in spared]


def taken_out_by(game: Game, gang_id: str) -> list[Model]:
    """The enemies whom a gang took Out of Action, each once."""
    blows = (deed for model in game.force(gang_id) for deed in blows_by(game, model.id))
    victims = {deed.target for deed in blows if deed.kind == "out_of_action"}
    return [model for model in game.models.values() if model.id in victims]


def _wounding_hits(play: Play, model_id: str) -> Iterator[Amount]:
    """The classic way: every hit that hurt an enemy pays the same, whatever came of it."""
    game = play.game
    for deed in game.deeds:
        hurt = deed.by == model_id and deed.kind in (*BLOWS, "wounded")
        if hurt and game.models[deed.target].gang_id != game.models[model_id].gang_id:
            yield Amount("Wounding hit", play.pack.edition.deed_xp.wounded)


def deed_awards(play: Play, model_id: str) -> Iterator[Amount]:
    game, xp = play.game, play.pack.edition.deed_xp
    if xp.wounded:
        yield from _wounding_hits(play, model_id)
        return
    helps = (deed for deed in game.deeds if deed.by == model_id and deed.kind not in BLOWS)
    # One award for each enemy in an activation, and a fighter activates once in a round.
    # A blow struck in reply belongs to the enemy's activation instead.
    deeds = {(d.round, d.target, d.in_reply, d.kind) for d in (*blows_by(game, model_id), *helps)}
    # By the victims' model numbers, since ids are in no order that a player would know.
    places = {m.id: (m.gang_id, m.fighter.number) for m in game.models.values()}
    in_order = sorted(deeds, key=lambda deed: (deed[0], places.get(deed[1], ()), *deed[1:]))
    for round_number, target, in_reply, kind in in_order:
        is_finished_off = (round_number, target, in_reply, "out_of_action") in deeds
        if kind == "out_of_action":
            victim = game.models[target].fighter
            notable = xp.notable_victim if is_any(victim, xp.notable) else 0
            yield Amount(f"Took out {victim.name}", xp.out_of_action + notable)
        elif kind == "seriously_injured" and not is_finished_off:
            yield Amount(f"Downed {game.models[target].name}", xp.seriously_injured)
        elif kind == "assisted":
            yield Amount(f"Helped {game.models[target].name}", xp.assisted)
        elif kind == "rallied":
            yield Amount("Rallied", xp.rallied)
