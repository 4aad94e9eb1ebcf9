"""Moving queued tasks between a gang, the campaign and a game, with the answers given so far."""

from collections.abc import Collection

from msgspec.structs import replace

from necrodesk.model.work import Queued, Record, Worklist
from necrodesk.rules.engine.play import Play

QUEUED = "queued"  # the kind of every queued task; its subject is its id


def open_record(work: Worklist, key: str) -> Record | None:
    """A queued task's key starts with the game's step, which may have moved since it was begun."""
    own = key.split("/")[-2:]
    if own[0] != QUEUED:
        return None
    unfinished = (record for record in work.records.values() if record.state == "open")
    return next((record for record in unfinished if record.key.split("/")[-2:] == own), None)


def lasting_key_of(record_key: str) -> str:
    """Between games. A queued task goes by its id alone, whichever step it was answered in."""
    own = record_key.split("/")[-2:]
    return "/".join(own) if own[0] == QUEUED else record_key


def moved(source: Worklist, tasks: Collection[Queued], to: Worklist) -> tuple[Worklist, Worklist]:
    """Both worklists, once these tasks have left the one for the end of the other."""
    for queued in tasks:
        to = replace(to, queue=(*to.queue, queued))
        source = replace(source, queue=tuple(each for each in source.queue if each != queued))
        key = f"{QUEUED}/{queued.id}"
        if record := open_record(source, key):
            to = replace(to, records=to.records | {key: replace(record, key=key)})
            others = {k: each for k, each in source.records.items() if each is not record}
            source = replace(source, records=others)
    return source, to


def bring_into_the_game(play: Play, gang_id: str, with_the_cycles: bool) -> None:
    """What a gang has left unsettled, such as starting XP, must not wait until after a battle."""
    work = play.game.work
    if with_the_cycles:
        owed = [each for each in play.campaign.work.queue if each.cause.gang_id == gang_id]
        left, work = moved(play.campaign.work, owed, work)
        play.update_campaign(work=left)
    own = play.gangs[gang_id].work
    named = [replace(each, cause=replace(each.cause, gang_id=gang_id)) for each in own.queue]
    left, work = moved(replace(own, queue=tuple(named)), named, work)
    # Steps that the gang has yet to take wait for it.
    play.update_gang(gang_id, work=left if left.steps else Worklist())
    play.update_game(work=work)


def hand_back(play: Play) -> None:
    """The game is ending, so each gang takes home what is still queued for it."""
    for gang in list(play.gangs.values()):
        unsettled = [each for each in play.game.work.queue if each.cause.gang_id == gang.id]
        if unsettled:
            left, own = moved(play.game.work, unsettled, gang.work)
            play.update_game(work=left)
            play.update_gang(gang.id, work=own)
