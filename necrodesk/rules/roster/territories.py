"""Gaining and losing classic territories."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import GainTerritory
from necrodesk.model.roster import Territory
from necrodesk.model.work import Cause
from necrodesk.rules.asking import Asking, choose
from necrodesk.rules.effects import handles, resolve
from necrodesk.rules.play import Play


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


@handles(GainTerritory)
def _gain_territory(play: Play, effect: GainTerritory, cause: Cause) -> Asking[None]:
    six_step, source = play.pack.six_step, effect.territory
    if effect.chosen:
        lawful = (
            replace(t, source=key) for key, t in six_step.territories.items() if not t.outland
        )
        source = yield from choose("territory", "Pick a territory", map(territory_option, lawful))
    if source:
        add_territory(play, cause.gang_id, copy_territory(play, source))
    else:
        own = "outlander-territory" if play.gangs[cause.gang_id].outlaw else "territory"
        yield from resolve(play, six_step.tables[effect.table or own], cause)
