"""What the Rules tab and the pre-battle say of the Post-cycle Sequence."""

from collections.abc import Iterator

from necrodesk.model.game import Side
from necrodesk.rules.common.features import Feature, Note
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.core.post_cycle.data import CycleAction, figures
from necrodesk.words import listed


def _terms(action: CycleAction) -> Iterator[str]:
    yield f"{action.text}."
    if action.who:
        yield f"Open to: {listed(each.title() for each in action.who)}."
    if action.most:
        yield f"At most {action.most} models of a gang."
    if action.price:
        yield f"Price: {action.price} credits."
    if action.credits:
        yield f"Each model earns {action.credits} credits."
    for rank, points in action.trade_points.items():
        yield f"A {rank.title()} brings {points} TP."


class PostCycleNotes(Feature):
    def side_facts(self, play: Play, side: Side) -> dict[str, str]:
        """Its Recovery has not ended, and it has not been paid."""
        is_behind = bool(play.gangs[side.gang_id].work.steps)
        return {"Post-cycle": "Still to take, on the Gangs tab"} if is_behind else {}

    def reference_notes(self, play: Play) -> Iterator[Note]:
        for action in figures().actions:
            yield Note(action.name, "Post-cycle Action", action.status, (" ".join(_terms(action)),))
