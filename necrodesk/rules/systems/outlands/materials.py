"""The Materials that Structures yield each cycle, and those that are won in battle."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import CollectMaterials, Row, Table
from necrodesk.model.scenario import Haul
from necrodesk.model.settlements import StructureType
from necrodesk.model.work import Cause
from necrodesk.rules.common.battle import scenario_rewards
from necrodesk.rules.common.campaign import calendar, settings
from necrodesk.rules.common.campaign.resources import resource_called, set_resource
from necrodesk.rules.common.settlements.structures import in_words, settlement_of, working
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking, choose, number, roll, roll_on
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play

DOUBLES_MATERIALS = "doubles-materials"  # the tag of a phase


def _add(play: Play, gang_id: str, gained: Counter[str]) -> None:
    for key, count in gained.items():
        set_resource(play, gang_id, key, max(0, play.gangs[gang_id].resource(key) + count))


def _choose_one(play: Play, gang_id: str, prompt: str, among: Iterable[str]) -> Asking[str]:
    """The default is that of which the gang has least."""
    held = {key: play.gangs[gang_id].resource(key) for key in among}
    options = [Option(key, resource_called(play, key).name, f"Has {n}") for key, n in held.items()]
    return (yield from choose("material", prompt, options, min(held, key=held.__getitem__)))


def _chosen_yield(play: Play, gang_id: str, kind: StructureType) -> Asking[Counter[str]]:
    among, left = list(kind.materials), kind.yields_any
    if settings.choice(play, "any-material") == "one":
        prompt = f"{kind.name}: {left} of which Material?"
        return Counter({(yield from _choose_one(play, gang_id, prompt, among)): left})
    mix: Counter[str] = Counter()
    for key in among[:-1]:
        if left:
            prompt = f"{kind.name}: how much of the {left} is {resource_called(play, key).name}?"
            mix[key] = yield from number(key, prompt, 0, left, 0)
            left -= mix[key]
    mix[among[-1]] = left
    return mix


def collect(play: Play, gang_id: str) -> Asking[None]:
    """Once in each cycle, however often it is asked for."""
    gang, cycle = play.gangs[gang_id], len(play.campaign.cycles)
    settlement = settlement_of(play, gang)
    if gang.guest or settlement is None or settlement.collected_in >= cycle:
        return
    play.update_gang(gang_id, settlement=replace(settlement, collected_in=cycle))
    gained: Counter[str] = Counter()
    for _, kind in working(play, gang):
        gained.update(kind.yields)
        if kind.yields_any:
            gained.update((yield from _chosen_yield(play, gang_id, kind)))
    _add(play, gang_id, gained)
    play.log(f"Its Structures yield {in_words(play, gained) or 'nothing'}", gang.name, gang_id)
    if credits := settings.number(play, "flat-income"):
        word = system_of(play).calendar.cycle
        play.pay_in(gang_id, credits, f"{credits} credits of income for the {word}")


@handles(CollectMaterials)
def _collect(play: Play, effect: CollectMaterials, cause: Cause) -> Asking[None]:
    yield from collect(play, cause.gang_id)


def hauls_due(play: Play, gang_id: str) -> list[Haul]:
    """A side battle in Downtime pays none."""
    if calendar.phase(play).rests:
        return []
    return [each for each in play.scenario.hauls if scenario_rewards.times_due(play, gang_id, each)]


def _materials_of(play: Play, gang_id: str, haul: Haul, title: str) -> Asking[tuple[str, ...]]:
    """Those that one payment of it is made in."""
    if haul.how == "chosen":
        return ((yield from _choose_one(play, gang_id, f"{title}: which Material?", haul.of)),)
    if haul.how == "random":
        names = (resource_called(play, key).name for key in haul.of)
        rows = tuple(Row(name, n, n, haul.of[n - 1]) for n, name in enumerate(names, 1))
        table = Table("material", f"{title}: which Material?", f"D{len(rows)}", rows)
        return ((yield from roll_on(table)).id,)
    return haul.of


def _taken_from_the_defender(play: Play, gang_id: str, gained: Counter[str]) -> None:
    for side in play.kept_sides:
        if side.role == "defender" and side.gang_id != gang_id:
            loser = play.gangs[side.gang_id]
            lost = {key: min(count, loser.resource(key)) for key, count in gained.items()}
            _add(play, loser.id, Counter({key: -count for key, count in lost.items()}))
            play.log(f"Loses {in_words(play, lost) or 'nothing'} to the raid", loser.name, loser.id)


def take_hauls(play: Play, gang_id: str) -> Asking[None]:
    gained: Counter[str] = Counter()
    for haul in hauls_due(play, gang_id):
        times = scenario_rewards.times_due(play, gang_id, haul)
        for place in range(1, times + 1):
            title = f"{haul.reason}, {place} of {times}" if times > 1 else haul.reason
            for key in (yield from _materials_of(play, gang_id, haul, title)):
                prompt = f"{title}: {resource_called(play, key).name}"
                gained[key] += yield from roll("haul", prompt, haul.amount)
    why = ""
    if DOUBLES_MATERIALS in calendar.phase(play).tags:
        gained += gained
        why = f", doubled in {calendar.phase(play).name}"
    _add(play, gang_id, gained)
    play.log(f"Gains {in_words(play, gained)}{why}", play.gangs[gang_id].name, gang_id)
    if settings.choice(play, "raid-losses") == "materials":
        _taken_from_the_defender(play, gang_id, gained)
