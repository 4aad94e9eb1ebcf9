"""The names that are suggested for new fighters, or made up for them."""

from contextlib import closing

import pytest

from necrodesk.desk import At, campaigns
from necrodesk.packs import suggested_names
from necrodesk.rules.common.roster import gear, hiring
from tests.support.campaign_files import change_fighter

pytestmark = pytest.mark.case("G20")


@pytest.fixture
def desk(tmp_path):
    with closing(campaigns.create_sample(tmp_path / "sample.necrodesk")) as desk:
        yield desk


def everybody(desk):
    return [f.name.casefold() for gang in desk.books.gangs.values() for f in gang.fighters]


def test_a_name_that_another_gang_has_had_is_not_suggested(desk):
    ours, theirs, *_ = desk.books.gangs.values()
    change_fighter(desk, theirs.fighters[0].id, name="KERF", status="dead")
    assert "Kerf" not in desk.suggest_names(ours.id, len(suggested_names()))


def test_suggestions_stay_unique_after_the_list_has_run_out(desk):
    for gang in desk.books.gangs.values():
        names = desk.suggest_names(gang.id, len(suggested_names()) // 2)
        desk.do(At(gang=gang.id), hiring.hire, gang.id, gang.fighters[-1].type_id, *names)
    assert len(set(everybody(desk))) == len(everybody(desk)) > 2 * len(suggested_names())


def test_names_that_the_rules_make_up_are_unique_too(desk):
    gang = next(iter(desk.books.gangs.values()))
    kind = gang.fighters[-1].type_id
    goods = desk.look().pack.catalogue.goods
    pet = next(key for key, each in goods.items() if each.item.kind == "pet")

    def grow(play, gang_id):
        hiring.hire(play, gang_id, kind, "", "")
        owner = play.gangs[gang_id].fighters[0].id
        gear.receive(play, gang_id, owner, hiring.copy_item(play, pet, 0))
        return "Grow"

    for gang_id in list(desk.books.gangs):
        desk.do(At(gang=gang_id), grow, gang_id)
    assert len(set(everybody(desk))) == len(everybody(desk))
