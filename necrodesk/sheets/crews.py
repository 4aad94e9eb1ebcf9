"""What the pre-battle steps show about each gang and its crew."""

from necrodesk.model.game import Side
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.describing import describe
from necrodesk.rules.common.campaign.resources import paid_for_battles
from necrodesk.rules.common.features import features_of
from necrodesk.rules.common.prebattle.crews import (
    crew_rule,
    crew_value,
    starting_crew,
    why_unavailable,
)
from necrodesk.rules.common.roster.totals import cost, totals
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.rows import Chip, ListRow
from necrodesk.words import counted, dotted, listed


def crew_rows(play: Play, gang_id: str) -> list[ListRow]:
    """The whole roster, with who is in the crew and why the others are not."""
    game, gang, rows = play.game, play.gangs[gang_id], []
    left_out = "Not drawn" if crew_rule(play, gang_id).method == "random" else "Stays home"
    fielded = [model.fighter for model in game.force(gang_id)]
    for fighter in fielded if gang.guest else (*gang.roster, *game.side(gang_id).hires):
        model = game.models.get(fighter.id)
        chosen = model in starting_crew(game, gang_id)
        reason = why_unavailable(play, gang_id, fighter)
        chips = () if chosen else (Chip(reason, "warn") if reason else Chip(left_out),)
        chips = (Chip("Reinforcement", "cool"),) if model and model.reserve else chips
        row = ListRow(
            fighter.id,
            fighter.name,
            fighter.type_name,
            fighter.number,
            chips,
            f"{cost(fighter):,}",
            ticked=chosen,
            dim=model is None,
        )
        rows.append(row)
    return rows


def side_tips(play: Play, side: Side) -> dict[str, str]:
    """For those of `side_facts` that have more to say than a narrow panel has room for."""
    gang = play.gangs[side.gang_id]
    described = (f"{each.name}: {describe(play, each, gang)}" for each in gang.territories)
    jobs = (f"{each.name}: {each.text}" for each in side.side_jobs)
    return {system_of(play).holdings.many: "\n".join(described), "Side Job": "\n".join(jobs)}


def _campaign_facts(play: Play, side: Side) -> dict[str, str]:
    gang = play.gangs[side.gang_id]
    facts: dict[str, str] = {}
    for feature in features_of(play):
        facts |= feature.side_facts(play, side)
    for resource in paid_for_battles(play):
        if resource.on_roster and not gang.guest:
            facts[resource.name] = str(gang.resource(resource.id))
    return facts


def side_facts(play: Play, side: Side) -> dict[str, str]:
    """What is settled so far about one side of a game."""
    gang, crew = play.gangs[side.gang_id], starting_crew(play.game, side.gang_id)
    figures = totals(play, gang)
    facts = {
        "Gang": dotted(gang.type_name, counted(figures.fighters, "fighter")),
        "Rating": f"{figures.rating:,}",
        "Credits": f"{gang.credits:,}",
        "Territories": ", ".join(each.name for each in gang.territories) or "None",
        **_campaign_facts(play, side),
        "Side Job": listed(each.name for each in side.side_jobs),
        "Hired Guns": ", ".join(hire.name for hire in side.hires),
    }
    if calendar.has_settlements(play):
        del facts["Territories"]
    if crew:
        value = crew_value(play.game, gang.id)
        facts["Crew"] = f"{counted(len(crew), 'model')}, {value:,} credits"
    if gang.guest:  # whose books are kept elsewhere
        del facts["Credits"]
        if not gang.territories:
            facts.pop("Territories", None)
    worded = system_of(play).holdings.worded
    return {worded(name): fact for name, fact in facts.items() if fact}
