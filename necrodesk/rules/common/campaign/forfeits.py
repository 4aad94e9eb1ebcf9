"""What a gang loses by refusing a challenge."""

from necrodesk.model.effects import Forfeit
from necrodesk.model.work import Cause
from necrodesk.rules.common.aftermath.battle_rewards import LOWEST_REPUTATION
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.challenges import stakes, takeable
from necrodesk.rules.common.campaign.describing import territory_options
from necrodesk.rules.common.campaign.triumphs import note_reputation
from necrodesk.rules.common.roster.territories import transfer
from necrodesk.rules.common.roster.totals import reputation
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking, choose, draw
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play


def _disgrace(play: Play, gang_id: str) -> None:
    gang = play.gangs[gang_id]
    lost = min(calendar.phase(play).disgrace, gang.reputation - LOWEST_REPUTATION)
    if lost > 0 and not gang.guest:
        play.update_gang(gang_id, reputation=gang.reputation - lost)
        play.log(
            f"Reputation -{lost}, for the {system_of(play).holdings.one} that it gave up",
            gang.name,
            gang_id,
        )


@handles(Forfeit)
def _forfeit(play: Play, effect: Forfeit, cause: Cause) -> Asking[None]:
    if effect.refuser not in play.gangs:
        return
    challenger = play.gangs[cause.gang_id]
    if calendar.phase(play).stakes:
        offered = [each for each, _ in stakes(play, [effect.refuser]).values()]
        options = territory_options(play, offered, challenger)
        taken = [(yield from choose("stake", "What was the stake?", options))] if options else []
    else:
        held = territory_options(play, takeable(play, effect.refuser), challenger)
        taken = [
            *(yield from draw("taken", f"Which {system_of(play).holdings.one} is forfeit?", held))
        ]
    before = {key: reputation(play.gangs[key]) for key in (challenger.id, effect.refuser)}
    for territory_id in taken:
        was_its_own = any(each.id == territory_id for each in takeable(play, effect.refuser))
        transfer(play, territory_id, cause.gang_id)
        if was_its_own:
            _disgrace(play, effect.refuser)
    for gang_id, had in before.items():
        note_reputation(play, gang_id, reputation(play.gangs[gang_id]) - had)
    if not taken:
        play.log("There is nothing to forfeit")
