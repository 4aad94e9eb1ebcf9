"""What a file's gear is worth, where the file does not plainly say."""

from collections import Counter

from necrodesk.exchange.entries import FighterEntry
from necrodesk.exchange.findings import Choice, Findings
from necrodesk.model.packs import FighterType
from necrodesk.rules.engine.play import Play


def price_for(play: Play, source: str, kind: FighterType | None, gang_type: str) -> int | None:
    """On the bearer's list, at the Trading Post, on the gang's other lists, or on anybody's."""
    catalogue = play.pack.catalogue
    listing = catalogue.lists.get(kind.id, {}).get(source) if kind else None
    if listing:
        return listing.price
    if catalogue.goods[source].price is not None:
        return catalogue.goods[source].price
    own = Counter[int]()
    anybodys = Counter[int]()
    for key, each in catalogue.fighter_types.items():
        listing = catalogue.lists.get(key, {}).get(source)
        if listing and listing.price:  # What is free to one type is not worthless.
            anybodys[listing.price] += 1
            if each.gang == gang_type:
                own[listing.price] += 1
    prices = own or anybodys
    return prices.most_common(1)[0][0] if prices else None


def gear_is_extra(fighters: list[tuple[FighterEntry, FighterType]], findings: Findings) -> bool:
    """Whether the prices beside the gear are to be added to each fighter's own cost.

    They are, unless the costs are nearer to what the catalogue asks for type and gear together.
    """
    votes = []
    for entry, kind in fighters:
        if entry.gear_cost and entry.cost is not None:
            bare = abs(entry.cost - kind.cost)
            votes.append(not kind.id or bare <= abs(entry.cost - kind.cost - entry.gear_cost))
    if not votes:
        return True
    choices = (
        Choice("added", "are added to each fighter's own cost"),
        Choice("included", "are in each fighter's cost already"),
    )
    usual = "added" if 2 * sum(votes) >= len(votes) else "included"
    return findings.ask("inferred", "gear costs", "Prices of gear", choices, usual) == "added"
