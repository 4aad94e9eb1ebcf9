"""Which scenarios a phase allows and rolls for, and who attacks in a raid."""

from necrodesk.model.asks import Option
from necrodesk.model.scenario import Scenario
from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.common.features import Feature
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.play import Play

RAID = "raid"  # the tag of a scenario
NO_RAIDS = "no-raids"  # the tag of a phase


class Raids(Feature):
    def why_not_played(self, play: Play, scenario: Scenario) -> str:
        phase = calendar.phase(play)
        if RAID in scenario.tags and NO_RAIDS in phase.tags:
            return f"No raids in {phase.name}"
        for side in play.game.sides[1:]:
            wards = gang_modifiers(play, side.gang_id, "being-raided", f"scenario:{scenario.id}")
            if wards.ignored_by:
                return f"{side.name}: {wards.ignored_by}"
        return ""

    def rolls_again(self, play: Play) -> bool:
        return settings.choice(play, "barred-raid") == "again"

    def attacker(self, play: Play) -> Asking[str]:
        """Whoever picks the scenario says who attacks, but a raid may be the challenger's."""
        game = play.game
        by_the_challenger = settings.choice(play, "raid-attacker") == "challenger"
        if not game.chooser or (RAID in play.scenario.tags and by_the_challenger):
            return ""
        options = [Option(side.gang_id, side.name) for side in game.sides]
        prompt = f"{play.gangs[game.chooser].name} says who attacks"
        return (yield from choose("attacker", prompt, options, game.chooser))
