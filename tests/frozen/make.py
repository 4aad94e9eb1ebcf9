"""Freezes a campaign, a gang file and a pack in the present format, with their facts.

Run it as `python -m tests.frozen.make` whenever a stored struct changes. A released format is
never remade.
"""

import json
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from necrodesk.desk import At, campaigns, exports, house_rules
from necrodesk.desk.imports import Import
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.house import changes
from necrodesk.rules.common.house.entries import SECTIONS, entries_of
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.engine import agenda
from necrodesk.store import campaign_file, migrations
from tests.frozen.shapes import shapes
from tests.support import gang_files
from tests.support.campaign_files import change_fighter, move_on

HERE = Path(__file__).parent
LAST_RELEASED = 1
UNDO_STEPS = 8  # Each holds a whole game twice, and the file should stay small.


def gang_facts(gang):
    return {
        "name": gang.name,
        "credits": gang.credits,
        "territories": [each.name for each in gang.territories],
        "fighters": [
            f"{each.name}, {each.status}, cost {cost(each)}, {each.xp} XP: "
            + ", ".join(thing.name for thing in (*each.items, *each.skills, *each.injuries))
            for each in gang.fighters
        ],
    }


def own_rules(rules):
    return {name: sorted(rules.section(name)) for name in SECTIONS if rules.section(name)}


def _change_one_of_each(desk):
    keys = "orlock", "gunner", "lasgun", "gunner", "serious-injuries", "daemonic-possession"
    for section, key in zip(SECTIONS, keys, strict=False):
        entry = entries_of(desk.look().pack, section)[key]
        desk.do(At(), changes.set_entry, section, key, entry)


def facts(desk):
    """In terms that no later format or rule pack may change."""
    (game,) = desk.books.games.values()
    fighters = (each for gang in desk.books.gangs.values() for each in gang.fighters)
    return {
        "gangs": list(map(gang_facts, desk.books.gangs.values())),
        "game": [game.title, game.stage, game.round, len(game.deeds)],
        "models": [f"{m.name}, {m.status}, {m.flesh_wounds}" for m in game.models.values()],
        "results": [f"{each.gang} {each.result}" for each in desk.results()],
        "portraits": [desk.picture(each.portrait).hex() for each in fighters if each.portrait],
        "house rules": own_rules(desk.books.campaign.house_rules),
        "history": len(desk.history(10**6)),
        "undo": desk.undo_label,
        "redo": desk.redo_label,
    }


def play_until(desk, at, reached):
    while not reached(game := desk.game(at.game)):
        if game.stage == "battle" and game.round > 1 and not game.outcome:
            desk.do(at, commands.end_by_hand, game.sides[0].gang_id)
        elif game.stage != "battle" and any(desk.decide(at, d) for d in agenda.due(desk.look(at))):
            desk.roll_the_rest(at, across_steps=False)
        else:
            move_on(desk, at)


def _fight(desk, gangs):
    at = At(desk.challenge(*gangs).game)
    play_until(desk, at, lambda game: game.stage == "battle" and not agenda.due(desk.look(at)))
    ours, theirs = (desk.game(at.game).crew(each) for each in gangs)
    desk.do(at, commands.flesh_wound, ours[-1].id)
    desk.do(at, commands.set_status, theirs[-1].id, "out_of_action")
    return at


def _make(scratch, stem):
    with closing(campaigns.create_sample(scratch / "frozen.necrodesk", "Frozen")) as desk:
        desk.random, gangs = Random(1), list(desk.books.gangs)
        Import([gang_files.write(scratch)]).into(desk)
        _change_one_of_each(desk)
        house_rules.write(desk, HERE / f"{stem}.pack.toml")
        play_until(desk, _fight(desk, gangs[:2]), lambda game: game.stage == "finished")
        at = _fight(desk, gangs[2:4])
        leader = desk.books.gangs[gangs[0]].fighters[0]
        change_fighter(desk, leader.id, portrait=desk.keep_picture(b"a portrait"))
        desk.do(at, commands.set_status, next(iter(desk.game(at.game).models)), "pinned")
        desk.undo()
        exports.write_gang(desk, gangs[0], HERE / f"{stem}.gang.json")
        desk.back_up_to(HERE / f"{stem}.necrodesk")
        text = json.dumps(facts(desk), indent=1, ensure_ascii=False)
    (HERE / f"{stem}.facts.json").write_text(text + "\n", "utf-8")
    with closing(sqlite3.connect(HERE / f"{stem}.necrodesk")) as db:
        db.execute("VACUUM")


def main():
    stem = f"format-{migrations.latest_format()}"
    if migrations.latest_format() <= LAST_RELEASED:
        raise SystemExit(f"{stem} has been released. Add a migration first.")
    for old in HERE.glob(f"{stem}.*"):
        old.unlink()
    (HERE / f"{stem}.shapes.json").write_text(json.dumps(shapes(), indent=0) + "\n", "utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["NECRODESK_HOME"] = scratch
        campaign_file.UNDO_STEPS = UNDO_STEPS
        _make(Path(scratch), stem)
    print(f"Wrote {stem}.* in {HERE}")


if __name__ == "__main__":
    main()
