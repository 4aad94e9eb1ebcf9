"""Made-up files in the shapes of other tools, and ways to compare what is read from them."""

import json
from pathlib import Path

from necrodesk.desk.imports import Import
from necrodesk.rules.common.roster.totals import cost
from necrodesk.sheets import summary

SAMPLES = Path(__file__).parents[1] / "exchange" / "other_tools"


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def previewed(given):
    play, (arrival,) = Import([given]).preview()
    return play, arrival


def said(arrival):
    return "\n".join(map(str, arrival.doubts))


def roster(gang):
    """Each fighter's cost, and all that they have."""
    return {
        each.name: (cost(each), [x.name for x in (*each.items, *each.skills, *each.injuries)])
        for each in gang.fighters
    }


def in_words(given):
    play, arrivals = Import([given]).preview()
    lines = []
    for gang in (each.gang for each in arrivals):
        lines.append(summary.gang_line(play, gang))
        lines += [summary.fighter_line(play, each) for each in gang.fighters]
        lines += [each.name for each in (*gang.stash, *gang.territories)]
    return lines


def battle(number, winners):
    return {
        "id": f"b{number}",
        "created_at": f"2026-03-0{number}T20:00:00Z",
        "scenario_name": "Stand-off",
        "participants": [{"gang_id": "g1"}, {"gang_id": "g2"}],
        "winners": [{"id": each} for each in winners],
    }


def dominion_export(*battles, **night_shift):
    document = json.loads(sample("mundamanager-campaign.json"))
    document["campaign"]["campaign_type_name"] = "Dominion Campaign"
    document["members"][0]["gangs"][0] |= {"territories": [{"name": "Old Ruins"}]} | night_shift
    document["available_territories"] = [
        {"name": "Old Ruins", "gang_id": "g1"},
        {"name": "Tunnels"},
    ]
    document["battle_logs"] = list(battles)
    return json.dumps(document)
