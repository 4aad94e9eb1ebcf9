"""Those who are taken in a six-step game: escapes, exchanges, and then their fate."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from necrodesk.model.effects import Escape
from necrodesk.model.roster import Fighter
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.aftermath.captives import dearest_first, just_taken, settle, strip, swap
from necrodesk.rules.common.roster import card_abilities, gear
from necrodesk.rules.common.roster.captives import captives_of, send_home
from necrodesk.rules.engine.asking import YES, Asking, at_least, passes, yes_or_no
from necrodesk.rules.engine.effects import resolve
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, all_done, fighter_heading, is_done
from necrodesk.rules.systems.six_step.captive_trade import turning_in
from necrodesk.rules.systems.six_step.data import table_called


def _exchange(play: Play, first: str, second: str) -> Asking[None]:
    ours, theirs = dearest_first(play, first, second), dearest_first(play, second, first)
    pairs = list(zip(ours, theirs, strict=False))
    prompt = f"Exchange {', '.join(f'{a.name} for {b.name}' for a, b in pairs)}?"
    detail = "Gangs that hold each other's fighters must swap them, the dearest first."
    if (yield from yes_or_no("exchange", prompt, detail, YES)):
        for pair in pairs:
            swap(play, *pair)
    else:
        play.log("No exchange")


@handles(Escape)
def _escape(play: Play, effect: Escape, cause: Cause) -> None:
    captive = play.fighter(cause.fighter_id)
    if not effect.with_gear:
        strip(play, captive, play.gangs[captive.captor])
    send_home(play, captive.id, "Escapes" + ("" if effect.with_gear else ", with no gear"))


def _try_to_escape(play: Play, fighter_id: str, item_id: str, table_id: str) -> Asking[None]:
    table, gang_id = table_called(play, table_id), play.gang_of(fighter_id).id
    if (yield from yes_or_no("try", f"Use the {table.name.lower()}?", table.text)):
        gear.give_up(play, gang_id, fighter_id, item_id)
        yield from resolve(play, table, Cause(table.name, gang_id=gang_id, fighter_id=fighter_id))
    else:
        play.log("No attempt")


def _is_wanted(play: Play, captive: Fighter) -> Asking[bool]:
    """Only a gang with a bounty hunter can turn a captive in."""
    captor = play.gangs.get(captive.captor)
    if captive.status != "captured" or captor is None:
        return False
    if not any(card_abilities.of_fighter(play, each, "turning-in") for each in captor.roster):
        return False
    return (yield from passes("wanted", "Is there a bounty?", at_least(6, "Wanted", "Not wanted")))


def _settle_new(play: Play, fighter_id: str) -> Asking[None]:
    captive, more = play.fighter(fighter_id), []
    if (yield from _is_wanted(play, captive)):
        more.append(turning_in(captive))
    yield from settle(play, fighter_id, more_fates=more)


def tasks(play: Play) -> Iterator[Task]:
    """Escapes, then exchanges, then the rest."""
    taken, escapes = just_taken(play), []
    for each in taken:
        heading = fighter_heading(each, play.gang_of(each.id).id, "Escape", "Captive")
        for item in each.items:
            for way_out in card_abilities.of_item(play, item, "escape-attempt"):
                table_id = way_out.modifier.table
                rule = partial(
                    _try_to_escape, fighter_id=each.id, item_id=item.id, table_id=table_id
                )
                escapes.append(Task("escape", item.id, heading, rule, concerns=(each.captor,)))
    yield from escapes
    if not all_done(play, escapes):
        return
    for first, second in combinations((side.gang_id for side in play.game.sides), 2):
        if captives_of(play, first, second) and captives_of(play, second, first):
            rule = partial(_exchange, first=first, second=second)
            yield Task("exchange", f"{first}/{second}", Heading("Captives", "Exchange"), rule)
            if not is_done(play, "exchange", f"{first}/{second}"):
                return
    for each in taken:
        heading = fighter_heading(each, play.gang_of(each.id).id, "Fate", "Captive")
        rule = partial(_settle_new, fighter_id=each.id)
        yield Task("fate", each.id, heading, rule, concerns=(each.captor,))
