"""Which Trade Routes a gang holds, and what each gives it. It changes nothing."""

from necrodesk.model.roster import Gang
from necrodesk.model.territories import Boon, Territory
from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.roads.data import ROUTES_FOLDER, figures
from necrodesk.rules.systems.roads.network import routes_along
from necrodesk.words import dice_words


def known_routes(play: Play) -> dict[str, Territory]:
    return play.pack.system_data(ROUTES_FOLDER).territories


def sections_of(gang: Gang) -> set[str]:
    return {each.source for each in gang.territories}


def held_by(gang: Gang) -> list[str]:
    return list(routes_along(sections_of(gang)))


def is_raider(play: Play, gang: Gang) -> bool:
    if gang.type_id in figures().always_raiders:
        return True
    return settings.choice(play, "raiders") == "outlaws" and calendar.is_outlaw(play, gang)


def bonuses(route: Territory, raiding: bool) -> list[Boon]:
    return [each for each in route.boons if each.outlaw in (None, raiding)]


def bonus_in_words(route: Territory, raiding: bool) -> str:
    said = []
    for boon in bonuses(route, raiding):
        if boon.kind == "income" and boon.amount:
            said.append(f"Pays {dice_words(boon.amount)}.")
        if boon.text:
            said.append(boon.text)
    return " ".join(said) or "Nothing."
