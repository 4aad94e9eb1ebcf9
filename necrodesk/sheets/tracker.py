"""What the tracker says about a battle."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.base import ModelStatus
from necrodesk.model.game import BYSTANDERS, Game, GivenAbility, Model, Outcome, Side
from necrodesk.model.packs import EditionData
from necrodesk.model.roster import Gang
from necrodesk.model.work import Cause
from necrodesk.rules.common.attacks.arm import COMBI
from necrodesk.rules.common.attacks.arms import arms_of
from necrodesk.rules.common.battle import figures, reinforcements, rounds, state
from necrodesk.rules.common.battle.deed_xp import deed_awards
from necrodesk.rules.common.battle.engagement import foes_of
from necrodesk.rules.common.battle.given import HOW_LONG
from necrodesk.rules.common.battle.presence import is_wiped_out
from necrodesk.rules.common.campaign import before_battle
from necrodesk.rules.common.edition import edition_of, kind_of
from necrodesk.rules.common.roster.ranks import rank
from necrodesk.rules.engine.memory import Memory
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import holds
from necrodesk.sheets import single_uses
from necrodesk.sheets.card import Card, Entry, WeaponRow, card
from necrodesk.sheets.rows import Chip, ListRow
from necrodesk.words import DASH, dotted, listed

_HOME_TURF = "Bottle checks keep the lower of two dice. Rally tests are at +1."
_WOUNDS: Memory[int] = Memory()


class CrewSheet(Struct, frozen=True):
    name: str
    colour: int | None
    role: str
    state: str  # what may change from round to round
    tally: str
    footer: str
    rows: list[ListRow]


def _empties(play: Play, model: Model) -> list[str]:
    arms = arms_of(play, model) if model.empty_weapons else []
    first = {arm.magazine: arm for arm in reversed(arms) if arm.magazine in model.empty_weapons}
    return [a.name if a.has(COMBI) or not a.weapon else a.weapon.name for a in first.values()]


def _chips(play: Play, model: Model) -> list[Chip]:
    edition = play.pack.edition
    status = edition.statuses[model.status]
    chips = [] if model.status == "active" else [Chip(state.status_name(play, model), status.tone)]
    if not model.on_battlefield:
        return chips
    lead = [Chip(kind.name, kind.tone) for _, kind in state.marks_on(play, model)]
    for condition in map(edition.condition, model.conditions):
        # Of one who is down, it goes without saying that no Wounds are left.
        if not (condition.at_no_wounds and model.status == "seriously_injured"):
            lead.append(Chip(state.own_word(play, model, condition.name), condition.tone))
    lead += [Chip(f"{name} empty") for name in _empties(play, model)]
    if model.heat:
        lead.append(Chip(f"Heat {model.heat}", "warn"))
    if model.ready and model.spare_markers:
        lead.append(Chip(f"Ready ×{1 + model.spare_markers}", "good"))
    if model.flesh_wounds:
        lead.append(Chip(f"Flesh {model.flesh_wounds}", "warn"))
    return lead + chips


def _full_wounds(play: Play, model: Model) -> int:
    """It takes a whole profile to work out, and most actions change only one fighter's."""
    game = play.game
    own = model, play.gangs.get(model.gang_id), game.sides, game.marks, game.given
    shared = game.lasting, game.standing, game.abilities, game.options, game.scenario, game.stage
    inputs = (*own, *shared, play.campaign, play.pack)
    return _WOUNDS.recall(model.id, inputs, lambda: state.full_wounds(play, model))


def model_row(play: Play, model: Model, gang: Gang | None = None) -> ListRow:
    """Given its `gang`, the row says whose the model is."""
    chips = _chips(play, model)
    wounds = _full_wounds(play, model)
    driven = model.fighter.driven
    what = driven.name if driven else model.fighter.type_name
    return ListRow(
        model.id,
        model.name,
        gang.name if gang else what,
        model.fighter.number,
        tuple(chips),
        wounds=(max(0, wounds - model.wounds_lost), wounds),
        wounds_name=kind_of(play, model.fighter).damage.name,
        ready=model.ready,
        colour=gang.colour if gang and gang.id != BYSTANDERS else None,
        dim=not model.on_battlefield,
        help=dotted(model.name, *(chip.text for chip in chips)),
    )


def countdown(play: Play, side: Side) -> str:
    """When the next Reinforcements are due, or why none can come."""
    game = play.game
    rule = side.terms.reinforcements
    waiting = len(reinforcements.deck(game, side.gang_id))
    if not rule or not waiting or side.quit or game.outcome:
        return ""
    due = reinforcements.next_round_due(game, side)
    if due is None:
        why = "no friend to join" if reinforcements.lacks_a_friend(game, side) else "no round left"
        return f"None can arrive: {why}"
    if reinforcements.is_held_back(game, rule):
        return f"{waiting} to come, after the {play.scenario.counter(rule.after_counter).name}"
    ahead = due - game.round
    if ahead > 1:
        when = f"in {ahead} rounds"
    elif ahead == 1:
        when = "next round"
    else:
        when = "now" if rule.at == "round_start" else "this End phase"
    count = reinforcements.count_in_words(play, side, rule, due)
    return f"{waiting} to come: {count} {when}"


def scores(play: Play, gang_id: str) -> list[str]:
    """The figures that decide the battle, and any others that its scenario keeps."""
    return [f"{each.name}: {each.value}" for each in figures.gang_figures(play, gang_id)]


def _standing(play: Play, side: Side) -> str:
    game = play.game
    if side.quit:
        return "has left"
    bottled = "bottled" if side.bottled else ""
    if is_wiped_out(game, side.gang_id):
        return dotted("nobody left", bottled)
    first = (
        game.order
        and game.by_priority()[:1] == [side.gang_id]
        and game.step != rounds.PRIORITY_STEP
    )
    return dotted(play.pack.edition.word("has Priority") if first else "", bottled)


def _losses(play: Play, gang_id: str) -> str:
    if in_words := edition_of(play).procedures().losses:
        return in_words(play, gang_id)
    size = len(state.counted_crew(play.game, gang_id))
    return f"{state.casualties(play, gang_id)} of {size} down"


def crew_sheet(play: Play, gang_id: str) -> CrewSheet:
    game = play.game
    rows = [model_row(play, model) for model in game.crew(gang_id)]
    if gang_id == BYSTANDERS:
        return CrewSheet("No gang", None, "", "", "", "", rows)
    side = game.side(gang_id)
    return CrewSheet(
        side.name,
        play.gangs[gang_id].colour,
        side.role or "",
        _standing(play, side),
        _losses(play, gang_id),
        "\n".join(filter(None, (dotted(*scores(play, gang_id)), countdown(play, side)))),
        rows,
    )


def model_card(play: Play, model: Model) -> Card:
    now = state.battle_stats(play, model, with_modifiers=True)
    armed = replace(model.fighter, items=(*model.fighter.items, *model.found))
    return card(play, play.gang_of(model.id), armed, now)


def _in_a_line(weapon: WeaponRow) -> str:
    _, reach, *figures, traits = weapon.cells
    said = [] if reach == DASH else [reach]
    for column, figure in zip(weapon.table.columns[1:], figures, strict=True):
        if "strength" in column.boxes:
            figure = figure.replace("S", "user")  # "S S+1" is hard to read.
        if figure != DASH:
            said.append(f"{column.heading} {figure}")
    return dotted(", ".join(said), "" if traits == DASH else traits)


def weapon_lines(weapons: Iterable[WeaponRow]) -> list[Entry]:
    """A line for each profile, for where a table would be too tall."""
    lines = []
    weapon = ""
    for each in weapons:
        name, reach = each.cells[:2]
        if not each.is_profile:
            weapon = name
        if reach:
            lines.append(Entry(f"{weapon}: {name}" if each.is_profile else name, _in_a_line(each)))
    return lines


def model_summary(play: Play, model: Model) -> str:
    shown = card(play, play.gang_of(model.id), model.fighter).sections
    awards = (*deed_awards(play, model.id), *model.extra_xp)
    earns = rank(play, model.fighter) and play.is_campaign
    earned = sum(award.value for award in awards) if earns else 0
    names = (entry.name for entry in (*shown["Wargear"], *shown["Skills"]))
    foes = listed([foe.name for foe in foes_of(play, model)])
    return dotted(foes and f"Engaged with {foes}", *names, f"+{earned} XP so far" if earned else "")


def given_entry(play: Play, given: GivenAbility) -> Entry:
    cause = given.cause
    holder = play.fighter(cause.fighter_id) if cause.fighter_id else play.game.side(cause.gang_id)
    text = given.ability.text or cause.text
    text = dotted(text, HOW_LONG[given.until], single_uses.state_of_given(play, given))
    return Entry(f"{holder.name}: {given.ability.name}", text)


def in_effect(play: Play) -> list[Entry]:
    game = play.game
    entries = [Entry(each.name, each.text) for each in game.standing]
    entries += (Entry(*each) for each in before_battle.in_effect(play))
    entries += (Entry(each.trigger.name, each.text) for each in game.lasting)
    entries += (given_entry(play, each) for each in game.given)
    if game.scenario:
        for note in game.scenario.notes:
            if holds(play, note.when, Cause("")):
                entries.append(Entry(note.name, note.text))
        for side in game.sides:
            idle = state.idleness(play, side.gang_id)
            if idle:
                entries.append(Entry(f"{side.name}: {idle.name}", idle.text))
    for key in dict.fromkeys(mark.kind for mark in game.marks):
        holders = (game.models[mark.holder] for mark in game.marks if mark.kind == key)
        names = listed(m.name for m in holders if m.on_battlefield or m.status == "held")
        if names:
            entries.append(
                Entry(f"{play.mark_kinds[key].name}: {names}", play.mark_kinds[key].text)
            )
    for side in game.sides:
        for boon in side.boons:
            used = single_uses.state_of_boon(play, side.gang_id, boon.id)
            entries.append(Entry(f"{side.name}: {boon.name}", f"{boon.text} {used}".strip()))
        if side.terms.home_turf:
            entries.append(Entry(f"{side.name}: Home Turf", _HOME_TURF))
        loot = sum(each.value for each in side.credits_won)
        if loot:
            entries.append(Entry(f"{side.name}: loot", f"{loot} credits, paid after the battle."))
    entries += single_uses.entries(play)
    rules = [rule.name for rule in play.pack.edition.optional_rules if rule.id in game.options]
    if rules:
        entries.append(Entry("Optional rules", f"{listed(rules)}."))
    if game.scenario:
        entries.append(Entry("Victory", game.scenario.victory))
    return entries


def _final_figures(game: Game, outcome: Outcome) -> list[str]:
    """A sentence for each, such as "Points: Ash Dogs 4, Cinder Jacks 2"."""
    by_name: dict[str, list[str]] = {}
    for each in outcome.figures:
        whose = f"{game.side(each.gang_id).name} " if each.gang_id else ""
        by_name.setdefault(each.name, []).append(f"{whose}{each.value}")
    return [f"{name}: {', '.join(values)}." for name, values in by_name.items()]


def verdict(game: Game, edition: EditionData) -> Entry:
    if game.outcome is None:
        return Entry("Not decided")
    winner = game.outcome.winner
    drawn = listed(game.side(g).name for g in game.outcome.drawn)
    if winner:
        headline = f"{game.side(winner).name} won"
    else:
        headline = f"A draw: {drawn}" if drawn else "A draw"
    # A recorded game has no rounds.
    when = f", in {edition.word('Round').lower()} {game.round}" if game.round else ""
    sentences = [f"{game.outcome.reason}{when}.", *_final_figures(game, game.outcome)]
    return Entry(headline, " ".join(sentences))


def _in_its_words(play: Play, model: Model, chip: Chip) -> Chip:
    return replace(chip, text=state.own_word(play, model, chip.text))


def takedowns(play: Play) -> list[ListRow]:
    game = play.game
    statuses = play.pack.edition.statuses
    felled: tuple[ModelStatus, ...] = ("seriously_injured", "out_of_action")
    chips: dict[str, Chip] = {key: Chip(statuses[key].name, statuses[key].tone) for key in felled}
    chips["wounded"] = Chip("Wounded", "warn")
    return [
        ListRow(
            deed.id,
            game.models[deed.target].name,
            f"by {game.models[deed.by].name}" if deed.by else "by nobody",
            chips=(_in_its_words(play, game.models[deed.target], chips[deed.kind]),),
            value=f"round {deed.round}" if deed.round else "",  # A record may not say.
        )
        for deed in game.deeds
        if deed.kind in chips
    ]
