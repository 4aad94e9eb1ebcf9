"""What an ally does for a gang's purse: discounts, and a Territory that pays twice."""

from msgspec.structs import replace

from necrodesk.model.effects import AppointTerritory, Bargain
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import alliances, boon_payments, calendar
from necrodesk.rules.common.campaign.describing import territory_options
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import NO, Asking, choose, roll, yes_or_no
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.seven_step import allying
from necrodesk.words import dice_words


def discounts(play: Play, gang_id: str) -> Asking[list[Bargain]]:
    """They are rolled once, for the whole visit to the Trading Post."""
    deals = []
    for clause in alliances.clauses_in_force(play, gang_id):
        ability = play.pack.ability(clause.ability) if clause.discount else None
        if ability is None or not ability.bargains:
            continue
        dice = clause.discount
        if better := clause.discount_if_tested:
            prompt = f"{clause.name}: test the alliance, for {dice_words(better)} off?"
            if (yield from yes_or_no("press", prompt, clause.text, NO)):
                dice = better
                yield from allying.strain(play, gang_id)
        less = yield from roll("discount", f"{clause.name}: credits off", dice)
        for each in ability.bargains:
            # The ability itself sees to the rarity.
            deals.append(replace(each, less=less, less_rare=0, name=clause.name))
    return deals


@handles(AppointTerritory)
def _appoint(play: Play, effect: AppointTerritory, cause: Cause) -> Asking[None]:
    gang, alliance = play.gangs[cause.gang_id], alliances.current(play, cause.gang_id)
    held = {each.id: each for each in gang.territories}
    if alliance is None or not held:
        play.log(f"There is no {system_of(play).holdings.one} to name")
        return
    if not alliance.territory_id:
        options = territory_options(play, held.values(), gang)
        named = yield from choose(
            "territory", f"{cause.name}: which {system_of(play).holdings.one}?", options
        )
        alliance = replace(alliance, territory_id=named)
        calendar.update_member(play, gang.id, alliance=alliance)
        play.log(f"{cause.name}: {held[named].name}")
    if not effect.collects:
        return
    if place := held.get(alliance.territory_id):
        boons = boon_payments.paying(play, gang.id, place)
        yield from boon_payments.collect(play, gang.id, place, boons)
    else:
        play.log(f"The gang no longer holds the {system_of(play).holdings.one} that it named")
