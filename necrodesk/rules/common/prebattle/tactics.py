"""Gang tactics for one battle. Nothing said here may name a card."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.effects import DrawTactic, RollTactic
from necrodesk.model.game import Side
from necrodesk.model.packs import UnknownTable
from necrodesk.model.roster import Gang, Tactic
from necrodesk.model.scenario import Hand
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.prebattle.crews import crew_value
from necrodesk.rules.common.prebattle.hired_guns import fielded_rating
from necrodesk.rules.common.tactics import rolled
from necrodesk.rules.common.tactics.cards import deck_of, text_of, usual_deck
from necrodesk.rules.engine.asking import Asking, choose, draw, pick, roll
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, gang_task, in_turn, is_done
from necrodesk.rules.engine.unknown_tables import consult
from necrodesk.words import counted, listed

DECK, TABLE, REAL, NONE = "deck", "table", "real", "none"


@command("set-deck")
def set_deck(play: Play, gang_id: str, deck: tuple[Tactic, ...]) -> str:
    gang = play.gangs[gang_id]
    play.update_gang(gang_id, deck=() if deck == usual_deck(play, gang) else deck)
    size = len(deck_of(play, play.gangs[gang_id]))
    if play.pack.prebattle.tactics:
        play.log(f"{counted(size, 'tactic')} on the roster, set by hand", gang.name, gang_id)
        return f"Tactics of {gang.name}"
    play.log(f"A deck of {counted(size, 'tactic')}", gang.name, gang_id)
    return f"Deck of {gang.name}"


@handles(RollTactic)
def _roll_tactic(play: Play, effect: RollTactic, cause: Cause) -> Asking[None]:
    gang_id = cause.gang_id or play.gang_of(cause.fighter_id).id
    yield from rolled.roll_tactics(play, gang_id, effect.count)


def hand_of(play: Play, side: Side) -> Hand:
    hands = play.scenario.tactics
    return hands.get(side.role or "any") or hands.get("any") or Hand()


def _worth(play: Play, side: Side) -> int:
    by_rating = play.scenario.underdog and play.scenario.underdog.by == "rating"
    return fielded_rating(side) if by_rating else crew_value(play.game, side.gang_id)


def behind(play: Play, side: Side) -> int:
    return max(_worth(play, each) for each in play.game.sides) - _worth(play, side)


def extra_tactics(play: Play, side: Side) -> int:
    underdog = play.scenario.underdog
    if underdog is None:
        return 0
    if underdog.step:
        return behind(play, side) // underdog.step
    return int(_worth(play, side) == min(_worth(play, each) for each in play.game.sides))


def underdog_note(play: Play) -> str:
    sides, underdog = play.game.sides, play.scenario.underdog
    if underdog is None or not all(play.game.force(side.gang_id) for side in sides):
        return ""
    weaker = [side for side in sides if extra_tactics(play, side)]
    worths = ", ".join(f"{side.name} {_worth(play, side):,}" for side in sides)
    values = f"{'Ratings' if underdog.by == 'rating' else 'Crews'}: {worths}."
    if not underdog.step:
        names = listed(side.name for side in weaker)
        return f"Lowest {underdog.by}, so 1 extra tactic: {names}. {values}"
    gap = "{}: {:,} credits behind, so {}."
    notes = (
        gap.format(s.name, behind(play, s), counted(extra_tactics(play, s), "extra tactic"))
        for s in weaker
    )
    said = " ".join(notes) or "The gangs are close enough in value: no extra tactics."
    return f"{said} One for each full {underdog.step:,} behind. {values}"


def _options(play: Play, cards: Iterable[Tactic]) -> tuple[Option, ...]:
    return tuple(Option(c.id, c.name, text_of(play, c) or "as on your card") for c in cards)


def tactics_slot(play: Play, type_id: str, type_name: str) -> UnknownTable:
    """Each gang type has its own table."""
    slot = play.pack.edition.slots["tactics"]
    return replace(slot, id=f"{slot.id}/{type_id}", name=f"{slot.name}, {type_name}")


def _real_cards(count: int, after: int = 0) -> list[Tactic]:
    return [Tactic(f"card-{n}") for n in range(after, after + count)]


def _draw_from_deck(play: Play, gang: Gang, count: int, held: list[Tactic]) -> Asking[list[Tactic]]:
    deck = deck_of(play, gang)
    rest = [card for card in deck if card.id not in {each.id for each in held}]
    if play.game.stage == "prebattle" or not rest:
        drawn = yield from draw("extra", f"Draw {count}", _options(play, rest), count, secret=True)
        return [card for card in rest if card.id in drawn]
    # In a battle everybody sees the list, and a card that it lacked would be given away.
    found: list[Tactic] = []
    prompt = "Draw 1"
    while rest and len(found) < count:
        drawn = yield from draw("extra", prompt, _options(play, deck), secret=True)
        found += [card for card in rest if card.id in drawn]
        rest = [card for card in rest if card.id not in drawn]
        prompt = "Draw another"
    return found


def _at_random(
    play: Play, gang: Gang, count: int, held: list[Tactic], usual: str
) -> Asking[list[Tactic]]:
    ways = [
        Option(DECK, "Draw from the gang's deck"),
        Option(TABLE, "Roll on a Gang Tactics table"),
        Option(REAL, "We use real cards"),
        Option(NONE, "Do without"),
    ]
    way = yield from choose("way", f"{counted(count, 'tactic')} at random", ways, usual)
    if way == DECK:
        cards = yield from _draw_from_deck(play, gang, count, held)
        return [replace(card, drawn=True) for card in cards]
    if way == TABLE:
        slot = tactics_slot(play, gang.type_id, gang.type_name)
        known, found = {c.name.casefold(): c for c in deck_of(play, gang)}, []
        for place in range(count):
            name = yield from consult(play, slot, secret=True)
            card = known.get(name.casefold(), Tactic("", name))
            found.append(replace(card, id=f"rolled-{len(held) + place}", drawn=True))
        return found
    return _real_cards(count, len(held)) if way == REAL else []


def hand_due(play: Play, side: Side) -> Hand:
    """With any extra tactics, and no more to choose than a roster holds."""
    hand, extra, gang = hand_of(play, side), extra_tactics(play, side), play.gangs[side.gang_id]
    if play.scenario.underdog and play.scenario.underdog.chosen:
        hand = replace(hand, chosen=hand.chosen + extra)
    else:
        hand = replace(hand, drawn=hand.drawn + extra)
    if play.pack.prebattle.tactics and not gang.guest:
        return replace(hand, chosen=min(hand.chosen, len(gang.deck)))
    return hand


def _choose_tactics(play: Play, gang_id: str) -> Asking[None]:
    gang, side = play.gangs[gang_id], play.game.side(gang_id)
    rule, deck = hand_due(play, side), list(deck_of(play, gang))
    random = rule.drawn
    for each in gang_modifiers(play, gang_id, "chosen-tactics"):
        dice = each.modifier.dice or str(each.modifier.add)
        more = yield from roll("more", f"{each.name}: more tactics to choose", dice)
        rule = replace(rule, chosen=rule.chosen + more)
    ask = ChoiceAsk(
        key="tactics",
        prompt=f"Choose {rule.chosen}",
        detail="Tick none if you hold real cards: then only their number is kept.",
        options=_options(play, deck) if rule.chosen and not gang.guest else (),
        least=0,
        most=rule.chosen,
        default=(),
        secret=True,
        none_label="We use real cards",
    )
    if play.pack.prebattle.tactics and len(deck) <= rule.chosen:
        chosen = tuple(card.id for card in deck)
    else:
        chosen = yield from pick(ask)
    hand = [card for key in chosen for card in deck if card.id == key]
    if gang.guest or (rule.chosen and not chosen):
        hand = _real_cards(rule.chosen + random)
    elif random:
        hand += yield from _at_random(play, gang, random, hand, DECK if chosen else REAL)
    # Choosing afresh cannot bring back a card that has been played at deployment.
    played = {card.id: card for card in side.tactics if card.played}
    play.update_side(gang_id, tactics=tuple(played.get(card.id, card) for card in hand))
    kind = "tactic" if any(card.name for card in hand) else "real card"
    play.log(counted(len(hand), kind) if hand else "None")


@handles(DrawTactic)
def _draw_tactic(play: Play, effect: DrawTactic, cause: Cause) -> Asking[None]:
    gang, held = play.gangs[cause.gang_id], list(play.game.side(cause.gang_id).tactics)
    real = gang.guest or (held and not any(card.name for card in held))
    new = _real_cards(1, len(held)) if real else (yield from _at_random(play, gang, 1, held, DECK))
    play.update_side(gang.id, tactics=(*held, *new))
    play.log(f"Gains {counted(len(new), 'tactic')}", gang.name, gang.id)


def _roll_first_tactics(play: Play, gang_id: str) -> Asking[None]:
    yield from rolled.roll_tactics(
        play, gang_id, rolled.brought_by(play, play.gangs[gang_id].roster)
    )


def _first_tactics(play: Play, side: Side) -> Iterator[Task]:
    """A gang that was imported, or copied from paper, may have come with none."""
    gang = play.gangs[side.gang_id]
    has_none = not gang.deck and not gang.guest and rolled.brought_by(play, gang.roster)
    if has_none or is_done(play, "first-tactics", gang.id):
        task = gang_task("first-tactics", side, "Tactics for the roster", _roll_first_tactics)
        yield replace(task, final=True)


def tasks(play: Play) -> Iterator[Task]:
    for side in play.game.sides:
        choosing = gang_task("tactics", side, "Tactics", _choose_tactics, required=True)
        yield from in_turn(play, [*_first_tactics(play, side), choosing])
