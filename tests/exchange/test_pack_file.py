"""Packs of house rules, in and out of files."""

import re
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from necrodesk.desk import house_rules
from necrodesk.errors import Refused
from necrodesk.exchange import pack_file
from necrodesk.model.house_rules import HouseRules
from necrodesk.rules.common.battle import commands, scenario_rewards
from necrodesk.rules.common.house import changes
from necrodesk.rules.common.house.entries import SECTIONS, entries_of
from necrodesk.rules.rulesets import shipped
from tests.support.battles import Battle, with_fours

MANUAL = Path(__file__).parents[2] / "docs" / "packs.md"
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]


def saved(tmp_path, text, encoding="utf-8"):
    (tmp_path / "ours.toml").write_bytes(text.encode(encoding))
    return tmp_path / "ours.toml"


def test_the_manuals_scenario_plays_to_its_rewards(tmp_path):
    table = Battle("water-thieves")
    table.do(changes.take_in, house_rules.read(saved(tmp_path, EXAMPLE)).rules, {}, "ours.toml")
    table.gangs(size=8).start_battle()
    assert len([each for each in table.game.force("A") if each.on_battlefield]) == 6
    for dice in (6, 6), (1, 1), (6, 6), (6, 6):
        table.do(commands.act, "A1", "Tap the still")
        table.roll(*dice)
    table.end_phase()
    table.finish_round()
    assert table.game.outcome.winner == "A"
    assert (
        with_fours(scenario_rewards.rolled(table.play, "A", table.play.scenario.credits))
        == 3 * 4 * 5
    )


@pytest.mark.parametrize("edition", ["modern", "classic"])
def test_every_shipped_entry_comes_back_from_a_pack_unchanged(tmp_path, edition):
    book = shipped(edition)
    rules = HouseRules(**{name: dict(entries_of(book, name)) for name in SECTIONS})
    # A shipped table or Triumph may have no status of its own. In a pack, none means "house rule".
    rules = replace(
        rules,
        tables={k: replace(t, status="confirmed") for k, t in rules.tables.items()},
        triumphs={k: replace(t, status=t.status or "confirmed") for k, t in rules.triumphs.items()},
    )
    rules = replace(rules, lists=dict(list(rules.lists.items())[:5]))
    pack = pack_file.PackFile(edition, rules, {"scenario": {2: "Зона «Mortalis»"}})
    assert house_rules.read(saved(tmp_path, pack_file.write(pack).decode())) == pack


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_pack_reads_however_an_editor_saved_it(tmp_path, encoding):
    text = EXAMPLE.replace("Water Thieves", "Café Thieves").replace("\n", "\r\n")
    pack = house_rules.read(saved(tmp_path, text, encoding))
    assert pack.rules.scenarios["water-thieves"].name == "Café Thieves"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("last_round = 6", 'last_round = "six"', "Water Thieves.*last_round"),
        ("last_round = 6", "final_round = 6", "Water Thieves.*final_round"),
        ('"D3+2"', '"D3 and some"', "Water Thieves.*drawn"),
        ('"Int"', '"Wits"', "Water Thieves.*characteristic.*Wits"),
        ('per = "barrels"', 'per = "barels"', "Water Thieves.*per.*barels"),
        ('"wipe-out"', '"wipeout"', "Water Thieves.*uses.*wipeout"),
        ('do = "score"', 'do = "exec"', "Water Thieves.*actions.*exec"),
        ("crews.defender =", "#", "Water Thieves.*crews.*defender"),
        ('of = "tapped"', 'when.tally = "barrels"', "Water Thieves.*counted from itself"),
        ('id = "water-thieves"', "id = water", "not sound TOML.*line 6"),
        ("version = 2", "version = 3", "newer Necrodesk"),
        ("version = 2", "version = 0", "version"),
        ('"modern"', '"MODERN"', "(?<!uses”): This Necrodesk has no edition “MODERN”"),
        ("necrodesk-pack", "other", "not a pack"),
    ],
)
def test_a_fault_is_named_by_file_entry_and_field(tmp_path, old, new, said):
    with pytest.raises(Refused, match=f"ours.toml.*{said}"):
        house_rules.preview(saved(tmp_path, EXAMPLE.replace(old, new)))


def test_a_damaged_pack_gives_a_message_or_a_scenario(tmp_path):
    random, outcomes = Random(9), set()
    pieces = re.split(r'("[^"\n]*"|\b\d+\b|\[[^][\n]*\]|\{[^{}\n]*\})', EXAMPLE)
    odd = ["-1", "0", "10000000000", "1.5", "true", '""', "[]", "{}", "[[]]", "[1]", "2026-01-01"]
    for _ in range(300):
        changed = list(pieces)
        changed[random.randrange(1, len(pieces), 2)] = random.choice(odd + pieces[1::2])
        try:
            outcomes.add(bool(house_rules.preview(saved(tmp_path, "".join(changed)))))
        except Refused as refusal:
            outcomes.add("named" if "ours.toml" in str(refusal) else "unnamed")
    assert outcomes == {True, "named"}
