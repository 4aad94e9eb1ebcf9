"""What the Campaign tab says of a cycle: what its battles pay, and who is out of them."""

from collections.abc import Iterable, Iterator

from necrodesk.model.scenario import Reward
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.benefits import triumph_brought
from necrodesk.rules.common.campaign.calendar_features import CalendarFeature
from necrodesk.rules.engine.play import Play
from necrodesk.words import dice_words, listed


def _by_amount(rewards: Iterable[Reward]) -> Iterator[str]:
    """Such as "D3×10 (Defeat, Draw)"."""
    reasons: dict[str, list[str]] = {}
    for each in rewards:
        reasons.setdefault(dice_words(each.amount), []).append(each.reason)
    for amount, paid_for in reasons.items():
        yield f"{amount} ({', '.join(paid_for)})"


class Purse(CalendarFeature):
    def news(self, play: Play) -> Iterator[str]:
        phase = calendar.phase(play)
        if phase.credits:
            yield f"Credits: {', '.join(_by_amount(phase.credits))}"
        fame = [f"+{each}" for each in _by_amount(phase.reputation)]
        if phase.disgrace:
            fame.append(f"-{phase.disgrace} (a lost Territory)")
        if fame:
            yield f"Reputation: {', '.join(fame)}"

    def flags(self, play: Play, gang_id: str) -> Iterator[str]:
        if triumph := triumph_brought(play, gang_id):
            yield triumph.name
        if play.gangs[gang_id].enduring is not None:
            yield "Enduring"


class SickList(CalendarFeature):
    def warnings(self, play: Play) -> Iterator[str]:
        owed, critical = [], []
        for gang in calendar.contenders(play):
            for each in gang.roster:
                if each.ransom:
                    owed.append(f"{each.ransom} for {each.name} of {gang.name}")
                if each.critical:
                    critical.append(f"{each.name} of {gang.name}")
        if owed:
            yield f"Ransoms owed: {listed(owed)}"
        if critical:
            yield f"Critical: {listed(critical)}"
