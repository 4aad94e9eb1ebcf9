"""What the tracker says about a battle."""

from dataclasses import dataclass
from itertools import groupby

from necrodesk.model.game import Game, Model, Side
from necrodesk.rules import agenda, sequence
from necrodesk.rules.battle import rounds, state
from necrodesk.rules.battle.awards import deed_awards
from necrodesk.rules.play import Play
from necrodesk.rules.roster.ranks import rank
from necrodesk.sheets.card import Card, Chip, Entry, card
from necrodesk.sheets.rows import ListRow
from necrodesk.words import dotted


@dataclass(frozen=True)
class CrewSheet:
    name: str
    colour: int
    role: str
    tally: str
    rows: list[ListRow]


def _chips(play: Play, model: Model) -> list[Chip]:
    edition = play.pack.edition
    status = edition.statuses[model.status]
    chips = [] if model.status == "active" else [Chip(status.name, status.tone)]
    if not model.on_battlefield:
        return chips
    lead = [Chip(kind.name, kind.tone) for _, kind in state.marks_on(play, model)]
    lead += [Chip(each.name, each.tone) for each in map(edition.condition, model.conditions)]
    lead += [Chip(f"{i.name} empty") for i in model.fighter.items if i.id in model.empty_weapons]
    return (
        lead + ([Chip(f"Flesh {model.flesh_wounds}", "warn")] if model.flesh_wounds else []) + chips
    )


def model_row(play: Play, model: Model) -> ListRow:
    chips = _chips(play, model)
    return ListRow(
        model.id,
        model.name,
        model.fighter.type_name,
        model.fighter.number,
        tuple(chips),
        wounds=(state.wounds_left(play, model), state.full_wounds(play, model)),
        ready=model.ready,
        dim=not model.on_battlefield,
        help=dotted(model.name, *(chip.text for chip in chips)),
    )


def crew_sheet(play: Play, side: Side) -> CrewSheet:
    game = play.game
    priority = "Priority" if game.order[:1] == (side.gang_id,) and game.step != "priority" else ""
    size = len(state.counted_crew(game, side.gang_id))
    return CrewSheet(
        side.name,
        play.gangs[side.gang_id].colour,
        dotted(side.role or "", priority, "bottled" if side.bottled else ""),
        f"{state.casualties(play, side.gang_id)} of {size} down",
        [model_row(play, model) for model in game.crew(side.gang_id)],
    )


def model_card(play: Play, model: Model) -> Card:
    now = state.battle_stats(play, model, with_modifiers=True)
    return card(play, play.gangs[model.gang_id], model.fighter, now)


def model_summary(play: Play, model: Model) -> str:
    shown = card(play, play.gangs[model.gang_id], model.fighter).sections
    earned = sum(a.value for a in deed_awards(play, model.id)) if rank(play, model.fighter) else 0
    names = (entry.name for entry in (*shown["Wargear"], *shown["Skills"]))
    return dotted(*names, f"+{earned} XP so far" if earned else "")


def in_effect(play: Play) -> list[Entry]:
    game = play.game
    entries = [Entry(each.name, each.text) for each in game.standing]
    for mark in game.marks:
        kind, holder = play.scenario.mark(mark.kind), game.models[mark.holder]
        if holder.on_battlefield:
            entries.append(Entry(f"{kind.name}: {holder.name}", kind.text))
    return entries + [Entry(f"{s.name}: {b.name}", b.text) for s in game.sides for b in s.boons]


def verdict(game: Game) -> Entry:
    if game.outcome is None:
        return Entry("Not decided")
    winner = game.outcome.winner
    headline = f"{game.side(winner).name} won" if winner else "A draw"
    return Entry(headline, f"{game.outcome.reason}, in round {game.round}.")


def takedowns(play: Play) -> list[ListRow]:
    game, statuses = play.game, play.pack.edition.statuses
    return [
        ListRow(
            deed.id,
            game.models[deed.target].name,
            f"by {game.models[deed.by].name}" if deed.by else "by nobody",
            chips=(Chip(statuses[deed.kind].name, statuses[deed.kind].tone),),
            value=f"round {deed.round}",
        )
        for deed in game.deeds
        if deed.kind == "seriously_injured" or deed.kind == "out_of_action"
    ]


def done_so_far(play: Play) -> list[Entry]:
    """This phase's finished tasks. In the Action phase, only the latest few."""
    game, now = play.game, sequence.current_step(play)
    entries = []
    for step in rounds.STEPS:
        records = agenda.records_of(play, step.id, game.round)
        if step.phase == rounds.ACTION:
            records = records[-3:]
        phases = (rounds.END,) if now.phase in (rounds.END, "") else (rounds.PRIORITY, now.phase)
        if step.phase not in phases or not records:
            continue
        for what, alike in groupby(records, key=lambda record: record.heading.what):
            if what:
                results = (f"{each.heading.name}: {each.result}" for each in alike)
                entries.append(Entry(what, "\n".join(results)))
            else:
                entries += (Entry(each.heading.name, each.result) for each in alike)
    return entries


def still_to_come(play: Play) -> list[str]:
    """The rest of this End phase, as far as it can be foreseen."""
    now = sequence.current_step(play)
    if now.phase != rounds.END or play.game.outcome:
        return []
    names = []
    for step in rounds.STEPS[rounds.STEPS.index(now) + 1 :]:
        titles = [task.heading.title for task in step.tasks(play)]
        names += titles if step.in_order else [step.title] * bool(titles)
    return names


def onward(play: Play) -> str:
    now = sequence.current_step(play)
    if now is rounds.RESULT:
        return "On to the post-game ›"
    if now is rounds.ROUND_END:
        return f"Start round {play.game.round + 1} ›"
    return "End phase ›" if now.phase == rounds.ACTION else "Carry on ›"


def advice(play: Play) -> Entry | None:
    """What to do when no task is waiting."""
    game, now = play.game, sequence.current_step(play)
    if now is rounds.RESULT:
        return verdict(game)
    if now.phase != rounds.ACTION:
        return None
    if not (turn := state.whose_turn(game)):
        return Entry("Nobody is Ready", "On to the End phase.")
    ready = (f"{s.name}: {sum(m.ready for m in game.crew(s.gang_id))} Ready" for s in game.sides)
    return Entry(
        f"{game.side(turn).name} to activate",
        "\n".join([*ready, "A lit number is Ready. Noting activations is optional."]),
    )
