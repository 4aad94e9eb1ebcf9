"""A test of a characteristic away from the table, which goes by the fighter's card alone."""

from necrodesk.model.asks import RollAsk
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.engine.asking import Asking, at_least, at_most
from necrodesk.rules.engine.modifiers import Modifiers
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.testing import Test, take_test


def passes_by_card(play: Play, fighter_id: str, key: str, ability: str) -> Asking[bool]:
    fighter = play.fighter(fighter_id)
    stat = stats(play, fighter)[key]
    if stat.value is None:
        return True
    kind = stat.characteristic
    rows = at_most(stat.value) if kind.direction > 0 else at_least(stat.value)
    prompt = f"{ability}: {fighter.name}'s {kind.name} test ({stat.text})"
    ask = RollAsk(key=f"check-{key}", prompt=prompt, dice=kind.test, rows=rows)
    return (yield from take_test(play, Test(ask, Modifiers()))).passed


def leader_passes(play: Play, gang_id: str, key: str, ability: str) -> Asking[bool]:
    """A gang whose Leader is lost or held cannot take it."""
    for fighter in play.gangs[gang_id].at_home:
        if fighter.category == "leader":
            return (yield from passes_by_card(play, fighter.id, key, ability))
    play.log(f"{ability}: there is no Leader to take the test")
    return False
