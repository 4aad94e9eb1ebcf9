"""One model's attacks at one enemy, as far as the hits."""

from necrodesk.model.effects import Fight, Hit
from necrodesk.model.game import Model
from necrodesk.rules.common.attacks.arms import Attack
from necrodesk.rules.editions.n26 import fear
from necrodesk.rules.editions.n26.attacks import ammunition, hit_roll, melee_dice
from necrodesk.rules.editions.n26.attacks.faces import Face
from necrodesk.rules.engine.asking import Asking
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted


def hits_of(play: Play, attack: Attack, faces: list[Face]) -> list[Hit]:
    """One weapon's hits. There are two lots if its profile serves only for the first."""
    landed = [each for each in faces if each.passed]
    later = melee_dice.after_the_first_hit(play, attack.model, attack.arm)
    lots = [(attack, landed)]
    if later:
        ticks = attack.circumstances[1:]
        spent = melee_dice.swing(play, attack.model, later, ticks, attack.target_id)
        lots = [(attack, landed[:1]), (spent, landed[1:])]
    return [hit_roll.hits_from(play, weapon, its) for weapon, its in lots if its]


def note_first_hit(play: Play, attack: Attack) -> None:
    """A profile that serves for one hit is gone for the battle."""
    model = play.game.models[attack.model.id]
    if melee_dice.after_the_first_hit(play, model, attack.arm):
        play.update_model(model.id, spent_ammo=(*model.spent_ammo, attack.arm.id))
        play.log_fighter(model.id, f"{attack.arm.name} is spent")


def strike(play: Play, model: Model, fight: Fight) -> Asking[None]:
    """Every weapon rolls before any hit lands."""
    yield from fear.face_fear(play, model, play.game.models[fight.target])
    for attack, dice in melee_dice.swings_of(play, model, fight):
        faces = yield from hit_roll.roll_to_hit(play, attack, fight.modifier, dice)
        count = sum(each.passed for each in faces)
        play.log_fighter(
            model.id, f"{attack.arm.name}: {counted(count, 'hit') if count else 'no hits'}"
        )
        if attack.arm.shoots:
            yield from ammunition.spend(play, attack, ammunition.Volley())
        for hit in hits_of(play, attack, faces):
            hit_roll.queue_hits(play, hit, fight.target)
        if count:
            note_first_hit(play, attack)
        for face in faces:
            if face.reached == 1:
                hit_roll.after_a_natural_one(play, attack)
