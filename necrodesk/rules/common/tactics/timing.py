"""When a tactic is played, and whether that is now. It is advice: any card can be played."""

from collections.abc import Sequence

from msgspec.structs import replace

from necrodesk.model.effects import Hit, NameFighters
from necrodesk.model.game import Game, Model
from necrodesk.model.packs import TacticCard, Timing
from necrodesk.model.roster import Tactic
from necrodesk.model.work import Cause, Queued
from necrodesk.rules.common.battle import rounds
from necrodesk.rules.common.tactics.cards import action_of, card_of
from necrodesk.rules.engine.agenda import Due
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import fighters_meant, holds

TIMINGS: dict[Timing, str] = {
    "pre-battle": "Before the battle",
    "choose-crew": "Once crews are chosen",
    "deployment": "At deployment",
    "before-priority": "Before the Priority roll",
    "round-start": "As a round starts",
    "own-turn": "On your turn to activate",
    "activation": "As a friend activates",
    "activation-end": "As an activation ends",
    "enemy-activation": "As an enemy activates",
    "action": "On an action",
    "move": "On a move",
    "charge": "On a charge",
    "shoot": "On a shot",
    "fight": "On a fight",
    "cast": "On casting a power",
    "sentry": "On a sentry's roll",
    "hit-roll": "On a hit roll",
    "being-hit": "When a friend is hit",
    "wound-roll": "On a wound roll",
    "save": "On a save",
    "damage": "When a Wound is lost",
    "injury-roll": "On an Injury roll",
    "out-of-action": "When a fighter is taken out",
    "lasting-injury": "On a Lasting Injury roll",
    "check": "On a test",
    "end-phase": "In the End phase",
    "bottle-test": "On a Bottle check",
    "recovery-test": "On a Recovery test",
}

_SET_UP: tuple[Timing, ...] = ("pre-battle", "choose-crew", "deployment")
# The players need not use the app for these, so they may have come at any time in the phase.
_IN_THE_ACTION_PHASE: tuple[Timing, ...] = (
    "activation", "activation-end", "enemy-activation", "action", "move", "charge", "shoot",
    "fight", "cast", "sentry", "hit-roll", "wound-roll", "save", "damage", "injury-roll",
)  # fmt: skip


def timing_in_words(card: TacticCard) -> str:
    words = [TIMINGS[each] for each in card.timing]
    words[1:] = [each[0].lower() + each[1:] for each in words[1:]]
    when = ", or ".join(words)
    return f"{when}. {card.provided}".strip() if when else card.provided


def waiting_hit(game: Game, gang_id: str) -> Queued | None:
    """The first ranged hit on one of the gang that has yet to be worked out."""
    for queued in game.work.queue:
        target = game.models.get(queued.cause.fighter_id)
        hit = queued.effects[0] if len(queued.effects) == 1 else None
        is_ranged = isinstance(hit, Hit) and hit.kind in ("shot", "area")
        if is_ranged and target and target.gang_id == gang_id:
            return queued
    return None


def _is_own_turn(game: Game, gang_id: str) -> bool:
    """Gangs take turns, but one whose rivals are all spent carries on."""
    ready = {model.gang_id for model in game.models.values() if model.ready}
    if ready <= {gang_id}:
        return True
    if not game.acting:
        return game.by_priority()[:1] == [gang_id]
    return game.models[game.acting].gang_id != gang_id


def _by_the_step(play: Play, gang_id: str) -> set[Timing]:
    game = play.game
    if game.stage == "prebattle":
        return set(_SET_UP)
    phase = rounds.phase_of(play, game.step)
    found: set[Timing] = set()
    if phase == rounds.PRIORITY:
        found.add("before-priority")
    if phase == rounds.PRIORITY or (phase == rounds.ACTION and not game.acting):
        found.add("round-start")
        if game.round == 1:
            found.update(_SET_UP)
    if phase == rounds.ACTION:
        found.update(_IN_THE_ACTION_PHASE)
        if _is_own_turn(game, gang_id):
            found.add("own-turn")
    if phase == rounds.END:
        found.add("end-phase")
    return found


def timings_now(play: Play, gang_id: str, waiting: Sequence[Due]) -> set[Timing]:
    game = play.game
    found = _by_the_step(play, gang_id)
    if waiting_hit(game, gang_id):
        found.add("being-hit")
    casualty = game.models.get(game.shaken_by)
    fell = any((deed.kind, deed.round) == ("out_of_action", game.round) for deed in game.deeds)
    if fell or (casualty and casualty.status == "out_of_action"):
        found.add("out-of-action")
    if any(m.status == "out_of_action" and not m.injury_rolls for m in game.force(gang_id)):
        found.add("lasting-injury")
    for due in waiting:
        if due.heading.gang_id != gang_id:
            continue
        if any(each.key.startswith("check-") for each in (due.ask, *due.answers)):
            found.add("check")
        if due.task.kind == "bottle":
            found.add("bottle-test")
        if due.task.kind == "recovery":
            found.add("recovery-test")
    return found


def nameable(play: Play, effect: NameFighters, cause: Cause) -> list[Model]:
    found = fighters_meant(play, effect.who, cause)
    return [m for m in found if holds(play, effect.fitting, replace(cause, fighter_id=m.id))]


def is_its_moment(play: Play, gang_id: str, tactic: Tactic, now: set[Timing]) -> bool:
    """Its timing has come, and there is somebody to play it on."""
    card = card_of(play, tactic)
    if card is None or now.isdisjoint(card.timing):
        return False
    action = action_of(play, tactic)
    if action is None:
        return True
    cause = Cause("", gang_id=gang_id)
    namings = (each for each in action.effects if isinstance(each, NameFighters))
    return holds(play, action.when, cause) and all(nameable(play, n, cause) for n in namings)
