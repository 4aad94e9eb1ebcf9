"""The group's own campaign systems on this computer. Each is a pack file in the data folder.

A campaign has its own copy of its system, so nothing here changes one.
"""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.desk import campaigns, home, house_rules
from necrodesk.desk.desk import Change, Desk
from necrodesk.errors import Refused
from necrodesk.exchange import limits, pack_file
from necrodesk.exchange.pack_file import PackFile
from necrodesk.files import cause_of, whole_file
from necrodesk.model.house_rules import HouseRules
from necrodesk.model.system import SystemRules
from necrodesk.rules.engine.play import Play
from necrodesk.rules.own_systems import changing
from necrodesk.rules.own_systems.checking import check_system
from necrodesk.rules.own_systems.copying import edition_of, words_of
from necrodesk.rules.rulesets import SYSTEMS, shipped
from necrodesk.words import id_from, listed

_SET_ASIDE = ".earlier"


class Shelf(Struct, frozen=True):
    systems: list[SystemRules]
    faults: list[str]  # of the files that could not be read


def _folder() -> Path:
    return home.folder() / "systems"


def _path_of(system: SystemRules) -> Path:
    return _folder() / (home.file_stem(f"{edition_of(system)} {system.id}") + pack_file.SUFFIX)


def _with_a_system(path: Path) -> tuple[PackFile, SystemRules]:
    pack = house_rules.read(path)
    if pack.system is None:
        raise Refused(f"{path.name} holds house rules, but no campaign system.")
    return pack, pack.system


def _files() -> tuple[dict[Path, tuple[PackFile, SystemRules]], list[str]]:
    found, faults = {}, []
    for path in sorted(_folder().glob(f"*{pack_file.SUFFIX}")):
        try:
            found[path] = _with_a_system(path)
        except Refused as refusal:
            faults.append(str(refusal))
    return found, faults


def shelf() -> Shelf:
    found, faults = _files()
    return Shelf([system for _, system in found.values()], faults)


def _kept_as(system: SystemRules) -> tuple[Path, PackFile]:
    """Its file and the pack in it, or those that it would have."""
    for path, (pack, other) in _files()[0].items():
        if (edition_of(other), other.id) == (edition_of(system), system.id):
            return path, pack
    return _path_of(system), PackFile(edition_of(system), HouseRules(), {})


def with_an_id(system: SystemRules) -> SystemRules:
    """A new one's is made from its name. No two of an edition may have one name."""
    name = words_of(system).name
    others = [
        e for e in shelf().systems if edition_of(e) == edition_of(system) and e.id != system.id
    ]
    if any(id_from(words_of(each).name) == id_from(name) for each in others):
        raise Refused(f"You have a system called {name} already. Give this one another name.")
    if system.id:
        return system
    taken = {each.id for each in others}
    system_id, number = id_from(name)[:40], 1
    while system_id in taken:
        number += 1
        system_id = f"{id_from(name)[:40]}-{number}"
    return replace(system, id=system_id)


def _write(path: Path, pack: PackFile) -> None:
    """The version before is left beside it."""
    limits.check_lengths(pack.system)
    data = pack_file.write(pack)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.read_bytes() != data:
            path.with_suffix(_SET_ASIDE).write_bytes(path.read_bytes())
    except OSError as error:
        raise Refused(f"Could not write {path}: {cause_of(error)}.") from error
    with whole_file(path) as draft:
        draft.write_bytes(data)


def keep(system: SystemRules) -> None:
    """It takes the place of one with the same id. House rules that came with that one stay."""
    path, pack = _kept_as(system)
    check_system(shipped(pack.edition).with_house_rules(pack.rules), system)
    _write(path, replace(pack, system=system))


def keep_from(path: Path) -> SystemRules:
    """A pack's system, with the house rules beside it, which a new campaign then starts with."""
    pack, system = _with_a_system(path)
    house_rules.preview(path)  # This refuses house rules that could not be played.
    _write(_kept_as(system)[0], pack)
    return system


def export(system: SystemRules, path: Path) -> None:
    with whole_file(path) as draft:
        draft.write_bytes(pack_file.write(replace(_kept_as(system)[1], system=system)))


def remove(system: SystemRules) -> None:
    path = _kept_as(system)[0]
    try:
        path.replace(path.with_suffix(_SET_ASIDE))
    except OSError as error:
        raise Refused(f"Could not remove {path}: {cause_of(error)}.") from error


def pack_of(system: SystemRules) -> PackFile:
    return replace(_kept_as(system)[1], system=system)


def pack_called(wanted: str, edition: str = "") -> PackFile:
    """By a pack file's path, or by the id or the name of a system on this computer."""
    if wanted.lower().endswith(pack_file.SUFFIX):
        return _with_a_system(Path(wanted).expanduser())[0]
    packs = [(pack, s) for pack, s in _files()[0].values() if edition in ("", pack.edition)]
    for pack, system in packs:
        if wanted == system.id or id_from(wanted) == id_from(words_of(system).name):
            return pack
    known = listed([*SYSTEMS, *(system.id for _, system in packs)])
    raise Refused(f"There is no campaign system “{wanted}”, only {known}.")


def blank_campaign(name: str, pack: PackFile) -> Play:
    """One that is on no file yet."""
    assert pack.system is not None
    play = campaigns.blank(name, pack.edition, pack.system.based_on, pack.system)
    house_rules.take_in(play, pack, words_of(pack.system).name)
    return play


def create_campaign(path: Path, name: str, pack: PackFile) -> Desk:
    return campaigns.write(path, blank_campaign(name, pack))


def change_system(desk: Desk, system: SystemRules) -> Change:
    """After a backup, as one Undo step."""
    limits.check_lengths(system)
    return desk.receive(lambda play: changing.change_system(play, system), (), ())
