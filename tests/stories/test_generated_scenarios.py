"""A game of the 2026 edition in the window: rolled for, scored, and recorded from paper."""

import pytest
from msgspec.structs import replace

from necrodesk.desk import At, campaigns
from tests.support.n26 import Table26

ESCHER = ["gang-queen", "gang-matriarch", *["gang-sister"] * 6, "little-sister", "little-sister"]


@pytest.fixture
def two_of_ten(player, tmp_path):
    table = Table26("core").gang("Vipers", ESCHER).gang("Dust Kings", 10)
    table.play.gangs["Dust Kings"] = replace(table.play.gangs["Dust Kings"], colour=1)
    return player.launch(desk=campaigns.write(tmp_path / "ours.necrodesk", table.play))


def the_game(player):
    desk = player.window.desk
    return desk.look(At(next(iter(desk.books.games))))
