"""The reminders that come as a cycle starts."""

from necrodesk.model.effects import Announce
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.engine import abilities
from necrodesk.rules.engine.play import Play


def remind_at_cycle_start(play: Play) -> None:
    """Each waits among the campaign's tasks until the players say that it is done."""
    for gang in calendar.contenders(play):
        if gang.guest:
            continue
        carried = *abilities.of_gang(play, gang.id), *abilities.of_members(play, gang.id)
        due = {each.key: each for each in carried if "cycle_start" in each.ability.reminds}
        for key, each in due.items():
            text = each.ability.text or abilities.catalogue_words(play, key)[1]
            play.queue(Cause(each.name, gang_id=gang.id), Announce(text or each.name))
