"""What the tracker says about a battle."""

from dataclasses import dataclass
from itertools import groupby

from msgspec.structs import replace

from necrodesk.model.base import ModelStatus
from necrodesk.model.effects import When
from necrodesk.model.game import BYSTANDERS, Game, Model, Side
from necrodesk.model.packs import Edition
from necrodesk.model.roster import Gang
from necrodesk.model.work import Cause
from necrodesk.rules import agenda, sequence
from necrodesk.rules.attacks.arms import arms_of
from necrodesk.rules.battle import reinforcements, rounds, state
from necrodesk.rules.battle.awards import deed_awards
from necrodesk.rules.campaign import omens
from necrodesk.rules.play import Play
from necrodesk.rules.roster.ranks import rank
from necrodesk.rules.situation import holds, tally
from necrodesk.sheets.card import Card, Chip, Entry, card
from necrodesk.sheets.rows import ListRow
from necrodesk.words import dotted, listed

_HOME_TURF = "Bottle checks keep the lower of two dice. Rally tests are at +1."


@dataclass(frozen=True)
class CrewSheet:
    name: str
    colour: int | None
    role: str
    tally: str
    footer: str
    rows: list[ListRow]


def _empties(play: Play, model: Model) -> list[str]:
    arms = arms_of(play, model) if model.empty_weapons else []
    first = {arm.magazine: arm for arm in reversed(arms) if arm.magazine in model.empty_weapons}
    return [
        a.name if "Combi" in a.traits or not a.weapon else a.weapon.name for a in first.values()
    ]


def _chips(play: Play, model: Model) -> list[Chip]:
    edition = play.pack.edition
    status = edition.statuses[model.status]
    chips = [] if model.status == "active" else [Chip(status.name, status.tone)]
    if not model.on_battlefield:
        return chips
    lead = [Chip(kind.name, kind.tone) for _, kind in state.marks_on(play, model)]
    lead += [Chip(each.name, each.tone) for each in map(edition.condition, model.conditions)]
    lead += [Chip(f"{name} empty") for name in _empties(play, model)]
    return (
        lead + ([Chip(f"Flesh {model.flesh_wounds}", "warn")] if model.flesh_wounds else []) + chips
    )


def model_row(play: Play, model: Model, gang: Gang | None = None) -> ListRow:
    """Given its `gang`, the row says whose the model is."""
    chips = _chips(play, model)
    return ListRow(
        model.id,
        model.name,
        gang.name if gang else model.fighter.type_name,
        model.fighter.number,
        tuple(chips),
        wounds=(state.wounds_left(play, model), state.full_wounds(play, model)),
        ready=model.ready,
        colour=gang.colour if gang and gang.id != BYSTANDERS else None,
        dim=not model.on_battlefield,
        help=dotted(model.name, *(chip.text for chip in chips)),
    )


def countdown(play: Play, side: Side) -> str:
    """When the next Reinforcements are due."""
    game, rule = play.game, side.terms.reinforcements
    waiting = reinforcements.deck(game, side.gang_id)
    if not rule or not waiting or side.quit or game.outcome:
        return ""
    first = reinforcements.first_round_due(game, side)
    if first is None:
        return f"{len(waiting)} to come, after the {play.scenario.counter(rule.after_counter).name}"
    ahead = max(first - game.round, int(reinforcements.have_come(game, side)))
    ahead = max(ahead, int(rule.at == "round_start"))
    when = ("this End phase", "next round")[ahead] if ahead < 2 else f"in {ahead} rounds"
    return f"{len(waiting)} to come: {reinforcements.count_due(rule, game.round + ahead)} {when}"


def scores(play: Play, gang_id: str) -> list[str]:
    cause = Cause("", gang_id=gang_id)
    own = (
        t
        for t in play.scenario.tallies
        if t.name and any(holds(play, When(side=c.when.side), cause) for c in t.counts)
    )
    return [f"{each.name}: {tally(play, each.id, gang_id)}" for each in own]


def crew_sheet(play: Play, gang_id: str) -> CrewSheet:
    game = play.game
    rows = [model_row(play, model) for model in game.crew(gang_id)]
    if gang_id == BYSTANDERS:
        return CrewSheet("No gang", None, "", "", "", rows)
    side, size = game.side(gang_id), len(state.counted_crew(game, gang_id))
    first = game.order and game.by_priority()[:1] == [gang_id] and game.step != "priority"
    state_now = "has left" if side.quit else "bottled" * side.bottled
    return CrewSheet(
        side.name,
        play.gangs[gang_id].colour,
        dotted(side.role or "", play.pack.edition.word("has Priority") if first else "", state_now),
        f"{state.casualties(play, gang_id)} of {size} down",
        dotted(*scores(play, gang_id), countdown(play, side)),
        rows,
    )


def model_card(play: Play, model: Model) -> Card:
    now = state.battle_stats(play, model, with_modifiers=True)
    armed = replace(model.fighter, items=(*model.fighter.items, *model.found))
    return card(play, play.gang_of(model.id), armed, now)


def model_summary(play: Play, model: Model) -> str:
    shown = card(play, play.gang_of(model.id), model.fighter).sections
    awards = (*deed_awards(play, model.id), *model.extra_xp)
    earns = rank(play, model.fighter) and play.is_campaign
    earned = sum(award.value for award in awards) if earns else 0
    names = (entry.name for entry in (*shown["Wargear"], *shown["Skills"]))
    return dotted(*names, f"+{earned} XP so far" if earned else "")


def in_effect(play: Play) -> list[Entry]:
    game = play.game
    entries = [Entry(each.name, each.text) for each in game.standing]
    entries += (Entry(*each) for each in omens.in_effect(play))
    entries += (Entry(each.trigger.name, each.text) for each in game.lasting)
    notes = game.scenario.notes if game.scenario else ()
    entries += (Entry(note.name, note.text) for note in notes if holds(play, note.when, Cause("")))
    for side in game.sides if game.scenario else ():
        if idle := state.idleness(play, side.gang_id):
            entries.append(Entry(f"{side.name}: {idle.name}", idle.text))
    for key in dict.fromkeys(mark.kind for mark in game.marks):
        holders = (game.models[mark.holder] for mark in game.marks if mark.kind == key)
        if names := listed(m.name for m in holders if m.on_battlefield or m.status == "held"):
            entries.append(
                Entry(f"{play.mark_kinds[key].name}: {names}", play.mark_kinds[key].text)
            )
    for side in game.sides:
        entries += (Entry(f"{side.name}: {boon.name}", boon.text) for boon in side.boons)
        if side.terms.home_turf:
            entries.append(Entry(f"{side.name}: Home Turf", _HOME_TURF))
        if loot := sum(each.value for each in side.credits_won):
            entries.append(Entry(f"{side.name}: loot", f"{loot} credits, paid after the battle."))
    rules = [rule.name for rule in play.pack.edition.optional_rules if rule.id in game.options]
    entries += [Entry("Optional rules", f"{listed(rules)}.")] * bool(rules)
    return entries + ([Entry("Victory", game.scenario.victory)] if game.scenario else [])


def verdict(game: Game, edition: Edition) -> Entry:
    if game.outcome is None:
        return Entry("Not decided")
    winner, drawn = game.outcome.winner, listed(game.side(g).name for g in game.outcome.drawn)
    headline = f"{game.side(winner).name} won" if winner else f"A draw{f': {drawn}' * bool(drawn)}"
    # A recorded game has no rounds.
    when = f", in {edition.word('Round').lower()} {game.round}" if game.round else ""
    return Entry(headline, f"{game.outcome.reason}{when}.")


def takedowns(play: Play) -> list[ListRow]:
    game, statuses = play.game, play.pack.edition.statuses
    felled: tuple[ModelStatus, ...] = ("seriously_injured", "out_of_action")
    chips: dict[str, Chip] = {key: Chip(statuses[key].name, statuses[key].tone) for key in felled}
    chips["wounded"] = Chip("Wounded", "warn")
    return [
        ListRow(
            deed.id,
            game.models[deed.target].name,
            f"by {game.models[deed.by].name}" if deed.by else "by nobody",
            chips=(chips[deed.kind],),
            value=f"round {deed.round}",
        )
        for deed in game.deeds
        if deed.kind in chips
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
    now, word = sequence.current_step(play), play.pack.edition.word
    if now is rounds.RESULT:
        return "On to the post-game ›"
    if now is rounds.ROUND_END:
        return f"Start {word('Round').lower()} {play.game.round + 1} ›"
    return f"{word(rounds.END)} ›" if now.phase == rounds.ACTION else "Carry on ›"


def advice(play: Play, selected: Model | None = None) -> Entry | None:
    """What to do when no task is waiting."""
    game, now = play.game, sequence.current_step(play)
    if now is rounds.RESULT:
        return verdict(game, play.pack.edition)
    if now.phase != rounds.ACTION:
        return None
    if not (turn := state.whose_turn(game)):
        return Entry("Nobody is Ready", f"Next: {play.pack.edition.word(rounds.END)}.")
    ready = ((game.side(g).name, sum(m.ready for m in game.crew(g))) for g in game.by_priority())
    lines = [f"{name}: {count} Ready" for name, count in ready]
    if selected and selected.id == game.acting and selected.on_battlefield:
        lines.append(f"{selected.name}: {play.pack.edition.statuses[selected.status].actions}")
    else:
        lines.append("A lit number is Ready. Noting activations is optional.")
    return Entry(f"{game.side(turn).name} to activate", "\n".join(lines))
