"""Paying the bonuses of Trade Routes."""

from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import CollectRoutes, Effect
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import boon_payments, calendar, settings
from necrodesk.rules.common.campaign.payday import is_payday
from necrodesk.rules.common.features import Feature, Note
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.roads import routes, sections
from necrodesk.rules.systems.roads.data import ROUTES_FOLDER, figures
from necrodesk.rules.systems.roads.network import routes_along

# What begins a gang's tag for a route. All but the last are gone as the next cycle begins.
_TRADING, _RAIDING, _SETTLED_IN, _HAD_GIFT = "trading/", "raiding/", "routes-in/", "had-gift/"


def _add_tag(play: Play, gang_id: str, tag: str) -> None:
    tags = calendar.member(play, gang_id).tags
    calendar.update_member(play, gang_id, tags=tuple(dict.fromkeys((*tags, tag))))


def _paying_routes(play: Play, gang_id: str) -> Asking[list[str]]:
    gang = play.gangs[gang_id]
    if settings.choice(play, "shared-sections") == "all":
        return routes.held_by(gang)
    known, raiding = routes.known_routes(play), routes.is_raider(play, gang)
    unused = routes.sections_of(gang)
    picked: list[str] = []
    while paths := {key: path for key, path in routes_along(unused).items() if key not in picked}:
        options = [
            Option(key, known[key].name, routes.bonus_in_words(known[key], raiding))
            for key in paths
        ]
        detail = "A section serves only one."
        picked.append((yield from choose("route", "Which route pays?", options, detail=detail)))
        unused -= set(paths[picked[-1]])
    return picked


def _pay(play: Play, gang_id: str, route_id: str) -> Asking[None]:
    route = replace(routes.known_routes(play)[route_id], source=route_id)
    raiding = routes.is_raider(play, play.gangs[gang_id])
    _add_tag(play, gang_id, (_RAIDING if raiding else _TRADING) + route_id)
    has_had_it = _HAD_GIFT + route_id in calendar.member(play, gang_id).tags
    for boon in routes.bonuses(route, raiding):
        if boon.effects and has_had_it and settings.choice(play, "route-gifts") == "once":
            play.log(f"{route.name} has given its gift already")
        elif boon.effects:
            _add_tag(play, gang_id, _HAD_GIFT + route_id)
            yield from boon_payments.collect(play, gang_id, route, [boon])
        elif boon.kind == "income":
            yield from boon_payments.collect(play, gang_id, route, [boon])
        else:
            play.log(f"{route.name}: {boon.text}")


@handles(CollectRoutes)
def _collect_routes(play: Play, effect: CollectRoutes, cause: Cause) -> Asking[None]:
    """The cause's thing is one route. With none, each is queued as a task of its own."""
    gang_id = cause.gang_id
    if cause.thing_id:
        yield from _pay(play, gang_id, cause.thing_id)
        return
    tags = calendar.member(play, gang_id).tags
    settled = f"{_SETTLED_IN}{calendar.now(play)}"
    if settled in tags:  # It was paid as it joined.
        return
    kept = [tag for tag in tags if not tag.startswith((_TRADING, _RAIDING, _SETTLED_IN))]
    calendar.update_member(play, gang_id, tags=(*kept, settled))
    if is_payday(play) and not play.gangs[gang_id].guest:
        for key in (yield from _paying_routes(play, gang_id)):
            name = routes.known_routes(play)[key].name
            play.queue(Cause(name, gang_id=gang_id, thing_id=key), effect)


class TradeRoutes(Feature):
    def on_joining(self, play: Play, gang_id: str) -> Asking[None]:
        yield from sections.deal_to(play, gang_id)
        yield from apply(play, [CollectRoutes()], Cause("Trade Routes", gang_id=gang_id))

    def cycle_dues(self, play: Play) -> Iterator[Effect]:
        yield CollectRoutes()

    def reference_notes(self, play: Play) -> Iterator[Note]:
        places = figures().places
        for key, (start, end) in figures().routes.items():
            route = routes.known_routes(play)[key]
            paragraphs = (
                f"A gang holds it if its own sections join {places[start].name} "
                f"to {places[end].name}.",
                f"Traders: {routes.bonus_in_words(route, raiding=False)}",
                f"Raiders: {routes.bonus_in_words(route, raiding=True)}",
            )
            status, rule_key = route.status or "house rule", f"{ROUTES_FOLDER}/{key}"
            yield Note(route.name, "Trade Route", status, paragraphs, "territories", rule_key)
