"""Tipping the Balance: each Triumph scores 1 for its winner's side of the law."""

from collections.abc import Iterator

from necrodesk.model.alignment import alignment_name
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.calendar_features import CalendarFeature
from necrodesk.rules.common.campaign.triumphs import triumphs
from necrodesk.rules.engine.play import Play


def scores(play: Play) -> tuple[int, int]:
    """Of Law and of Misrule, by each gang's alignment as it is now."""
    sides = [calendar.is_outlaw(play, gang) for _, gangs, _ in triumphs(play) for gang in gangs]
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
