"""Gangs as people type them."""

import pytest

from necrodesk.errors import Refused
from necrodesk.exchange.reading import Pasted
from tests.support.other_tools import SAMPLES, previewed, roster, said

LISTS = {
    "dashes": """Night Shift - Escher
        \rYsra – Gang Queen – Boltgun, Mesh armour – 195 credits
        \rPell – Gang Sister – Lasgun – 55 credits""",
    "bullets": """**Night Shift** (House Escher)

**Leader**
Ysra (Gang Queen) - 195cr
- Boltgun
- Mesh armour

**Gangers**
Pell (Gang Sister) - 55cr
- Lasgun""",
    "types first": """[b]Night Shift[/b]
House: Escher
1. Gang Queen "Ysra" w/ boltgun and mesh armour (195)
2. Gang Sister: Pell, lasgun (55)""",
    "chat": """[19:02] kit: here is what I am bringing tomorrow
[19:02] kit: Night Shift, Escher
[19:03] kit: Ysra the Gang Queen with boltgun + mesh armour = 195
[19:03] kit: Pell, Gang Sister with a lasgun = 55""",
    "labels": """Gang name: Night Shift
Gang type: Escher

Name: Ysra
Type: Gang Queen
Weapons: Boltgun
Armour: Mesh armour
Cost: 195

Name: Pell
Type: Gang Sister
Weapons: Lasgun
Cost: 55""",
    "names on their own lines": """Night Shift (Escher)

Ysra
Gang Queen, 195 credits
Boltgun, mesh armour

Pell
Gang Sister, 55 credits
Lasgun""",
    "each thing priced": """Night Shift (Escher)
Ysra - Gang Queen (125), boltgun (55), mesh armour (15)
Pell - Gang Sister (50), lasgun (5)""",
    "ranks first": """Night Shift - Escher - 1000pts
Leader - Ysra - Gang Queen - Weapons: boltgun, mesh armour - 195
Ganger: Pell (Gang Sister) lasgun (55)
250/1000 credits""",
    "our own Markdown": """# Night Shift

- Escher · Law Abiding · 2 fighters
- Rating 250 · Credits 30 · Wealth 280 · Reputation 1

**1. Ysra** · Gang Queen · 195 credits · 0 XP

- `M 5"  WS 3+  BS 3+  S 3  T 3  W 2  I 2+  A 3  Ld 5+  Cl 5+  Wil 6+  Int 7+`
- Weapons: Boltgun
- Wargear: Mesh armour

**2. Pell** · Gang Sister · 55 credits · 0 XP

- Weapons: Lasgun""",
    "types in headings": """Night Shift (Escher)
Leaders:
Ysra - boltgun, mesh armour - 195
Gangers:
Pell - lasgun - 55""",
    "a roster's text": """++ Night Shift (Escher) [250 Credits] ++
+ Leader +
Ysra - Leader [195 Credits]: Boltgun, Mesh Armour
+ Gangers +
Pell - Ganger [55 Credits]
. Weapons: Lasgun
++ Total: [250 Credits] ++""",
}


@pytest.mark.parametrize("layout", LISTS)
def test_one_gang_in_many_layouts(layout):
    gang = previewed(Pasted(LISTS[layout]))[1].gang
    assert roster(gang) == {"Ysra": (195, ["Boltgun", "Mesh armour"]), "Pell": (55, ["Lasgun"])}
    assert (gang.name, gang.type_name) == ("Night Shift", "Escher")
    assert [each.category for each in gang.fighters] == ["leader", "ganger"]


def test_a_remark_after_a_cost_and_a_second_figure_are_reported():
    text = "Ysra - Gang Queen, boltgun - 180 (unpainted)\nPell - Gang Sister - 50 - lasgun - 55"
    _, arrival = previewed(Pasted(text))
    assert [cost for cost, _ in roster(arrival.gang).values()] == [180, 55]
    assert "unpainted" in said(arrival)
    assert "55 is taken for the cost, and not 50" in said(arrival)


def test_a_forum_list():
    _, arrival = previewed(SAMPLES / "forum-list.txt")
    assert roster(arrival.gang) == {
        "Ysra": (195, ["Boltgun", "Mesh armour"]),
        "Pell": (55, ["Lasgun"]),
        "Nix": (40, ["Autopistol", "Autopistol"]),
    }
    assert "Rating: 290, in the file and by our sums" in map(str, arrival.findings)


def test_a_blog_list_keeps_its_prose_and_sees_through_a_nickname():
    marl, tick = previewed(SAMPLES / "blog-list.txt")[1].gang.fighters
    assert (marl.category, marl.notes) == ("leader", "Marl has led them since the flood.")
    assert [each.name for each in marl.items] == ["Boltgun", "Chainsword"]
    assert (tick.category, [e.name for e in tick.items]) == ("ganger", ["Autogun", "Frag grenades"])


def test_counts_skills_injuries_the_stash_and_the_dead():
    text = """Night Shift (Escher)
Any advice is welcome, as this is my first campaign!
Ysra - Gang Queen, boltgun, Step Aside, Eye Injury, 4 XP - 180
2x Gang Sister with lasgun - 55 each

Dead:
Marl - Gang Sister

Stash: respirator, 35 credits
Reputation: 3"""
    _, arrival = previewed(Pasted(text))
    gang = arrival.gang
    ysra, _, _, marl = gang.fighters
    assert [each.name for each in (*ysra.skills, *ysra.injuries)] == ["Step Aside", "Eye Injury"]
    assert roster(gang)["Gang Sister"] == roster(gang)["Gang Sister 2"] == (55, ["Lasgun"])
    assert (ysra.xp, marl.status, gang.credits, gang.reputation) == (4, "dead", 35, 3)
    assert [each.name for each in gang.stash] == ["Respirator"]
    assert "Any advice is welcome" in said(arrival)


@pytest.mark.parametrize(
    "text", ["See you at eight.\nBring dice, and a tape.", "Milk - 2\nEggs - 6"]
)
def test_other_text_is_no_gang(text):
    with pytest.raises(Refused, match="not a gang file"):
        previewed(Pasted(text))
