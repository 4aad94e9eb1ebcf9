"""What written orders change."""

from contextlib import closing

import pytest
from click.testing import CliRunner

from necrodesk.cli import necrodesk
from necrodesk.desk import At, Desk
from necrodesk.desk.past import replay_game
from necrodesk.desk.replaying import replay
from necrodesk.errors import Refused
from necrodesk.rules.common.campaign import running
from necrodesk.rules.engine import agenda
from necrodesk.rules.rulesets import EDITIONS, systems_for
from tests.support.finished_games import record
from tests.support.leagues import found
from tests.support.shared_pages import fighter_called, gang_called, league
from tests.support.written_orders import EXAMPLE, carry_out, preview, steps


@pytest.fixture
def desk(tmp_path):
    with closing(league(tmp_path)) as opened:
        yield opened


def gear_of(desk, name):
    return [item.name for item in fighter_called(desk, name).items]


def test_orders_are_one_undo_step_and_their_rolls_wait(desk):
    before, revision = desk.books, desk.revision
    carry_out(desk, EXAMPLE)
    gang = gang_called(desk)
    assert gang.credits == 300 - 15 - 50 - 5
    assert (gear_of(desk, "Pell"), gear_of(desk, "Nix")) == (["Mesh armour"], ["Lasgun"])
    assert fighter_called(desk, "Odda").xp == 6
    assert [due.heading.name for due in agenda.due(desk.look(At(gang=gang.id)))] == [
        "Selling Lasgun"
    ]
    assert replay(before, desk.journal(revision)).books == desk.books
    assert desk.undo().label == "Orders of Night Shift"
    assert desk.books == before


def test_one_bad_line_stops_every_gangs_orders(desk):
    before = desk.books
    both = f"{EXAMPLE}Gang: Anvils\nA1 buys stub gun\n"
    with pytest.raises(Refused, match="Line 8, “A1 buys a pony”"):
        carry_out(desk, f"{both}A1 buys a pony")
    assert desk.books == before
    carry_out(desk, both)
    assert (gear_of(desk, "A1"), gear_of(desk, "Nix")) == (["Stub gun"], ["Lasgun"])
    desk.undo()
    assert desk.books == before


def test_a_named_skill_is_bought_as_the_cheapest_advance_that_gives_it(desk):
    carry_out(desk, "Odda learns Dodge")
    odda = fighter_called(desk, "Odda")
    assert (odda.xp, odda.skills[-1].name, odda.advances[-1].credits) == (3, "Dodge", 20)


def test_orders_that_were_carried_out_are_warned_of_until_they_are_undone(desk):
    carry_out(desk, "Pell buys mesh armour")
    (again,) = preview(desk, "[20:15] Sam: pell buys mesh armor").sections
    assert "already carried out" in again.warnings[0]
    (more,) = preview(desk, "Pell buys mesh armour\nPell buys lasgun").sections
    assert [len(each.warnings) for each in more.outcomes] == [1, 0]
    desk.undo()
    assert preview(desk, "Pell buys mesh armour").sections[0].warnings == []


def test_orders_from_before_the_last_game_are_warned_of(desk):
    ours, theirs = desk.books.gangs
    record(desk, (ours, theirs), ours, [])
    (last,) = {each.date for each in desk.results()} or {g.date for g in desk.books.games.values()}

    def warnings(start):
        return preview(desk, f"{start}Pell buys lasgun").sections[0].warnings

    assert "has played 1 game since" in warnings("As of: no games yet\n")[0]
    assert "dated 2001-03-13" in warnings("[13/03/2001, 20:15] Sam: ")[0]
    assert warnings(f"As of: game 1, {last}, against Anvils\n") == []


def test_a_2026_gang_orders_its_actions_and_shops_with_their_trade_points(tmp_path):
    with closing(league(tmp_path, "2026", "core")) as desk:
        desk.do(At(), running.end_cycle)
        text = "Ysra buys power fist\nYsra visits the trading post\nOdda: visit trading post\n"
        fist, *_ = steps(desk, f"Gang: Night Shift\n{text}")
        assert (fist.credits, fist.trade_points, fist.warnings) == (105, 3, [])
        carry_out(desk, f"Gang: Night Shift\n{text}Pell works a territory")
        assert gang_called(desk).credits == 300 + 15 - 105


@pytest.mark.parametrize(
    ("edition", "system"), [(key, each.id) for key in EDITIONS for each in systems_for(key)]
)
def test_every_edition_and_system_takes_orders(tmp_path, edition, system):
    with closing(league(tmp_path, edition, system)) as desk:
        text = "Odda gives lasgun to Pell\nHire ganger called Nix with laspistol"
        if edition == "classic":
            text = text.replace("ganger", "juve")
        price = sum(step.credits for step in steps(desk, text))
        carry_out(desk, text)
        assert gang_called(desk).credits == 300 - price < 300
        assert (gear_of(desk, "Pell")[-1], gear_of(desk, "Nix")[-1]) == ("Lasgun", "Laspistol")


def test_the_command_previews_and_then_carries_out(tmp_path):
    with closing(league(tmp_path)) as desk:
        path = desk.path
    file = tmp_path / "orders.txt"

    def run(*more):
        result = CliRunner().invoke(necrodesk, ["orders", str(path), str(file), *more])
        with closing(Desk.peek(path)) as after:
            return result, gang_called(after).credits

    file.write_text(f"{EXAMPLE}Pell buys a pony", "utf-16")
    result, credits = run()
    assert (result.exit_code, credits) == (1, 300)
    assert "Cannot read line 6" in result.output
    file.write_text(EXAMPLE, "utf-8-sig")
    result, credits = run("--preview")
    assert (result.exit_code, credits) == (0, 300)
    assert "Pell buys Mesh armour · 15 credits" in result.output
    assert run()[1] == 230
    file.write_text("Pell buys mesh armour")
    result, credits = run()
    assert (result.exit_code, credits) == (1, 230)
    assert "--anyway" in str(result.exception) + result.output
    assert run("--anyway")[1] == 215


def test_repeated_and_old_orders_are_held_back_unless_they_are_meant(desk):
    carry_out(desk, "Pell buys lasgun")
    quoted = "Gang: Night Shift\nYsra buys lasgun\n" * 2
    for again in ("Pell buys lasgun", "Pell buys lasgun\nPell buys flak armour", quoted):
        with pytest.raises(Refused, match="1 line would be carried out again"):
            carry_out(desk, again)
    ours, theirs = desk.books.gangs
    record(desk, (ours, theirs), ours, [])
    old = "As of: no games yet\nPell buys flak armour"
    with pytest.raises(Refused, match="Night Shift played a game after"):
        carry_out(desk, old)
    carry_out(desk, old, anyway=True)
    assert gear_of(desk, "Pell") == ["Lasgun", "Flak armour"]


def test_the_orders_of_several_gangs_are_played_again_with_their_game(desk):
    ours, theirs = desk.books.gangs
    bystander = found(desk, "Third", "escher", ["gang-queen"])
    game_id = desk.challenge(ours, theirs).game
    before, revision = desk.books, desk.revision
    carry_out(
        desk,
        "Gang: Third\nStash buys axe\nGang: Night Shift\nPell buys lasgun\n"
        "Gang: Anvils\nA1 buys stub gun",
    )
    assert replay(before, desk.journal(revision)).books == desk.books
    again = replay_game(desk, game_id, since="began")
    assert [each.action.gang_id for each in again.made[-2:]] == [ours, theirs]
    assert bystander not in [each.action.gang_id for each in again.made]
    assert [again.books.gangs[key] for key in (ours, theirs)] == [
        desk.books.gangs[key] for key in (ours, theirs)
    ]


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("buy Odda a chainsword", "Odda buys Chainsword"),
        ("Can Ysra get a plasma pistol?", "Ysra buys Plasma pistol"),
        ("I'd like to hire a new gang sister called Bee", "Hire a Gang Sister called Bee"),
        ("Odda spends 6xp on BS", "Odda advances: Ballistic Skill"),
    ],
)
def test_orders_as_people_put_them(desk, line, meaning):
    assert [step.meaning for step in steps(desk, f"Gang: Night Shift\n{line}")] == [meaning]
