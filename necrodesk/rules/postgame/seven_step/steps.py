"""The seven steps in order."""

from functools import partial

from necrodesk.rules.postgame.casualties import spared
from necrodesk.rules.postgame.seven_step import actions, gains, update, wrap_up
from necrodesk.rules.postgame.story import close_the_books
from necrodesk.rules.systems import plays_seven_step
from necrodesk.rules.tasks import Step

_step = partial(Step, applies=plays_seven_step)

STEPS = (
    _step(
        "wrap-up",
        "Wrap-up",
        wrap_up.tasks,
        lambda play: "Filled in from the battle. Type your dice, or let the app roll.",
        columns=("At the end", "Dice"),
        aside=partial(spared, wrap_up.state_at_the_end),
        nothing_due="Nobody needs to roll.",
    ),
    _step(
        "assign-territory",
        "Territory",
        gains.territory_tasks,
        lambda play: "The winner takes what was won. A draw changes nothing.",
        aside=gains.territories_held,
        nothing_due="Nothing to roll.",
    ),
    _step(
        "rewards",
        "Rewards",
        gains.reward_tasks,
        lambda play: "What the scenario pays, and each fighter's XP.",
        aside=update.aside,
    ),
    _step(
        "collect-income",
        "Income",
        gains.income_tasks,
        gains.about_income,
        nothing_due="Nothing is paid now.",
    ),
    _step(
        "actions",
        "Post-battle actions",
        actions.tasks,
        lambda play: "One for each Leader and Champion who is fit.",
        nothing_due="Nobody can act.",
    ),
    _step(
        "trading-post",
        "Update roster",
        update.tasks,
        lambda play: "Trade, recruit, take Boons and spend XP.",
        aside=update.aside,
        shops=True,
        pauses=True,
    ),
    _step(
        "report",
        "Report results",
        update.report_tasks,
        lambda play: "Each gang before and after.",
        sums_up=True,
        on_leaving=close_the_books,
        pauses=True,
    ),
)
