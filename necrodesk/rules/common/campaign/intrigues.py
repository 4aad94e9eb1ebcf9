"""Secret Intrigues: the deck, and what a player may do with a card of the hand.

Nothing here names a card in the History or in an Undo label until its holder shows it.
"""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.alignment import HeldIntrigue, Intrigue
from necrodesk.model.effects import Effects, RedrawIntrigue
from necrodesk.model.work import Cause
from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.common.system_data import own_data
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play


def deck(play: Play) -> dict[str, Intrigue]:
    found: dict[str, Intrigue] = {}
    for data in own_data(play):
        found |= data.intrigues
    return found


def shares_a_deck(play: Play) -> bool:
    return not settings.is_chosen(play, "intrigue-deck", "one-each")


def claimable(play: Play, gang_id: str) -> dict[str, Intrigue]:
    """What the gang holds. A real card could be any that nobody has shown."""
    hand = play.game.side(gang_id).intrigues
    found = {each.id: each.intrigue for each in hand if each.intrigue and not each.claimed}
    if all(each.intrigue for each in hand):
        return found
    shown = {each.id for each in hand}
    if shares_a_deck(play):
        for rival in play.game.rivals(gang_id):
            shown |= {each.id for each in rival.intrigues if not each.is_secret}
    return found | {key: each for key, each in deck(play).items() if key not in shown}


def why_not_claim(play: Play, gang_id: str, intrigue: Intrigue) -> str:
    rivals = (play.gangs[key] for key in play.game.rival_ids(gang_id))
    if intrigue.against_outlaws and not any(calendar.is_outlaw(play, each) for each in rivals):
        return "Only against Outlaws"
    return ""


def may_redraw(play: Play, gang_id: str, held: HeldIntrigue) -> bool:
    if held.intrigue is None or not held.is_secret:
        return False
    return bool(held.intrigue.redrawn_if or why_not_claim(play, gang_id, held.intrigue))


def put(play: Play, gang_id: str, place: int, held: HeldIntrigue) -> None:
    hand = list(play.game.side(gang_id).intrigues)
    hand[place] = held
    play.update_side(gang_id, intrigues=tuple(hand))


def _turn_up(play: Play, gang_id: str, key: str) -> tuple[int, HeldIntrigue, Intrigue]:
    """Its place in the hand. A real card takes the first place that has no name."""
    intrigue = claimable(play, gang_id).get(key)
    if intrigue is None:
        raise Refused("That Intrigue is not in the gang's hand.")
    hand = play.game.side(gang_id).intrigues
    ids = [each.id for each in hand]
    place = ids.index(key if key in ids else "")
    return place, replace(hand[place], id=key, intrigue=intrigue), intrigue


def note_claim(play: Play, gang_id: str, key: str) -> Intrigue:
    place, held, intrigue = _turn_up(play, gang_id, key)
    if reason := why_not_claim(play, gang_id, intrigue):
        raise Refused(f"{reason}. It may be drawn again.")
    put(play, gang_id, place, replace(held, claimed=True))
    play.log(
        f"Claims the Intrigue “{intrigue.name}”",
        play.game.side(gang_id).name,
        gang_id,
        reveals=intrigue.name,
    )
    return intrigue


def _refuse_outside_the_battle(play: Play) -> None:
    if play.game.stage != "battle":
        raise Refused("An Intrigue is shown during the battle, or claimed in the post-game.")


def _set_off(play: Play, gang_id: str, intrigue: Intrigue, effects: Effects) -> None:
    if effects:
        play.queue(Cause(intrigue.name, intrigue.text, gang_id), *effects)


@command("claim-intrigue")
def claim(play: Play, gang_id: str, key: str) -> str:
    """Its reward is worked out in the post-game, when the takedowns are all known."""
    _refuse_outside_the_battle(play)
    intrigue = note_claim(play, gang_id, key)
    _set_off(play, gang_id, intrigue, intrigue.on_claiming)
    return "Claim an Intrigue"


@command("reveal-intrigue")
def reveal(play: Play, gang_id: str, key: str) -> str:
    _refuse_outside_the_battle(play)
    place, held, intrigue = _turn_up(play, gang_id, key)
    if held.revealed:
        raise Refused("That Intrigue has been revealed already.")
    put(play, gang_id, place, replace(held, revealed=True))
    play.log(
        f"Reveals the Intrigue “{intrigue.name}”",
        play.game.side(gang_id).name,
        gang_id,
        reveals=intrigue.name,
    )
    _set_off(play, gang_id, intrigue, intrigue.on_revealing)
    return "Reveal an Intrigue"


@command("redraw-intrigue")
def redraw(play: Play, gang_id: str, key: str) -> str:
    place, _, _ = _turn_up(play, gang_id, key)
    if not may_redraw(play, gang_id, play.game.side(gang_id).intrigues[place]):
        raise Refused("That Intrigue cannot be drawn again.")
    play.queue(Cause("Another Intrigue", gang_id=gang_id), RedrawIntrigue(place))
    return "Draw an Intrigue again"
