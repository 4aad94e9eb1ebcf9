"""Giving a finished roll or choice another answer, in an open game or between games.

The past is played twice from that answer: as it was, and as it should have been. The difference
between the two is merged into the present, so whatever a replay does not cover is left alone.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.desk import format_1_games, past, reported_attacks
from necrodesk.desk.amendments.leader_clashes import leave_one_leader
from necrodesk.desk.amendments.wording import answer_words
from necrodesk.desk.changes import changes_in, documents_of, with_changes
from necrodesk.desk.desk import At, Change, Desk, new_id
from necrodesk.desk.merging import merged
from necrodesk.desk.past import Spell
from necrodesk.desk.replaying import Given, Replayed, left_out_line
from necrodesk.desk.reported_attacks import Reported
from necrodesk.errors import Refused
from necrodesk.exchange.findings import Findings
from necrodesk.model.asks import Answer
from necrodesk.model.campaign import Line
from necrodesk.model.game import Game
from necrodesk.model.journal import Amendment, Answered, Move, Skipped
from necrodesk.model.roster import Gang
from necrodesk.model.work import Heading, Record
from necrodesk.rules.common.roster.territories import holder_of
from necrodesk.rules.engine import kept, waiting_work
from necrodesk.rules.engine.answers import check_answer, describe
from necrodesk.rules.rulesets import play_of
from necrodesk.store import Document
from necrodesk.words import counted

LONGEST_REASON = 200
_LATEST_SPELLS = 8
_FROM_1_0 = (
    "That was answered in Necrodesk 1.0, which did not keep enough to play it again. "
    "Use Undo, or correct what it changed by hand on the Gangs tab. "
    "Whatever is answered from now on can be put right here."
)


class Finished(Struct, frozen=True):
    """A task that has been given some answers, or skipped."""

    key: str
    heading: Heading
    result: str
    spell: Spell
    record: Record | None = None  # in a game
    given: tuple[Given, ...] = ()  # between games, where no record is kept
    reported: Reported | None = None  # an attack whose outcome was pressed


def _of_a_game(desk: Desk, game: Game) -> list[Finished]:
    spell, play = past.spell_of_game(desk, game.id), desk.look(At(game.id))
    steps = {
        move.task: action.step
        for action in spell.actions
        for move in action.moves
        if isinstance(move, Answered | Skipped)
    }
    found, step = [], 0
    for record in game.work.records.values():
        if record.answers or record.state == "skipped":
            # Its lasting key may lack its round, or its round and its step.
            keys = (record.key.split("/", parts)[-1] for parts in range(3))
            step = next((steps[key] for key in keys if key in steps), step)
            found.append((step, Finished(record.key, record.heading, record.result, spell, record)))
    for attack in reported_attacks.reported_in(spell):
        heading, result = Heading(attack.move.label), reported_attacks.summary(play, attack)
        found.append((attack.step, Finished(attack.key, heading, result, spell, reported=attack)))
    found.sort(key=lambda each: each[0])
    return [task for _, task in reversed(found)]


def _between_games(desk: Desk, owner_id: str) -> Iterator[Finished]:
    for spell in past.latest_spells(desk, owner_id, _LATEST_SPELLS):
        answering = [
            action.step
            for action in spell.actions
            if any(isinstance(move, Answered | Skipped) for move in action.moves)
        ]
        if not answering:
            continue
        by_task: dict[str, list[Given]] = {}
        for given in past.replay_spell(desk, spell, answering[0]).given:
            by_task.setdefault(given.move.task, []).append(given)
        for key, answers in reversed(by_task.items()):
            result = "; ".join(map(answer_words, answers))
            yield Finished(key, answers[0].heading, result, spell, given=tuple(answers))


def finished_tasks(desk: Desk, at: At) -> list[Finished]:
    """Those of an open game, or else a gang's or the campaign's latest. The newest come first."""
    if not at.game:
        return list(_between_games(desk, at.gang or desk.books.campaign.id))
    if at.game not in desk.books.games:
        raise Refused("That game is over. Click Amend… under its report, or on the Campaign tab.")
    return _of_a_game(desk, desk.books.games[at.game])


def _is_same(one: Answer, other: Answer) -> bool:
    return replace(one, reading=None, by_app=False) == replace(other, reading=None, by_app=False)


def _as_it_was(desk: Desk, spell: Spell, since: int) -> Replayed:
    """The replay with nothing changed. Guessed moves must bring it to how things stand now."""
    was = past.replay_spell(desk, spell, since)
    if not spell.guessed or past.start_for(desk, spell, since) > spell.guessed[-1]:
        return was
    game, again = desk.books.games[spell.owner_id], was.books.games.get(spell.owner_id)
    gangs = {side.gang_id: desk.books.gangs[side.gang_id] for side in game.sides}
    outline = format_1_games.outline
    is_alike = all(outline(gang) == outline(was.books.gangs[key]) for key, gang in gangs.items())
    was_all_used = not was.spare or bool(spell.amendments)
    if not (is_alike and was_all_used and again and again.step == game.step):
        raise Refused(_FROM_1_0)
    # With the ids that they really have, so that all of the amended replay takes their place.
    games = was.books.games | {game.id: game}
    return replace(was, books=replace(was.books, gangs=was.books.gangs | gangs, games=games))


def answers_of(desk: Desk, task: Finished) -> list[Given]:
    """Each with what it was asked, which only playing the task again can tell."""
    record, spell = task.record, task.spell
    if task.reported:
        play = desk.look(At(spell.owner_id))
        if asked := reported_attacks.questions(desk, play, spell, task.reported):
            return asked
        raise Refused("That attack had no target and struck nobody. Note any hits on the tracker.")
    if record is None:
        return list(task.given)
    steps = [
        action.step
        for action in spell.actions
        for move in action.moves
        if isinstance(move, Answered | Skipped) and kept.is_of_record(move, record.key)
    ]
    if not steps:
        raise Refused(past.TOO_EARLY if spell.step_of("began") else _FROM_1_0)
    if steps[0] in spell.guessed:
        _as_it_was(desk, spell, steps[0])
    # An answer that an amendment kept was given later than the step that it is saved under.
    up_to = steps[-1]
    if any(step > steps[0] for step in spell.amendments):
        up_to = past.STILL_OPEN
    latest: dict[tuple[str, int], Given] = {}
    for given in past.replay_spell(desk, spell, steps[0], up_to=up_to).given:
        move = given.move
        if not kept.is_of_record(move, record.key):
            continue
        # A task that was reopened has earlier answers too, which no longer count.
        if isinstance(move, Skipped):
            counts = record.state == "skipped"
        else:
            counts = any(_is_same(move.answer, each) for each in record.answers)
        if counts:
            latest[given.ask.key, given.repeat] = given
    if not latest:
        raise Refused(
            "The rules have changed since, so that cannot be played again. "
            "Correct what it changed by hand on the Gangs tab."
        )
    return list(latest.values())


def _refuse_to_reopen_old_steps(now: Document, was: Document, new: Document) -> None:
    if new.work.steps and now.work.occasion != was.work.occasion:
        raise Refused(
            "That answer leads to a new question, and the campaign has moved on since. "
            "Correct what it changed by hand, under “Arbitrator…”."
        )


def _refuse_to_change_what_has_moved(desk: Desk, was: Replayed, new: Replayed) -> None:
    """A Territory that was drawn or rolled between games may have been won or lost since."""
    first, other, now = play_of(was.books, new_id), play_of(new.books, new_id), desk.look()
    held = (each for gang in first.gangs.values() for each in gang.territories)
    for territory in (*first.campaign.unclaimed, *held):
        place, today = holder_of(first, territory.id), holder_of(now, territory.id)
        assert place is not None
        has_moved = today is None or today[0] != place[0]
        if has_moved and holder_of(other, territory.id) != place:
            raise Refused(
                f"That would change {territory.name}, which has changed hands since. "
                "Give or take Territories by hand, under “Arbitrator…”."
            )


def _carried_over(
    desk: Desk, was: Replayed, new: Replayed, findings: Findings
) -> tuple[dict[str, Document | None], list[Line]]:
    """The changes to the present, and the lines of any tasks that they finish elsewhere."""
    now, before, after = documents_of(desk.books), was.documents, new.documents
    changes: dict[str, Document | None] = {}
    for key in after | before:
        document = merged(before.get(key), now.get(key), after.get(key), findings)
        if document != now.get(key):
            changes[key] = document
    books = with_changes(desk.books, changes)
    play = play_of(books, new_id)
    about_leaders = Findings({})
    for key, gang in desk.books.gangs.items():
        if key in play.gangs:
            leave_one_leader(play, gang, about_leaders)
    for each in about_leaders.all():
        play.lines.append(Line(f"{each.subject} {each.text}", is_warning=True))
    waiting_work.settle_everywhere(play)
    return changes | changes_in(play, books, None), play.lines


def _differences(was: Replayed, new: Replayed) -> Iterator[Line]:
    """What waits behind a new question has its say when its turn comes."""
    waiting = {action.step for action in new.waiting}
    old, fresh = (
        [
            line
            for step, lines in each.lines_by_step.items()
            if step not in waiting
            for line in lines
        ]
        for each in (was, new)
    )
    for heading, lines, others in (("Taken back", old, fresh), ("Instead", fresh, old)):
        unmatched = Counter(others)
        for line in lines:
            if unmatched[line]:
                unmatched[line] -= 1
            else:
                yield Line(str(line), heading, line.gang_id)


def _ledger_lines(desk: Desk, changes: Mapping[str, Document | None], what: str) -> Iterator[Line]:
    for key, gang in changes.items():
        if isinstance(gang, Gang):
            old = desk.books.gangs[key].credits if key in desk.books.gangs else 0
            if gang.credits != old:
                yield Line(
                    f"Credits {old} → {gang.credits}, on putting right {what}",
                    gang.name,
                    key,
                    gang.credits - old,
                )
            if gang.credits < min(old, 0):
                text = f"Has spent {counted(-gang.credits, 'credit')} more than it now has"
                yield Line(text, gang.name, key, is_warning=True)


def _what_cannot_stand(was: Replayed, new: Replayed, findings: Findings) -> Iterator[Line]:
    for left_out in new.left_out:
        if left_out not in was.left_out:
            yield left_out_line(left_out)
    clashes = [each for each in new.clashes if each not in was.clashes] + findings.all()
    for clash in clashes:
        if clash.kind == "clash" and clash.chosen == "here":
            text = "Has been changed since, and stays as that left it"
            yield Line(text, clash.subject, is_warning=True)


def _moves_of(spell: Spell, step: int) -> tuple[Move, ...]:
    return next(action.moves for action in spell.actions if action.step == step)


def answer_again(desk: Desk, task: Finished, given: Given, answer: Answer, why: str = "") -> Change:
    """One Undo step. `given` is one of the task's `answers_of`."""
    answer, why = replace(answer, key=given.ask.key, reading=None), " ".join(why.split())
    check_answer(given.ask, answer)
    if len(why) > LONGEST_REASON:
        raise Refused(f"The reason can have at most {LONGEST_REASON} characters.")
    if isinstance(given.move, Answered) and _is_same(given.move.answer, answer):
        return Change("", "That is the answer that it has already, so nothing was changed.")
    spell, title = task.spell, task.heading.title
    if task.reported:
        edit = reported_attacks.reported_otherwise(desk, spell, task.reported, answer)
    else:
        edit = past.answered_otherwise(spell, given, answer)
    amendment = Amendment(spell.owner_id, (edit,))
    was = _as_it_was(desk, spell, given.step)
    new = past.replay_spell(desk, spell, given.step, amendment)
    changed = [move for move in edit.moves if move not in _moves_of(spell, edit.step)]
    for left_out in new.left_out:
        if left_out.action.step == edit.step and left_out.action.moves[0] in changed:
            raise Refused(left_out.why)
    key = spell.owner_id
    now = documents_of(desk.books)[key]
    _refuse_to_reopen_old_steps(now, was.documents[key], new.documents[key])
    if not isinstance(now, Game):
        _refuse_to_change_what_has_moved(desk, was, new)
    findings = Findings({})
    changes, settling = _carried_over(desk, was, new, findings)

    said = f"{describe(given.ask, answer)}, in place of: {answer_words(given)}"
    if why:
        said += f". Reason: {why}"
    headline = Line(said, f"Put right, {title}", task.heading.gang_id)
    ledger = _ledger_lines(desk, changes, title)
    settling = [replace(line, credits=0) for line in settling]  # The ledger has the whole sum.
    warnings = list(_what_cannot_stand(was, new, findings))
    lines = [*_differences(was, new), *settling, *ledger, *warnings, headline]
    change = desk.save_amendment(f"Put right {title}", changes, lines, amendment)
    message = f"Put right: {describe(given.ask, answer)}."
    if new.waiting:
        message += " What came later is kept, and follows once the new question is answered."
    return replace(
        change,
        message=message,
        game=spell.owner_id if spell.owner_id in desk.books.games else "",
        warning=" ".join(
            [change.warning, *(f"{each}." for each in lines if each.is_warning)]
        ).strip(),
    )
