"""Side Jobs: what each gang tries to do besides winning. Each is an ability of the gang's."""

from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.model.abilities import Ability
from necrodesk.model.effects import Row, Table
from necrodesk.model.game import GivenAbility, Side
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign.gang_abilities import gang_modifiers
from necrodesk.rules.engine.asking import Asking, possible_rows, roll_on
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import tally
from necrodesk.rules.engine.tasks import Task, gang_task
from necrodesk.words import id_from, listed

DONE = "side-job"  # the deed that a finished one scores, and the tally that counts those
_GIVEN = "given:side-job-"


def table_of(play: Play) -> Table | None:
    """An edition may have none."""
    rolls = play.pack.prebattle.rolls
    return next((each.table for each in rolls if each.gives == "side-job"), None)


def key_of(row: Row) -> str:
    """A row of the group's own has no id."""
    return row.id or id_from(row.name)


def row_with(table: Table, key: str) -> Row | None:
    return next((row for row in table.rows if key_of(row) == key), None)


def allowed(play: Play, gang_id: str) -> int:
    """How many the gang has in this battle."""
    if table_of(play) is None:
        return 0
    return gang_modifiers(play, gang_id, "side-jobs").number(1)


def finished(play: Play, gang_id: str) -> int:
    """How many the gang has done, each of which pays."""
    return max(0, tally(play, DONE, gang_id))


def in_words(play: Play, side: Side) -> str:
    """What the gang's jobs were, and how it fared. A record need not have named them."""
    done = finished(play, side.gang_id) if table_of(play) else 0
    names = listed(row.name for row in side.side_jobs)
    if len(side.side_jobs) > 1 or done > 1:
        return f"{names or 'Several'}: {done} done"
    if names:
        return f"{names}: {'done' if done else 'not done'}"
    return "Done" if done else ""


def notes(play: Play) -> list[str]:
    sides = play.game.sides
    return [f"{s.name}, {job.name}: {job.text}" for s in sides for job in s.side_jobs]


def set_jobs(play: Play, gang_id: str, jobs: tuple[Row, ...]) -> None:
    """The gang has just these. One that it had already is left as far as it has got."""
    had = play.game.side(gang_id).side_jobs
    lost = {_GIVEN + key_of(row) for row in had if row not in jobs}
    given = [
        each for each in play.game.given if each.cause.gang_id != gang_id or each.key not in lost
    ]
    for row in jobs:
        if row not in had:
            ability = play.pack.ability(f"side-job:{row.id}") or Ability()
            ability = replace(ability, name=f"Side Job, {row.name}", text=row.text)
            holder = Cause(ability.name, gang_id=gang_id)
            key = _GIVEN + key_of(row)
            given.append(GivenAbility(play.new_id(), key, ability, "battle", holder))
    play.update_game(given=tuple(given))
    play.update_side(gang_id, side_jobs=jobs)


def roll_another(play: Play, gang_id: str, instead_of: str = "") -> Asking[None]:
    """One that the gang has, or is giving up, is rolled again."""
    table, side = table_of(play), play.game.side(gang_id)
    if table is None:
        return
    kept = tuple(row for row in side.side_jobs if key_of(row) != instead_of)
    barred = {key_of(row) for row in side.side_jobs}
    detail = f"{side.name} rolls."
    while any(key_of(row) not in barred for row in possible_rows(table)):
        row = yield from roll_on(replace(table, text=detail))
        if key_of(row) not in barred:
            set_jobs(play, gang_id, (*kept, row))
            play.log(row.name)
            return
        detail = f"{side.name} cannot have {row.name}, so rolls again."
    set_jobs(play, gang_id, kept)
    play.log("There is no other")


def _roll_after(play: Play, gang_id: str, earlier: int) -> Asking[None]:
    set_jobs(play, gang_id, play.game.side(gang_id).side_jobs[:earlier])
    yield from roll_another(play, gang_id)


def _roll_the_first(play: Play, gang_id: str) -> Asking[None]:
    yield from _roll_after(play, gang_id, 0)


def _roll_the_others(play: Play, gang_id: str) -> Asking[None]:
    for earlier in range(1, allowed(play, gang_id)):
        yield from _roll_after(play, gang_id, earlier)


def first_tasks(play: Play) -> Iterator[Task]:
    for side in play.game.sides:
        yield gang_task("side-job", side, "Side Job", _roll_the_first)


def further_tasks(play: Play) -> Iterator[Task]:
    for side in play.game.sides:
        if allowed(play, side.gang_id) > 1:
            yield gang_task("more-side-jobs", side, "Another Side Job", _roll_the_others)
