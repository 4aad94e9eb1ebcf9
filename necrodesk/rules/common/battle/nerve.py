"""Nerve tests for the friends of a casualty."""

from necrodesk.model.effects import Check, NerveTests
from necrodesk.model.game import Game, Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle.state import done_by, friends
from necrodesk.rules.engine.asking import Asking, fighter_options, pick_any
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.modifiers import Occasion
from necrodesk.rules.engine.play import Play


def nerve_test(play: Play) -> Check:
    assert play.pack.edition.nerve_test is not None
    return play.pack.edition.nerve_test


def shaken_friends(play: Play, casualty: Model) -> list[Model]:
    """The loss of a pet shakes only other pets."""
    found = []
    for friend in friends(play.game, casualty):
        if casualty.fighter.category == "pet" and friend.fighter.category != "pet":
            continue
        seeing = Occasion(
            play, friend.gang_id, friend.id, target_id=casualty.id, facts=[casualty.status]
        )
        if seeing.modifiers("shaken").happens():
            found.append(friend)
    return found


def _untested(game: Game) -> list[str]:
    """The casualties for whom no tests have been called yet, the latest last."""
    return [*game.shaken_before, game.shaken_by] if game.shaken_by else []


def note_casualty(play: Play, casualty_id: str) -> None:
    """One blast may fell several, and the friends of each are tested."""
    earlier = tuple(each for each in _untested(play.game) if each != casualty_id)
    play.update_game(shaken_by=casualty_id, shaken_before=earlier)


def next_casualty(play: Play) -> Model | None:
    """The latest whose friends may still owe a test."""
    for model_id in reversed(_untested(play.game)):
        casualty = play.game.models.get(model_id)
        if casualty and shaken_friends(play, casualty):
            return casualty
    return None


@command("call-nerve-tests")
def call_nerve_tests(play: Play, casualty_id: str) -> str:
    left = [each for each in _untested(play.game) if each != casualty_id]
    play.update_game(shaken_by=left[-1] if left else "", shaken_before=tuple(left[:-1]))
    name = f"{play.pack.edition.word('Nerve test')}s"
    play.queue(Cause(name, fighter_id=casualty_id), NerveTests())
    return name


@handles(NerveTests)
def _nerve_tests(play: Play, effect: NerveTests, cause: Cause) -> Asking[None]:
    casualty, edition = play.game.models[cause.fighter_id], play.pack.edition
    options = fighter_options(each.fighter for each in shaken_friends(play, casualty))
    inches = done_by(play, casualty).modifiers("nerve-range").number(edition.nerve_range)
    near = yield from pick_any("near", f'Who is within {inches}" of {casualty.name}?', options)
    for model_id in near:
        play.queue(Cause(edition.word("Nerve test"), fighter_id=model_id), nerve_test(play))
    play.log(f"{len(near) or 'Nobody'} to test")
