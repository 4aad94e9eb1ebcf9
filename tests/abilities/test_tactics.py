"""Gang tactics: the catalogue, when a card can be played, and what it may not give away."""

from random import Random

import pytest

from necrodesk.errors import Refused
from necrodesk.model.abilities import Ability, Modifier
from necrodesk.model.effects import DrawTactic
from necrodesk.model.house_rules import HouseRules
from necrodesk.model.packs import TacticCard
from necrodesk.model.roster import Tactic
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import commands
from necrodesk.rules.common.house import changes
from necrodesk.rules.common.house.played import Playbook
from necrodesk.rules.common.tactics import cards
from necrodesk.rules.common.tactics.playing import play_tactic
from necrodesk.sheets import hand
from tests.abilities import probes_tactics as scenes
from tests.abilities.probes_tactics import acted, armed, next_round, shot
from tests.support.ability_probes import all_probes
from tests.support.duels import Duel, duel
from tests.support.hands import deal, play, put, tell
from tests.support.probes import needs
from tests.support.table import Table


def gunners():
    table = Duel("other").gang("A", ["road-sergeant", "gunner", "gunner"]).gang("D", 3)
    for name in ("A2", "D1"):
        table.give(name, "autogun", 15)
    return table


def test_every_card_has_its_timing_and_an_ability_and_each_applied_one_a_probe():
    pack = Table().play.pack
    tactics, playbook = pack.catalogue.tactics, Playbook(pack)
    assert len(tactics) == 160
    assert sum(card.core for card in tactics.values()) == 26
    assert [card.id for card in tactics.values() if not (card.timing and card.text)] == []
    played = {key: playbook.played(f"tactic:{key}") for key in tactics}
    assert "text" not in played.values()
    applied = {key for key, how in played.items() if how == "applied"}
    probed = {each.key for each in all_probes() if each.edition == "modern"}
    assert applied == {key.removeprefix("tactic:") for key in probed if key.startswith("tactic:")}


def test_a_gang_is_dealt_the_core_cards_and_its_houses_and_may_own_no_other_houses():
    table = Table().gang("A", 1, "orlock").gang("D", 0, "escher")
    orlocks, eschers = (table.play.gangs[each] for each in "AD")
    own = [card.name for card in cards.deck_of(table.play, orlocks)][26:]
    assert own == ["Ammo Pack", "Seismic Surprise", "Tough as Nails"]
    assert len(cards.deck_of(table.play, eschers)) == 26
    offered = [card.name for card in cards.open_to(table.play, orlocks)]
    assert "Lucky Shot" in offered
    assert "Warforge" not in offered


@pytest.mark.case("A26")
def test_blood_debt_helps_the_whole_gang_against_that_enemy_alone():
    table = gunners().start_battle()
    shot(table, 6, 2, 6, 6, by="D1", at="A3")
    assert table.model("A3").status == "out_of_action"
    assert deal(table, "blood-debt").now
    table.do(play_tactic, "A", "blood-debt")
    assert table.task().ask.default == ("D1",)
    table.default()
    assert [card.played for card in table.game.side("A").tactics] == [True]
    with pytest.raises(Refused, match="no longer in the hand"):
        table.do(play_tactic, "A", "blood-debt")
    for _ in range(2):
        assert needs(shot(table, by="A2", at="D1")) == 3
        assert [each.reason for each in table.task().ask.modifiers] == ["Blood Debt"]
        table.skip_all()
        assert needs(shot(table, by="A2", at="D2")) == 4
        table.skip_all()
        next_round(table).priority()


@pytest.mark.parametrize(
    "held", [Tactic("blood-debt", "Blood Debt"), Tactic("rolled-2", "blood debt")]
)
def test_a_hand_that_was_dealt_with_only_names_gains_the_behaviour(held):
    table = armed()
    table.play.update_side("A", tactics=(held,))
    table.do(play_tactic, "A", held.id)
    assert needs(shot(tell(table, "D2"))) == 3


def test_a_real_card_acts_once_it_is_named():
    table = armed()
    table.play.update_side("A", tactics=(Tactic("card-0"), Tactic("card-1")))
    table.do(play_tactic, "A", "card-0", "suppressing  FIRE")
    assert tell(table, "D2").model("D2").status == "pinned"
    table.do(play_tactic, "A", "card-1", "<b>My own</b>")
    assert [card.name for card in table.game.side("A").tactics] == [
        "Suppressing Fire",
        "<b>My own</b>",
    ]


def test_a_house_rule_keeps_the_books_timing_and_its_modifier_lasts_the_round():
    table = armed()
    words = TacticCard("deadlock", "Deadlock", "house rule", "Our own words.")
    ability = {"tactic:deadlock": Ability(modifiers=(Modifier("hit", add=1),))}
    table.do(changes.set_entry, "tactics", "deadlock", words, HouseRules(abilities=ability))
    card = table.play.pack.catalogue.tactics["deadlock"]
    assert (card.text, card.timing) == ("Our own words.", ("round-start",))
    assert needs(shot(play(table, "deadlock"))) == 3
    table.skip_all()
    next_round(table).priority()
    assert needs(shot(table)) == 4


def master_crafted_miss():
    table = gunners().start_battle()
    table.change("A1", items=()).wield("Master-crafted")
    return shot(table, 2)


@pytest.mark.case("A5")
@pytest.mark.parametrize("second_roll", [(), (1,)])
def test_lucky_shot_cannot_roll_a_dice_a_third_time(second_roll):
    table = tell(master_crafted_miss(), "Yes", *second_roll)
    card = deal(table, "lucky-shot")
    assert (card.now, card.rolls) == (False, ())
    assert card.why_not == "That dice has been rolled again already."


def test_a_dice_that_lucky_shot_has_rolled_again_is_not_offered_to_a_weapon():
    table = play(tell(master_crafted_miss(), "No"), "lucky-shot")
    assert table.task().ask.prompt == "Lucky Shot: To hit (BS 3+)"
    assert tell(table, 1).task().ask.key == "firepower-dice"
    assert tell(shot(tell(table, 2)), 1).task().ask.key == "again"  # It is kept for later.


def test_lucky_shot_serves_for_a_handful_and_not_for_the_enemys_dice():
    table = armed("Melee").fight(dice=3)
    assert not deal(table, "lucky-shot", "D").now
    play(table, "lucky-shot").roll(1, 6, 6)
    assert table.game.work.queue[0].effects[0].count == 2
    assert not deal(table, "lucky-shot", "D").now  # The wound roll is the attacker's too.
    assert deal(table, "lucky-shot").now


def test_speedy_recovery_rolls_again_the_dice_that_is_picked():
    table = tell(scenes.recovering(), "A2", 6)
    waiting, made = deal(table, "speedy-recovery").rolls
    assert "Roll again" in waiting.label
    table.do(play_tactic, "A", "speedy-recovery", "", made)
    assert tell(table, 3, 3).model("A1").status == "seriously_injured"


def test_burst_of_courage_passes_the_test_that_is_waiting_and_the_rounds_others():
    table = duel()
    assert not deal(table, "burst-of-courage").now
    table = acted(duel(), "Nerve test", 5)
    assert deal(table, "burst-of-courage").now
    table.do(play_tactic, "A", "burst-of-courage")
    table.default()
    assert (table.due, table.model("A1").conditions) == ([], ())
    assert not acted(table, "Cool test").due
    next_round(table).priority()
    assert needs(acted(table, "Cool test")) == 7


def test_rise_from_the_ashes_lasts_three_rounds():
    table = play(scenes.routed(), "rise-from-the-ashes")
    for _ in range(3):
        assert not scenes.ended(table).due
        table.next()
        table.priority()
    assert scenes.ended(table).titles == ["A: Bottle check"]


def test_shooting_at_shadows_is_kept_on_a_one():
    table = play(scenes.shot_at(), "shooting-at-shadows", 1)
    assert [card.played for card in table.game.side("A").tactics] == [False]
    assert table.task().ask.key == "wound"


def test_makeshift_armour_goes_with_a_natural_one():
    table = play(scenes.armoured(), "makeshift-armour", "A1")
    shot(table, 4, 2, 6, 1, by="D1", at="A1")
    assert "given:makeshift-armour" not in [each.key for each in tell(table, 1).game.given]


def playable(table, gang="A"):
    return [card.name for card in hand.hand(table.play, gang) if card.now]


def test_a_hand_says_which_cards_can_be_played_now():
    table = duel()
    for each in ("seize-the-initiative", "marked-for-death", "reload", "rapid-healing", "warforge"):
        deal(table, each)
    assert playable(table) == ["Marked for Death", "Warforge"]
    table.do(commands.activate, "A1")
    assert playable(table) == []
    table.do(commands.activate, "D1")
    assert playable(put(table, "A1", flesh_wounds=1)) == ["Marked for Death", "Rapid Healing"]
    table.end_phase()
    assert playable(table) == ["Reload!"]
    table.next()
    assert playable(table) == ["Seize the Initiative"]


def test_no_question_and_no_line_depends_on_what_is_in_a_hand():
    def seen(*held):
        table = armed()
        for each in held:
            deal(table, each)
            deal(table, each, "D")
        asks = []
        for answer in (4, 2, 6, 6):
            asks += [each.ask for each in (table.due or shot(table).due)]
            tell(table, answer)
        return asks, next_round(table).history

    assert seen(*duel().play.pack.catalogue.tactics) == seen()


def test_a_draw_in_the_battle_lists_the_cards_in_the_hand_too():
    table = duel()
    deal(table, "last-gasp")
    table.play.queue(Cause("A draw", gang_id="A"), DrawTactic())
    table.default()
    table.pick("Last Gasp")
    table.pick("Lucky Find")
    assert [(card.name, card.drawn) for card in table.game.side("A").tactics] == [
        ("Last Gasp", False),
        ("Lucky Find", True),
    ]
    assert not any("Lucky Find" in line or "Last Gasp" in line for line in table.history)


def test_any_card_can_be_played_at_the_wrong_moment_and_the_game_goes_on():
    chance = Random(17)
    early = gunners().prebattle_until("deployment")
    for card_id in chance.sample(list(early.play.pack.catalogue.tactics), 30):
        table = play(chance.choice((early, scenes.shot_at())), card_id)
        assert all(each.ask.key != "stuck" for each in table.due)
        table.skip_all()
