"""What is asked about a game that was played on paper, for both the form and the game sheet."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.dice.expression import Dice
from necrodesk.model.effects import Table
from necrodesk.model.roster import Fighter
from necrodesk.model.scenario import Scenario
from necrodesk.rules.common.aftermath import battle_rewards, battles_end, recorded_crews
from necrodesk.rules.common.aftermath.played import DOWN, OUT, REMAINED, STATUSES
from necrodesk.rules.common.aftermath.record_of_a_game import end_of
from necrodesk.rules.common.aftermath.record_preview import Preview
from necrodesk.rules.common.aftermath.scenario_facts import paid_figures
from necrodesk.rules.common.aftermath.scenario_questions import questions
from necrodesk.rules.common.battle.scenario_rewards import times_due
from necrodesk.rules.common.campaign.resources import paid_for_battles
from necrodesk.rules.common.edition import edition_of
from necrodesk.rules.common.prebattle import generating, side_jobs
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.rows import Chip, ListRow
from necrodesk.words import dice_words, dotted, signed

TOTAL = "total:"  # and then the id of what is paid
UNKNOWN = Scenario("recorded", "", "", "not seen", "", "", {}, (), blank=True)


def _figure_names(play: Play) -> dict[str, str]:
    names = {"credits": "Credits", "reputation": "Reputation"}
    return names | {each.id: each.short_name for each in paid_for_battles(play)}


def titles(play: Play, scenario: Scenario) -> dict[str, str]:
    """Of all that is asked in this campaign and scenario, in order, each by its key."""
    asked = {"date": "Date"}
    if play.campaign.cycles:
        asked["cycle"] = "Counts in"
    asked["scenario"] = "Scenario"
    asked["gangs"] = "Who played"
    if play.is_campaign and not system_of(play).holdings.seize_ratio:
        asked["stake"] = "Stake"
    asked["crews"] = "Who took part"
    if play.pack.edition.hired_guns:
        asked["hires"] = "Hired Guns"
    asked["ends"] = "At the end"
    if play.is_campaign:
        if recorded_crews.telling_conditions(play):
            asked["conditions"] = "Conditions"
        asked["xp"] = "Extra XP"
        if "credits" in paid_figures(play, scenario):
            asked["found"] = "Credits found"
    asked["takedowns"] = "Takedowns"
    if play.is_campaign:
        asked["injuries"] = "Injuries rolled at the table"
    if scenario.roles:
        asked["attacker"] = "Attacked"
    if edition_of(play).procedures().bottle_out:  # Otherwise a failed check does not last.
        asked["bottled"] = "Bottled"
    asked |= {"left": "Left", "winner": "Won"}
    asked |= {each.key: each.words for each in questions(play, scenario)}
    names = _figure_names(play)
    return asked | {TOTAL + key: f"{names[key]} won" for key in paid_figures(play, scenario)}


class RolledLine(Struct, frozen=True):
    """One roll of a generated scenario, other than the one that names it."""

    title: str
    table: str
    results: dict[str, str]  # the names of its rows, by key
    noted: str
    gang_id: str = ""  # for a Side Job,
    place: int = 0  # of which a gang may have several

    @property
    def key(self) -> tuple[str, str, int]:
        return self.table, self.gang_id, self.place


def _results(table: Table) -> dict[str, str]:
    return {"": "Not noted"} | {side_jobs.key_of(row): row.name for row in table.rows}


def rolled_lines(preview: Preview) -> list[RolledLine]:
    play, played, lines = preview.play, preview.played, []
    if jobs := side_jobs.table_of(play):
        for side in play.game.sides:
            noted = dict(enumerate(played.side_jobs.get(side.gang_id, ())))
            for place in range(side_jobs.allowed(play, side.gang_id)):
                title = f"{'Other ' if place else ''}{jobs.name} of {side.name}"
                line = RolledLine(title, jobs.id, _results(jobs), noted.get(place, ""))
                lines.append(replace(line, gang_id=side.gang_id, place=place))
    for table in (each.table for each in generating.part_rolls(play)):
        lines.append(
            RolledLine(table.name, table.id, _results(table), played.rolled.get(table.id, ""))
        )
    return lines


def _crew_row(preview: Preview, fighter: Fighter, end_names: dict[str, str]) -> ListRow:
    play, played = preview.play, preview.played
    model = play.game.models.get(fighter.id)
    chips = []
    if model is None:
        why = {"recovery": "In Recovery", "captured": "Captive"}.get(fighter.status, "Absent")
        chips.append(Chip(why))
    else:
        end = end_of(play, model)
        if end != REMAINED:
            is_hurt = model.status in (STATUSES[OUT], STATUSES[DOWN])
            chips.append(Chip(end_names.get(end, ""), "bad" if is_hurt else "warn"))
        names = recorded_crews.telling_conditions(play)
        chips += [Chip(names[each], "warn") for each in model.conditions if each in names]
        if played.extra_xp.get(fighter.id):
            chips.append(Chip(f"+{played.extra_xp[fighter.id]} XP", "good"))
        if played.found.get(fighter.id):
            chips.append(Chip(f"{played.found[fighter.id]} credits", "good"))
    return ListRow(
        fighter.id,
        fighter.name,
        number=fighter.number,
        chips=tuple(chips),
        ticked=model is not None,
        dim=model is None,
        help=fighter.type_name,
    )


def crew_rows(preview: Preview, gang_id: str) -> list[ListRow]:
    names = recorded_crews.end_names(preview.play, preview.play.scenario)
    fighters = recorded_crews.could_have_played(preview.play, preview.played, gang_id)
    return [_crew_row(preview, each, names) for each in fighters]


def takedown_rows(preview: Preview) -> list[ListRow]:
    """Each has its place in the record for an id."""
    models, names = preview.play.game.models, recorded_crews.takedown_names(preview.play)
    rows = []
    for place, each in enumerate(preview.played.takedowns):
        note = f"by {models[each.by].name if each.by else 'nobody'}"
        if each.round:
            note += f", round {each.round}"
        chips = (Chip(names.get(each.kind, "Wounded")),)
        rows.append(ListRow(str(place), models[each.victim].name, note, chips=chips))
    return rows


def injury_rolls(play: Play, fighter_id: str) -> dict[int, str]:
    """Each total that the chart's dice can show, with its result."""
    chart = recorded_crews.chart_for(play, play.game.models[fighter_id].fighter)
    if chart is None:
        return {}
    totals = parse(chart.dice).totals()
    return {n: f"{n}  {row.name}" for n in totals for row in chart.rows if row.holds(n)}


def result_in_words(preview: Preview) -> str:
    game = preview.play.game
    sharing = [side.name for side in game.sides if game.result_for(side.gang_id) != "lost"]
    if preview.played.winner:
        return f"{sharing[0]} won."
    if len(sharing) == len(game.sides):
        return "A draw, unless a winner is ticked."
    return f"A draw between {' and '.join(sharing)}."


class Due(Struct, frozen=True):
    """What the scenario will pay one gang in one kind."""

    total: str  # with its dice, which are rolled in the post-game
    working: str


def _added_up(amounts: list[tuple[Dice, int]]) -> str:
    """Each amount has the times that it is paid, which is below zero for a loss."""
    fixed = sum(dice.plus * times for dice, times in amounts)
    counts: dict[tuple[Dice, bool], int] = {}
    for dice, times in amounts:
        if dice.count:
            kind = replace(dice, count=1, plus=0), times < 0
            counts[kind] = counts.get(kind, 0) + dice.count * abs(times)
    terms = []
    for (die, is_lost), count in counts.items():
        terms += ["−" if is_lost else "+", dice_words(str(replace(die, count=count)))]
    if fixed or not terms:
        terms += ["−" if fixed < 0 else "+", str(abs(fixed))]
    return " ".join(terms).removeprefix("+ ")


def due(play: Play, gang_id: str, figure: str) -> Due:
    """For the game in hand. A total that was typed is shown with what it replaces."""
    given = play.game.side(gang_id).totals_given.get(figure)
    usual = play.fork()
    usual.update_side(gang_id, totals_given={})
    amounts, parts, rolls = [], [], []
    for reward in paid_figures(usual, usual.scenario)[figure]:
        times = times_due(usual, gang_id, reward)
        if times:
            dice = parse(reward.amount)
            amounts.append((dice, -times if reward.lost else times))
            each = f"{'−' if reward.lost else ''}{dice_words(reward.amount)}"
            parts.append(f"{reward.reason} {each}" + (f" each, for {times}" if times > 1 else ""))
    if figure == "credits":
        for question, times in battles_end.loot_due(usual, gang_id):
            rolls.append(f"{times} loot roll{'s' if times > 1 else ''}")
            parts.append(f"{question.words}: {rolls[-1]}")
    total = " + ".join([_added_up(amounts), *rolls] if amounts or not rolls else rolls)
    working = "; ".join(parts)
    if play.scenario.rewards_unknown or play.scenario.blank:
        working = dotted(working, "Its rewards are in your book: type the total")
    if given is not None:
        working = f"In place of {total}" if parts else ""
        total = signed(given) if given < 0 else str(given)
    if more := battle_rewards.paid_on_top(play, gang_id, figure):
        working = dotted(working, f"On top: {', '.join(more)}")
    return Due(total, working)
