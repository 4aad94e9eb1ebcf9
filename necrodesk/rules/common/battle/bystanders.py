"""Models of no gang: Hive Dwellers, and those that a scenario brings."""

from collections.abc import Iterator

from necrodesk.errors import Refused
from necrodesk.model.effects import Announce, Spawn
from necrodesk.model.game import BYSTANDERS, Mark, Model
from necrodesk.model.packs import Bystander, Goods
from necrodesk.model.roster import Fighter, Item
from necrodesk.model.work import Cause, Heading
from necrodesk.packs.bounds import MOST_BYSTANDERS
from necrodesk.packs.vehicles import is_for_vehicles
from necrodesk.rules.common.battle.marks import place_mark
from necrodesk.rules.common.battle.state import present
from necrodesk.rules.common.roster.gear import fitted
from necrodesk.rules.common.roster.hiring import copy_item
from necrodesk.rules.common.roster.market import COMMON
from necrodesk.rules.engine.asking import Asking, roll
from necrodesk.rules.engine.guards import check_count
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import tally
from necrodesk.rules.engine.tasks import Task, effects_task
from necrodesk.words import counted

HIVE_DWELLERS = "hive-dwellers"


def bystander(play: Play) -> Bystander:
    if play.pack.edition.bystander is None:
        raise Refused("This edition has no Hive Dwellers.")
    return play.pack.edition.bystander


def suits(play: Play, goods: Goods) -> bool:
    cheap = goods.price is not None and goods.price <= bystander(play).cheap
    return goods.item.kind == "weapon" and goods.availability == COMMON and cheap


def equipment(play: Play) -> list[Goods]:
    """They may have anything, but cheap Common weapons come first."""
    first = bystander(play).first
    goods = (g for g in play.pack.catalogue.goods.values() if g.item.kind in ("weapon", "wargear"))
    goods = (g for g in goods if not is_for_vehicles(g.item))
    return sorted(goods, key=lambda g: (g.item.source not in first, not suits(play, g)))


def _deploy(play: Play, kind: Spawn, count: int) -> None:
    check_count(len(play.game.force(BYSTANDERS)) + count, MOST_BYSTANDERS, "models of no gang")
    last = max((model.fighter.number for model in play.game.force(BYSTANDERS)), default=0)
    skills = tuple(play.pack.catalogue.skills[each] for each in kind.skills)
    for number in range(last + 1, last + count + 1):
        items: tuple[Item, ...] = ()
        for goods in kind.goods:
            items += (fitted(play, copy_item(play, goods, 0), items),)
        name = kind.name if kind.mark else f"{kind.name} {number}"
        fighter = Fighter(
            play.new_id(),
            number,
            name,
            "",
            kind.name,
            "hanger-on",
            0,
            kind.profile,
            kind.profile,
            items=items,
            skills=skills,
        )
        play.update_game(models=play.game.models | {fighter.id: Model(fighter, BYSTANDERS)})
        if kind.mark:
            place_mark(play, Mark(play.new_id(), kind.mark, fighter.id))
    play.log(f"{counted(count, kind.name)} placed")


@command("add-bystanders")
def add_bystanders(play: Play, count: int, goods_ids: tuple[str, ...]) -> str:
    kind = bystander(play)
    _deploy(play, Spawn(kind.name, kind.profile, goods=goods_ids), count)
    return f"Add {counted(count, kind.name)}"


@handles(Spawn)
def _spawn(play: Play, effect: Spawn, cause: Cause) -> Asking[None]:
    times = sum(tally(play, effect.per, s.gang_id) for s in play.game.sides) if effect.per else 1
    count = yield from roll("count", f"How many: {effect.name}", effect.count)
    _deploy(play, effect, times * count)


def is_local(play: Play, model: Model) -> bool:
    """The Arbitrator's own, as against those that a scenario brings."""
    kind = play.pack.edition.bystander
    return kind is not None and (model.gang_id, model.fighter.type_name) == (BYSTANDERS, kind.name)


def tasks(play: Play) -> Iterator[Task]:
    if any(is_local(play, m) for m in present(play.game, BYSTANDERS)) and not play.game.outcome:
        kind = bystander(play)
        name = f"{kind.name}s"
        yield effects_task(BYSTANDERS, "", Heading(name), (Announce(kind.text),), Cause(name))
