"""The scenario table of each Region."""

from msgspec.structs import replace

from necrodesk.model.effects import PlayScenario, RoadScenario, Table
from necrodesk.model.scenario import Scenario
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import settings
from necrodesk.rules.common.features import Feature
from necrodesk.rules.common.prebattle import role_traits, scenarios
from necrodesk.rules.common.sidelines.scenario_roll import roll_for_scenario
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.roll_off import roll_off
from necrodesk.rules.systems.roads import conditions


def _table(play: Play) -> Asking[Table]:
    region = yield from conditions.region(play)
    return conditions.table_called(play, f"{region}-scenarios")


def _what_is_lacking(play: Play, scenario: Scenario) -> str:
    if scenario.needs_captive and not role_traits.would_be_rescuer(play):
        return "a Captive"
    if role_traits.HAS_A_VEHICLE in scenario.role_traits.values():
        gangs = [play.gangs[side.gang_id] for side in play.game.sides]
        # What a guest has is not known.
        has_one = any(gang.guest or role_traits.has_a_vehicle(gang) for gang in gangs)
        if not has_one and not settings.is_chosen(play, "unplayable-scenario", "played"):
            return "a vehicle"
    return ""


@handles(RoadScenario)
def _road_scenario(play: Play, effect: RoadScenario, cause: Cause) -> Asking[None]:
    scenario = play.pack.scenarios.get(effect.scenario)
    if scenario is None or len(play.game.sides) > scenario.most_gangs:
        yield from apply(play, [PlayScenario(chooser=effect.chooser)], cause)
        if play.scenario.roles and play.game.chooser:
            play.update_game(scenario=replace(play.scenario, roles="chooser"))
    elif lacking := _what_is_lacking(play, scenario):
        if scenario.needs_captive and settings.is_chosen(play, "needless-rescue", "picked"):
            play.log(f"{scenario.name} needs {lacking}")
            yield from scenarios.challenger_picks_another(play)
        else:
            play.log(f"{scenario.name} needs {lacking}, so it is rolled again")
            yield from roll_for_scenario(play, (yield from _table(play)))
    else:
        scenarios.adopt(play, scenario, chooser=play.game.sides[0].gang_id)
        if scenario.roles and settings.is_chosen(play, "table-attacker", "roll-off"):
            order = yield from roll_off(play, [side.gang_id for side in play.game.sides])
            play.update_game(attacker=order[0])


class RegionalScenarios(Feature):
    def scenario_table(self, play: Play) -> Asking[Table | None]:
        return (yield from _table(play))
