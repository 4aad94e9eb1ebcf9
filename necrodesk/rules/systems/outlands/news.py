"""What the Campaign tab and the bulletin say of the settlements."""

from collections.abc import Iterator

from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.calendar_features import CalendarFeature
from necrodesk.rules.common.settlements import structures
from necrodesk.rules.engine.play import Play


class SettlementNews(CalendarFeature):
    def warnings(self, play: Play) -> Iterator[str]:
        for gang in calendar.contenders(play):
            for fault in structures.faults(play, gang):
                yield f"{gang.name}: {fault}"
