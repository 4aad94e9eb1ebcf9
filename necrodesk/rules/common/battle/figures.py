"""The figures by which a battle is won, found by reading its scenario's terms of victory."""

from collections.abc import Iterator

from necrodesk.model.effects import Gangs, When
from necrodesk.model.scenario import Figure, Tally
from necrodesk.model.work import Cause
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import gangs_meant, holds, tally

Wanted = tuple[str, str]  # the id of a tally, counter or deed, and the gang whose figure it is


def _tallies(play: Play) -> dict[str, Tally]:
    """A scenario's own tally hides the edition's of the same id."""
    return {each.id: each for each in (*play.pack.edition.tallies, *play.scenario.tallies)}


def _meant(play: Play, gangs: Gangs, gang_id: str) -> list[str]:
    return gangs_meant(play.game, gangs, Cause("", gang_id=gang_id))


def _parts(play: Play, key: str, gang_id: str, within: tuple[str, ...] = ()) -> Iterator[Wanted]:
    """A tally with no name is only a sum, such as a lead, so its parts are shown in its place."""
    found = _tallies(play).get(key)
    if found is None or found.name or key in within:
        yield key, gang_id
        return
    for count in found.counts:
        if count.of:
            for whose in _meant(play, count.whose, gang_id):
                yield from _parts(play, count.of, whose, (*within, key))


def _compared(play: Play) -> list[Wanted]:
    """All that the terms of victory count or compare, in the order in which they are tried."""
    wanted: list[Wanted] = []
    for rule in play.scenario.winning:
        for side in play.game.sides:
            # Only a role is fixed. Any gang may yet be the one that is present, or has bottled.
            if rule.gangs in ("attacker", "defender") and side.role != rule.gangs:
                continue
            if rule.most:
                parts = list(_parts(play, rule.most, side.gang_id))
                wanted += parts or [(rule.most, side.gang_id)]
            if rule.when.tally:
                counted_for = "own" if rule.when.tally_of == "subject" else rule.when.tally_of
                for whose in _meant(play, counted_for, side.gang_id):
                    wanted += _parts(play, rule.when.tally, whose)
            for counter in filter(None, (rule.when.counter, rule.when.no_counter)):
                wanted.append((counter, side.gang_id))
    return list(dict.fromkeys(wanted))


def _can_score(play: Play, key: str, gang_id: str) -> bool:
    """Some tallies count for only one side."""
    found = _tallies(play).get(key)
    if found is None:
        return True
    cause = Cause("", gang_id=gang_id)
    return any(holds(play, When(side=count.when.side), cause) for count in found.counts)


def _figure(play: Play, key: str, gang_id: str) -> Figure:
    found = _tallies(play).get(key)
    name = found.name if found and found.name else key.replace("-", " ").capitalize()
    return Figure(name, tally(play, key, gang_id), gang_id)


def gang_figures(play: Play, gang_id: str) -> list[Figure]:
    """Those that decide the battle, then any other that the scenario names."""
    counters = {each.id for each in play.scenario.counters}
    keys = [key for key, whose in _compared(play) if whose == gang_id and key not in counters]
    keys += [each.id for each in play.scenario.tallies if each.name]
    scored = (key for key in dict.fromkeys(keys) if _can_score(play, key, gang_id))
    return [_figure(play, key, gang_id) for key in scored]


def deciding_figures(play: Play) -> tuple[Figure, ...]:
    """As they stand now, for the result. A counter that is only on or off is no figure."""
    counters = {each.id: each for each in play.scenario.counters}
    found = []
    for key, gang_id in _compared(play):
        if key not in counters:
            if _can_score(play, key, gang_id):
                found.append(_figure(play, key, gang_id))
        elif not counters[key].flag and not counters[key].hidden:
            found.append(Figure(f"{counters[key].name}s", play.game.counters.get(key, 0)))
    return tuple(dict.fromkeys(found))
