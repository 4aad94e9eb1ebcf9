"""Which roll gives which row, for the tables that no other test plays through roll by roll.

Each table is its dice, and then each row's rolls with a word or two of its name. "<3" is three or
less. An edge row may be open in the pack where no roll or modifier could pass it.
"""

import pytest

from necrodesk.dice import parse
from necrodesk.model.effects import GainTerritory, OfferItem
from necrodesk.packs.systems import data_folders
from necrodesk.packs.tables import tables_in
from necrodesk.rules.rulesets import shipped

MODERN = {
    "loot-casket": "D6: 1 frag trap; 2-3 D6 credits; 4-6 ammo cache",
    "smash-casket": "D6: <5 shut; 6+ opens",
    "booby-trap": "D6: 1 dud; 2-3 Nothing; 4-6 explodes",
    "petition": "D6: 1-5 for 40; 6-10 for 80; 11-15 Refused; 16+ fined",
    "claiming-bounties": "D6: 1-2 No bounty; 3-6 D6×10",
    "haggle": "2D6: 2-3 Nothing; 4-6 Common; 7+ Rare",
    "dominion-scenarios": "2D6: 2-3 more Territories; 4-5 Border Dispute; 6-7 Smash & Grab; "
    "8-9 The Trap; 10-12 fewer Territories",
    "uprising-scenarios": "2D6: 2-3 Any; 4-5 Meat Harvest or Scavenge; "
    "6-7 Hit and Run or Show of Force; 8-9 Search and Destroy; 10-12 Any",
    "house-favours": "2D6: 2 Displeasure; 3-5 No Effect; 6-8 Arms; 9-10 New Blood; "
    "11-12 Trainer; 13+ Old Pro",
    "outlaw-favours": "2D6: 2 Bad Business; 3-5 Scum; 6-8 Cause; 9-10 Young Guns; 11-12 Wisdom; "
    "13+ Wanderer",
    "chaos-favours": "2D6: 2 Devoured; 3-5 Omens; 6-8 Weaponry; 9-10 Converts; 11-12 Witch; "
    "13+ Eye",
    "cult-favours": "2D6: 2 Cull; 3-5 Industry; 6-8 Evolution; 9-10 Whispers; 11-12 Bond; "
    "13+ Birth",
    "bonds-of-order": "D6: 1 Price; 2 Head Hunters; 3 Crack Down; 4 Suppression; 5 Medicine; "
    "6 Call",
    "hand-of-chaos": "D6: 1 Shortages; 2 Dreams; 3 Rotting; 4 Abundant; 5 Blood; 6 Hunger",
    "scavenging": "2D6: 2-3 Unfortunate; 4-5 Paid in Blood; 6-7 Scrap; 8-9 Cache; "
    "10-11 Survivors; 12 Holestead",
    "lost-holestead": "D6: 1-5 Ganger; 6 Champion",
    "uprising-territories": "D66: 11-13 Hab Level; 14-16 Reclamation; 21-23 Shrine; "
    "24-26 Manufactorum; 31-33 Guilder; 34-36 Slave Pits; 41-43 Settlement; 44-46 Ash Gate; "
    "51-53 Fungal; 54-56 Thermal; 61-63 Wastelands; 64-66 Wall Outpost",
    "guilder-stronghold-recruit": "D6: 1-2 Nobody; 3-6 Ganger",
    "guilder-stronghold-ruined-recruit": "D6: 1-2 Nobody; 3-6 Juve",
    "settlement-recruit": "D6: 1-2 Nobody; 3-6 Juve",
    "settlement-ruined-recruit": "D6: 1-2 Nobody; 3-6 Juve",
    "ash-gate-recruit": "D6: 1-3 Nobody; 4-6 Juve",
    "precinct-fortress-recruit": "D6: 1-2 Nobody; 3-6 Ganger",
    "precinct-fortress-ruined-recruit": "D6: 1-3 Nobody; 4-6 Juve",
    "chaos-fane-recruit": "D6: 1-3 Nobody; 4-6 Ganger",
    "chaos-fane-ruined-recruit": "D6: 1-2 Nobody; 3-6 Juve",
    "live-round": "D6: 1-3 Not yet; 4-6 goes off",
    "debris": "D6: 1 random fighter; 2-6 Nobody",
    # In scenarios
    "daemonic-ritual": "D6: <3 Veil; 4-6 Tendrils; 7-9 Screams; 10-12 Dancers; 13+ Vomits",
    "daemon-wakes": "D6: 1-4 sleeps; 5-6 wakes",
    "daemon-leap": "D6: 1-4 stays; 5-6 leaps",
    "exorcism": "D6: 1-4 leaps; 5-6 destroyed",
    "frenzy": "D6: 1 +2 Strength; 2 +2 Movement; 3 +1 Attack; 4 +1 Initiative; 5 +2 Toughness; "
    "6 +3 Attacks",
    "landing": "D6: 1-4 Not yet; 5-6 lands",
    "riches-crew": "2D6: 2-3 to 5; 4-5 to 6; 6-8 to 7; 9-10 to 8; 11-12 to 9",
    "horrors": "D6: 1 strikes; 2-3 No actions; 4-5 One action; 6 freely",
    "deposit": "D6: 1-5 more; 6 used up",
    "ghast": "D6: 1-3 opponent; 4-5 psyker; 6 +2",
    "muddled": "D6: 1-3 wasted; 4-6 works",
    "grinder-casket": "2D6: 2 Heavy stubber; 3 Flamer; 4 Autogun; 5 Shotgun; 6 Autopistol; "
    "7 Stub gun; 8 Axe; 9 Stiletto knife; 10 Sword; 11 Power axe; 12 Heavy rock cutter",
    "harvest": "D6: 1-2 runs; 3-6 Harvested",
    "shot-hiver": "D6: 1-4 Lives; 5-6 Removed",
    "unmasking": "D6: 1-4 flesh; 5-6 Cyborg",
    "cyborg-mission": "D6: 1-2 nearest; 3-4 Leaders; 5-6 away",
    "struggle": "2D6: <6 Flesh Wound; 7-12 held; 13+ Free",
    "free-captive": "D6: 1-2 held; 3-6 Freed",
    "spotting": "D6: <3 nothing; 4+ Spotted",
    "scavenge": "D6: 1 explodes; 2-3 Nothing; 4-6 Loot",
    "search": "D6: 1-4 Nothing; 5-6 Finds",
    "bloodlust": "2D6: <9 freely; 10-13 nearest enemy; 14+ either side",
    "grabbed": "D6: 1 trap; 2-5 D6×10; 6 3D6×10",
    "plundered": "D6: 1 Nothing; 2-5 D6×10; 6 3D6×10",
    "marauders-aim": "D3: 1 Bushwhack; 2 Scrag; 3 Mayhem",
    "trap-priority": "D6: <6 attacker; 7+ defender",
}

CLASSIC = {
    "classic-scenarios": "2D6: 2 unstable roof; 3 higher-rated; 4-6 Gang Fight; 7-11 lower-rated; "
    "12 double XP",
    "roof": "D6: 1-3 holds; 4-6 comes down",
    "burning": "D6: 1-5 Burns; 6 out",
    "monsters": "D6: 1-5 quiet; 6 attacks",
    "head-wound": "D6: 1-3 Stupidity; 4-6 Frenzy",
    "old-battle-wound-before": "D6: 1 plays up; 2-6 Fit",
    "spore-sickness": "D6: 1-3 sick; 4-6 Cured",
    "concealed-blade": "D6: 1 Killed; 2 captive; 3 no gear; 4-6 Free",
    "mung-vase": "D6: 1 Nothing; 2 D6; 3 30+4D6; 4 30+6D6; 5 2D6x5; 6 2D6x10",
    "outlaw": "2D6: <2 Outlawed; 3-11 No action; 12+ Watchmen",
    "settlement": "D6: 1-5 Nobody; 6 juve",
    "outlaw-settlement": "D6: 1-5 Nobody; 6 juve",
    "redemptionist-settlement": "D6: 1-5 Nobody; 6 Novice",
    "fungus": "D6: 1 Poisoned; 2-6 Fed",
    "territory": "D66: 11 Chem Pit; 12-16 Old Ruins; 21-25 Slag; 26 Mineral; 31-35 Settlement; "
    "36 Mine Workings; 41-42 Tunnels; 43-44 Vents; 45-46 Holestead; 51-52 Water Still; "
    "53-54 Drinking Hole; 55-56 Guilder; 61 Doc; 62 Workshop; 63 Gambling; 64 Spore; "
    "65 Archeotech; 66 Green Hivers",
    "outlander-territory": "D66: 11-16 Collapsed Dome; 21-24 Wastes; 25-26 Fungus; "
    "31-32 Settlement; 33-36 Rad Zone; 41-42 Workshop; 43-44 Sump; 45-46 Holestead; 51-54 Sludge; "
    "55-56 Power Cable; 61-63 Scrap Yard; 64-65 Outpost; 66 Green Hivers",
    "redemptionist-territory": "D66: 11-16 Wastes; 21-26 Old Ruin; 31-36 Slag Pile; "
    "41-46 Settlement; 51-53 Holestead; 54-56 Weapons Cache; 61-63 Seminary; 64-66 Hidden",
    "outlaw-rare-trade": "D66: 11 Archeotech; 12 dynamo; 13 mould; 14 Spook; 15-16 Wild Snake; "
    "21 Gas; 22 Grenades; 23 Ammo; 24 Gunsight; 25 Armour; 26 Oddity; 31 Concealed; 32 venom; "
    "33 Blindsnake; 34 Berserker; 35 goggles; 36 Stinger pouch; 41 Rad counter; 42 map; 43 maul; "
    "44 Grapnel; 45 visor; 46 Respirator; 51-53 Raid gear; 54-56 Drug; 61-63 Gamble; "
    "64-65 Rumour; 66 Healer",
    "outlaw-rare-trade-gas-grenades": "D6: 1-2 Choke; 3-4 Scare; 5-6 Hallucinogen",
    "outlaw-rare-trade-grenades": "D6: 1 Melta; 2-3 Photon; 4 Plasma; 5-6 Smoke",
    "outlaw-rare-trade-ammo": "D6: 1-2 Hotshot; 3-5 Drum; 6 Hellfire",
    "outlaw-rare-trade-gunsight": "D6: 1-2 Red-dot; 3 Mono; 4-5 Telescopic; 6 Infra-red",
    "outlaw-rare-trade-armour": "D6: 1-3 Flak; 4-5 Mesh; 6 Carapace",
    "outlaw-rare-trade-oddity": "D6: 1-3 slime; 4-6 vase",
    "outlaw-rare-trade-raid-gear": "D6: 1-3 Silencer; 4-6 Screamers",
    "outlaw-rare-trade-drug-contact": "D6: 1-3 Kalma; 4-5 Slaught; 6 Spur",
}


def tables_of(edition):
    pack = shipped(edition)
    post_game = tuple(
        each for each in map(pack.system_data, data_folders(edition)) if each.edition == edition
    )
    return tables_in((pack.edition, pack.abilities, post_game, pack.scenarios))


def rolls_in(span):
    """An open end is tried a few steps out, as a modifier would take it."""
    if span.startswith("<"):
        return range(int(span[1:]) - 6, int(span[1:]) + 1)
    if span.endswith("+"):
        return range(int(span[:-1]), int(span[:-1]) + 6)
    low, _, high = span.partition("-")
    return range(int(low), int(high or low) + 1)


@pytest.mark.parametrize(
    ("edition", "written"), [("modern", MODERN), ("classic", CLASSIC)], ids=["modern", "classic"]
)
def test_each_roll_gives_its_row(edition, written):
    tables = [table for table in tables_of(edition) if table.id in written]
    assert {table.id for table in tables} == set(written)
    for table in tables:
        dice, rows = written[table.id].split(": ")
        assert table.dice == dice, table.id
        for row, text in zip(table.rows, rows.split("; "), strict=True):
            span, words = text.split(" ", 1)
            assert words in row.name, table.id
            for total in rolls_in(span):
                if dice != "D66" or total in parse(dice).totals():
                    assert [each for each in table.rows if each.holds(total)] == [row], (
                        table.id,
                        total,
                    )


@pytest.mark.parametrize("edition", ["modern", "classic"])
def test_a_row_gives_the_territory_or_the_item_that_it_is_named_for(edition):
    pack, checked = shipped(edition), 0
    territories = pack.system_data("six-step").territories
    if edition == "modern":
        territories = pack.system_data("uprising").territories
    for table in tables_of(edition):
        for row in table.rows:
            for effect in row.effects:
                if isinstance(effect, GainTerritory) and effect.territory:
                    assert territories[effect.territory].name == row.name
                    checked += 1
                elif isinstance(effect, OfferItem):
                    assert (
                        shipped("classic").system_data("six-step").rare_items[effect.item].name
                        == row.name
                    )
    assert checked >= 12


def test_what_each_outlander_and_redemptionist_camp_pays():
    territories = shipped("classic").system_data("six-step").territories
    assert {key: each.income for key, each in territories.items() if each.outland} == {
        "scrofulous-wastes": "0",
        "outpost": "0",  # Not known.
        "collapsed-dome": "2D6",
        "wastes": "0",
        "fungus-grotto": "0",
        "outlaw-settlement": "15",
        "rad-zone": "2D6",
        "outlands-workshop": "D6x10",
        "sump-spillage": "5",
        "small-holestead": "10",
        "sludge-sea": "2D6",
        "power-cable-tap": "10",
        "scrap-yard": "15",
        "redemptionist-ruin": "10",
        "slag-pile": "15",
        "redemptionist-settlement": "30",
        "redemptionist-holestead": "D6x10",
        "weapons-cache": "0",
        "seminary": "D6x10",
        "hidden-weapons-cache": "0",
    }


def test_the_prices_of_the_goods_that_only_outlaws_are_offered():
    prices = {
        "archeotech": (0, "D6x10"),
        "sump-dynamo": (40, "4D6"),
        "stinger-mould-patch": (20, "4D6"),
        "spook": (15, "3D6"),
        "wild-snake": (10, "D6"),
        "drum-magazine": (15, "2D6"),
        "hellfire-bolts": (20, "3D6"),
        "icrotic-slime": (50, "3D6"),
        "blade-venom": (10, "D6"),
        "berserker-chip": (25, "3D6"),
        "stinger-pouch": (10, "3D6"),
        "rad-counter": (10, "3D6"),
        "photo-visor": (25, "2D6"),
        "respirator": (15, "2D6"),
        "kalma": (5, "D6"),
        "slaught": (5, "3D6"),
        "spur": (5, "3D6"),
    }
    items = shipped("classic").system_data("six-step").rare_items
    assert {key: (items[key].fixed, items[key].variable) for key in prices} == prices


@pytest.mark.parametrize("edition", ["modern", "classic"])
def test_every_table_says_how_far_it_can_be_trusted(edition):
    assert [each.id for each in shipped(edition).tables.values() if each.status is None] == []
