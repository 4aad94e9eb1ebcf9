"""What a game has done to a gang, in a few lines. It is kept when the game ends."""

from necrodesk.model.game import Model, Side
from necrodesk.rules.play import Play
from necrodesk.rules.postgame.six_step.experience import underdog_band
from necrodesk.rules.roster.profile import describe_change
from necrodesk.rules.roster.ranks import rank
from necrodesk.rules.systems import plays_six_step
from necrodesk.words import listed, signed, with_article

_STATUSES = {"recovery": "in Recovery", "active": "back with the gang"}


def _changes(play: Play, model: Model) -> list[str]:
    before, now = model.fighter, play.fighter(model.id)
    changes = [injury.name for injury in now.injuries if injury not in before.injuries]
    changes += [skill.name for skill in now.skills if skill not in before.skills]
    changes.append(describe_change(play, before, now))
    changes.append(f"now {with_article(now.type_name)}" if now.type_id != before.type_id else "")
    changes.append(_STATUSES.get(now.status, now.status) if now.status != before.status else "")
    changes += ["critically injured"] * now.critical + ["in Convalescence"] * now.convalescing
    return list(filter(None, changes))


def story(play: Play, side: Side) -> tuple[str, ...]:
    game = play.game
    if side.after:
        return side.story
    crew = [model for model in game.force(side.gang_id) if not model.is_stand_in]
    lines = [f"{m.name}: {', '.join(changes)}" for m in crew if (changes := _changes(play, m))]
    hurt = (play.fighter(model.id) for model in crew if model.charted)
    idle = [each.name for each in hurt if each.on_roster and rank(play, each) == "ganger"]
    lines += [f"{listed(idle)} cannot work"] if idle and plays_six_step(play) else []
    band = side in play.kept_sides and plays_six_step(play) and underdog_band(play, side.gang_id)
    if band and (game.won(side.gang_id) or band.lost_xp):
        lines.append("Underdog: extra XP" + ", and Giant Killer" * game.won(side.gang_id))
    gang = play.gangs[side.gang_id]
    if game.stake and any(each.id == game.stake.id for each in gang.territories):
        lines.append(f"Holds {game.stake.name}")
    if (gained := gang.credits - side.before.credits) and not gang.guest:
        lines.append(f"Credits {signed(gained)}, now {gang.credits:,}")
    return (*lines, *["Bottled out"] * side.bottled)
