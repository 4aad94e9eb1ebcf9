"""What is so of a gang in a game, in the words that an alliance's clauses use."""

from necrodesk.model.allies import Clause
from necrodesk.rules.common.campaign import alliances, calendar
from necrodesk.rules.common.roster.captives import held_by
from necrodesk.rules.common.roster.counterfeits import is_counterfeit
from necrodesk.rules.common.roster.totals import cost, totals
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.seven_step import delegations
from necrodesk.words import id_from

_NEARLY_BROKE = 50
_A_PRIZE = 250  # what a fighter is worth who draws the Carnival


def reward_of(play: Play, gang_id: str) -> int:
    """The credits that the Rewards step of this game paid."""
    changes = (play.game.changes or {}).get(gang_id, ())
    return sum(each.by for each in changes if (each.kind, each.step) == ("credits", "rewards"))


def _of_a_rival(play: Play, gang_id: str, rival_id: str) -> dict[str, bool]:
    gang, rival = play.gangs[gang_id], play.gangs[rival_id]
    is_outlaw = calendar.is_outlaw(play, rival)
    facts = {
        f"rival:{rival.type_id}": True,
        "rival-outlaw": is_outlaw,
        "rival-lawful": not is_outlaw,
        "rival-critical": any(each.critical for each in rival.roster),
        "rival-stronger": totals(play, rival).rating > totals(play, gang).rating,
        "rival-paid-more": reward_of(play, rival_id) > reward_of(play, gang_id),
        "rival-has-a-prize": bool(rival.guest) or any(cost(f) >= _A_PRIZE for f in rival.at_home),
    }
    if alliance := alliances.current(play, rival_id):
        facts[f"rival-ally:{alliance.ally}"] = True
        facts[f"rival-ally:{alliances.book(play).allies[alliance.ally].kind}"] = True
    return facts


def _has_chosen(play: Play, gang_id: str) -> bool:
    """Where the app did not see who chose, the attacker did, unless the roles are fixed."""
    game = play.game
    if game.rescue or game.scenario is None:
        return False
    if game.chooser:
        return game.chooser == gang_id
    return game.side(gang_id).role == "attacker" and game.scenario.roles != "challenger"


def facts_of(play: Play, gang_id: str) -> set[str]:
    game, gang = play.game, play.gangs[gang_id]
    side = game.side(gang_id)
    facts = {
        "chooser": _has_chosen(play, gang_id),
        "defender": side.role == "defender",
        "random-crew": bool(side.terms.crew.drawn),
        "delegation": delegations.has_joined(side),
        "paid": reward_of(play, gang_id) > 0,
        "nearly-broke": gang.credits < _NEARLY_BROKE,
        "critical": any(each.critical for each in gang.roster),
        "recovering": any(each.status == "recovery" for each in gang.roster),
        "dead": any(f.status == "dead" and f.id in side.on_roster for f in gang.fallen),
        "captives": bool(held_by(play, gang_id)),
        "counterfeit": any(
            is_counterfeit(i) for m in game.crew(gang_id) for i in m.fighter.carried_in()
        ),
        "psyker": any(s.power for m in game.crew(gang_id) for s in m.fighter.skills),
    }
    found = {fact for fact, is_so in facts.items() if is_so}
    for fighter in gang.at_home:
        found |= {f"has:{fighter.type_id}", f"has:{fighter.category}"}
    if game.scenario:
        found |= {f"scenario:{game.scenario.id}", f"scenario:{id_from(game.scenario.name)}"}
    if game.outcome:
        found.add(game.result_for(gang_id))
    for rival_id in game.rival_ids(gang_id):
        found |= {fact for fact, is_so in _of_a_rival(play, gang_id, rival_id).items() if is_so}
    return found


def applies(clause: Clause, facts: set[str]) -> bool:
    if clause.any_of and facts.isdisjoint(clause.any_of):
        return False
    return facts.issuperset(clause.given) and facts.isdisjoint(clause.unless)
