"""Where skills and wargear meet, and exact odds for random fighters who have them."""

from collections import Counter
from random import Random

import pytest

from necrodesk.rules.common.attacks import starting
from necrodesk.rules.common.battle.actions import offers
from necrodesk.rules.common.battle.deeds import add_deed
from necrodesk.rules.engine.replay import STUCK
from necrodesk.rules.rulesets import shipped
from necrodesk.sheets.card import card
from tests.support.battles import any_answer
from tests.support.drafts import press, waiting_draft
from tests.support.gifted26 import Gifted
from tests.support.skirmishes26 import play_out


def test_a_skills_weapon_is_on_the_card_and_adds_an_attack():
    table = Gifted("headbutt fists-of-steel")
    shown = card(table.play, table.play.gangs["A"], table.fighter("A1"))
    assert [row.cells[0] for row in shown.weapons] == ["Headbutt", "Fists of steel"]
    shown = table.figures(way="Fight: Fists of steel")
    assert (shown["Attacks"], shown["To wound"]) == ("2 + 1", "3+")


def test_an_injured_fighter_has_no_skill_nor_its_weapon():
    table = Gifted("fists-of-steel berserker").hurt("A1", 3)
    assert [way.name for way in table.draft().ways] == ["Fight: Hand weapon"]
    assert table.figures()["Attacks"] == "2"


def test_a_helamites_claws_add_an_attack():
    assert Gifted("dustback-helamite chainsword").figures()["Attacks"] == "2 + 1"


def test_nerves_of_steel_is_lost_to_the_hit_that_injures():
    table = Gifted("lasgun", "nerves-of-steel", D1={"W": 1}).attack().rolls(4, 4, 1, 1)
    assert (table.asked, table.status("D1")) == ("", "pinned")


def test_a_hit_that_takes_a_wound_suppresses_a_juggernaut():
    assert Gifted("lasgun", "juggernaut").attack().rolls(4, 4, 1).status("D1") == "pinned"


def test_a_mono_sight_adds_nothing_to_a_sharpshooter():
    table = Gifted("sharpshooter lasgun mono-sight", A1={"BS": 5})
    assert table.figures("aimed")["To hit"] == "3+"


def test_marksman_is_only_for_long_range():
    assert Gifted("marksman lasgun").figures("short")["To hit"] == "4+"


def test_backstab_doubles_the_trait():
    table = Gifted("backstab fighting-knife", D1={"T": 4}).engaged("A1 D1", "A2 D1")
    assert table.figures()["To wound"] == "3+"


def test_a_counter_attack_is_shown_beside_the_usual_one():
    table = Gifted("", "counter-attack")
    shown = table.figures(side=1)
    assert (shown["Attacks"], shown["Counter-attack"]) == ("1", "+1")


def test_rain_of_blows_gives_one_more_fight_and_no_charge():
    table = Gifted("rain-of-blows").attack().rolls((1, 1), 1, "Yes")
    assert table.task().ask.dice == "D6"
    assert table.rolls(1, 1).asked == ""


def test_a_mentor_teaches_a_pet_too():
    table = Gifted("mentor", system="core", ready=False)
    table.edit("A2", category="pet")
    table.begin().do(lambda play: add_deed(play, "out_of_action", "A2", "D1") and "Takedown")
    assert table.asked == 'Mentor: is A2 within 6" of A1?'


def test_deadly_blows_is_not_for_the_slower_fighter():
    table = Gifted("deadly-blows", D1={"W": 1, "I": 6}).attack().rolls(1, (4, 1), 4, 1, 1)
    assert table.asked == ""


def test_lets_dance_shoots_with_a_light_weapon_only():
    table = Gifted("lets-dance lasgun laspistol", D1={"W": 1})
    table.attack(way="Fight: Laspistol").rolls(4, 4, 1, 3, "Yes", "D2", None, 1)
    assert "A1: Laspistol: a miss" in table.history
    assert not any("May Consolidate" in line for line in table.history)


def test_a_miss_on_overwatch_ends_no_activation():
    table = Gifted("overwatch lasgun").suppressed("D1")
    table.activate("D1")
    assert table.takes("Overwatch", "D1", None, 1).game.activating == ("D1",)


def test_an_overwatch_that_the_players_roll_ends_the_activation_too():
    table = Gifted("overwatch lasgun")
    table.activate("D1")
    table.takes("Overwatch", "D1", None)
    assert press(table, waiting_draft(table), "pinned").game.activating == ()
    assert table.status("D1") == "pinned"


def test_a_shockwave_does_not_suppress_one_who_stands_firm():
    table = Gifted("ground-pound", "immovable-object").takes("Stand Firm", by="D1")
    assert table.takes("Shockwave", 3, "D1").status("D1") == "active"


def test_a_medi_skull_frees_one_action_of_the_two():
    table = Gifted("medi-skull medicate").hurt("A2").takes("Heal Ally")
    assert (table.actions_left(), table.cost_of("treat-ally")) == (2, 1)


def test_a_bomb_rat_runs_on_after_its_owner_is_out():
    table = Gifted("bomb-delivery-rats frag-grenades").takes("Prime Bomb Rat", 6)
    table.mark("A1", "out_of_action")
    while table.game.round == 1 or not table.due:
        table.skip_all()
        table.next()
    table.priority()
    assert table.rolls("Yes", 2, "D1").asked == "To wound (S 3 on T 3)"
    assert table.game.given == ()


def _abilities_among(kind, entries):
    pack = shipped("2026")
    return sorted(each for each in entries if f"{kind}:{each}" in pack.abilities)


def _skills():
    """Rain of Blows is left out, since its second Fight is another attack with odds of its own."""
    skills = set(shipped("2026").catalogue.skills) - {"rain-of-blows"}
    return _abilities_among("skill", skills)


def _goods(*categories):
    goods = shipped("2026").catalogue.goods
    return _abilities_among("gear", (k for k in goods if goods[k].item.category in categories))


GUNS = ["lasgun", "boltgun", "plasma-gun", "long-rifle", "hand-flamer", "needle-rifle"]
BLADES = ["chainsword", "power-sword", "fighting-knife", "stiletto-knife", "heavy-rock-cutter"]


def random_fighters(random, weapons):
    def one():
        words = random.sample(_skills(), 12)
        words.append(random.choice(weapons))
        if words[-1] in GUNS:
            words.append(random.choice(_goods("accessory")))
        return " ".join(words + random.sample(_goods("armour", "equipment"), 7))

    return Gifted(one(), one(), A1={"W": 2}, D1={"W": random.choice([1, 1, 2])})


def check_the_odds(seed, runs):
    random = Random(seed)
    is_a_fight = seed % 2
    table = random_fighters(random, BLADES if is_a_fight else GUNS)
    draft = table.draft(way="Fight" if is_a_fight else "")
    ticks = [each.id for each in draft.offered("D1") if random.random() < 0.3]
    how = {"way": draft.way.name}
    odds = table.odds(*ticks, **how)
    start = table.play.fork()
    starting.attack(start, "A1", table.draft(*ticks, **how).order)
    ends = Counter()
    for _ in range(runs):
        target = play_out(start, random).game.models["D1"]
        ends[target.status] += 1
        ends["wounded"] += target.wounds_lost > 0
    exact = {
        "wounded": odds.wound,
        "seriously_injured": odds.seriously_injured,
        "out_of_action": odds.take_out,
    }
    for name, share in exact.items():
        spread = (share * (1 - share) / runs) ** 0.5
        assert abs(ends[name] / runs - share) <= 3.5 * spread + 1 / runs, (name, float(share))


@pytest.mark.parametrize("seed", range(4))
def test_the_odds_of_random_fighters_agree_with_playing_it_out(seed):
    check_the_odds(seed, 100)


@pytest.mark.parametrize("seed", range(3))
def test_no_action_of_a_random_fighter_sticks(seed):
    random = Random(seed)
    table = random_fighters(random, ["frag-grenades", *GUNS])
    for _ in range(40):
        if table.due:
            assert table.task().ask.key != STUCK, table.task().ask
            table.answer(any_answer(random, table.task().ask))
            continue
        model = table.model(random.choice(["A1", "D1"]))
        own = [each for each in offers(table.play, model) if each.source.fighter_id]
        if own and model.on_battlefield:
            table.act(model.id, random.choice(own).action.name)
