"""Where a fighter's amended fate does not fit what the fighter has done since.

Each is settled before the merge, by changing whichever side gives way.
"""

from msgspec.structs import asdict, replace

from necrodesk.desk.amendments.leader_clashes import forget_lapsed_successions, keep_successions
from necrodesk.desk.amendments.merging import AMENDED, NOW
from necrodesk.desk.amendments.outcomes import Outcomes
from necrodesk.desk.amendments.since import game_called
from necrodesk.errors import Refused
from necrodesk.exchange.findings import Choice
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.roster import gear
from necrodesk.rules.common.roster.fates import leave_roster, rejoin_roster
from necrodesk.rules.common.roster.ranks import thresholds_passed
from necrodesk.rules.common.roster.standing import standing_of
from necrodesk.rules.engine.play import Play

_FATES = {
    "dead": ("now dies in this game", "dies, and the later games stand", "lives on"),
    "retired": ("now leaves the gang in this game", "leaves, and the later games stand", "stays"),
    "captured": ("is now captured in this game", "is a Captive from now on", "stays free"),
}


def _by_id(gang: Gang) -> dict[str, Fighter]:
    return {each.id: each for each in gang.fighters}


def _stand_as(play: Play, was: Fighter) -> None:
    """With the status in which the game left the fighter, so that this side changes nothing."""
    play.update_fighter(
        was.id, earlier=was.earlier, departure=was.departure, **asdict(standing_of(was))
    )


def _bring_back(play: Play, was: Fighter) -> None:
    """With the gear, the rank and the price that went with the leaving."""
    if was.on_roster and not play.fighter(was.id).on_roster:
        try:
            rejoin_roster(play, was.id, was.status)
        except Refused:  # A pet with no owner.
            return
    _stand_as(play, was)


def _ask(three: Outcomes, fighter: Fighter, text: str, *choices: Choice) -> str:
    """The first choice is the default."""
    key = f"fate/{fighter.id}"
    return three.findings.ask("clash", key, fighter.name, choices, choices[0].id, text)


def _settle_one_who_has_left(three: Outcomes, was: Fighter, now: Fighter, would: Fighter) -> None:
    left_as_a_captive = bool(now.earlier) and now.earlier[-1].status == "captured"
    if was.status == "captured" and left_as_a_captive and would.status in ("active", "recovery"):
        sold = now.departure is not None and now.departure.payment is not None
        fate = "sold" if sold else "killed" if now.status == "dead" else "lost"
        back = "comes back, and the captor returns the price" if sold else "comes back"
        text = f"would not have been a Captive, but has been {fate} since: {{}}"
        if _ask(three, now, text, Choice(AMENDED, back), Choice(NOW, f"stays {fate}")) == AMENDED:
            _bring_back(three.now, was)
            return
    elif was.critical and now.status == "dead" and would.on_roster and not would.critical:
        text = "would have had no Critical Injury, but has died of it since: {}"
        choices = Choice(AMENDED, "comes back"), Choice(NOW, "stays dead")
        if _ask(three, now, text, *choices) == AMENDED:
            _bring_back(three.now, was)
            return
    else:
        three.findings.note("since", now.name, "has left the roster since, and stays off it")
    _bring_back(three.would, was)


def _stash_new_gear(three: Outcomes, was: Fighter) -> None:
    """It was given to a fighter whom the players took to be alive."""
    gang_id, had = three.now.gang_of(was.id).id, {item.id for item in was.items}
    for item in three.now.fighter(was.id).items:
        found = gear.find_item(three.now, gang_id, item.id)
        if item.id in had or found is None or found[0] != was.id:
            continue
        if item.kind != "upgrade" and not gear.is_part_of(three.now, was.id, item):
            for each in gear.give_up(three.now, gang_id, was.id, item.id):
                gear.receive(three.now, gang_id, gear.STASH, replace(each, left_out_of=()))
            three.findings.note("since", item.name, f"came to {was.name} since: it is stashed")


def _settle_new_fate(three: Outcomes, was: Fighter, now: Fighter, would: Fighter) -> None:
    later = three.since.fought_again(now.id)
    if later or standing_of(now) != standing_of(was):
        fate, follows, does_not = _FATES[would.status]
        since = f"fought again in {game_called(later)}" if later else "has changed status since"
        text = f"{fate}, but {since}: {{}}"
        if _ask(three, now, text, Choice(AMENDED, follows), Choice(NOW, does_not)) == NOW:
            _bring_back(three.would, was)
            return
        _stand_as(three.now, was)
    if now.on_roster and not would.on_roster:
        _stash_new_gear(three, was)


def _settle_recovery(three: Outcomes, was: Fighter, now: Fighter) -> None:
    """The battle that the fighter would have missed has been played."""
    later = three.since.fought_again(now.id)
    if later and now.status == "active":
        text = f"would have been in Recovery, but fought in {game_called(later)}: {{}}"
        choices = Choice(NOW, "that stands"), Choice(AMENDED, "misses the next game instead")
        if _ask(three, now, text, *choices) == AMENDED:
            _stand_as(three.now, was)
            return
    _stand_as(three.would, was)


def _is_lost_anyway(three: Outcomes, now: Fighter) -> bool:
    """This game no longer costs the gang the fighter, but another one may."""
    other = three.others.one_that_loses(now.id)
    if other is None:
        return False
    text = f"would come back, but is lost in {game_called(other)} as well: {{}}"
    choices = Choice(NOW, f"stays {now.status}"), Choice(AMENDED, "comes back")
    return _ask(three, now, text, *choices) == NOW


def _keep_off_the_roster(play: Play, was: Fighter) -> None:
    if any(loss.on_leaving for loss in was.losses):  # The gear has gone, and does not come back.
        leave_roster(play, was.id, "dead" if was.status == "dead" else "retired", True)
    _stand_as(play, was)


def _was_never_captured(three: Outcomes, now: Fighter) -> bool:
    """This game no longer frees the fighter, who may have needed no freeing."""
    other = three.others.one_that_no_longer_captures(now.id)
    if other is None:
        return False
    text = f"would still be a Captive, but is no longer captured in {game_called(other)}: {{}}"
    choices = Choice(NOW, "stays as now"), Choice(AMENDED, "is a Captive again")
    return _ask(three, now, text, *choices) == NOW


def _settle_status(three: Outcomes, gang_id: str, was: Fighter) -> None:
    now, would = three.now.fighter(was.id), three.would.fighter(was.id)
    if standing_of(would) == standing_of(was):
        return
    comes_back = would.on_roster and not was.on_roster and not now.on_roster
    if comes_back and _is_lost_anyway(three, now):
        _keep_off_the_roster(three.would, was)
        if was.category == "leader":
            keep_successions(three, gang_id)
    elif (
        would.status == "captured" and now.status != "captured" and _was_never_captured(three, now)
    ):
        _stand_as(three.would, was)
    elif was.on_roster and not now.on_roster:
        _settle_one_who_has_left(three, was, now, would)
    elif would.status in _FATES and would.status != was.status:
        _settle_new_fate(three, was, now, would)
    elif would.status == "recovery" and three.since.has_fielded_a_crew(gang_id):
        if was.status in ("active", "recovery") or standing_of(now) != standing_of(was):
            _settle_recovery(three, was, now)
        else:
            three.would.update_fighter(was.id, status="active", recovering_from=())
    elif standing_of(now) != standing_of(was):
        if was.status == "captured":
            text = "is no longer held as this game left it. Any ransom or exchange stands"
            three.findings.note("since", now.name, text)
        _stand_as(three.would, was)


def _remove(play: Play, gang_id: str, fighter_id: str) -> None:
    others = (each for each in play.gangs[gang_id].fighters if each.id != fighter_id)
    play.update_gang(gang_id, fighters=tuple(others))


def _settle_recruit(three: Outcomes, gang_id: str, was: Fighter, now: Fighter) -> None:
    """The fighter joined through this game, and now would not have."""
    later = three.since.fought_again(now.id)
    if needed_by := three.since.open_game_that_needs(now.id):
        text = f"would not have joined, but stays, since {needed_by.title} is not over"
        three.findings.note("since", now.name, text)
        stays = True
    elif later or now != was:
        since = f"fought in {game_called(later)}" if later else "has changed since"
        choices = Choice(NOW, "stays in the gang"), Choice(AMENDED, "is removed")
        stays = _ask(three, now, f"would not have joined, but {since}: {{}}", *choices) == NOW
    else:
        stays = False
    if stays:
        would = three.would.gangs[gang_id]
        own = (each for each in was.items if not gear.find_item(three.would, gang_id, each.id))
        kept = replace(was, items=tuple(own))
        three.would.update_gang(gang_id, fighters=(*would.fighters, kept))
    elif now != was:
        _stash_new_gear(three, was)
        _remove(three.now, gang_id, now.id)


def _note_unearned_advances(three: Outcomes, was: Fighter, now: Fighter, would: Fighter) -> None:
    """Where XP is never spent, an advance that was rolled since stands for the next threshold."""
    if not three.now.pack.roster.fixed_starting_xp or len(now.advances) <= len(was.advances):
        return
    amended = replace(now, xp=now.xp + would.xp - was.xp)
    if len(thresholds_passed(three.now, amended)) < len(now.advances) and amended.xp < now.xp:
        text = "keeps an Advancement that is no longer earned, in place of the next one"
        three.findings.note("since", now.name, text)


def settle_fighters(three: Outcomes, gang_id: str) -> None:
    forget_lapsed_successions(three, gang_id)
    for was in three.was.gangs[gang_id].fighters:
        now = _by_id(three.now.gangs[gang_id]).get(was.id)
        would = _by_id(three.would.gangs[gang_id]).get(was.id)
        if now is None:
            _remove(three.would, gang_id, was.id)
        elif would is None:
            _settle_recruit(three, gang_id, was, now)
        else:
            _note_unearned_advances(three, was, now, would)
            _settle_status(three, gang_id, was)
