"""The gangs and the fighters that orders name."""

import re
from collections.abc import Iterable

from necrodesk.errors import Refused
from necrodesk.exchange.orders.naming import Known, ambiguous
from necrodesk.model.packs import Aliases
from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.roster import gear
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed

_THE_STASH = re.compile(
    r"(?:the |my |our )?(?:gang(?:'s)? )?(?:stash|stahs|satsh)|(?:the )?gang", re.I
)
_NUMBERED = re.compile(r"(?:(.*?) ?(?:#|no\. ?))?(\d{1,4})", re.I)


def gangs_known(play: Play) -> Known[Gang]:
    return Known(Aliases(), ((gang.name, gang) for gang in play.gangs.values()))


def gang_called(play: Play, written: str) -> Gang:
    found = gangs_known(play).loosely(written)
    if len(found) > 1:
        raise ambiguous(written, (gang.name for gang in found))
    if not found:
        known = listed(gang.name for gang in list(play.gangs.values())[:12]) or "no gangs"
        raise Refused(f"There is no gang called “{written}”. The campaign has {known}.")
    return found[0]


def _known(fighters: Iterable[Fighter]) -> Known[Fighter]:
    return Known(Aliases(), ((each.name, each) for each in fighters))


class People:
    """The fighters of some gangs, as they now stand."""

    def __init__(self, play: Play, *gang_ids: str) -> None:
        self._play = play
        self._gangs = [play.gangs[each] for each in gang_ids]
        self._roster = [each for gang in self._gangs for each in gang.roster]
        self._names = _known(self._roster)

    def exactly(self, written: str) -> list[Fighter]:
        if found := self._names.as_spelt(written):
            return found
        numbered = _NUMBERED.fullmatch(written)
        if not numbered:
            return self._names.exactly(written)
        among = self._names.loosely(numbered[1]) if numbered[1] else self._roster
        return [each for each in among if each.number == int(numbered[2])]

    def knows(self, written: str) -> bool:
        """Whether it is, beyond doubt, the name of a fighter or of the Stash."""
        return bool(_THE_STASH.fullmatch(written) or self.exactly(written))

    def may_know(self, written: str) -> bool:
        is_near = self._names.loosely(written) or self._names.one_slip_from(written)
        return self.knows(written) or bool(is_near)

    def fighter(self, written: str) -> Fighter:
        found = self.exactly(written)
        if not found:
            self._refuse_anybody_else(written)
            found = self._names.loosely(written) or self._names.one_slip_from(written)
        if len(found) > 1:
            names = (self._told_apart(each) for each in found)
            raise ambiguous(written, names, "Write it as one of those.")
        if not found:
            whose = listed((gang.name for gang in self._gangs), "or")
            raise Refused(f"Nobody in {whose} is called “{written}”.")
        return found[0]

    def bearer(self, written: str) -> str:
        return gear.STASH if _THE_STASH.fullmatch(written) else self.fighter(written).id

    def _told_apart(self, fighter: Fighter) -> str:
        if len(self._gangs) > 1:
            return f"{fighter.name} #{fighter.number} ({self._play.gang_of(fighter.id).name})"
        return f"{fighter.name} #{fighter.number}"

    def _refuse_anybody_else(self, written: str) -> None:
        """The very name of another fighter is no slip for one of ours."""
        others = (gang for gang in self._play.gangs.values() if gang not in self._gangs)
        for gang in (*self._gangs, *others):
            for each in gang.fighters:
                if each.name.casefold() != written.casefold():
                    continue
                if gang in self._gangs:
                    raise Refused(f"{each.name} is {each.status}.")
                raise Refused(f"{each.name} is in {gang.name}. Put “Gang: {gang.name}” above this.")
