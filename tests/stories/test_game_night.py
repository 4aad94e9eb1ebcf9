"""A whole evening through the real window, by clicks and keys, with restarts on the way."""

from pypdf import PdfReader

from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.common.roster.totals import totals
from tests.support.gang_files import real_sample

JACKS, MARAUDERS = "Crew of Cinder Jacks", "Crew of Max's Marauders"


def import_the_marauders(player):
    player.open_sample().click_tab("Gangs")
    player.click("Import")
    player.choose_file(real_sample())
    player.click("Import")
    assert all(figure in player.text.split("\n") for figure in ("1,715", "30", "1,745", "16"))
    assert len(player.rows("Fighters")) == 15
    assert "Recovery" in player.row("Fighters", "Waku-Tah")
    player.click_row("Fighters", "Wuja-Shei")
    assert "photon flash grenades" in player.text
    assert 'Blast (5"), Smoke' in player.text


def walk_the_pre_battle(player):
    player.click_tab("Pre-battle")
    player.click_row("Challenger", "Cinder Jacks")
    player.click_row("Opponent", "Max's Marauders")
    player.click("Make the challenge")
    assert "classic starting XP" in player.asked
    player.pick("No", "No")  # The file's XP and territories stand.
    player.pick("Old Ruins")
    player.click("Next: Hired Guns")
    assert "Does Guilder Contact boast?" in player.asked  # A Propagandist may.
    assert "Enter: No" in player.asked  # A boast can cost Reputation.
    player.pick("Yes")
    player.press("Return", "Return", "Return")  # Neither gang hires.
    player.pick("Ritual")
    player.pick("Cinder Jacks")
    player.click("Next: Battlefield")
    assert "loot casket" in player.text
    player.click("Next: Choose crews")
    player.pick("Ingot", "Sprue")  # They stay home.
    player.restart()
    assert "8 ticked · 815 credits" in player.asked
    player.press("Return")
    assert "Draw 10 of 11" in player.asked
    player.pick("Maxath-Ja", "Nesh-Tei", "Desh-Tul", "Speaks-with-Blades", "Wuja-Shei")
    player.pick("Uta-Rah", "Mahei-Ru", "Johta-Rei", "Otumi-Raj", "Oleen-Reet")
    player.press("Return")
    assert "Cinder Jacks: 595 credits behind, so 5 extra tactics." in player.text  # 1,410 − 815
    player.press("Return", "Return", "Return")  # The Workshop is announced.
    player.pick("Last Gasp", "Blood Debt")
    player.press("Return", "Return", "Return")  # The extras are drawn from the deck.
    player.click("We use real cards")
    player.click("Next: Deployment")
    player.pick("Uta-Rah")
    assert "Last Gasp" not in player.history()
    player.click("Start the battle")


def take_down(player, crew, victim, key, attacker):
    player.click_row(crew, victim)
    player.press(key)
    player.pick(attacker)


def fight_round_one(player):
    assert player.tab == "Battle"
    player.dice(3, 3, 5, 2)
    assert "Cinder Jacks to activate" in player.text
    player.press("Space")
    assert "Max's Marauders to activate" in player.text
    take_down(player, MARAUDERS, "Mahei-Ru", "O", "Harrow")
    player.click_row(JACKS, "Gault")
    player.press("W")
    player.dice(4)  # A Serious Injury.
    player.pick("Desh-Tul")
    player.click("Tactics of Cinder Jacks")
    player.type("last gasp")
    player.press("Return")
    assert "Not now" in player.text  # Only a Marauder is Out of Action.
    player.click("Play Last Gasp")
    player.click("End phase")
    player.pick("Nobody")
    player.dice(1)
    assert "Flesh 1 · Pinned" in player.row(JACKS, "Gault")
    player.pick("Active")
    assert "D6 +1 (1 Ritual token)" in player.asked
    player.dice(2)
    player.click("Start round 2")


def fight_round_two(player):
    player.dice(4, 4)
    assert "Max's Marauders to activate" in player.text
    for victim in ("Tack", "Burr", "Marl"):
        take_down(player, JACKS, victim, "O", "Maxath-Ja")
    take_down(player, MARAUDERS, "Uta-Rah", "O", "Tuyere")
    player.click_row(MARAUDERS, "Johta-Rei")
    player.press("C")
    player.menu("Broken")
    player.press("E")
    player.dice(6)  # 6 + 3 is above a crew of 8.
    player.dice(2, 2)  # Harrow passes Cool 4+.
    player.pick("Brannock", "Tuyere")
    player.press("Return")
    player.click("Tick who failed")
    player.pick("Shim")
    player.click("The rest passed")
    assert "Fled" in player.row(JACKS, "Shim")
    player.dice(3, 2)  # Johta-Rei rallies on Cool 5+.
    assert "Uta-Rah is Out of Action" in player.text
    player.dice(3)
    assert "Insane" in player.row(JACKS, "Harrow")
    player.press("E")
    player.pick("Otumi-Raj")


def finish_the_ritual(player):
    for _ in range(5):  # Tokens 2 to 6, each with a 1.
        player.dice(6, 1)
        player.press("E")
        player.click_tab("Gangs")
        player.click_tab("Battle")
        for _ in range(4):  # Those who are left hold firm.
            if "Stay or flee" in player.asked:
                player.dice(6, 6)
            if "Who is within" in player.asked:
                player.press("Return")
        player.press("Return")  # The leader is Active.
        player.dice(1)
        player.press("E")
    player.restart()
    assert "Round 8" in player.text
    player.dice(6, 1)
    player.press("E")
    player.dice(6, 6)
    player.pick("Brannock", "Tuyere", "Gault")
    player.press("Return", "Return")
    assert "D6 +7" in player.asked
    player.dice(6)
    player.pick("Cherub Beta")  # is possessed
    player.dice(6, 6, 6, 6, 5, 5)  # Harrow and Brannock pass. Tuyere needs 9 + 2.
    player.dice(3)
    player.dice(6, 6)
    assert "Max's Marauders won" in player.text
    player.click("On to the post-game")


def roll_injuries(player):
    assert "Tuyere" in player.asked
    player.dice(2)
    player.dice(2)  # The first die of Marl's D66.
    player.restart()
    assert player.tab == "Post-game"
    player.dice(2)
    assert "Chest Wound: T 4 → 3" in player.text
    player.dice(1, 3)  # Tack dies.
    player.restart()
    assert player.find("Undo").accessibleName() == "Undo: Tack: Injury"
    player.press("Ctrl+Z", "Ctrl+Z")
    assert player.fighter("Marl").injuries == ()
    player.restart()
    assert player.find("Redo").accessibleName() == "Redo: Marl: Injury"
    player.click("Redo")
    player.click("Redo")
    player.dice(6, 2)  # Burr is captured.
    player.dice(4, 4, 5, 5)
    player.pick("Hold")
    player.press("Return")


def pay_experience(player):
    player.dice(1, 1, 1, 1, 1, 1, 1)  # The Cinder Jacks.
    while "XP for surviving" in player.asked:
        player.press("Return")
    player.dice(3, 3, 2, 3, 1, 2, 3, 4)  # The Advances of Tuyere, Gault, Burr and Shim.
    while "Tuyere" not in player.asked:  # Those of the Marauders.
        player.press("Return")
    player.dice(4, 5, 1)  # BS for Tuyere, A for Gault and I for Shim.
    while "Burr" not in player.asked:
        player.press("Return")
    player.pick("Ferocity")
    player.dice(1)
    while not player.can_click("Next: Territory"):
        if player.can_click("Roll the remaining"):
            player.click("Roll the remaining")
        else:
            player.press("Down", "Return")
    player.click("Next: Territory")


def collect_and_spend(player):
    assert "Stays with Max's Marauders" in player.text
    player.dice(4)  # D3 Reputation for the winner.
    assert "Propagandist" in player.asked
    player.dice(5)  # And D3 for the boast.
    player.click("Next: Income")
    assert "Expected income: 115 credits" in player.asked
    player.press("Return")
    player.dice(6, 5)  # The Holestead and the Workshop.
    assert "Income 155 for 9 fighters: profit 55" in player.text
    player.dice(1)
    player.press("Return", "Return")
    player.dice(1)
    player.click("Next: Trading")
    player.dice(1, 3, 2, 6)  # One offer: armour, and it is mesh.
    player.click("Roll the remaining")
    if player.asked:
        player.press("Return")
    player.click("Shop… Cinder Jacks")
    player.click_row("Buying for", "Gault")
    player.click_row("For sale", "Mesh armour")
    player.click("Buy")
    player.click_row("Carried", "Furnace plates")
    player.click("Sell for 2")
    player.click("Done")
    player.click("Recruit… Cinder Jacks")
    player.type("Slake")
    player.click("Hire only")
    player.dice(3)
    player.click("Next: Update roster")


def test_a_whole_game_night(player, tmp_path):
    import_the_marauders(player)
    walk_the_pre_battle(player)
    fight_round_one(player)
    fight_round_two(player)
    finish_the_ritual(player)
    roll_injuries(player)
    pay_experience(player)
    collect_and_spend(player)
    assert "1,312" in player.text
    player.click("Finish the game")
    player.click("Print cards… Cinder Jacks")
    player.press("Return")
    player.choose_file(tmp_path / "cards.pdf")
    player.restart()

    # Rated 1,215 against 1,747 and beaten, each survivor has 6 as underdog, 1 for taking part and
    # a 1 on the D6. Four stayed to the end, and Harrow and Tuyere each took an enemy out.
    play, jacks = player.window.desk.look(), player.gang("Cinder Jacks")
    assert {fighter.name: (fighter.status, fighter.xp) for fighter in jacks.fighters} == {
        "Harrow": ("active", 64 + 8 + 1 + 2),
        "Brannock": ("active", 62 + 8 + 1),
        "Tuyere": ("active", 24 + 8 + 1 + 2),
        "Gault": ("active", 23 + 8 + 1),
        "Ingot": ("active", 26),
        "Marl": ("active", 21 + 8),
        "Sprue": ("active", 25),
        "Tack": ("dead", 0),
        "Burr": ("captured", 8),
        "Shim": ("active", 8),
        "Slake": ("active", 23),
    }
    changed = {
        (fighter.name, key): stat.text
        for fighter in jacks.fighters
        for key, stat in stats(play, fighter).items()
        if stat.trend
    }
    assert changed == {
        ("Tuyere", "BS"): "3+",
        ("Gault", "A"): "2",
        ("Marl", "T"): "3",
        ("Shim", "I"): "3+",
    }
    assert [skill.name for skill in player.fighter("Burr").skills] == ["Berserker"]
    figures = totals(play, jacks)
    assert figures.value == 970 - 55 + 15 - 5 + 55
    assert figures.credits == 30 + 55 - 15 + 2 - 55
    assert (figures.rating, figures.reputation) == (980 + 332, 1)

    marauders = player.gang("Max's Marauders")
    assert (totals(play, marauders).value, marauders.reputation) == (1715, 16 + 2 + 3)
    assert player.fighter("Waku-Tah").status == "active"
    assert player.fighter("Maxath-Ja").kills == 3

    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "cards.pdf").pages)
    assert all(word in text for word in ("Slake", "Chest Wound", "Mesh armour", "XP 75"))
    assert "Tack" not in text
    history = player.history()
    assert "Marl: Serious Injuries, D66 of 22 (typed: 2, 2) → Chest Wound" in history
    assert "Cinder Jacks: Draw 5 (app) → 5, kept secret" in history
    player.click_tab("Campaign")
    assert "Max's Marauders won" in player.rows("Games")[0]
    assert player.problem == ""
