"""What holds all over one battlefield: the rules agreed for it, and the stake's own effect."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from necrodesk.model.abilities import Ability
from necrodesk.model.territories import Territory
from necrodesk.model.work import Heading
from necrodesk.rules.common.prebattle import side_jobs
from necrodesk.rules.common.sidelines import occasions
from necrodesk.rules.engine import off_the_table
from necrodesk.rules.engine.abilities import of_game
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task

_KIND = "battlefield"
_STAKE = "stake"  # the slot of its effect


def setting_up_tasks(play: Play) -> Iterator[Task]:
    """Such as the roll for how dark it is."""
    for each in off_the_table.possible(off_the_table.among(play, of_game(play), "setting-up")):
        rule = partial(occasions.carry_out, bearing=each)
        yield Task("setting-up", each.source.key, Heading(each.name), rule, final=True)


def effect_of(play: Play, territory: Territory | None) -> Ability | None:
    """On a battle that is fought over this Territory."""
    ability = play.pack.ability(f"{_KIND}:{territory.source}") if territory else None
    return replace(ability, slot=_STAKE) if ability else None


def _add_the_stakes_xp(play: Play) -> None:
    by_stake, scenario, stake = play.pack.prebattle.stake_xp, play.scenario, play.game.stake
    xp = play.pack.scenarios.get(scenario.id, scenario).xp
    more = by_stake.get(stake.source, ()) if stake else ()
    xp += tuple(each for each in more if each not in xp)
    play.update_game(scenario=replace(scenario, xp=xp))


def bring_in_the_stake(play: Play) -> None:
    """In place of the effect of any stake that was named before."""
    if not play.pack.abilities_of(_KIND):
        return
    abilities = tuple(each for each in play.game.abilities if each.slot != _STAKE)
    effect = effect_of(play, play.game.stake)
    play.update_game(abilities=(*abilities, effect) if effect else abilities)
    _add_the_stakes_xp(play)


def _announce(play: Play) -> None:
    bring_in_the_stake(play)
    effect = effect_of(play, play.game.stake)
    play.log(effect.name if effect else "None")
    for side in play.game.sides:
        jobs = side.side_jobs[: side_jobs.allowed(play, side.gang_id)]
        side_jobs.set_jobs(play, side.gang_id, jobs)


def effect_notes(play: Play) -> list[str]:
    effect = effect_of(play, play.game.stake)
    return [f"{effect.name}: {effect.text}"] if effect else []


def effect_tasks(play: Play) -> Iterator[Task]:
    yield Task("stake-effect", "", Heading("Battlefield effect"), _announce, required=True)
    yield from side_jobs.further_tasks(play)
