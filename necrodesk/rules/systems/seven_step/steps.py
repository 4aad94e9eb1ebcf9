"""The steps that follow the Wrap-up, in order."""

from necrodesk.rules.common.aftermath import rewards_step, stake
from necrodesk.rules.common.aftermath.story import close_the_books
from necrodesk.rules.engine.tasks import Step
from necrodesk.rules.systems.seven_step import actions, income, update

STEPS = (
    stake.STEP,
    Step(
        "rewards",
        "Rewards",
        rewards_step.tasks,
        lambda play: "What the scenario pays, and each fighter's XP.",
        aside=update.aside,
    ),
    Step(
        "collect-income",
        "Income",
        income.income_tasks,
        income.about_income,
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
