"""Statuses, wounds, conditions and who gets the credit."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import Credit, EndCondition, Flee, GiveCondition, InjuryDice
from necrodesk.model.game import Deed, DeedKind, Model, ModelStatus
from necrodesk.model.work import Cause
from necrodesk.rules.asking import Asking, choose, fighter_options, roll_on
from necrodesk.rules.battle.state import battle_stats, full_wounds, marks_on
from necrodesk.rules.effects import handles, is_down, targets
from necrodesk.rules.play import Play
from necrodesk.words import counted

NOBODY = "nobody"


def add_deed(play: Play, kind: DeedKind, by: str = "", target: str = "") -> Deed:
    deed = Deed(play.new_id(), play.game.round, kind, by, target)
    play.update_game(deeds=(*play.game.deeds, deed))
    return deed


def _fall(play: Play, model: Model) -> None:
    """Tells the marks that their holder went down."""
    for mark, kind in marks_on(play, model):
        marks = play.game.marks
        play.update_game(
            marks=tuple(replace(m, holder_fell=True) if m == mark else m for m in marks)
        )
        for trigger in kind.triggers:
            if trigger.moment == "takedown" and not play.game.outcome:
                cause = Cause(trigger.name, fighter_id=model.id, thing_id=mark.id)
                play.queue(cause, *trigger.effects)


def set_status(play: Play, model_id: str, status: ModelStatus, credited: bool = False) -> None:
    """`credited` asks who did it. A Recovery test or a scenario's effect earns nobody anything."""
    model = play.game.models[model_id]
    play.update_model(model_id, status=status)
    play.tell(model_id, play.pack.edition.statuses[status].name)
    if not play.game.models[model_id].on_battlefield:
        play.update_model(model_id, ready=False)
    if status != model.status and (status == "seriously_injured" or status == "out_of_action"):
        play.update_model(model_id, wounds_lost=full_wounds(play, model))
        if credited:
            deed = add_deed(play, status, target=model_id)
            name = play.pack.edition.statuses[status].name
            play.queue(Cause(name, fighter_id=model_id), Credit(deed.id))
        if model.status not in ("seriously_injured", "out_of_action"):
            play.update_model(model_id, before_fall=(model.wounds_lost, model.ready))
            _fall(play, model)


def flesh_wound(play: Play, model_id: str, credited: bool = False) -> None:
    play.update_model(model_id, flesh_wounds=play.game.models[model_id].flesh_wounds + 1)
    toughness = battle_stats(play, play.game.models[model_id])["T"].value
    play.tell(model_id, f"Flesh Wound, T {toughness}")
    if toughness is not None and toughness <= 0:
        set_status(play, model_id, "out_of_action", credited)


def flee(play: Play, model_id: str) -> None:
    injured = play.game.models[model_id].status == "seriously_injured"
    set_status(play, model_id, "fled_injured" if injured else "fled")


def give_condition(play: Play, model: Model, condition_id: str) -> bool:
    """Says whether it took hold."""
    condition = play.pack.edition.condition(condition_id)
    shields = {*play.gangs[model.gang_id].traits, *(skill.source for skill in model.fighter.skills)}
    if not model.on_battlefield or shields & set(condition.immune):
        return False
    if condition_id not in model.conditions:
        ready = model.ready and not condition.spends_ready
        play.update_model(model.id, conditions=(*model.conditions, condition_id), ready=ready)
        if condition.counts_as_down and not is_down(play, model):
            _fall(play, model)
    return True


def end_condition(play: Play, model_id: str, condition_id: str) -> None:
    conditions = play.game.models[model_id].conditions
    if condition_id in conditions:
        play.update_model(model_id, conditions=tuple(c for c in conditions if c != condition_id))
        play.tell(model_id, f"No longer {play.pack.edition.condition(condition_id).name}")


@handles(GiveCondition)
def _give_condition(play: Play, effect: GiveCondition, cause: Cause) -> Asking[None]:
    name = play.pack.edition.condition(effect.condition).name
    found = yield from targets(play, effect.who, cause)
    struck = [model for model in found if give_condition(play, model, effect.condition)]
    if len(struck) == 1:
        play.tell(struck[0].id, name)
    elif struck:
        play.say(f"{counted(len(struck), 'fighter')} {name}")


@handles(EndCondition)
def _end_condition(play: Play, effect: EndCondition, cause: Cause) -> Asking[None]:
    for model in (yield from targets(play, effect.who, cause)):
        end_condition(play, model.id, effect.condition)


@handles(Flee)
def _flee(play: Play, effect: Flee, cause: Cause) -> Asking[None]:
    for model in (yield from targets(play, effect.who, cause)):
        flee(play, model.id)


@handles(InjuryDice)
def _injury_dice(play: Play, effect: InjuryDice, cause: Cause) -> Asking[None]:
    for model in (yield from targets(play, effect.who, cause)):
        if not model.on_battlefield:
            continue
        face = (yield from roll_on(play.pack.edition.special_dice["injury"])).id
        if face == "out_of_action":
            set_status(play, model.id, "out_of_action", effect.credited)
        elif face == "seriously_injured" and model.status != "seriously_injured":
            set_status(play, model.id, "seriously_injured", effect.credited)
        else:
            flesh_wound(play, model.id, effect.credited)


@handles(Credit)
def _credit(play: Play, effect: Credit, cause: Cause) -> Asking[None]:
    game = play.game
    deed = next((each for each in game.deeds if each.id == effect.deed_id), None)
    if deed is None:
        return
    victim = game.models[cause.fighter_id]
    enemies = [model for model in game.models.values() if model.gang_id != victim.gang_id]
    enemies.sort(key=lambda model: not model.on_battlefield)
    earlier = [
        each.by for each in game.deeds if each.target == victim.id and each.round == deed.round
    ]
    likely = [each for each in (deed.by, *earlier, game.acting) if each in {m.id for m in enemies}]
    options = [*fighter_options(model.fighter for model in enemies), Option(NOBODY, "Nobody")]
    by = yield from choose("credit", "Who did it?", options, likely[0] if likely else NOBODY)
    amended = replace(deed, by="" if by == NOBODY else by)
    play.update_game(deeds=tuple(amended if each == deed else each for each in game.deeds))
    play.tell(victim.id, "Nobody earns it" if by == NOBODY else f"By {game.models[by].name}")
