"""What the Rules tab and the pre-battle say of the Post-cycle Sequence."""

from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.model.cycle_work import CycleAction, CyclePromotion
from necrodesk.model.game import Side
from necrodesk.rules.common.features import Feature, Note
from necrodesk.rules.engine.play import Play
from necrodesk.rules.systems.core.post_cycle.data import FOLDER, RATES, figures, rates
from necrodesk.words import listed, with_article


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


def _promotion(play: Play, promotion: CyclePromotion) -> str:
    names = listed(each.name for each in play.pack.catalogue.known_subtypes(promotion.subtypes))
    when = "In place of" if promotion.in_place_of_roll else "After"
    said = (
        f"{when} its first Advancement roll at {promotion.xp} XP or more, "
        f"{with_article(promotion.of.title())} becomes {with_article(names)}."
    )
    return f"{said} That adds {promotion.credits} to its cost." if promotion.credits else said


class PostCycleNotes(Feature):
    def side_facts(self, play: Play, side: Side) -> dict[str, str]:
        """Its Recovery has not ended, and it has not been paid."""
        is_behind = bool(play.gangs[side.gang_id].work.steps)
        return {"Post-cycle": "Still to take, on the Gangs tab"} if is_behind else {}

    def reference_notes(self, play: Play) -> Iterator[Note]:
        data = figures(play)
        for action in data.cycle_actions:
            note = Note(
                action.name, "Post-cycle Action", action.status, (" ".join(_terms(action)),)
            )
            yield replace(note, section="cycle_actions", key=f"{FOLDER}/{action.id}")
        for each in data.cycle_promotions:
            note = Note(each.name, "Promotion", each.status, (_promotion(play, each),))
            yield replace(note, section="cycle_promotions", key=f"{FOLDER}/{each.id}")
        for key, swap in data.instead_of_income.items():
            place = data.territories[key].name
            said = f"A gang may take this in place of one cycle's credits from its {place}."
            saving = f"The recruit costs {swap.less} credits less." if swap.less else ""
            note = Note(swap.name, "Boon", swap.status, (said, saving), group=place)
            yield replace(note, section="instead_of_income", key=f"{FOLDER}/{key}")
        now = rates(play)
        income = f"Each point of Reputation earns {now.credits_per_reputation} credits a cycle."
        doctor = f"Each +1 to the Doc's roll costs {now.escort_bonus_price} credits."
        yield Note(
            now.name, "Term", now.status, (income, doctor), "cycle_rates", f"{FOLDER}/{RATES}"
        )
