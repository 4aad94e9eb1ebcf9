"""Where the abilities of the host gang, and of its models, bear on the sequence."""

from collections.abc import Iterator
from functools import partial

from necrodesk.model.roster import Fighter, Gang
from necrodesk.model.work import Heading
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.sidelines.occasions import carry_out
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Rule, Task, fighter_heading


def gang_in_hand(play: Play) -> Gang:
    return play.gangs[play.host]


def gang_task(play: Play, kind: str, what: str, rule: Rule, required: bool = False) -> Task:
    heading = Heading(gang_in_hand(play).name, what, play.host)
    return Task(kind, play.host, heading, rule, required)


def model_modifiers(play: Play, fighter: Fighter, to: str, *facts: str) -> Modifiers:
    """Of the model's own card, and of its gang."""
    own = off_the_table.of_card(play, play.host, fighter, to, *facts)
    gangs = gang_modifiers(play, play.host, to, f"rank:{fighter.category}", *facts)
    return off_the_table.joined(own, gangs)


def ability_tasks(play: Play, occasion: str) -> Iterator[Task]:
    """One for each ability that acts at this point by its `then`."""
    for each in off_the_table.possible(off_the_table.of_everybody(play, play.host, occasion)):
        owner_id = each.source.fighter_id
        heading = Heading(gang_in_hand(play).name, each.name, play.host)
        if owner_id:
            heading = fighter_heading(play.fighter(owner_id), play.host, each.name)
        kind = f"{each.source.key}-{each.place}".replace("/", "-")
        yield Task(kind, owner_id or play.host, heading, partial(carry_out, bearing=each))
