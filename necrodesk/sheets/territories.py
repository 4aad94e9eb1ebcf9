"""The lists of a campaign's Territories."""

from msgspec.structs import replace

from necrodesk.model.roster import Gang
from necrodesk.model.territories import Territory
from necrodesk.rules.common.campaign import challenges, pool
from necrodesk.rules.common.campaign.pool import known_territories
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.gang import territory_row
from necrodesk.sheets.report import RESULT_IN
from necrodesk.sheets.rows import Chip, ListRow
from necrodesk.words import dotted


def territory_flags(play: Play, territory: Territory) -> list[Chip]:
    """What is unsettled about it."""
    flags = []
    if game := challenges.games_by_stake(play).get(territory.id):
        flags.append(Chip(RESULT_IN if game.result_is_in else "At stake", "warn"))
    if pool.other_holders(play, territory):
        flags.append(Chip("Held twice", "bad"))
    return flags


def territory_rows(play: Play) -> list[ListRow]:
    rows = []
    holders = [(gang, gang.territories) for gang in play.gangs.values()]
    for gang, held in (*holders, (None, play.campaign.unclaimed)):
        for territory in held:
            row = territory_row(play, territory, gang)
            chips = (*territory_flags(play, territory), *row.chips)
            if gang:
                note = dotted(gang.name, row.note)
                rows.append(replace(row, note=note, chips=chips, colour=gang.colour))
            else:
                rows.append(replace(row, chips=(*chips, Chip("Unclaimed", "good"))))
    return rows


def territory_offers(play: Play, gang: Gang | None) -> list[ListRow]:
    """All that the campaign's rules have, to add one by hand."""
    rows = []
    for key, known in known_territories(play).items():
        territory = replace(known, source=key)
        row = territory_row(play, territory, gang)
        held = [Chip(f"Held by {g.name}", "warn") for g in pool.other_holders(play, territory)]
        if pool.in_the_pool(play, territory):
            held.append(Chip("Unclaimed", "good"))
        rows.append(replace(row, chips=(*held, *row.chips)))
    return rows


def territories_to_gain(play: Play, gang: Gang) -> list[ListRow]:
    """Those that are unclaimed or another gang's, as this gang would have them."""
    others = [(each.name, each.territories) for each in play.gangs.values() if each.id != gang.id]
    rows = []
    for holder, held in (("Unclaimed", play.campaign.unclaimed), *others):
        for territory in held:
            if not territory.home:
                rows.append(replace(territory_row(play, territory, gang), chips=(Chip(holder),)))
    return rows
