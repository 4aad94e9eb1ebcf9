"""What the players note during a battle. Each function is one Undo step, and returns its name."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.effects import Check, Credit, Effect, InjuryDice
from necrodesk.model.game import Mark, Model, ModelStatus
from necrodesk.model.work import Cause
from necrodesk.rules.battle import end_phase, harm, rounds, scenario
from necrodesk.rules.battle.state import activates, full_wounds, marks_on, wounds_left
from necrodesk.rules.play import Play

_LAST_WOUND = InjuryDice(credited=True)


def _model(play: Play, model_id: str, must_be_present: bool = True) -> Model:
    if play.game.stage != "battle":
        raise Refused("The battle is not being fought.")
    model = play.game.models[model_id]
    if must_be_present and not model.on_battlefield:
        raise Refused(f"{model.name} is not on the battlefield.")
    return model


def _unqueue(play: Play, model_id: str, *effects: Effect) -> None:
    """Withdraws the first waiting task that would ask for these effects."""
    queue = list(play.work.queue)
    for queued in queue:
        if (queued.cause.fighter_id, queued.effects) == (model_id, effects):
            queue.remove(queued)
            break
    play.update_work(queue=tuple(queue))


def activate(play: Play, model_id: str) -> str:
    """Activates a Ready fighter, or makes a spent one Ready again."""
    model = _model(play, model_id)
    if not activates(play, model):
        part = next(kind.name for _, kind in marks_on(play, model) if not kind.activates)
        raise Refused(f"{model.name} is the {part}, and does not activate.")
    if play.game.step != "action":
        raise Refused("Fighters activate in the Action phase.")
    play.update_model(model_id, ready=not model.ready)
    if not model.ready:
        for condition in play.pack.edition.conditions:
            _unqueue(play, model_id, *condition.on_activation)
        play.tell(model_id, "Ready again")
        return f"{model.name} is Ready"
    play.update_game(acting=model_id)
    play.tell(model_id, "Activates")
    for condition in map(play.pack.edition.condition, model.conditions):
        if condition.on_activation:
            play.queue(Cause(condition.name, fighter_id=model_id), *condition.on_activation)
    return f"{model.name} activates"


def _take_back_fall(play: Play, model: Model, upright: bool) -> None:
    game = play.game
    blows = [d for d in game.deeds if (d.kind, d.target) == (model.status, model.id)][-1:]
    queue = tuple(each for each in play.work.queue if each.cause.fighter_id != model.id)
    play.update_game(deeds=tuple(deed for deed in game.deeds if deed not in blows))
    play.update_work(queue=queue)
    if upright:
        wounds_lost, ready = model.before_fall
        play.update_model(model.id, wounds_lost=wounds_lost, ready=ready and game.step == "action")
        marks = (replace(m, holder_fell=False) if m.holder == model.id else m for m in game.marks)
        play.update_game(marks=tuple(marks))
    play.tell(model.id, "Takedown taken back")


def set_status(play: Play, model_id: str, status: ModelStatus) -> str:
    model = _model(play, model_id, must_be_present=False)
    for _, kind in marks_on(play, model):
        if status == "pinned" and not kind.can_be_pinned:
            play.tell(model_id, f"{kind.name}, so cannot normally be Pinned")
    if status in ("seriously_injured", "out_of_action"):
        _unqueue(play, model_id, _LAST_WOUND)
    # Nobody returns from Out of Action, or goes from Seriously Injured straight to Active.
    if (model.status, status) == ("seriously_injured", "active") or (
        model.status == "out_of_action" != status
    ):
        _take_back_fall(play, model, upright=status != "seriously_injured")
    if status == "fled":
        harm.flee(play, model_id)
    else:
        harm.set_status(play, model_id, status, credited=True)
    return f"{model.name} is {play.pack.edition.statuses[status].name}"


def wound(play: Play, model_id: str) -> str:
    """One point of Damage. From the last Wound on, each brings an Injury dice."""
    model = _model(play, model_id)
    left = max(0, wounds_left(play, model) - 1)
    play.update_model(model_id, wounds_lost=full_wounds(play, model) - left)
    play.tell(model_id, f"Wounded, {left} left")
    if not left:
        play.queue(Cause("Injury dice", fighter_id=model_id), _LAST_WOUND)
    return f"{model.name} is wounded"


def flesh_wound(play: Play, model_id: str) -> str:
    model = _model(play, model_id)
    _unqueue(play, model_id, _LAST_WOUND)
    harm.flesh_wound(play, model_id, credited=True)
    return f"{model.name} takes a Flesh Wound"


def heal(play: Play, model_id: str, flesh: bool) -> str:
    model = _model(play, model_id, must_be_present=False)
    if flesh:
        play.update_model(model_id, flesh_wounds=max(0, model.flesh_wounds - 1))
    else:
        play.update_model(model_id, wounds_lost=max(0, model.wounds_lost - 1))
    text = "loses a Flesh Wound" if flesh else "regains a Wound"
    play.tell(model_id, text[0].upper() + text[1:])
    return f"{model.name} {text}"


def toggle_condition(play: Play, model_id: str, condition_id: str) -> str:
    model, name = _model(play, model_id), play.pack.edition.condition(condition_id).name
    if condition_id in model.conditions:
        harm.end_condition(play, model_id, condition_id)
        return f"{model.name} is no longer {name}"
    if not harm.give_condition(play, model, condition_id):
        raise Refused(f"{model.name} cannot become {name}.")
    play.tell(model_id, name)
    return f"{model.name} is {name}"


def toggle_mark(play: Play, model_id: str, kind_id: str) -> str:
    model, kind = _model(play, model_id, must_be_present=False), play.scenario.mark(kind_id)
    if held := [mark for mark, each in marks_on(play, model) if each.id == kind_id]:
        scenario.drop_marks(play, held[0].id)
        play.tell(model_id, f"No longer {kind.name}, by hand")
    else:
        scenario.place_mark(play, Mark(play.new_id(), kind_id, model_id))
    return f"{model.name}: {kind.name}"


def toggle_ammo(play: Play, model_id: str, item_id: str) -> str:
    model = _model(play, model_id)
    weapon = next(item.name for item in model.fighter.items if item.id == item_id)
    empty = set(model.empty_weapons) ^ {item_id}
    play.update_model(model_id, empty_weapons=tuple(sorted(empty)))
    text = f"{weapon} {'is Out of Ammo' if item_id in empty else 'reloaded'}"
    play.tell(model_id, text)
    return f"{model.name}: {text}"


def possible_tests(play: Play) -> dict[str, tuple[Effect, ...]]:
    edition = play.pack.edition
    plain = {f"{c.name} test": (Check(c.id),) for c in edition.characteristics if c.test}
    return {test.name: test.effects for test in edition.tests} | plain


def call_for_test(play: Play, model_id: str, name: str) -> str:
    model = _model(play, model_id)
    play.queue(Cause(name, fighter_id=model_id), *possible_tests(play)[name])
    return f"{model.name}: {name}"


def amend_credit(play: Play, deed_id: str) -> str:
    deed = next(each for each in play.game.deeds if each.id == deed_id)
    victim = _model(play, deed.target, must_be_present=False)
    play.queue(Cause(f"Round {deed.round}", fighter_id=victim.id), Credit(deed.id))
    return f"Amend who downed {victim.name}"


def correct_counter(play: Play, counter_id: str, by: int) -> str:
    now = scenario.set_counter(play, counter_id, play.game.counters.get(counter_id, 0) + by)
    play.say(f"{now}, by hand")
    return now


def bottle_by_choice(play: Play, gang_id: str) -> str:
    end_phase.bottle_out(play, gang_id)
    return f"{play.game.side(gang_id).name} bottles out"


def play_tactic(play: Play, gang_id: str, tactic_id: str) -> str:
    side = play.game.side(gang_id)
    card = next(each for each in side.tactics if each.id == tactic_id)
    tactics = (replace(each, played=True) if each is card else each for each in side.tactics)
    play.update_side(gang_id, tactics=tuple(tactics))
    play.say(f"Plays {card.name or 'a tactic'}. {card.text}".strip(), side.name, gang_id)
    # Once undone the card is secret again, so the step's name must not give it away.
    return f"{side.name} plays a tactic"


def end_by_hand(play: Play, winner: str) -> str:
    if play.game.stage != "battle":
        raise Refused("The battle is not being fought.")
    scenario.declare(play, winner, "Ended by the players")
    play.update_work(queue=())
    play.update_game(step=rounds.RESULT.id)
    return "End the battle"
