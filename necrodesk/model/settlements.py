"""A gang's settlement, and the locations and Structures that a system's data offers for it."""

from necrodesk.model.base import SourceTrust, Value

Materials = dict[str, int]  # by the id of a resource


class Location(Value, frozen=True):
    name: str
    limits: dict[str, int]  # the most Structures of each kind
    status: SourceTrust
    text: str = ""


class StructureType(Value, frozen=True):
    """What it does to the rules is the ability "structure:" and its id."""

    name: str
    kind: str  # one of those that a location limits
    materials: Materials  # its price
    status: SourceTrust
    text: str = ""
    requires: str = ""  # the id of another Structure
    staff: str = ""  # the id of a fighter type that the gang must have
    yields: Materials = {}  # each cycle
    yields_any: int = 0  # each cycle, of the player's choice
    raises: dict[str, int] = {}  # the location's limits
    halves: str = ""  # the price of each Structure of this kind
    repeatable: bool = False
    at_founding: bool = False  # every settlement starts with one
    setting: str = ""  # the option chosen for it ends the ability's key, after a stroke


class Structure(Value, frozen=True):
    id: str
    source: str
    name: str
    paid: Materials  # the list price, for one that came free


class Settlement(Value, frozen=True):
    location: str
    structures: tuple[Structure, ...] = ()
    collected_in: int = 0  # the latest cycle for which its Structures have paid
    # What has been done in Downtime, which allows only so much of each.
    scrapped: int = 0
    built: int = 0
