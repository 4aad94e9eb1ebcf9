"""Where an amendment gives a Territory to one gang, and later games have given it to another."""

from msgspec.structs import replace

from necrodesk.desk.amendments.merging import AMENDED, NOW
from necrodesk.desk.amendments.outcomes import Outcomes
from necrodesk.desk.amendments.since import game_called
from necrodesk.exchange.findings import Choice
from necrodesk.model.roster import Item
from necrodesk.model.territories import Territory
from necrodesk.rules.common.roster.territories import holder_of, lose_territory, transfer
from necrodesk.rules.engine.play import Play

_WHY = "as an earlier game was put right"


def _holders(play: Play) -> dict[str, tuple[str, Territory]]:
    """By each Territory's id. An unclaimed one has no gang."""
    found = {each.id: ("", each) for each in play.campaign.unclaimed}
    for gang in play.gangs.values():
        found |= {each.id: (gang.id, each) for each in gang.territories}
    return found


def _leave_out(play: Play, territory_id: str) -> None:
    """With all that it lends, so that the merge leaves those as they are now."""

    def others(items: tuple[Item, ...]) -> tuple[Item, ...]:
        return tuple(each for each in items if each.lent_by != territory_id)

    pool = play.campaign.unclaimed
    play.update_campaign(unclaimed=tuple(each for each in pool if each.id != territory_id))
    for gang in list(play.gangs.values()):
        own = (each for each in gang.fighters if each.lent_by != territory_id)
        play.update_gang(
            gang.id,
            territories=tuple(each for each in gang.territories if each.id != territory_id),
            stash=others(gang.stash),
            fighters=tuple(replace(each, items=others(each.items)) for each in own),
        )


def _moves_even_so(three: Outcomes, territory: Territory, now: str, would: str | None) -> bool:
    """`would` is None where the Territory would never have been in the campaign."""
    names = {"": "the unclaimed"} | {key: gang.name for key, gang in three.now.gangs.items()}
    since = "has changed hands since"
    if later := three.since.fought_over(territory.id):
        since = f"was at stake again in {game_called(later)}"
    if would is None:
        text, follows = "would not have been gained", "it is taken away"
    else:
        text, follows = f"would be with {names[would]}", f"it goes to {names[would]}"
    choices = Choice(NOW, f"it stays with {names[now]}"), Choice(AMENDED, follows)
    key, text = f"territory/{territory.id}", f"{text}, but {since}: {{}}"
    return three.findings.ask("clash", key, territory.name, choices, NOW, text) == AMENDED


def _keep_one_of_each(play: Play, now: dict[str, tuple[str, Territory]]) -> None:
    """A replay can move one that was also moved by hand. It counts as being where it is now."""
    places = {"": play.campaign.unclaimed} | {g.id: g.territories for g in play.gangs.values()}
    holders: dict[str, str] = {}
    for holder, held in places.items():
        for each in held:
            if each.id not in holders or (each.id in now and now[each.id][0] == holder):
                holders[each.id] = holder
    for holder, held in places.items():
        own = tuple({each.id: each for each in held if holders[each.id] == holder}.values())
        if holder:
            play.update_gang(holder, territories=own)
        else:
            play.update_campaign(unclaimed=own)


def settle_territories(three: Outcomes) -> dict[str, str | None]:
    """Returns those that the merge leaves alone and that must move after it, with where to."""
    now = _holders(three.now)
    _keep_one_of_each(three.was, now)
    _keep_one_of_each(three.would, now)
    was, would = _holders(three.was), _holders(three.would)
    moves: dict[str, str | None] = {}
    for key, (holder, territory) in was.items():
        new_holder = would[key][0] if key in would else None
        as_replayed = new_holder
        if new_holder is not None:
            new_holder = three.others.rightful_holder(key, new_holder, three.amended)
        if holder == new_holder == as_replayed:
            continue
        if new_holder and new_holder not in three.now.gangs:
            continue
        later = three.since.fought_over(key)
        won_again = later is not None and later.stage == "finished" and later.won(holder)
        is_undisturbed = key in now and now[key][0] == holder and not won_again
        if is_undisturbed and new_holder == as_replayed:
            if later and later.stage != "finished":
                text = f"changes hands, and is still the stake of {later.title}"
                three.findings.note("since", territory.name, text)
            if holder and three.since.games_of(holder):
                text = f"leaves {three.now.gangs[holder].name}. What it paid in later games stands"
                three.findings.note("since", territory.name, text)
            continue
        _leave_out(three.was, key)
        _leave_out(three.would, key)
        if key not in now:
            if new_holder is not None:
                text = "has left the campaign since, and stays out of it"
                three.findings.note("since", territory.name, text)
            continue
        if now[key][0] == new_holder:
            continue
        if is_undisturbed or _moves_even_so(three, territory, now[key][0], new_holder):
            moves[key] = new_holder
    # One that an earlier amendment has brought back must not come back a second time.
    for key in would.keys() - was.keys():
        if key in now:
            _leave_out(three.would, key)
    return moves


def move_territories(play: Play, moves: dict[str, str | None]) -> None:
    for key, gang_id in moves.items():
        found = holder_of(play, key)
        if found and gang_id is not None:
            transfer(play, key, gang_id, _WHY)
        elif found and found[0]:
            lose_territory(play, found[0], found[1], _WHY)
