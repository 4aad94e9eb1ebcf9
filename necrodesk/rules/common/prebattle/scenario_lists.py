"""Which scenarios a campaign lists."""

from necrodesk.model.effects import PlayScenario
from necrodesk.model.scenario import Scenario
from necrodesk.rules.common.system_data import scenario_table
from necrodesk.rules.common.vehicles.switch import are_in_play
from necrodesk.rules.engine.play import Play
from necrodesk.words import id_from


def _on_the_table(play: Play) -> set[str]:
    table = scenario_table(play)
    if table is None:
        return set()
    found: set[str] = set()
    for row in table.rows:
        for effect in row.effects:
            if isinstance(effect, PlayScenario):
                found.update(map(id_from, effect.among))
    return found


def listed_scenarios(play: Play) -> list[Scenario]:
    """Without vehicles, those of the wastes are left out, unless the group has a use for one."""
    known = list(play.pack.scenarios.values())
    if are_in_play(play):
        return known
    wanted = _on_the_table(play) | play.pack.house.scenarios.keys()
    return [each for each in known if not each.in_the_wastes or each.id in wanted]
