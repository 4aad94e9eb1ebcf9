"""Gaining and losing classic territories."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import GainTerritory, Resettle
from necrodesk.model.roster import Territory
from necrodesk.model.work import Cause
from necrodesk.rules.asking import Asking, choose
from necrodesk.rules.effects import handles, resolve
from necrodesk.rules.play import Play
from necrodesk.rules.roster.gear import find_item, give_up
from necrodesk.rules.roster.ranks import ways


def territory_option(territory: Territory) -> Option:
    note = f"pays {territory.income.replace('x', '×')}"
    return Option(
        territory.id or territory.source,
        territory.name,
        f"{note}. {territory.text}" if territory.text else note,
    )


def copy_territory(play: Play, source: str) -> Territory:
    return replace(play.pack.six_step.territories[source], id=play.new_id(), source=source)


def add_territory(play: Play, gang_id: str, territory: Territory) -> None:
    gang = play.gangs[gang_id]
    play.update_gang(gang_id, territories=(*gang.territories, territory))
    play.say(f"Gains {territory.name}", gang.name, gang_id)


def lose_territory(play: Play, gang_id: str, territory: Territory) -> None:
    gang = play.gangs[gang_id]
    play.update_gang(
        gang_id, territories=tuple(t for t in gang.territories if t.id != territory.id)
    )
    play.say(f"Loses {territory.name}", gang.name, gang_id)


def pick_source(play: Play, effect: GainTerritory) -> Asking[str]:
    """The territory that it names or lets the player choose, if it does either."""
    if not effect.chosen:
        return effect.territory
    known = play.pack.six_step.territories
    lawful = (replace(each, source=key) for key, each in known.items() if not each.outland)
    return (yield from choose("territory", "Pick a territory", map(territory_option, lawful)))


@handles(GainTerritory)
def _gain_territory(play: Play, effect: GainTerritory, cause: Cause) -> Asking[None]:
    gang = play.gangs[cause.gang_id]
    if source := (yield from pick_source(play, effect)):
        add_territory(play, gang.id, copy_territory(play, source))
        return
    own = ways(play, gang).camps if gang.outlaw else "territory"
    yield from resolve(play, play.pack.six_step.tables[effect.table or own], cause)
    gained = play.gangs[gang.id].territories[len(gang.territories) :]
    if len(gained) > 1:
        parts = (replace(each, joined=True) for each in gained)
        play.update_gang(gang.id, territories=(*gang.territories, *parts))


@handles(Resettle)
def _resettle(play: Play, effect: Resettle, cause: Cause) -> Asking[None]:
    gang, found = play.gangs[cause.gang_id], find_item(play, cause.gang_id, cause.thing_id)
    held = {each.id: each for each in gang.territories if each.source != effect.territory}
    if not (found and held):
        play.say("There is nothing to use it on")
        return
    new = copy_territory(play, effect.territory)
    prompt = f"Which becomes a {new.name}?"
    chosen = yield from choose("territory", prompt, map(territory_option, held.values()))
    give_up(play, gang.id, found[0], cause.thing_id)
    lose_territory(play, gang.id, held[chosen])
    add_territory(play, gang.id, new)
