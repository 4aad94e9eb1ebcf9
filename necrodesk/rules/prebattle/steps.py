"""The pre-battle sequence. Each task overwrites its own result, so any can be reopened."""

from collections.abc import Iterator
from functools import partial

from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.work import Heading
from necrodesk.rules.asking import Asking, choose, pick, plain_options
from necrodesk.rules.play import Play
from necrodesk.rules.prebattle import crews, hired_guns, tactics
from necrodesk.rules.roll_off import roll_off
from necrodesk.rules.roster.territories import territory_option
from necrodesk.rules.roster.totals import plays_six_step
from necrodesk.rules.tasks import Step, Task, gang_task, scenario_tasks
from necrodesk.words import dotted, listed

NO_STAKE = "none"


def _is_campaign(play: Play) -> bool:
    return play.campaign.system != "skirmish"


def _name_stake(play: Play) -> Asking[None]:
    holder = play.gangs[play.game.sides[1].gang_id]
    options = [Option(NO_STAKE, "No stake"), *map(territory_option, holder.territories)]
    detail = f"The challenger takes it from {holder.name} by winning."
    chosen = yield from choose("stake", "Is a territory at stake?", options, NO_STAKE, detail)
    stake = next((each for each in holder.territories if each.id == chosen), None)
    play.update_game(stake=stake)
    play.say(f"For {stake.name}" if stake else "No stake")


def _challenge_tasks(play: Play) -> Iterator[Task]:
    if plays_six_step(play):
        yield Task("stake", "", Heading("Stake"), _name_stake, required=True)


def _choose_scenario(play: Play) -> Asking[None]:
    scenarios = play.pack.scenarios
    options = tuple(Option(s.id, s.name, dotted(s.book, s.summary)) for s in scenarios.values())
    # Asked even when there is only one, so that the players see what they are about to play.
    answer = yield ChoiceAsk(
        key="scenario", prompt="Which scenario?", options=options, default=(options[0].id,)
    )
    play.update_game(scenario=scenarios[answer.picks[0]])
    play.say(play.scenario.name)


def _decide_roles(play: Play) -> Asking[None]:
    ids = [side.gang_id for side in play.game.sides]
    bound = [each for each in ids if play.scenario.defender_trait in play.gangs[each].traits]
    if len(bound) == 1:
        defender = bound[0]
    elif _is_campaign(play):
        options = [Option(each, play.gangs[each].name) for each in ids]
        detail = "That gang attacks. If nobody chose it, the challenger does."
        attacker = yield from choose("chooser", "Who chose the scenario?", options, ids[0], detail)
        defender = next(each for each in ids if each != attacker)
    else:
        winner, loser = yield from roll_off(play, ids)
        prompt = f"{play.gangs[winner].name} won the roll-off"
        role = yield from choose("role", prompt, plain_options(["Attack", "Defend"]))
        defender = loser if role == "Attack" else winner
    for each in ids:
        play.update_side(each, role="defender" if each == defender else "attacker")
    name = play.gangs[defender].name
    play.say(f"{name} must defend" if len(bound) == 1 else f"{name} to defend")


def _scenario_tasks(play: Play) -> Iterator[Task]:
    yield Task("scenario", "", Heading("Scenario"), _choose_scenario, required=True)
    yield Task("roles", "", Heading("Roles"), _decide_roles, required=True)


def _announce_boons(play: Play, gang_id: str) -> Asking[None]:
    boons = [each for each in play.gangs[gang_id].territories if each.boon]
    ask = ChoiceAsk(
        key="boons",
        prompt="Announce which?",
        detail="One that is not announced cannot be used in this battle.",
        options=tuple(Option(each.id, each.name, each.text) for each in boons),
        least=0,
        most=len(boons),
        default=tuple(each.id for each in boons),
    )
    announced = yield from pick(ask)
    play.update_side(gang_id, boons=tuple(each for each in boons if each.id in announced))
    play.say(listed(each.name for each in play.game.side(gang_id).boons) or "None")


def _about_crews(play: Play) -> str:
    ways = {"custom": "The {} picks up to {}.", "random": "The {}'s {} are drawn at random."}
    return " ".join(ways[r.method].format(role, r.size) for role, r in play.scenario.crews.items())


STEPS = (
    Step(
        "challenge",
        "Challenge and stake",
        _challenge_tasks,
        lambda play: "{} challenged {}.".format(*(side.name for side in play.game.sides)),
        nothing_due="Nothing is staked on this game.",
    ),
    Step(
        "hired-guns",
        "Hired Guns",
        hired_guns.tasks,
        lambda play: "The gang with the lower rating hires first.",
        in_order=True,
    ),
    Step(
        "scenario",
        "Scenario",
        _scenario_tasks,
        lambda play: "Choose it, and settle who attacks.",
        lambda play: (play.scenario.summary, play.scenario.victory) if play.game.scenario else (),
        in_order=True,
    ),
    Step(
        "battlefield",
        "Battlefield",
        about=lambda play: "Set up the terrain.",
        notes=lambda play: play.scenario.battlefield,
    ),
    Step("crews", "Choose crews", crews.tasks, _about_crews),
    Step(
        "boons",
        "Territory Boons",
        lambda play: [
            gang_task("boons", s, "Boons", _announce_boons, True) for s in play.game.sides
        ],
        lambda play: "Say which of your territories will help in this battle.",
        applies=_is_campaign,
    ),
    Step(
        "tactics",
        "Gang tactics",
        tactics.tasks,
        lambda play: "They stay hidden until played. Ask your opponent to look away.",
        in_order=True,
    ),
    Step(
        "deployment",
        "Deployment",
        partial(scenario_tasks, moment="deployment"),
        lambda play: "Put the crews on the table.",
        lambda play: play.scenario.deployment,
        pauses=True,
        in_order=True,
        on_leaving=crews.muster,
    ),
)
