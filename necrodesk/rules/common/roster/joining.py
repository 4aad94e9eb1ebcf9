"""A gang from elsewhere joins the campaign."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import GainTerritory, Question, StartingXp
from necrodesk.model.roster import Gang
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import enduring, holdings
from necrodesk.rules.common.roster.founding import starting_territories
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.naming import free_name
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted


def _offer_usual_start(play: Play, gang: Gang) -> None:
    words = system_of(play).editions[gang.edition].start_offer
    if words is None:
        return
    offers = play.fork()
    offers.host = gang.id
    xp = Question(words.xp_question, words.xp_detail, yes=(StartingXp(replaces=True),))
    if system_of(play).advancement.starting_xp:
        offers.queue(Cause("Starting XP", gang_id=gang.id), xp)
    wanted = starting_territories(play, gang)
    short = wanted - len(gang.territories)
    if short > 0:
        territories = Question(
            f"Roll {counted(short, 'more territory', 'more territories')}?",
            f"{words.such_a_gang} starts with {wanted}.",
            yes=(GainTerritory(),) * short,
        )
        offers.queue(Cause("Territories", gang_id=gang.id), territories)
    play.adopt(offers)


def join(play: Play, gangs: list[Gang], offer_start: bool = True) -> str:
    for gang in gangs:
        if gang.edition != play.campaign.edition:
            raise Refused(
                f"{gang.name} is a {gang.edition} gang, "
                f"and {play.campaign.name} is a {play.campaign.edition} campaign."
            )
        name = free_name(play, gang.name)
        play.gangs[gang.id] = replace(gang, name=name, colour=len(play.gangs), credits=0)
        fighters, credits = counted(len(gang.roster), "fighter"), counted(gang.credits, "credit")
        play.pay_in(gang.id, gang.credits, f"Imported with {fighters} and {credits}")
        holdings.admit(play, gang.id)
        enduring.on_arrival(play, gang.id)
        holdings.welcome(play, gang.id)
        if offer_start:
            _offer_usual_start(play, gang)
    return f"Import {gangs[0].name if len(gangs) == 1 else counted(len(gangs), 'gang')}"
