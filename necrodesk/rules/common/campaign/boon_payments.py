"""What a modern Territory pays: after each battle, or once a week."""

from msgspec.structs import replace

from necrodesk.dice import parse
from necrodesk.dice.expression import MOST_DICE
from necrodesk.model.asks import Option
from necrodesk.model.effects import CollectBoons
from necrodesk.model.territories import Boon, Territory
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath.territory_dice import note_income, push, roll_takings
from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.common.campaign.boons import boons_of
from necrodesk.rules.common.campaign.gang_abilities import (
    boon_reminder,
    gang_modifiers,
    is_left_to_players,
)
from necrodesk.rules.common.campaign.resources import (
    beside_credits,
    gain_resource,
    resource_called,
)
from necrodesk.rules.common.roster.captives import held_by
from necrodesk.rules.engine.asking import Asking, choose, draw, number, plain_options, roll
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.off_the_table import of_everybody
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted, dotted

_COLOURS = {"Hearts": "red", "Diamonds": "red", "Clubs": "black", "Spades": "black"}
_VALUES = {**{str(n): n for n in range(2, 11)}, "Jack": 11, "Queen": 12, "King": 13, "Ace": 14}
_SUIT_PAYS, _COLOUR_PAYS = 10, 5


def earn(play: Play, gang_id: str, source: str, credits: int) -> None:
    play.pay_in(gang_id, credits, f"{source} pays {credits}")
    if play.game_in_hand and play.game.stage == "postgame":
        note_income(play, gang_id, source, credits)


def _gamble(play: Play, gang_id: str, territory: Territory, boon: Boon) -> Asking[None]:
    suit = yield from choose("suit", "Name a suit", plain_options([*_COLOURS]), "Hearts", boon.text)
    cards = {f"{name} of {s}": (value, s) for s in _COLOURS for name, value in _VALUES.items()}
    for each in _COLOURS:
        cards[f"Ace of {each}"] = settings.number_or(play, "ace", _VALUES["Ace"]), each
    has_jokers = boon.per == "card" or settings.is_chosen(play, "jokers", "in")
    jokers = ["Red Joker", "Black Joker"] if has_jokers else []
    (card,) = yield from draw("card", "Draw a card", plain_options([*cards, *jokers]))
    if card in cards:
        value, drawn = cards[card]
        near = _COLOUR_PAYS if _COLOURS[drawn] == _COLOURS[suit] else 0
        earn(play, gang_id, territory.name, value * (_SUIT_PAYS if drawn == suit else near))
        return
    gangs = (Option(each.id, each.name) for each in calendar.contenders(play))
    lost = sum(each.value for each in play.game.side(gang_id).income)
    for lucky in (yield from draw("lucky", "A Joker: who gets the income?", gangs)):
        play.pay_in(gang_id, -lost, f"A Joker: {lost} goes to {play.gangs[lucky].name}")
        if not play.gangs[lucky].guest:
            play.pay_in(lucky, lost, f"Won {lost} at the {territory.name}")


def _income(play: Play, gang_id: str, territory: Territory, boon: Boon) -> Asking[None]:
    dice, roster = parse(boon.amount), play.gangs[gang_id].roster
    helpers = sum(each.type_id == boon.plus_for for each in roster) if boon.plus_for else 0
    if boon.per == "holding":
        helpers += len(play.gangs[gang_id].territories) - 1
    if boon.mishap and settings.is_chosen(play, "doubles", "all-alike"):
        boon = replace(boon, mishap=replace(boon.mishap, on="all-alike"))
    hands = sum(each.labouring for each in held_by(play, gang_id)) if boon.per == "captive" else 0
    for each in of_everybody(play, gang_id, "territory-dice", f"of:{territory.source}"):
        hands += each.modifier.extra_dice
        play.log(f"{each.name}: {counted(each.modifier.extra_dice, 'more dice', 'more dice')}")
    count = min(MOST_DICE, dice.count + hands) if dice.count else 0  # A fixed income has no dice.
    dice = replace(dice, count=count, plus=dice.plus + helpers * dice.times)
    dice = yield from push(dice, boon.most_dice, boon.text)
    levies = gang_modifiers(play, gang_id, "income-dice")
    blanks = tuple(face for face in range(1, dice.sides + 1) if not levies.counted_as(str(face)))
    detail = dotted(boon.text, *(each.source.ability.text for each in levies))
    credits, mishap = yield from roll_takings("Income", dice, boon.mishap, detail, blanks)
    earn(play, gang_id, territory.name, credits)
    yield from apply(play, mishap.effects if mishap else (), Cause(territory.name, gang_id=gang_id))


def _remind(play: Play, gang_id: str, territory: Territory, boon: Boon) -> Asking[None]:
    cause = Cause(territory.name, gang_id=gang_id)
    return apply(play, [boon_reminder(play, territory, boon)], cause)


def pay_for_the_deleted(play: Play, gang_id: str, territory: Territory, boon: Boon) -> Asking[None]:
    if is_left_to_players(play, territory, boon):
        yield from _remind(play, gang_id, territory, boon)
        return
    fighters = (
        f for s in play.game.sides for f in play.gangs[s.gang_id].fallen if f.id in s.on_roster
    )
    count = sum(not each.lent_by for each in fighters)
    if len(play.kept_sides) < len(play.game.sides):
        count = yield from number("deleted", "Fighters deleted, with the guest's", 0, 40, count)
    credits = 0
    for place in range(count):
        credits += yield from roll("body", f"Body {place + 1} of {count}", boon.amount)
    earn(play, gang_id, f"{territory.name}, for {counted(count, 'fighter')},", credits)


def paying(play: Play, gang_id: str, territory: Territory) -> list[Boon]:
    """A Boon that pays a resource lies idle until a phase that pays in it, if any does."""
    kinds = ("income", *calendar.phase(play).pays_in, *(r.id for r in beside_credits(play)))
    boons = boons_of(play, play.gangs[gang_id], territory)
    if not (play.game_in_hand and play.game.won(gang_id)):
        boons = [each for each in boons if not each.after_a_win]
    return [
        each for each in boons if each.effects or (each.kind in kinds and each.per != "deleted")
    ]


def collect(play: Play, gang_id: str, territory: Territory, boons: list[Boon]) -> Asking[None]:
    for boon in boons:
        if is_left_to_players(play, territory, boon):
            yield from _remind(play, gang_id, territory, boon)
        elif boon.effects:
            cause = Cause(territory.name, boon.text, gang_id, territory_id=territory.id)
            yield from apply(play, boon.effects, cause)
        elif boon.kind == "income":
            yield from (_gamble if boon.per in ("card", "suit") else _income)(
                play, gang_id, territory, boon
            )
        else:
            resource = resource_called(play, boon.kind)
            amount = yield from roll(resource.roll_key or resource.id, resource.name, boon.amount)
            gain_resource(play, gang_id, resource.id, amount, territory.name)


@handles(CollectBoons)
def _collect_boons(play: Play, effect: CollectBoons, cause: Cause) -> Asking[None]:
    gang = play.gangs[cause.gang_id]
    if gang.guest:
        return
    for each in gang.territories:
        boons = paying(play, gang.id, each)
        if each.id == cause.thing_id:
            yield from collect(play, gang.id, each, boons)
        elif boons and not cause.thing_id:
            play.queue(Cause(each.name, gang_id=gang.id, thing_id=each.id), effect)
