"""Tipping the Balance: each Triumph scores 1 for its winner's side of the law."""

from collections.abc import Iterator

from necrodesk.model.alignment import CHANGES, alignment_name
from necrodesk.model.roster import Gang
from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.common.campaign.calendar_features import CalendarFeature
from necrodesk.rules.common.campaign.triumphs import triumphs
from necrodesk.rules.engine.play import Play


def _scores_for_misrule(play: Play, gang: Gang) -> bool:
    is_outlaw = calendar.is_outlaw(play, gang)
    has_turned = calendar.member(play, gang.id).tallies.get(CHANGES, 0) % 2 == 1
    if has_turned and settings.is_chosen(play, "balance-sides", "first"):
        return not is_outlaw
    return is_outlaw


def scores(play: Play) -> tuple[int, int]:
    """Of Law and of Misrule."""
    sides = [_scores_for_misrule(play, gang) for _, gangs, _ in triumphs(play) for gang in gangs]
    return sides.count(False), sides.count(True)


class Balance(CalendarFeature):
    def news(self, play: Play) -> Iterator[str]:
        law, misrule = scores(play)
        yield f"The Balance, as the Triumphs stand: Law {law}, Misrule {misrule}."

    def verdict(self, play: Play) -> Iterator[str]:
        law, misrule = scores(play)
        if law == misrule:
            yield f"Neither side Tips the Balance: {law}-{misrule}"
        elif law > misrule:
            yield f"Law Tips the Balance {law}-{misrule}"
        else:
            yield f"Misrule Tips the Balance {misrule}-{law}"

    def flags(self, play: Play, gang_id: str) -> Iterator[str]:
        yield alignment_name(calendar.is_outlaw(play, play.gangs[gang_id]))
