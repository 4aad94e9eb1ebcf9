"""Invented gang files in YakTribe's shape."""

import json
from pathlib import Path

import pytest

STATS = ("m", "ws", "bs", "s", "t", "w", "i", "a", "ld", "cl", "wil", "int")
NEOPHYTE = (4, 4, 4, 3, 3, 1, 4, 1, 7, 5, 6, 8)


def real_sample():
    """Somebody's real export. It is not ours to ship, so tests that need it skip without it."""
    path = Path(__file__).resolve().parents[3] / "shared" / "samples" / "yaktribe-gang.json"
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
