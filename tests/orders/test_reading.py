"""What written orders mean, however they were typed or copied."""

from contextlib import closing

import pytest

from necrodesk.desk.orders.message import Message
from necrodesk.errors import Refused
from necrodesk.exchange.orders import chat, grammar
from tests.support.night_shift import NIGHT_SHIFT
from tests.support.shared_pages import league
from tests.support.written_orders import EXAMPLE, MEANT, meanings, preview, steps


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with closing(league(tmp_path_factory.mktemp("orders"))) as opened:
        yield opened


def _each_line(start):
    return "".join(f"{start}{line}\n" for line in EXAMPLE.splitlines())


COPIES = [
    _each_line("\u200e[12/03/2026, 20:15:07] Sam Ó Dálaigh: "),
    _each_line("3/12/26, 8:15\u202fPM - +44 7700 900123: "),
    _each_line("[20:15, 12.03.2026] ~Sam: "),
    _each_line("Sam: "),
    _each_line("[8:15 PM]sam_99: "),
    _each_line("Sam (20:15): "),
    _each_line("• "),
    f"Sam — Today at 20:15\n```\n{EXAMPLE}```",
    f"Sam\n — \n12/03/2026 20:15\n{EXAMPLE}",
    f"Sam\n — Yesterday at 8:15 PM\n{EXAMPLE}",
    f"Sam, [12.03.2026 20:15]\n{EXAMPLE}",
    f"> Sam:\n{EXAMPLE}",
    f"Sam, Mar 12, 2026 8:15 PM\n{EXAMPLE}\nThanks!",
    f"On Thu, 12 Mar 2026 at 20:15, Sam <sam@example.org>\nwrote:\n{_each_line('> > ')}",
    f"From: Sam\nDate: Thu, 12 Mar 2026 20:15:00 +0000\nSubject: Re: x\n\n{EXAMPLE}-- \nSam\n",
    EXAMPLE.replace("Gang:", "*Gang:*").replace("BS", "BS <This message was edited>"),
    EXAMPLE.replace("\n", ".\r\n").replace(" ", "\u00a0").replace("Gang:", "GANG :"),
]


@pytest.mark.parametrize("text", COPIES)
def test_what_a_chat_adds_is_left_out(text):
    found = [grammar.plain(said.wordings[-1]) for said in chat.lines_of(text) if said.wordings[-1]]
    assert found[0].endswith("Night Shift")
    assert found[1:] == EXAMPLE.splitlines()[1:]
    assert grammar.looks_like_orders(text)


def test_the_five_forms_read_the_same_from_a_chat_and_in_capitals(desk):
    assert meanings(desk, COPIES[0]) == MEANT
    assert meanings(desk, EXAMPLE.upper().replace("NIX", "Nix")) == MEANT


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("pel buys mesh armor", ["Pell buys Mesh armour"]),
        ("Odda slls lasgun; Pell buys lasgun", ["Odda sells Lasgun", "Pell buys Lasgun"]),
        ("Hier Gang Sister Nix", ["Hire a Gang Sister called Nix"]),
        ("#3 bought a lasgnu", ["Pell buys Lasgun"]),
        ("Pell buys 2x stub guns & flak", [*["Pell buys Stub gun"] * 2, "Pell buys Flak armour"]),
        ("Pell and Ysra each buy a lasgun", ["Pell buys Lasgun", "Ysra buys Lasgun"]),
        ("Buy two lasguns for the Stash please", ["The Stash buys Lasgun"] * 2),
        ("Odda buys lasgun for Pell", ["Pell buys Lasgun"]),
        (
            "Pell buys lasgun with hotshot las pack",
            ["Pell buys Lasgun", "Pell buys Hotshot las pack for Lasgun"],
        ),
        ("Odda gives Pell her lasgun", ["Odda gives Lasgun to Pell"]),
        ("Move lasgun from Odda to the stash", ["Odda gives Lasgun to the Stash"]),
        (
            "Odda stashes lasgun\nPell takes lasgun",
            ["Odda gives Lasgun to the Stash", "The Stash gives Lasgun to Pell"],
        ),
        ("Sell Odda’s lasgun", ["Odda sells Lasgun"]),
        ("Odda sells lasgun and buys autogun", ["Odda sells Lasgun", "Odda buys Autogun"]),
        ("Odda +1 toughness", ["Odda advances: Toughness"]),
        ("Odda learns dodge", ["Odda advances: Dodge"]),
        ("Odda advances random agility skill", ["Odda advances: A random Agility skill"]),
        (
            "Hire 2 gang sisters called Nix and Vex",
            ["Hire a Gang Sister called Nix", "Hire a Gang Sister called Vex"],
        ),
        (
            'Recruit a juve called "Nix with Knives"',
            ["Hire a Little Sister called Nix with Knives"],
        ),
    ],
)
def test_the_ways_in_which_people_write(desk, line, meant):
    assert meanings(desk, f"Gang: night shfit\n{line}") == meant


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Pell buys armour", "“armour” is ambiguous"),
        ("Pell buys knife", "“knife” is ambiguous"),
        ("Pell trains", "no table of actions"),
        ("Hire sister", "could be Gang Sister or Little Sister"),
        ("Hire Gang Sister called Pell\nPell buys lasgun", "could be Pell #3 or Pell #4"),
        ("Hire Gang Sister called Bell\nDell buys lasgun", "could be Pell #3 or Bell #4"),
        ("A1 buys lasgun", "A1 is in Anvils"),
        ("Pell buys a pony", "Nothing called “a pony” is for sale"),
        ("Pell sells boltgun", "There is no “boltgun” with Pell"),
        ("Pell buys 999 lasguns", "from 1 to 20"),
        ("Ysra advances BS", "needs 6 XP"),
        ("Pell buys lasgun at 19:30", "Nothing called"),
        ("see you on Thursday", "It is no order"),
        ("Pell doesn't buy lasgun", "Nobody in Night Shift"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_with_its_cause(desk, line, why):
    (unread,) = preview(desk, f"Gang: Night Shift\n{line}").unread
    assert unread.said.number == 2 + line.count("\n")
    assert why in unread.problem


def test_the_shops_warnings_follow_from_the_lines_before(desk):
    found = steps(desk, "Ysra buys 3 boltguns for 50 credits, plasma pistol, plasma gun")
    assert [each.credits for each in found[:3]] == [55] * 3
    assert found[0].warnings == ["The order says 50, but it costs 55."]
    assert any("the gang has" in each for each in found[-1].warnings)


def test_too_many_purchases_are_refused_before_any_is_tried(desk):
    with pytest.raises(Refused, match="at most 200 things"):
        Message(desk, "Stash buys 20 lasguns\n" * 11)


def test_a_gang_is_not_taken_for_orders():
    notes = "Name,Type,Cost,Notes\nPell,Ganger,50,She buys drinks"
    labelled = "Gang:\tNight Shift\nName\tType\tCost\nPell\tGanger\t50"
    typed = "Gang: Night Shift\nPell - Gang Sister - 50\nAdvances: +1 BS\nOdda (Matriarch) 100"
    for text in (NIGHT_SHIFT, typed, notes, labelled, '{"name": "Pell buys it"}', "", "hello"):
        assert not grammar.looks_like_orders(text)


@pytest.mark.parametrize(
    ("text", "limit"),
    [("x" * 50_001, "50,000 characters"), ("x\n" * 301, "300 lines"), ("x" * 1_001, "1,000 char")],
    ids=["text", "lines", "line"],
)
def test_what_is_past_a_limit_is_refused(text, limit):
    with pytest.raises(Refused, match=limit):
        chat.lines_of(text)
