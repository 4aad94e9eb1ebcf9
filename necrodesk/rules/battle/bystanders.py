"""Hive Dwellers: models of no gang, which the Arbitrator runs."""

from collections.abc import Iterator

from necrodesk.errors import Refused
from necrodesk.model.effects import Announce
from necrodesk.model.game import BYSTANDERS, Model
from necrodesk.model.packs import Bystander, Goods
from necrodesk.model.roster import Fighter
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.battle.state import present
from necrodesk.rules.play import Play
from necrodesk.rules.roster.hiring import copy_item
from necrodesk.rules.roster.shop import COMMON
from necrodesk.rules.tasks import Task, effects_task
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
    return sorted(goods, key=lambda g: (g.item.source not in first, not suits(play, g)))


def add_bystanders(play: Play, count: int, goods_ids: tuple[str, ...]) -> str:
    kind, before = bystander(play), play.game.force(BYSTANDERS)
    last = max((model.fighter.number for model in before), default=0)
    for number in range(last + 1, last + count + 1):
        name, profile = f"{kind.name} {number}", kind.profile
        items = tuple(copy_item(play, each, 0) for each in goods_ids)
        fighter = Fighter(
            play.new_id(),
            number,
            name,
            "",
            kind.name,
            "hanger-on",
            0,
            profile,
            profile,
            items=items,
        )
        play.update_game(models=play.game.models | {fighter.id: Model(fighter, BYSTANDERS)})
    play.say(f"The Arbitrator deploys {counted(count, kind.name)}")
    return f"Add {counted(count, kind.name)}"


def tasks(play: Play) -> Iterator[Task]:
    if present(play.game, BYSTANDERS) and not play.game.outcome:
        kind = bystander(play)
        name = f"{kind.name}s"
        yield effects_task(BYSTANDERS, "", Heading(name), (Announce(kind.text),), Cause(name))
