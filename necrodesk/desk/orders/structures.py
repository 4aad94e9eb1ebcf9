"""Orders to build and scrap Structures. Each goes through the command that the window gives."""

from necrodesk.desk.orders.outcomes import Step
from necrodesk.errors import Refused
from necrodesk.exchange.orders import grammar
from necrodesk.exchange.orders.naming import Known, ambiguous
from necrodesk.model.packs import Aliases
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.settlements import building
from necrodesk.rules.common.settlements.structures import in_words, own_settlement, structure_types
from necrodesk.rules.engine.play import Play


def _named(play: Play, text: str) -> list[str]:
    """The id of a kind of Structure, for each one that is wanted."""
    if not calendar.has_settlements(play):
        raise Refused("Gangs have no Structures in this campaign.")
    kinds = structure_types(play)
    known = Known(Aliases(), ((kind.name, key) for key, kind in kinds.items()))
    sources, pieces = [], grammar.pieces(text)
    while pieces:
        # A name such as Walls and Gates has been parted in two.
        is_parted = len(pieces) > 2 and known.exactly(grammar.wanted("".join(pieces[:3])).name)
        length = 3 if is_parted else 1
        entry, pieces = grammar.wanted("".join(pieces[:length])), pieces[length + 1 :]
        found = known.loosely(entry.name)
        if len(found) > 1:
            raise ambiguous(entry.name, (kinds[key].name for key in found))
        if not found:
            raise Refused(f"No Structure is called “{entry.name}”.{known.hint(entry.name)}")
        sources += found * entry.count
    return sources


def build(play: Play, text: str) -> list[Step]:
    steps = []
    for source in _named(play, text):
        gang, kind = play.gangs[play.host], structure_types(play)[source]
        price = in_words(play, building.price(play, gang, kind)) or "nothing"
        doubts = building.caution(play, gang, source), building.out_of_turn(play, gang)
        building.build(play, gang.id, source)
        warnings = [f"{each}." for each in doubts if each]
        steps.append(Step(f"Build {kind.name}, for {price}", warnings=warnings))
    return steps


def scrap(play: Play, text: str) -> list[Step]:
    steps = []
    for source in _named(play, text):
        built = [s for s in own_settlement(play, play.host).structures if s.source == source]
        if not built:
            name = structure_types(play)[source].name
            raise Refused(f"{play.gangs[play.host].name} has no {name}.")
        back = in_words(play, building.refund(play, built[-1])) or "nothing"
        building.scrap(play, play.host, built[-1].id)
        steps.append(Step(f"Scrap {built[-1].name}, for {back}"))
    return steps
