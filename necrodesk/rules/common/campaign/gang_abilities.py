"""The abilities that a campaign gives a gang, and the modifiers that bear on a gang as a whole."""

from msgspec.structs import replace

from necrodesk.model.alignment import ReputationReward
from necrodesk.model.effects import Announce
from necrodesk.model.territories import Boon, Territory
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.benefits import triumph_brought
from necrodesk.rules.common.campaign.boons import boon_text, gang_boons
from necrodesk.rules.common.roster.totals import reputation
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import own_data
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.abilities import Carried, collect, look_up
from necrodesk.rules.engine.modifiers import Bearing, Modifiers
from necrodesk.rules.engine.play import Play

_BEFORE_ANNOUNCING = ("challenge", "hired-guns", "scenario")  # the ids of those steps


def boon_key(territory: Territory, boon: Boon) -> str:
    """Such as "boon:synth-still/special/escher"."""
    parts = [territory.source, boon.kind]
    if boon.house:
        parts.append(boon.house)
    if boon.ruined:
        parts.append("ruined")
    return "boon:" + "/".join(parts)


def pays_by_itself(boon: Boon) -> bool:
    """By its own fields, and not by an ability. Reputation is a figure of the Territory's."""
    gifts = boon.amount, boon.per, boon.effects, boon.before_battle, boon.goods, boon.staff
    return boon.kind != "reputation" and any(gifts)


def is_left_to_players(play: Play, territory: Territory, boon: Boon) -> bool:
    """Whether a house rule has made it a reminder."""
    for folder in (*system_of(play).data, *system_of(play).side_data):
        ability = play.pack.house.abilities.get(f"{folder}/{boon_key(territory, boon)}")
        if ability and ability.left_to_players:
            return True
    return False


def boon_reminder(play: Play, territory: Territory, boon: Boon) -> Announce:
    """It stands in for a Boon that is left to the players."""
    income = f"Income of {boon.amount}." if boon.kind == "income" and boon.amount else ""
    words = " ".join(filter(None, (income, boon_text(play, boon))))
    return Announce(f"{territory.name}, by hand: {words}")


def _is_in_use(play: Play, gang_id: str, territory: Territory, boon: Boon) -> bool:
    """One for use in a battle must be announced, unless it acts before that can be done."""
    if not boon.announced:
        return True
    game = play.game_in_hand
    if game is None or not game.has(gang_id) or game.stage not in ("prebattle", "battle"):
        return False
    if game.step in _BEFORE_ANNOUNCING:
        return True
    return any(each.id == territory.id for each in game.side(gang_id).boons)


def _for_its_first_battle(play: Play, gang_id: str) -> list[Carried]:
    triumph = triumph_brought(play, gang_id)
    if not (triumph and triumph.benefit and triumph.benefit.first_battle):
        return []
    if calendar.member(play, gang_id).tallies.get("battles"):
        return []
    return [Carried(f"triumph:{triumph.id}", triumph.benefit.first_battle, triumph.name, gang_id)]


def reputation_rewards(play: Play, gang_id: str) -> dict[str, ReputationReward]:
    """Those that the gang has now, by id."""
    gang, found = play.gangs[gang_id], {}
    for data in own_data(play):
        for key, each in data.reputation_rewards.items():
            is_its_side = each.outlaw == calendar.is_outlaw(play, gang)
            if is_its_side and each.reputation <= reputation(gang):
                found[key] = each
    return found


def from_the_campaign(play: Play, gang_id: str) -> list[Carried]:
    """What the gang has by its tags, a past Triumph, its Structures and its Territories' Boons."""
    tags = [(f"tag:{tag}", "", "") for tag in calendar.member(play, gang_id).tags]
    found = look_up(play, tags, gang_id) if tags else []
    found += _for_its_first_battle(play, gang_id)
    for key, reward in reputation_rewards(play, gang_id).items():
        found += look_up(play, [(f"reputation:{key}", reward.name, "")], gang_id)
    if calendar.has_settlements(play):
        from necrodesk.rules.common.settlements import structures  # Kept out of other campaigns.

        found += structures.abilities_of(play, gang_id)
    for territory, boon in gang_boons(play, gang_id):
        if not _is_in_use(play, gang_id, territory, boon):
            continue
        for each in look_up(play, [(boon_key(territory, boon), territory.name, territory.id)]):
            ability = replace(each.ability, text=boon.text)
            found.append(replace(each, ability=ability, gang_id=gang_id))
    return found


def gang_modifiers(play: Play, gang_id: str, to: str, *facts: str) -> Modifiers:
    """Of the game and the gang itself, and of no fighter. Each Territory counts, even a double."""
    carried = collect(play, gang_id)
    singly = (off_the_table.among(play, [each], to, gang_id, facts=facts) for each in carried)
    return off_the_table.joined(*singly)


def modifiers_to(play: Play, gang_id: str, to: str) -> list[Bearing]:
    """As `gang_modifiers`, but whatever they ask for. It is for a rule that must find that out."""
    found = []
    for source in collect(play, gang_id):
        found += [Bearing(each, source) for each in source.ability.modifiers if each.to == to]
    return found
