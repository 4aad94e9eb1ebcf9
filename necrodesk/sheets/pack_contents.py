"""What an edition's pack holds, for `necrodesk rules`. Scripts rely on these keys."""

from collections.abc import Iterable

from necrodesk.model.system import SystemRules
from necrodesk.packs import EditionPack
from necrodesk.packs.systems import data_folders
from necrodesk.rules.common.house.played import Playbook
from necrodesk.sheets.reference import tables_outside, usual_status

Listing = list[dict[str, str]]


def _listed(entries: Iterable[tuple[str, str | None]]) -> Listing:
    return [{"name": name, "status": status or "our default"} for name, status in entries]


def _tables(pack: EditionPack) -> Listing:
    own = [
        each
        for each in data_folders(pack.edition.id)
        if pack.system_data(each).edition == pack.edition.id
    ]
    elsewhere = tables_outside(pack, own)
    tables = [table for table in pack.tables.values() if table.id not in elsewhere]
    return _listed(dict.fromkeys((each.name, each.status) for each in tables))


def _carried(pack: EditionPack) -> dict[str, Listing]:
    """The kinds of entry that have abilities."""
    catalogue = pack.catalogue
    playbook = Playbook(pack)

    def listed(kind: str, entries: Iterable[tuple[str, str, str]]) -> Listing:
        return [
            {"name": name, "status": status, "played": playbook.played(f"{kind}:{entry_id}")}
            for entry_id, name, status in entries
        ]

    def goods(kind: str) -> Listing:
        wanted = (each for each in catalogue.goods.values() if each.item.kind == kind)
        return listed("gear", ((g.item.source, g.item.name, g.status) for g in wanted))

    skills = ((key, s.name, catalogue.skill_statuses[key]) for key, s in catalogue.skills.items())
    special_rules = catalogue.special_rules.values()
    return {
        "wargear": goods("wargear"),
        "upgrades": goods("upgrade"),
        "skills": listed("skill", skills),
        "traits": listed("trait", ((t.id, t.name, t.status) for t in catalogue.traits.values())),
        "special_rules": listed("rule", ((r.id, r.name, r.status) for r in special_rules)),
        "powers": listed("power", ((p.id, p.name, p.status) for p in catalogue.powers.values())),
        "tactics": listed("tactic", ((t.id, t.name, t.status) for t in catalogue.tactics.values())),
    }


def _system(system: SystemRules, edition_id: str) -> dict[str, str]:
    played_as = system.editions[edition_id]
    return {"name": played_as.name, "status": played_as.status, "id": system.id}


def contents(pack: EditionPack, systems: Iterable[SystemRules]) -> dict[str, Listing]:
    catalogue = pack.catalogue
    kinds = catalogue.fighter_types.values()
    gangs = catalogue.gang_types
    weapons = (each for each in catalogue.goods.values() if each.item.kind == "weapon")
    return {
        "gang_types": _listed(
            (each.name, usual_status(k for k in kinds if k.gang == each.id))
            for each in gangs.values()
        ),
        "fighter_types": [
            {"name": k.name, "status": k.status, "gang": gangs[k.gang].name if k.gang else "Any"}
            for k in kinds
        ],
        "weapons": _listed((each.item.name, each.status) for each in weapons),
        **_carried(pack),
        "scenarios": _listed((each.name, each.status) for each in pack.scenarios.values()),
        "tables": _tables(pack),
        "systems": [_system(each, pack.edition.id) for each in systems],
    }
