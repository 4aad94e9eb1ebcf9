"""A settlement's part in the calendar and in each post-game."""

from collections.abc import Iterator

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import CollectMaterials, Effect
from necrodesk.model.game import Side
from necrodesk.model.settlements import StructureType
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.features import Feature, Note
from necrodesk.rules.common.settlements import building, structures
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking, choose
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.tasks import Task, gang_task, is_done
from necrodesk.rules.systems.outlands import materials
from necrodesk.words import dotted

_DONE, _DELETE = "done", "delete"


def _choose_a_location(play: Play, gang_id: str) -> Asking[None]:
    known = structures.locations(play).items()
    options = [Option(key, each.name, structures.limits_in_words(each)) for key, each in known]
    prompt = f"Where does {play.gangs[gang_id].name} settle?"
    detail = "It is chosen for good. The figures are the most Structures of each kind."
    building.settle_at(
        play, gang_id, (yield from choose("location", prompt, options, None, detail))
    )


def _offers(play: Play, gang_id: str) -> list[Option]:
    """Those that can be built come first."""
    gang, options = play.gangs[gang_id], []
    for source, kind in structures.structure_types(play).items():
        options.append(
            Option(
                source,
                kind.name,
                building.offer_in_words(play, gang, kind),
                barred=building.why_not_build(play, gang, source),
                warning=building.caution(play, gang, source),
            )
        )
    return sorted(options, key=lambda option: bool(option.barred))


def _build_any(play: Play, gang_id: str) -> Asking[None]:
    built = 0
    while True:
        gang = play.gangs[gang_id]
        options = [Option(_DONE, "No more" if built else "Nothing"), *_offers(play, gang_id)]
        detail = f"It has {structures.in_words(play, gang.resources) or 'no Materials'}."
        source = yield from choose("build", "Build anything?", options, _DONE, detail)
        if source == _DONE:
            break
        building.build(play, gang_id, source)
        built += 1
    if not built:
        play.log("Nothing is built")


def _settle_the_idle(play: Play, gang_id: str) -> Asking[None]:
    for structure, kind in structures.standing(play, play.gangs[gang_id]):
        if missing := structures.lacks(play, play.gangs[gang_id], kind):
            options = [
                Option(_DONE, "Keep it", "It does nothing until that is replaced"),
                Option(_DELETE, "Delete it", "Nothing comes back"),
            ]
            prompt = f"{structure.name} needs {missing}"
            if (yield from choose(structure.source, prompt, options, _DONE)) == _DELETE:
                building.delete(play, gang_id, structure.id)
            else:
                play.log(f"{structure.name} is idle without {missing}")


def _paragraphs(play: Play, kind: StructureType) -> tuple[str, str]:
    needs = structures.requirement(play, kind)
    terms = dotted(kind.kind.title(), structures.in_words(play, kind.materials))
    return dotted(terms, needs and f"Needs {needs}"), structures.benefit(play, kind)


class Settlements(Feature):
    def on_joining(self, play: Play, gang_id: str) -> Asking[None]:
        if structures.settlement_of(play, play.gangs[gang_id]) is None:
            yield from _choose_a_location(play, gang_id)
        yield from materials.collect(play, gang_id)

    def on_resting(self, play: Play, gang_id: str) -> Asking[None]:
        building.begin_maintenance(play, gang_id)
        yield from ()

    def cycle_dues(self, play: Play) -> Iterator[Effect]:
        yield CollectMaterials()

    def side_facts(self, play: Play, side: Side) -> dict[str, str]:
        standing = structures.standing(play, play.gangs[side.gang_id])
        return {"Structures": str(len(standing))}

    def income_tasks(self, play: Play, side: Side) -> Iterator[Task]:
        if materials.hauls_due(play, side.gang_id):
            yield gang_task("materials", side, "Materials", materials.take_hauls)

    def trading_tasks(self, play: Play, side: Side) -> Iterator[Task]:
        """Downtime has its own building, which a side battle does not add to."""
        has_one = structures.settlement_of(play, play.gangs[side.gang_id])
        if has_one and not calendar.phase(play).rests:
            yield replace(gang_task("build", side, "Settlement", _build_any), final=True)

    def closing_tasks(self, play: Play, side: Side) -> Iterator[Task]:
        gang = play.gangs[side.gang_id]
        has_idle = structures.working(play, gang) != structures.standing(play, gang)
        if has_idle or is_done(play, "idle", gang.id):
            yield gang_task("idle", side, "Idle Structures", _settle_the_idle)

    def remarks(self, play: Play, side: Side) -> list[str]:
        return structures.faults(play, play.gangs[side.gang_id])

    def reference_notes(self, play: Play) -> Iterator[Note]:
        for folder in system_of(play).data:
            data = play.pack.system_data(folder)
            for key, place in data.locations.items():
                said = f"The most Structures: {structures.limits_in_words(place)}", place.text
                yield Note(
                    place.name, "Location", place.status, said, "locations", f"{folder}/{key}"
                )
            for key, kind in data.structures.items():
                said = _paragraphs(play, kind)
                yield Note(
                    kind.name, "Structure", kind.status, said, "structures", f"{folder}/{key}"
                )
