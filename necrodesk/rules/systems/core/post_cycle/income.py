"""Step 2: each Territory's Boon, or what the gang takes in its place, and Reputation's credits."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.model.asks import AssignAsk, Assignee, Option
from necrodesk.model.cycle_work import InsteadOfIncome
from necrodesk.model.effects import Bargain
from necrodesk.model.territories import Territory
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.campaign.boon_payments import collect
from necrodesk.rules.common.campaign.boons import boons_of
from necrodesk.rules.common.campaign.resources import beside_credits
from necrodesk.rules.common.roster import gear
from necrodesk.rules.common.roster.hiring import copy_item
from necrodesk.rules.common.roster.totals import reputation
from necrodesk.rules.engine.asking import Asking, roll
from necrodesk.rules.engine.effects import apply
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, is_done
from necrodesk.rules.systems.core.post_cycle.data import figures, rates
from necrodesk.rules.systems.core.post_cycle.occasions import gang_in_hand, gang_task
from necrodesk.words import counted, dice_words

_INCOME, _INSTEAD = "income", "instead"


def _income_dice(play: Play, territory: Territory) -> str:
    """A Territory that was made up has no Boons, only its income."""
    if not territory.boons:
        return territory.income or "0"
    boons = boons_of(play, gang_in_hand(play), territory)
    return next((each.amount for each in boons if each.kind == "income"), "0")


def _alternative(play: Play, territory: Territory) -> InsteadOfIncome | None:
    gang, instead = gang_in_hand(play), figures(play).instead_of_income.get(territory.source)
    kinds = [each.kind for each in boons_of(play, gang, territory)]
    if instead is None or "instead-of-income" not in kinds:
        return None
    if instead.hanger_on and any(each.type_id == instead.hanger_on for each in gang.roster):
        return None
    return instead


def _choose_boons(play: Play) -> Asking[None]:
    rows = []
    for territory in gang_in_hand(play).territories:
        if instead := _alternative(play, territory):
            dice = _income_dice(play, territory)
            credits = Option(_INCOME, f"Take {dice_words(dice)} credits")
            options = (credits, Option(_INSTEAD, instead.name, "In place of this cycle's credits"))
            rows.append(Assignee(Option(territory.id, territory.name), options, _INCOME))
    answer = yield AssignAsk(key="boons", prompt="Credits, or something else?", rows=tuple(rows))
    chosen = {row.who.id: pick for row, pick in zip(rows, answer.picks, strict=True)}
    play.update_work(jobs=play.work.jobs | chosen)
    swapped = answer.picks.count(_INSTEAD)
    play.log(
        f"Something else from {counted(swapped, 'Territory', 'Territories')}"
        if swapped
        else "Credits"
    )


def _take_instead(play: Play, territory: Territory, instead: InsteadOfIncome) -> None:
    gang, catalogue = gang_in_hand(play), play.pack.catalogue
    for key in instead.goods:
        price = catalogue.goods[key].price or catalogue.usual_prices.get(key, 0)
        gear.receive(play, gang.id, gear.STASH, replace(copy_item(play, key, price), paid=0))
    if instead.less:
        deal = Bargain(
            goods=(instead.hanger_on,) if instead.hanger_on else (),
            recruits=("hanger-on",) if instead.hanger_on else instead.recruits,
            less=instead.less,
            once=True,
            name=territory.name,
        )
        terms = replace(gang.market, bargains=(*gang.market.bargains, deal))
        play.update_gang(gang.id, market=terms)
    where = "in the Stash" if instead.goods else "at the Trading Post step"
    play.log(f"{instead.name}, {where}")


def _collect(play: Play, territory: Territory) -> Asking[None]:
    instead = _alternative(play, territory)
    if instead and play.work.jobs.get(territory.id) == _INSTEAD:
        _take_instead(play, territory, instead)
        return
    credits = yield from roll("income", "Income", _income_dice(play, territory))
    play.pay_in(play.host, credits, f"Pays {credits}", territory.name)
    for boon in boons_of(play, gang_in_hand(play), territory):
        cause = Cause(territory.name, boon.text, play.host, territory_id=territory.id)
        yield from apply(play, boon.effects, cause)
    resources = [each.id for each in beside_credits(play)]
    boons = boons_of(play, gang_in_hand(play), territory)
    yield from collect(play, play.host, territory, [b for b in boons if b.kind in resources])


def _pay_for_reputation(play: Play) -> None:
    gang, rate = gang_in_hand(play), rates(play).credits_per_reputation
    whole = reputation(gang)
    working = f"{rate} × Reputation {whole}"
    if whole != gang.reputation:
        working += f", of which {whole - gang.reputation} from Territories: our default"
    play.pay_in(gang.id, rate * whole, f"Reputation pays {rate * whole}", working=working)


def tasks(play: Play) -> Iterator[Task]:
    territories = gang_in_hand(play).territories
    if any(_alternative(play, each) for each in territories):
        yield gang_task(play, "boons", "Boons", _choose_boons)
        if not is_done(play, "boons", play.host):
            return
    for each in territories:
        heading = Heading(each.name, "Income", play.host)
        yield Task("territory", each.id, heading, partial(_collect, territory=each))
    yield gang_task(play, "reputation", "Reputation", _pay_for_reputation)
