"""Putting right the Territories of a campaign that breaks the rules of `holdings`.

Format 1 kept an imported Territory as a bare name, which paid nothing and was dealt again.
"""

from msgspec.structs import replace

from necrodesk.model.effects import RollOn
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import adopting, holdings
from necrodesk.rules.common.campaign.adopting import KEPT_AS_IT_IS
from necrodesk.rules.common.campaign.territory_faults import faults_of, in_place_of_rolls, short_by
from necrodesk.rules.common.roster.territories import lend
from necrodesk.rules.common.system import system_of
from necrodesk.rules.common.system_data import system_table
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play


def adopt_strangers(play: Play, gang_id: str) -> None:
    """Needs no decision, so it is done unasked before a game or a cycle could underpay the gang."""
    counted_as_rolled = in_place_of_rolls(play, play.gangs[gang_id])
    for territory in holdings.adopt(play, gang_id):
        gang = play.gangs[gang_id]
        play.log(f"{territory.name} is now played by this campaign's rules", gang.name, gang_id)
        lend(play, gang, territory, already_there=True)
        holdings.take_from_the_pool(play, gang, territory)
        holdings.say_if_doubled(play, gang, territory)
    for _ in range(min(len(counted_as_rolled), short_by(play, play.gangs[gang_id]))):
        table = system_table(play, system_of(play).holdings.table)
        play.queue(Cause("Territories", gang_id=gang_id), RollOn(table))
    for territory in in_place_of_rolls(play, play.gangs[gang_id]):
        holdings.put(play, gang_id, replace(territory, status=KEPT_AS_IT_IS))


@command("put-all-right")
def put_all_right(play: Play) -> str:
    for gang in list(play.gangs.values()):
        if not faults_of(play, gang):
            continue
        adopt_strangers(play, gang.id)
        holdings.keep_one_home(play, gang.id)
        if adopting.is_due_a_home(play, gang):
            holdings.give_a_home(play, gang.id)
        holdings.admit(play, gang.id)
    return f"Put the {system_of(play).holdings.many} right"
