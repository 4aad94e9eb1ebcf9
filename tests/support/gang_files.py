"""Invented gang files in YakTribe's shape."""

import csv
import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from necrodesk.desk.imports import Import

STATS = ("m", "ws", "bs", "s", "t", "w", "i", "a", "ld", "cl", "wil", "int")
NEOPHYTE = (4, 4, 4, 3, 3, 1, 4, 1, 7, 5, 6, 8)


def real_sample(name="yaktribe-gang.json"):
    """Somebody's real export. It is not ours to ship, so tests that need it skip without it."""
    path = Path(__file__).resolve().parents[3] / "shared" / "samples" / name
    if not path.exists():
        pytest.skip("the real YakTribe export is not beside this checkout")
    return path


def ganger(name, kind="Neophyte Hybrid", cost=60, gear=("Lasgun",), profile=NEOPHYTE, **fields):
    return {
        "label_id": "",
        "name": name,
        "type": kind,
        **dict(zip(STATS, profile, strict=True)),
        "cost": str(cost),
        "xp": "0",
        "kills": "0",
        "equipment": [
            {"name": each, "qty": "1"} if isinstance(each, str) else each for each in gear
        ],
        "skills": [],
        "injuries": [],
        "status": "Alive",
        "notes": "",
        **fields,
    }


def brood(**fields):
    """Its living fighters cost 255 + 0 + 135 + 4 × 60 = 630, and have 6 XP."""
    return {
        "gang": {
            "gang_name": "Pale Kin & Co",
            "gang_type": "Genestealer Cult",
            "gang_rating": "630",
            "credits": "40",
            "reputation": "3",
            "alignment": "Law Abiding",
            "territories": ["Settlement"],
            "campaign_territories": ["Settlement", "Slag", "Needle Ways"],
            "stash": [],
            "gang_notes": "First line\r\nSecond line",
            "gangers": [
                ganger(
                    "Ossuary",
                    "Cult Alpha",
                    255,
                    (
                        "Power Sword",
                        {"name": "Autopistol", "qty": "2"},
                        "Mesh Armor",
                        "Psychic Familiar",
                    ),
                    (5, 3, 3, 4, 3, 2, 3, 2, 3, 5, 5, 4),
                    skills=["Gunfighter"],
                    xp="2",
                ),
                ganger("Mite", "Psychic Familiar", 0, (), (5, 4, 0, 2, 2, 1, 2, 1, 7, 7, 6, 7)),
                ganger(
                    "Lobber",
                    "Neophyte Hybrid Specialist",
                    135,
                    ("Grenade Launcher w/Frag+Krak", "Grenade Launcher-Smoke", "Hazard Suit"),
                    injuries=["Out Cold", "Hand Injury"],
                    xp="4",
                ),
                ganger("Zoë"),
                ganger("Nine"),
                ganger("Ten"),
                ganger("Sleeper", status="Recovery", injuries=["Eye Injury"]),
                ganger("Late", status="Dead"),
            ],
            **fields,
        }
    }


def write(folder, document=None, name="gang.json", encoding="utf-8"):
    path = folder / name
    path.write_text(json.dumps(document or brood(), ensure_ascii=False), encoding)
    return path


def read(path, **fixes):
    """The preview of a file's only gang, as if into a new campaign."""
    coming = Import([path])
    coming.wishes[0].fixes |= fixes
    (arrival,) = coming.preview()[1]
    return arrival


def classic_ganger(name, kind="Ganger", cost=75, xp=24, gear=("Lasgun",), injuries=(), notes=""):
    profile = zip(STATS, (4, 3, 3, 3, 3, 1, 3, 1, 7), strict=False)
    items = (
        f"<equipment_item><equipment_name>{each}</equipment_name>"
        "<equipment_qty>1</equipment_qty></equipment_item>"
        for each in gear
    )
    return (
        f"<ganger>\n<name>{name}</name><type>{kind}</type>\n"
        + "".join(f"<{key}>{value}</{key}>" for key, value in profile)
        + f"\n<xp>{xp}</xp><cost>{cost}</cost><equipment>{''.join(items)}</equipment>\n"
        + "<skills>\n\t</skills><injuries>"
        + "".join(f"<injury>{each}</injury>" for each in injuries)
        + f"</injuries><notes>{notes}</notes></ganger>\n"
    )


def classic_xml(rating=389, gangers=None):
    """The first three add up to 389, with their XP. The last two have left."""
    gangers = gangers or [
        classic_ganger("Zoë", cost=80, xp=70, injuries=["Blinded (Left)"], notes="Our leader now"),
        classic_ganger("Lug", "Juve", 35, 30, ["Stub Gun", "Dum-dum Bullets"]),
        classic_ganger("Tip", "Heavy", 110, 64, ["Massive Axe", "Armor, Flak"]),
        classic_ganger("Old Boss", "Leader", 150, 66, ["No equipment found"]),
        classic_ganger("Scout", "Ratskin Scout", 15, 0),
    ]
    lands = (("Settlement", 30), ("Settlement", 30), ("Eel Farm", "D6x5"))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<gang><gang_name>Rivets &amp; Rust</gang_name>'
        f"<gang_type>House Goliath</gang_type><gang_rating>{rating}</gang_rating>"
        "<credits>12</credits><territories>"
        + "".join(
            f"<territory><territory_name>{name}</territory_name>"
            f"<territory_income>{income}</territory_income></territory>"
            for name, income in lands
        )
        + "</territories><gang_stash><stash_item>Screamers</stash_item></gang_stash>\n"
        + f"<gang_notes></gang_notes><gangers>{''.join(gangers)}</gangers></gang>\n"
    )


_SHEET_STARTS = (
    ("Name", "Type", "M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Cl", "Wil", "Int"),
    ("Zoë", "Gang Queen", 5, 3, 3, 3, 3, 3, 2, 3, 5, 5, 5, 6),
    ("Pell", "Gang Sister", 5, 5, 4, 3, 3, 1, 3, 1, 7, 8, 7, 7),
)
_SHEET_ENDS = (
    ("Cost", "XP", "Weapons", "Wargear", "Skills", "Injuries"),
    (1060, 7, "Autopistol x2, Power sword", "Mesh armor", "Dodge", ""),
    (55, 0, "Lasgun", "", "", "Hand Injury"),
)
SHEET = [[*start, *end] for start, end in zip(_SHEET_STARTS, _SHEET_ENDS, strict=True)]


def write_sheet(path, rows=SHEET, separator=",", encoding="utf-8"):
    if path.suffix == ".xlsx":
        book = Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        with path.open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=separator).writerows(rows)
    return path
