"""What a territory or a day's foraging can bring."""

from itertools import product
from statistics import fmean

from msgspec.structs import replace

from necrodesk.dice import Dice, parse
from necrodesk.model.roster import Fighter, Gang
from necrodesk.model.territories import Territory
from necrodesk.rules.common.aftermath.territory_dice import takings
from necrodesk.rules.common.roster import card_abilities
from necrodesk.rules.common.roster.captives import held_by
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.abilities import look_up
from necrodesk.rules.engine.modifiers import Bearing, Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.six_step.data import figures


def is_halved(gang: Gang, territory: Territory) -> bool:
    return gang.outlaw and not territory.outland


def income_dice(play: Play, gang_id: str, territory: Territory) -> Dice:
    """Captives all labour in the gang's first mine."""
    dice = parse(territory.income)
    mine = next((each for each in play.gangs[gang_id].territories if each.per_captive), None)
    hands = sum(each.labouring for each in held_by(play, gang_id)) if mine == territory else 0
    return replace(dice, plus=dice.plus + hands * territory.per_captive * dice.times)


def expected_income(play: Play, gang_id: str, territory: Territory) -> float:
    dice = income_dice(play, gang_id, territory)
    rolls = [
        takings(territory.mishap, dice, f)[0] for f in product(range(1, 7), repeat=dice.thrown)
    ]
    if is_halved(play.gangs[gang_id], territory):
        rolls = [each // 2 if each > 0 else each for each in rolls]
    if territory.windfall:
        return (5 * fmean(rolls) + parse(territory.windfall).average) / 6
    return fmean(rolls)


def rerolls_income(play: Play, fighter: Fighter) -> Bearing | None:
    """What lets the fighter roll a territory's dice again, or may, if anything does."""
    helps = off_the_table.possible(
        card_abilities.modifiers_of_fighter(play, fighter, "territory-income")
    )
    return next((each for each in helps if each.modifier.reroll_any), None)


def forage_helps(play: Play, fighter: Fighter) -> Modifiers:
    own = card_abilities.modifiers_of_fighter(play, fighter, "foraging")
    gang = play.gang_of(fighter.id)
    shared = card_abilities.modifiers_of_gang(play, gang.id, "foraging")
    # A Territory's ability is the gang's only in a battle, so the camp is asked for its own.
    camps = [(f"territory:{each.source}", each.name, each.id) for each in gang.territories]
    of_the_camp = off_the_table.among(play, look_up(play, camps, gang.id), "foraging", gang.id)
    return off_the_table.joined(own, shared, of_the_camp)


def forage_dice(helps: Modifiers) -> list[tuple[str, str]]:
    """Each with its reason."""
    extra = [(each.name, each.modifier.dice) for each in helps]
    if helps.cancels("usual-dice"):
        return extra
    return [("Foraging", figures().income.forage), *extra]


def expected_forage(play: Play, fighter: Fighter) -> float:
    return sum(parse(dice).average for _, dice in forage_dice(forage_helps(play, fighter)))
