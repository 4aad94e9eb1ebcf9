"""The pre-battle sequence. Each task overwrites its own result, so any can be reopened."""

from collections.abc import Iterator

from necrodesk.model.asks import ChoiceAsk
from necrodesk.rules.common.battle.scenario_effects import set_up_tasks
from necrodesk.rules.common.campaign import before_battle
from necrodesk.rules.common.campaign.describing import territory_options
from necrodesk.rules.common.features import features_of
from necrodesk.rules.common.prebattle import (
    battlefield,
    challenge,
    choosing_crews,
    copies,
    generating,
    hired_guns,
    purchases,
    scenarios,
    side_jobs,
    tactics,
)
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking, pick
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Step, Task, all_done, gang_task, in_turn
from necrodesk.words import listed


def _announce_boons(play: Play, gang_id: str) -> Asking[None]:
    boons = [each for each in play.gangs[gang_id].territories if each.boon]
    ask = ChoiceAsk(
        key="boons",
        prompt="Announce which?",
        detail="One that is not announced cannot be used in this battle.",
        options=tuple(territory_options(play, boons, play.gangs[gang_id])),
        least=0,
        most=len(boons),
        default=tuple(each.id for each in boons),
    )
    announced = yield from pick(ask)
    play.update_side(gang_id, boons=tuple(each for each in boons if each.id in announced))
    play.log(listed(each.name for each in play.game.side(gang_id).boons) or "None")


def _boon_tasks(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        yield gang_task("boons", side, "Boons", _announce_boons, True)
    yield from purchases.boon_tasks(play)


def _gear_to_place(play: Play) -> Iterator[Task]:
    for side in play.kept_sides:
        yield from purchases.placing_tasks(play, side)


def _scenario_tasks(play: Play) -> Iterator[Task]:
    usual = list(scenarios.tasks(play))
    yield from usual
    if all_done(play, usual):
        for feature in features_of(play):
            yield from feature.scenario_tasks(play)


def _about_the_scenario(play: Play) -> str:
    if generating.is_generated(play):
        return "Roll for each part of it, or press the result that you want."
    return "Choose it, and settle who attacks."


def _scenario_notes(play: Play) -> list[str]:
    if play.game.scenario is None:
        return []
    return [play.scenario.summary, play.scenario.victory, *side_jobs.notes(play)]


def _hiring_tasks(play: Play) -> list[Task]:
    return [*before_battle.hiring_tasks(play), *hired_guns.tasks(play)]


def _hires_in_its_own_step(play: Play) -> bool:
    """Classic Hired Guns are on the roster."""
    return bool(play.pack.edition.hired_guns) and not play.pack.prebattle.hires_with_crews


def _crew_tasks(play: Play) -> Iterator[Task]:
    first = _hiring_tasks(play) if play.pack.prebattle.hires_with_crews else []
    yield from in_turn(play, first)
    if all_done(play, first):
        yield from choosing_crews.tasks(play)


def _features_at_deployment(play: Play) -> Iterator[Task]:
    for feature in features_of(play):
        yield from feature.deployment_tasks(play)


def deployment_notes(play: Play) -> list[str]:
    notes = play.scenario.deployment or play.pack.edition.deployment
    return [*notes, *(f"{s.name}: {s.terms.note}" for s in play.game.sides if s.terms.note)]


def battlefield_notes(play: Play) -> tuple[str, ...]:
    return play.scenario.battlefield or play.pack.edition.battlefield


STEPS = (
    Step(
        "challenge",
        "Challenge and stake",
        challenge.tasks,
        challenge.about,
        nothing_due="Nothing is staked on this game.",
        reminds=("pre_battle",),
    ),
    Step(
        "hired-guns",
        "Hired Guns",
        _hiring_tasks,
        lambda play: "The gang with the lower rating hires first.",
        applies=_hires_in_its_own_step,
        in_order=True,
    ),
    Step(
        "scenario",
        "Scenario",
        _scenario_tasks,
        _about_the_scenario,
        _scenario_notes,
        in_order=True,
    ),
    Step(
        "battlefield",
        "Battlefield",
        battlefield.setting_up_tasks,
        about=lambda play: "Set up the terrain.",
        notes=battlefield_notes,
    ),
    Step("crews", "Choose crews", _crew_tasks, choosing_crews.about, reminds=("crew",)),
    Step(
        "boons",
        "Territory Boons",
        _boon_tasks,
        lambda play: f"Say which of your {system_of(play).holdings.many} will help in this battle.",
        applies=lambda play: play.is_campaign,
    ),
    Step(
        "battlefield-effects",
        "Battlefield effects",
        battlefield.effect_tasks,
        lambda play: "The staked Territory changes the battle for both gangs.",
        battlefield.effect_notes,
        applies=lambda play: play.is_campaign,
        in_order=True,
    ),
    Step(
        "tactics",
        "Gang tactics",
        tactics.tasks,
        lambda play: "They stay hidden until played. Ask your opponent to look away.",
        applies=lambda play: bool(play.pack.catalogue.tactics),
        in_order=True,
    ),
    Step(
        "deployment",
        "Deployment",
        lambda play: [
            *before_battle.affliction_tasks(play),
            *set_up_tasks(play),
            *_features_at_deployment(play),
            *_gear_to_place(play),
        ],
        lambda play: "Put the crews on the table.",
        deployment_notes,
        pauses=True,
        in_order=True,
        on_leaving=copies.muster,
    ),
)
