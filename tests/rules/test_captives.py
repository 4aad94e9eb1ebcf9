import pytest

from necrodesk.model.asks import Answer
from necrodesk.model.roster import Guest
from necrodesk.rules.common.aftermath import captives
from necrodesk.rules.common.aftermath.recording import DOWN, OUT, Takedown
from necrodesk.rules.common.prebattle import guests
from tests.support.aftermath import classic, house, income, played


def taken(table, *names):
    played(table, ends=dict.fromkeys(names, OUT))
    for name in names:
        table.roll(6, 1, on=f"{name}: Injury")
    return table


def armed(table, name="D2"):
    table.give(name, "lasgun", 25)
    return table


def stash(table, gang="A"):
    return [item.name for item in table.play.gangs[gang].stash]


def test_gangs_that_hold_each_others_fighters_swap_the_dearest_first():
    table = taken(armed(classic(), "D3"), "A2", "D2", "D3")
    assert table.task().ask.prompt == "Exchange A2 for D3?"
    table.default()
    assert [table.fighter(n).status for n in ("A2", "D3", "D2")] == ["active", "active", "captured"]
    assert table.titles == ["D2: Fate"]


def test_a_ransom_moves_credits_and_the_gear_goes_home_too():
    table = taken(armed(classic()), "D2")
    table.pick("Ransom")
    table.answer(Answer(number=40))
    back = table.fighter("D2")
    assert (table.credits(), table.credits("D"), back.status) == (40, -40, "active")
    assert "Lasgun" in [item.name for item in back.items]


@pytest.mark.parametrize(
    ("captor_outlaw", "owner_outlaw", "price"),
    [(False, False, 20), (False, True, 95), (True, False, 75)],
)
def test_a_sale_pays_and_the_captor_keeps_the_gear(captor_outlaw, owner_outlaw, price):
    table = armed(classic(outlaw=captor_outlaw))
    table.play.update_gang("D", outlaw=owner_outlaw)
    taken(table, "D2").pick("Sell")
    if table.due:
        table.roll(4)
    assert (table.credits(), table.fighter("D2").on_roster) == (price, False)
    assert "Lasgun" in stash(table)


def test_each_captive_in_the_mine_adds_one_to_its_d6_until_freed_between_games():
    table = taken(classic(territories=["mine-workings"]), "D2", "D3")
    table.pick("Put to work")
    table.pick("Put to work")
    table.postgame_until("income")
    table.jobs(A2="Mine")
    table.roll(3, on="A2: Income")
    assert income(table) == 50
    table.play.game_in_hand = None
    table.do(captives.deal_with, "D2")
    table.pick("Set free")
    played(table, "income").jobs(A2="Mine")
    table.roll(3, on="A2: Income")
    assert income(table) == 40


@pytest.mark.parametrize(("resists", "joins"), [((3, 3), True), ((3, 4), False)])
def test_redemptionists_convert_or_kill(resists, joins):
    table = armed(classic(["redemptor-priest"], "redemptionists"))
    table.edit("D2", xp=25)
    taken(table, "D2").pick("Convert")
    table.roll(3, 3)  # With Ld 8 against Ld 7, and a tie fails.
    table.roll(*resists)
    flock = [(f.name, f.type_name, f.xp, f.items) for f in table.play.gangs["A"].roster[1:]]
    assert flock == [("D2", "Brother", 25, ())] * joins
    assert table.fighter("D2").status == ("retired" if joins else "dead")


def test_an_escape_artist_is_never_held():
    table = classic()
    table.teach("D2", "escape-artist")
    assert (taken(table, "D2").fighter("D2").status, table.due) == ("active", [])


@pytest.mark.parametrize(
    ("face", "status", "lost"),
    [(1, "dead", False), (2, "captured", False), (3, "active", True), (4, "active", False)],
)
def test_a_concealed_blade_gives_one_try(face, status, lost):
    table = armed(classic())
    table.give("D2", "concealed-blade", 10)
    taken(table, "D2").pick("Yes")
    table.roll(face)
    assert (table.fighter("D2").status, "Lasgun" in stash(table)) == (status, lost)
    assert "Concealed blade" not in [item.name for item in table.fighter("D2").items]


def test_a_bounty_hunter_captures_with_no_roll_and_a_wanted_captive_pays_income():
    table = armed(classic([*house(1), "bounty-hunter"]))
    played(table, ends={"D2": OUT}, takedowns=(Takedown("D2", "A3"),)).pick("Yes")
    table.roll(6)
    table.pick("Turn in")
    table.roll(1)
    assert (income(table), table.fighter("D2").on_roster) == (75, False)


def test_a_power_maul_leaves_no_injury_but_its_victim_still_cannot_work():
    table = classic(territories=["slag"])
    table.give("D1", "power-maul", 35)
    played(table, ends={"A2": OUT}, takedowns=(Takedown("A2", "D1"),)).pick("Yes")
    assert table.due == []
    table.postgame_until("income")
    assert "A2" not in table.jobs_open()


def test_a_dead_outlaws_bounty_is_the_players_to_claim():
    table = played(classic(outlaw=True), ends={"A2": OUT}, takedowns=(Takedown("A2", "D1"),))
    table.roll(1, 1)
    table.pick("Yes", on="A2: Bounty")
    assert table.credits("D") == 50


def test_a_guests_captive_is_kept_by_name_and_can_be_sold():
    table = classic()
    table.do(guests.invite, "Far Boys", "goliath", Guest(1000, 4, 400))
    guest = next(key for key, gang in table.play.gangs.items() if gang.guest)
    played(table, gangs=("A", guest), ends={f"{guest}-2": DOWN}).pick("FB 2")
    table.answer(Answer(text="Big Ott"))
    table.default()
    assert [each.name for each in table.play.gangs[guest].roster] == ["Big Ott"]
    table.pick("Sell", on="Big Ott: Fate")
    table.roll(2)
    assert (table.credits(), table.play.gangs[guest].fighters) == (10, ())
    table.postgame_until("finished")
