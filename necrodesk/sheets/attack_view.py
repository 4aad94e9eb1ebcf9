"""What the tracker shows of an attack that is being set up."""

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.effects import Fight, HitResult, Shoot
from necrodesk.rules.common.attacks.cautions import cautions
from necrodesk.rules.common.attacks.circumstances import FACING
from necrodesk.rules.common.attacks.procedures import Number, Numbers
from necrodesk.rules.common.attacks.starting import attacks
from necrodesk.rules.common.battle.state import own_word
from necrodesk.sheets import attack
from necrodesk.sheets.attack_draft import COVER, SHORT, Draft
from necrodesk.sheets.card import Entry
from necrodesk.sheets.rows import Chip
from necrodesk.words import counted, dotted, listed, signed

MISS = "miss"
# The key of each control, in the order in which they stand.
WEAPON_KEYS = {"weapon": "G", "mode": "V", "reload": "U"}
SETTING_KEYS = {"facing": "I", "range": "Q", "cover": "C", "aim": "A", "more": "M"}
OUTCOME_KEYS = {
    MISS: "X",
    "hit": "H",
    "pinned": "P",
    "wound": "W",
    "flesh_wound": "F",
    "seriously_injured": "S",
    "out_of_action": "O",
}
# None is Y or N, which answer a roll that waits beside the attack. No edition has two with one key.
RIDER_KEYS = {
    "winner": "I",
    "flesh": "J",
    "out": "Z",
    "test": "T",
    "jam": "J",
    "six": "K",
    "one": "T",
}
KEYS = WEAPON_KEYS | SETTING_KEYS | OUTCOME_KEYS | RIDER_KEYS | {"dice": "D"}
_AMMO_WORDS = {"out": "+ Out of ammo", "test": "+ Ammo test", "jam": "+ Jam"}
AIMED, CHARGED = "aimed", "charged"
_LONGEST_NAME, _LONGEST_WEAPON = 14, 30  # in letters, on the lines that must hold much else


class Control(Struct, frozen=True):
    words: str
    is_on: bool = False


class Column(Struct, frozen=True):
    """The numbers of one fighter."""

    heading: str
    rolls: tuple[Number, ...]
    abilities: tuple[Number, ...]  # those that have a figure


class AttackView(Struct, frozen=True):
    title: str
    weapon: str  # its figures
    weapon_help: str
    controls: dict[str, Control]  # by their ids in KEYS
    columns: tuple[Column, ...]
    settings: str  # what is set under More
    hint: str  # in place of the numbers, until there is a target
    question: str  # before the outcomes
    cautions: tuple[str, ...]
    notes: tuple[Entry, ...]  # abilities with no figure, and the reminders
    marks: dict[str, Chip]  # for the rows of the crews, by fighter


def shortened(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[: most - 1].rstrip()}…"


def numbers_of(draft: Draft) -> tuple[Numbers, ...]:
    play = draft.play
    order = draft.order_at(draft.current)
    rules = attacks(play)
    if isinstance(order, Fight) and order.target:
        return rules.fight_numbers(play, draft.attacker, order)
    if not isinstance(order, Shoot) or (draft.way.kind == "shot" and not order.target):
        return ()
    arm = draft.way.arms[0]
    numbers = rules.shot_numbers(play, draft.attacker, arm, order)
    aimed = draft.order
    is_aimed_elsewhere = aimed.target != order.target
    if arm.kind == "blast" and isinstance(aimed, Shoot) and is_aimed_elsewhere and numbers.rolls:
        # One roll places the marker, whoever else it then touches.
        to_hit = rules.shot_numbers(play, draft.attacker, arm, aimed).rolls[0]
        numbers = replace(numbers, rolls=(to_hit, *numbers.rolls[1:]))
    return (numbers,)


def result_words(draft: Draft, result: HitResult | None) -> str:
    statuses = draft.play.pack.edition.statuses
    if result is None:
        return "Draw" if _is_opposed(draft) else "Miss"
    if result == "hit":
        return "No wound"
    if result == "wound":
        words = "Wound"
    elif result == "flesh_wound":
        words = attack.own_injury_name(draft.play) or "Flesh"
    else:
        words = statuses[result].name
    return own_word(draft.play, draft.target, words) if draft.target else words


def _is_opposed(draft: Draft) -> bool:
    return draft.way.in_melee and attacks(draft.play).is_fight_opposed


def _settings(draft: Draft) -> dict[str, Control]:
    way = draft.way
    offered = {tick.id: tick for tick in draft.offered(draft.current)}
    ticks = draft.ticks
    controls = {
        "weapon": Control(shortened(way.arm_names, _LONGEST_WEAPON)),
        "more": Control("More…", bool(_set_under_more(draft))),
    }
    if draft.ways_like(not draft.is_close):
        controls["mode"] = Control("Shoot" if draft.is_close else "Fight")
    if draft.empty_arm:
        controls["reload"] = Control("Reload")
    if SHORT in offered:
        profile = way.arms[0].profile
        is_short = SHORT in ticks
        reach = profile.range_short if is_short else profile.range_long
        to = f', to {reach}"' if reach.isdigit() else ""
        controls["range"] = Control(f"Short{to}" if is_short else f"Long{to}", is_short)
    covers = [tick for tick in offered.values() if tick.group == COVER]
    if covers:
        name = next((tick.name for tick in covers if tick.id in ticks), "")
        controls["cover"] = Control(name or "No cover", bool(name))
    elif CHARGED in offered:
        controls["cover"] = Control(offered[CHARGED].name, CHARGED in ticks)
    for tick in draft.facings(draft.current):
        if tick.id in ticks:
            controls["facing"] = Control(tick.name, True)
    if AIMED in offered:
        controls["aim"] = Control(offered[AIMED].name, AIMED in ticks)
    return controls


def _outcomes(draft: Draft, sides: tuple[Numbers, ...]) -> dict[str, Control]:
    if not draft.way.arms and draft.current:
        return {"out_of_action": Control(result_words(draft, "out_of_action"))}
    if not sides:
        return {}
    controls = {} if draft.waiting else {"dice": Control("Dice by dice")}
    if attacks(draft.play).take_reported_hit is None:
        return controls
    numbers = sides[-1] if draft.target_wins else sides[0]
    if numbers.begins_with:
        return {"dice": Control(numbers.begins_with, True)}
    controls[MISS] = Control(result_words(draft, None))
    for result in numbers.results:
        controls[result] = Control(result_words(draft, result))
    if "hit" in controls and "pinned" in controls:
        controls["hit"] = Control(f"Not {controls['pinned'].words}")
    if numbers.injuries > 1 and "flesh_wound" in controls:
        controls["flesh_wound"] = Control(f"{numbers.injuries} Flesh")
        controls["flesh"] = Control("+ Flesh", draft.flesh_wounds > 0)
    if _is_opposed(draft):
        # Like the other riders, it names what pressing it says, and is lit once it does.
        name = shortened(draft.play.game.models[draft.current].name, _LONGEST_NAME)
        controls["winner"] = Control(f"+ {name} won", draft.target_wins)
    for report in numbers.ammo:
        controls[report] = Control(_AMMO_WORDS[report], draft.ammo == report)
    if numbers.six_matters:
        face = "a 6" if numbers.high_face == 6 else f"{numbers.high_face}+"
        controls["six"] = Control(f"+ Hit on {face}", draft.six)
    if numbers.one_matters:
        controls["one"] = Control("+ Natural 1", draft.one)
    return controls


def _set_under_more(draft: Draft) -> list[str]:
    """What no button shows."""
    said = []
    for tick in draft.play.pack.edition.ticks:
        has_a_button = tick.group in (COVER, FACING) or tick.id in (SHORT, AIMED, CHARGED)
        if tick.id in draft.ticks and (draft.waiting or not has_a_button):
            said.append(tick.name)
    if draft.at_a_spot:
        said.append("At a spot")
    if draft.modifier:
        said.append(f"other {signed(draft.modifier)}")
    if draft.wounds > 1:
        said.append(counted(draft.wounds, "unsaved wound"))
    if draft.flesh_wounds:
        said.append(f"{counted(draft.flesh_wounds, 'Flesh Wound')} as well")
    return said


def _marks(draft: Draft) -> dict[str, Chip]:
    marks = {draft.attacker_id: Chip("attacks", "warn")}
    for target_id in draft.targets:
        words = "target"
        if target_id in draft.results:
            suffered = draft.results[target_id]
            words = f"→ {result_words(draft, suffered.result if suffered else None)}"
        marks[target_id] = Chip(words, "bad")
    return marks


def _title(draft: Draft) -> str:
    verb = "fights" if draft.way.in_melee else "shoots" if draft.way.arms else "finishes"
    if draft.waiting and "reaction" in draft.ticks:
        order = draft.waiting[1]
        # Where a combat goes by Initiative, this fighter may be the first to strike.
        verb = "strikes" if isinstance(order, Fight) and order.shares else "strikes back at"
    whom = shortened(draft.target.name, _LONGEST_NAME) if draft.target else "…"
    if len(draft.targets) > 1:
        whom += f" ({draft.targets.index(draft.current) + 1} of {len(draft.targets)})"
    return f"{shortened(draft.attacker.name, _LONGEST_NAME)} {verb} {whom}"


def _hint(draft: Draft) -> str:
    if not draft.way.arms and draft.current:
        return 'A Coup de Grace needs no roll. The target must be down, and within 1".'
    if draft.play.work.queue and not draft.targets:
        # A typed number would be taken for its answer.
        return "Answer the question above, and then pick the target. Esc leaves the attack."
    if draft.takes_several and draft.waiting:
        return "Click everybody whom it may hit."
    if draft.takes_several:
        return "Click everybody whom it may hit, or type their numbers."
    return "" if draft.current else "Click the target, or type its number. Esc leaves the attack."


def _question(draft: Draft) -> str:
    if not _is_opposed(draft) or not draft.target:
        return "What happened"
    loser = draft.attacker if draft.target_wins else draft.target
    return f"{shortened(loser.name, _LONGEST_NAME)} suffers"


def _column(draft: Draft, numbers: Numbers) -> Column:
    name = draft.play.game.models[numbers.fighter_id].name
    if numbers.turn:
        name += f" {numbers.turn}"
    elif numbers.fighter_id != draft.attacker_id and not _is_opposed(draft):
        name += " strikes back"
    heading = dotted(name, numbers.arms) if draft.way.in_melee else ""
    return Column(heading, numbers.rolls, tuple(each for each in numbers.abilities if each.value))


def _notes(draft: Draft, sides: tuple[Numbers, ...]) -> tuple[Entry, ...]:
    notes = []
    for numbers in sides:
        notes += [Entry(each.name, each.reason) for each in numbers.abilities if not each.value]
    about = draft.play, draft.attacker, draft.way, draft.target, draft.ticks
    notes += [Entry(f"Remember {each.name}", each.text) for each in attack.to_remember(*about)]
    return tuple(dict.fromkeys(notes))


def view_of(draft: Draft) -> AttackView:
    play = draft.play
    way = draft.way
    sides = numbers_of(draft)
    weapon = attack.way_row(play, draft.attacker, way)
    controls = _outcomes(draft, sides)
    warnings: list[str] = []
    figures = weapon.note
    if draft.waiting:
        figures = dotted(way.arm_names, figures)
        controls["more"] = Control("More…")
    else:
        controls |= _settings(draft)
        warnings = cautions(play, draft.attacker, way.arms, draft.order, draft.target)
    return AttackView(
        _title(draft),
        figures,
        weapon.help,
        controls,
        tuple(_column(draft, numbers) for numbers in sides),
        listed(_set_under_more(draft)),
        _hint(draft),
        _question(draft) if MISS in controls else "",
        tuple(warnings),
        _notes(draft, sides),
        _marks(draft),
    )


def odds_in_words(draft: Draft) -> str:
    """They take longer than the numbers, so they are worked out apart."""
    if not draft.current:
        return ""
    return attack.chances(draft.play, draft.attacker, draft.way, draft.order_at(draft.current))
