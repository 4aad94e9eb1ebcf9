"""Which scenarios a campaign lists, and what its settings make of them."""

from msgspec.structs import replace

from necrodesk.model.effects import PlayScenario
from necrodesk.model.scenario import Scenario, Variation
from necrodesk.rules.common.campaign import calendar, settings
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


def _varied(scenario: Scenario, variation: Variation) -> Scenario:
    notes = {each.name: each for each in (*scenario.notes, *variation.notes)}
    actions = {each.name: each for each in (*scenario.actions, *variation.actions)}
    triggers = {each.id: each for each in (*scenario.triggers, *variation.triggers)}
    return replace(
        scenario,
        victory=variation.victory or scenario.victory,
        winning=(*variation.winning, *scenario.winning),
        tactics=scenario.tactics | variation.tactics,
        reinforcements=scenario.reinforcements | variation.reinforcements,
        notes=tuple(notes.values()),
        actions=tuple(actions.values()),
        triggers=tuple(triggers.values()),
    )


def by_the_settings(play: Play, scenario: Scenario) -> Scenario:
    """The result has no variations left, so a game's own copy stays as the game began."""
    if not scenario.variations:
        return scenario
    for variation in scenario.variations:
        if settings.is_chosen(play, variation.setting, variation.option):
            scenario = _varied(scenario, variation)
    return replace(scenario, variations=())


def _suits(play: Play, scenario: Scenario) -> bool:
    if scenario.in_the_wastes:
        return are_in_play(play)
    if scenario.hauls and calendar.has_settlements(play):
        return True
    if play.game_in_hand and scenario.listed_by in play.game.options:
        return True
    return not scenario.listed_by or scenario.listed_by in play.campaign.options


def listed_scenarios(play: Play) -> list[Scenario]:
    """Those of other kinds of campaign are left out, unless the group has a use for one."""
    wanted = _on_the_table(play) | play.pack.house.scenarios.keys()
    known = play.pack.scenarios.values()
    return [by_the_settings(play, s) for s in known if _suits(play, s) or s.id in wanted]
