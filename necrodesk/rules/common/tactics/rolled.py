"""Tactics that a gang rolls for and keeps on its roster. Nothing said here may name one."""

from collections.abc import Iterable

from necrodesk.model.asks import RollAsk
from necrodesk.model.effects import RollTactic, Row
from necrodesk.model.roster import Fighter, Gang, Tactic
from necrodesk.model.work import Cause
from necrodesk.rules.engine.asking import Asking, ask_roll, possible_rows
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted, id_from


def brought_by(play: Play, fighters: Iterable[Fighter]) -> int:
    """How many rolls these bring as they join a gang."""
    rules = play.pack.prebattle.tactics
    if rules is None:
        return 0
    return sum(rules.on_joining.get(each.category, 0) for each in fighters)


def _queue(play: Play, gang_id: str, count: int) -> None:
    if count > 0:
        play.queue(Cause("Tactics", gang_id=gang_id), RollTactic(count))


def roll_for_founders(play: Play, gang: Gang) -> None:
    """They wait for the founding to end, since anybody may be taken back until then."""
    _queue(play, gang.id, brought_by(play, gang.roster) - len(gang.deck))


def roll_for_recruit(play: Play, gang: Gang, recruit: Fighter) -> None:
    if gang.stage == "playing":
        _queue(play, gang.id, brought_by(play, [recruit]))


@command("roll-tactic")
def roll_one(play: Play, gang_id: str) -> str:
    _queue(play, gang_id, 1)
    return "Roll a tactic"


def _tactic_of(play: Play, row: Row) -> Tactic:
    """A row that a house rule has added stands for a tactic of the group's own."""
    card = play.pack.catalogue.tactics.get(row.id)
    if card is None:
        return Tactic(row.id or id_from(row.name), row.name, row.text)
    return Tactic(card.id, card.name, card.text)


def roll_tactics(play: Play, gang_id: str, count: int) -> Asking[None]:
    """One that the gang has is rolled again, and a gang that has them all rolls no more."""
    rules = play.pack.prebattle.tactics
    if rules is None:
        return
    table, deck = rules.table, {each.id: each for each in play.gangs[gang_id].deck}
    every = {_tactic_of(play, row).id for row in possible_rows(table)}
    gained, detail = 0, ""
    while gained < count and not every <= deck.keys():
        prompt = f"Tactic {gained + 1} of {count}" if count > 1 else "A new tactic"
        ask = RollAsk(
            key=table.id,
            prompt=prompt,
            detail=detail,
            dice=table.dice,
            rows=table.rows,
            status=table.status,
            secret=True,
        )
        row = (yield from ask_roll(ask)).row
        assert row is not None  # A table has a row for every roll.
        tactic = _tactic_of(play, row)
        if tactic.id in deck:
            detail = "The gang has that one already, so roll again."
        else:
            deck[tactic.id], gained, detail = tactic, gained + 1, ""
    play.update_gang(gang_id, deck=tuple(deck.values()))
    said = f"Gains {counted(gained, 'tactic')}, and has {len(deck)}"
    play.log(said if gained else "Has every tactic already", play.gangs[gang_id].name, gang_id)
