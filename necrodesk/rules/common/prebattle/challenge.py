"""Step 1: the challenge, and what is at stake."""

from collections.abc import Iterator

from necrodesk.errors import Refused
from necrodesk.model.asks import Option
from necrodesk.model.campaign import Challenge
from necrodesk.model.effects import Forfeit, Gain
from necrodesk.model.scenario import MOST_GANGS
from necrodesk.model.territories import Territory
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.campaign import before_battle, calendar, challenges, rescues, settings
from necrodesk.rules.common.campaign.describing import describe_stake
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.roster.captives import rescuable, send_home
from necrodesk.rules.common.roster.territories import holdings
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.provisos import whether
from necrodesk.rules.engine.tasks import Task, in_turn
from necrodesk.words import dotted, listed

NO_STAKE = "none"


def can_rescue(play: Play, challenger: str, opponent: str) -> bool:
    return play.is_campaign and bool(rescuable(play, challenger, opponent))


def check_challenge(play: Play, gang_ids: tuple[str, ...], rescue: bool) -> None:
    if len(set(gang_ids)) < len(gang_ids):
        raise Refused("A gang cannot challenge itself.")
    if not 2 <= len(gang_ids) <= MOST_GANGS:
        raise Refused(f"A game is for 2 to {MOST_GANGS} gangs, not {len(gang_ids)}.")
    if rescue and (len(gang_ids) > 2 or not can_rescue(play, gang_ids[0], gang_ids[1])):
        raise Refused("A Rescue Mission is fought by a Captive's gang against its captor alone.")


@command("refuse-challenge")
def refuse(play: Play, challenger: str, opponent: str, rescue: bool) -> str:
    check_challenge(play, (challenger, opponent), rescue)
    names = play.gangs[challenger].name, play.gangs[opponent].name
    play.log(f"Refused the challenge of {names[0]}", names[1], opponent)
    if rescue:
        for captive in rescuable(play, challenger, opponent):
            send_home(play, captive.id, "Goes home, since the rescue was refused")
    elif not challenges.refuses_freely(play, opponent):
        play.queue(Cause(f"{names[1]} refused", gang_id=challenger), Forfeit(opponent))
        if cost := settings.number_or(play, "declining-costs", 0):
            loss = Gain("reputation", str(cost), lost=True)
            play.queue(Cause("Declining a challenge", gang_id=opponent), loss)
    challenges.note_challenge(play, Challenge(challenger, opponent))
    rescues.note_chances(play, rescues.chances_in(play, [challenger]))
    return f"{names[1]} refuses"


def _stake_option(play: Play, territory: Territory, holder: str) -> Option:
    gang_ids = [side.gang_id for side in play.game.sides]
    whose = play.gangs[holder].name if holder and len(gang_ids) > 2 else ""
    if not holder and calendar.phase(play).stakes == "held":
        whose = "Unclaimed"
    return Option(
        territory.id, territory.name, dotted(whose, describe_stake(play, territory, gang_ids))
    )


def _name_stake(play: Play) -> Asking[None]:
    rivals = [play.gangs[side.gang_id] for side in play.game.sides[1:]]
    held = {each.id: (each, gang) for gang in rivals for each in holdings(play, gang)}
    options = [Option(NO_STAKE, "No stake")]
    for territory, gang in held.values():
        options.append(_stake_option(play, territory, gang.id))
    word = system_of(play).holdings.one
    detail = f"If another gang wins, it takes the {word}."
    chosen = yield from choose("stake", f"Is a {word} at stake?", options, NO_STAKE, detail)
    if chosen == NO_STAKE:
        play.update_game(stake=None, stake_holder="")
        play.log("No stake")
    else:
        stake, holder = held[chosen]
        play.update_game(stake=stake, stake_holder=holder.id)
        play.log(f"For {stake.name}")


def _namer_by_privilege(play: Play, defenders: list[str], unclaimed: bool) -> Asking[str]:
    """The id of a challenged gang that names the stake instead, or nothing."""
    for gang_id in defenders:
        for to in ("naming-any-stake", "naming-the-stake") if unclaimed else ("naming-any-stake",):
            if (yield from whether(play, gang_modifiers(play, gang_id, to), False)):
                return gang_id
    return ""


def _name_campaign_stake(play: Play) -> Asking[None]:
    challenger, *defenders = (side.gang_id for side in play.game.sides)
    found = challenges.stakes(play, defenders)
    options = [_stake_option(play, each, holder) for each, holder in found.values()]
    unclaimed = not any(holder for _, holder in found.values())
    privileged = (yield from _namer_by_privilege(play, defenders, unclaimed)) if found else ""
    namer = play.gangs[privileged or challenger].name
    options.append(Option(NO_STAKE, "No stake"))
    detail = f"If another gang wins, it takes the {system_of(play).holdings.one}."
    if unclaimed:
        detail = "These are unclaimed."
    chosen = yield from choose("stake", f"{namer} names the stake", options, options[0].id, detail)
    stake, holder = found.get(chosen, (None, ""))
    play.update_game(stake=stake, stake_holder=holder)
    play.log(f"For {stake.name}" if stake else "No stake")


def _stake_captives(play: Play) -> None:
    owner, captor = (side.gang_id for side in play.game.sides)
    play.log(f"For {listed(each.name for each in rescuable(play, owner, captor))}")


def tasks(play: Play) -> Iterator[Task]:
    if play.game.rescue:
        yield Task("stake", "", Heading("Stake"), _stake_captives, required=True, final=True)
    elif system_of(play).holdings.owned:
        yield Task("stake", "", Heading("Stake"), _name_stake, required=True)
    elif calendar.phase(play).stakes:
        yield Task("stake", "", Heading("Stake"), _name_campaign_stake, required=True)
    yield from in_turn(play, before_battle.opening_tasks(play))


def about(play: Play) -> str:
    challenger, *others = (side.name for side in play.game.sides)
    to_what = " to a rescue" if play.game.rescue else ""
    return f"{challenger} challenged {listed(others)}{to_what}."
