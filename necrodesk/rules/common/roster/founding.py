"""Founding a gang."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import (
    GainTerritory,
    RankSkills,
)
from necrodesk.model.roster import Gang
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import holdings
from necrodesk.rules.common.roster import choices, hiring
from necrodesk.rules.common.roster.market import FORGOES_CREDITS
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.tactics import rolled
from necrodesk.rules.common.vehicles import allowance
from necrodesk.rules.engine import naming
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.naming import free_name
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted


def new_gang(play: Play, name: str, type_id: str) -> Gang:
    kind, name = play.pack.catalogue.gang_types[type_id], naming.clean_name(name, "A gang")
    if free_name(play, name) != name:
        raise Refused(f"There is already a gang called {name}.")
    return Gang(
        play.new_id(),
        name,
        kind.id,
        kind.name,
        play.campaign.edition,
        colour=len(play.gangs),
        outlaw=kind.always_outlaw,
        traits=kind.traits,
    )


def aligned(play: Play, gang: Gang, variant: str, outlaw: bool) -> Gang:
    """A House gang that has turned is Outlaw, as some gang types always are."""
    kind = play.pack.catalogue.gang_types.get(gang.type_id)
    turned = hiring.variant_of(play, replace(gang, variant=variant))
    traits = (kind.traits if kind else ()) + (turned.traits if turned else ())
    if turned and play.pack.roster.has_alignment:
        outlaw = True
    outlaw = outlaw or (kind is not None and kind.always_outlaw)
    return replace(gang, variant=variant, traits=traits, outlaw=outlaw)


def starting_territories(play: Play, gang: Gang) -> int:
    """How many it rolls for itself."""
    rules = system_of(play).holdings
    if gang.outlaw and rules.outlaws_hold:
        return min(rules.founded_with, rules.outlaws_hold)
    return rules.founded_with


@command("found-gang")
def found(
    play: Play, name: str, type_id: str, budget: int | None, variant: str = "", outlaw: bool = False
) -> str:
    """With no budget, the gang is copied from paper as it stands."""
    gang = aligned(play, new_gang(play, name, type_id), variant, outlaw)
    play.gangs[gang.id] = replace(gang, stage="copying" if budget is None else "founding")
    play.host = gang.id
    if gang.is_any(play.pack.roster.ranks_skills):
        rank_skills(play, gang.id)
    choices.make_choices(play, gang.id)
    if budget is None:
        play.log("Copied from paper", gang.name, gang.id)
    else:
        play.pay_in(gang.id, budget, f"Founded on {budget:,} credits")
        allowance.grant(play, gang.id)
    return f"Found {gang.name}"


@command("rank-skills")
def rank_skills(play: Play, gang_id: str) -> str:
    play.update_gang(gang_id, ranked_sets=())
    play.queue(Cause("Skill ranks", gang_id=gang_id), RankSkills())
    return "Rank the skill sets"


@command("finish-founding")
def finish_founding(play: Play, gang_id: str) -> str:
    allowance.forfeit(play, gang_id)
    gang = play.gangs[gang_id]
    play.update_gang(gang_id, stage="playing")
    if gang.stage == "founding" and FORGOES_CREDITS in gang.traits and gang.credits > 0:
        play.pay_in(gang_id, -gang.credits, f"{counted(gang.credits, 'credit')} unspent, and lost")
        gang = replace(gang, credits=0)
    if gang.stage == "founding" and starting_territories(play, gang):
        play.host = gang_id
        for _ in range(starting_territories(play, gang) - len(gang.territories)):
            play.queue(Cause("Territories", gang_id=gang_id), GainTerritory())
    if gang.stage == "founding" and rolled.brought_by(play, gang.roster):
        play.host = gang_id
        rolled.roll_for_founders(play, gang)
    if holdings.is_due_a_place(play, gang_id):
        play.host = gang_id
        holdings.welcome(play, gang_id)
    play.log(f"Ready to play, with {counted(gang.credits, 'credit')}", gang.name, gang_id)
    return f"Finish {gang.name}"


def alignment(play: Play, gang: Gang) -> str:
    variant = hiring.variant_of(play, gang)
    return variant.name if variant else "Outlaw" if gang.outlaw else "Law Abiding"
