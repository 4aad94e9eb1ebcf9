"""The seven steps in order."""

from functools import partial

from necrodesk.rules.common.aftermath.casualties import spared
from necrodesk.rules.common.aftermath.story import close_the_books
from necrodesk.rules.engine.tasks import Step
from necrodesk.rules.systems.seven_step import actions, stake_and_pay, update, wrap_up

STEPS = (
    Step(
        "wrap-up",
        "Wrap-up",
        wrap_up.tasks,
        lambda play: "Filled in from the battle. Type your dice, or let the app roll.",
        columns=("At the end", "Dice"),
        aside=partial(spared, wrap_up.state_at_the_end),
        nothing_due="Nobody needs to roll.",
    ),
    Step(
        "assign-territory",
        "Territory",
        stake_and_pay.territory_tasks,
        lambda play: "The winner takes what was won. A draw changes nothing.",
        aside=stake_and_pay.territories_held,
        nothing_due="Nothing to roll.",
    ),
    Step(
        "rewards",
        "Rewards",
        stake_and_pay.reward_tasks,
        lambda play: "What the scenario pays, and each fighter's XP.",
        aside=update.aside,
    ),
    Step(
        "collect-income",
        "Income",
        stake_and_pay.income_tasks,
        stake_and_pay.about_income,
        nothing_due="Nothing is paid now.",
    ),
    Step(
        "actions",
        "Post-battle actions",
        actions.tasks,
        lambda play: "One for each Leader and Champion who is fit.",
        nothing_due="Nobody can act.",
    ),
    Step(
        "trading-post",
        "Update roster",
        update.tasks,
        lambda play: "Trade, recruit, take Boons and spend XP.",
        aside=update.aside,
        shops=True,
        pauses=True,
    ),
    Step(
        "report",
        "Report results",
        update.report_tasks,
        lambda play: "Each gang before and after.",
        sums_up=True,
        on_leaving=close_the_books,
        pauses=True,
    ),
)
