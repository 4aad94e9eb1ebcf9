"""What a battlefield does to an attack."""

from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.attacks.cautions import cautions
from necrodesk.sheets.attack_draft import Draft, Habits
from tests.support.generated import Generated


def draft_of(table):
    draft = Draft(table.play, "A1", Habits())
    if draft.targets != ["D1"]:
        draft.pick("D1")
    return draft


def warnings(*goods):
    table = Generated(1, 1, stake="mine-workings").arm("A1", *goods).fight()
    draft = draft_of(table)
    return cautions(table.play, draft.attacker, draft.way.arms, draft.order, draft.target)


def test_visibility_is_mentioned_only_where_a_weapon_outranges_it():
    assert warnings("lasgun") == ['Visibility: the target must be within 18".']
    assert warnings("stub-gun") == []
    assert warnings("lasgun", "photo-goggles") == []


def test_two_aids_to_sight_add_nine_inches_only_once():
    said = warnings("long-las", "photo-goggles", "photo-lumens")
    assert said == ['Visibility: the target must be within 27".']


def test_each_player_has_one_re_roll_in_a_gambling_den():
    table = Generated(1, 1, stake="gambling-den").arm("A1", "lasgun").fight()
    table.do(starting.attack, "A1", draft_of(table).order)
    table.roll(1)
    table.pick("Yes")
    table.roll(6)
    table.roll(6)
    table.roll(1)
    table.pick("Yes")
    table.roll(6)
    assert table.model("D1").wounds_lost == 0
    assert [each.ability.name for each in table.game.given if "Gambling" in each.ability.name] == []
