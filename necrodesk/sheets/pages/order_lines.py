"""The words that a page copies for each tick. They are what a player would type by hand."""

from collections.abc import Collection

from necrodesk.model.campaign import Result, by_game
from necrodesk.model.roster import Fighter, Gang, Item
from necrodesk.rules.common.roster.advances import Offer
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.report import results_so_far
from necrodesk.sheets.wares import Ware
from necrodesk.words import listed

STASH = "Stash"


def _in_a_sentence(name: str) -> str:
    """Mesh armour loses its capital. A proper name, such as Phyrr Cat, keeps them all."""
    return name.lower() if name[1:] == name[1:].lower() else name


def _on_a_weapon(item: Item, joint: str, weapon: Item) -> str:
    """Ammunition's name starts with its weapon's, which need not be said twice."""
    name = item.name.removeprefix(f"{weapon.name}: ")
    return f"{_in_a_sentence(name)} {joint} {_in_a_sentence(weapon.name)}"


def heading(play: Play, results: list[Result], gang: Gang) -> list[str]:
    """Whose orders these are, and how many games the gang had played when its page was made."""
    games = by_game(results_so_far(play, results)).values()
    own = [sides for sides in games if any(side.gang_id == gang.id for side in sides)]
    as_of = "no games yet"
    if own:
        last = max(reversed(own), key=lambda sides: sides[0].date)
        rivals = listed(side.gang for side in last if side.gang_id != gang.id)
        as_of = f"game {len(own)}, {last[0].date}"
        if rivals:
            as_of += f", against {rivals}"
    return [f"Gang: {gang.name}", f"As of: {as_of}"]


def who(gang: Gang, fighter: Fighter | None) -> str:
    """A name that could mean somebody else is followed by the model's number."""
    if fighter is None:
        return STASH
    others = [STASH, *(each.name for each in gang.roster if each.id != fighter.id)]
    if fighter.name.casefold() in map(str.casefold, others):
        return f"{fighter.name} #{fighter.number}"
    return fighter.name


def goods(play: Play, ware: Ware) -> str:
    """What follows "buys", or "with" in a hire."""
    name, sale = _in_a_sentence(ware.item.name), ware.sale
    if sale is None:
        return f"{name} (rare offer) at {ware.price}"
    if sale.fits:
        return _on_a_weapon(ware.item, "for", sale.fits)
    if sale.is_one_swap_of_several:
        replaced = play.pack.catalogue.goods[sale.replaces[0]].item
        return f"{name} instead of {_in_a_sentence(replaced.name)}"
    return name


def sale(seller: str, item: Item, fitted_to: Item | None, held: Collection[Item] = ()) -> str:
    """Where two things share a name, it adds what tells them apart."""
    name = _on_a_weapon(item, "from", fitted_to) if fitted_to else _in_a_sentence(item.name)
    alike = [each for each in held if each.name == item.name]
    fittings = [_in_a_sentence(each.name) for each in held if each.fitted_to == item.id]
    if alike[1:] and fittings:
        name += f" with {', '.join(fittings)}"
    if any(each.value != item.value for each in alike):
        name += f" worth {item.value}"
    return f"{seller} sells {name}"


def advance(fighter: str, offer: Offer) -> str:
    """A characteristic goes by its heading on the card, such as BS."""
    what = offer.name[0].lower() + offer.name[1:] if offer.effect else offer.id
    return f"{fighter} advances {what}"
