"""Refusing a choice of named parts that could not be played."""

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.model.system import SystemRules
from necrodesk.packs.systems import data_folders
from necrodesk.rules.common.system import Needs, picks
from necrodesk.rules.own_systems.copying import edition_of
from necrodesk.rules.rulesets import SYSTEMS, find_system
from necrodesk.rules.systems.registry import REGISTRY
from necrodesk.words import listed

# No game could be set up without these.
_BEFORE_ANY_BATTLE = ("challenge", "scenario", "crews", "deployment")
# The steps after a battle are written for these, so they come with the system that was copied.
_FIXED = ("keeps_rosters", "rating", "advancement", "casualties")


def needs_of(name: str) -> Needs:
    for group in REGISTRY:
        if name in group.needs:
            return group.needs[name]
    return Needs()


def _all_picks(system: SystemRules) -> set[str]:
    return {name for names in picks(system).values() for name in names}


def with_needed_settings(system: SystemRules, base: SystemRules) -> SystemRules:
    """Unless it gives them, it has the original's, and those that its borrowed parts read."""
    settings = {each.id: each for each in base.settings}
    borrowed = _all_picks(system) - _all_picks(base)
    for lender in map(find_system, SYSTEMS):
        read: set[str] = set()
        for name in borrowed & _all_picks(lender):
            read.update(needs_of(name).settings, needs_of(name).optional_settings)
        for setting in lender.settings:
            if setting.id in read:
                settings.setdefault(setting.id, setting)
    given = [each.id for each in system.settings]
    missing = (each for key, each in settings.items() if key not in given)
    return replace(system, settings=(*system.settings, *missing))


def _lack(system: SystemRules, name: str) -> str:
    """What the part needs and the system has not, if anything."""
    needs = needs_of(name)
    if needs.editions and edition_of(system) not in needs.editions:
        return f"does not suit the {edition_of(system)} edition"
    if needs.owned_holdings not in (None, system.holdings.owned):
        how = "each gang's own" if needs.owned_holdings else "dealt by the campaign"
        return f"needs Territories that are {how}"
    for what, wanted, present in (
        ("“borrows” to name the folder", needs.data, [*system.data, *system.borrows]),
        ("the resource", needs.resources, [each.id for each in system.resources]),
        ("the setting", needs.settings, [each.id for each in system.settings]),
        ("the part", needs.parts, list(_all_picks(system))),
    ):
        for each in wanted:
            if each not in present:
                return f"needs {what} “{each}”, which is missing"
    return ""


def _check_list(system: SystemRules, field: str, names: tuple[str, ...]) -> None:
    offered = [name for group in REGISTRY for name in getattr(group, field)]
    for place, name in enumerate(names):
        if name not in offered:
            is_elsewhere = any(name in group.names for group in REGISTRY)
            fault = "belongs in another list" if is_elsewhere else "is not the name of any part"
            raise Refused(f"“{name}” {fault}.")
        if name in names[:place]:
            raise Refused(f"“{name}” is there twice.")
        if lack := _lack(system, name):
            raise Refused(f"“{name}” {lack}.")
        later = [each for each in needs_of(name).parts if each in names[place + 1 :]]
        if later and field in system.steps.__struct_fields__:
            raise Refused(f"“{name}” must come after “{later[0]}”.")


def _check_order(field: str, steps: tuple[str, ...], usual: tuple[str, ...]) -> None:
    """Steps may be added, and some left out, but each relies on those that the book puts first."""
    kept = [each for each in steps if each in usual]
    if kept != [each for each in usual if each in steps]:
        raise Refused(f"{listed(f'“{each}”' for each in usual)} must stay in that order.")
    if field == "before_battle":
        for name in _BEFORE_ANY_BATTLE:
            if name not in steps:
                raise Refused(f"“{name}” cannot be left out.")
    has_its_ends = steps[:1] == usual[:1] and steps[-1:] == usual[-1:]
    if field in ("before_battle", "after_battle") and not has_its_ends:
        ends = f"begin with “{usual[0]}” and end with “{usual[-1]}”" if usual else "be empty"
        raise Refused(f"it must {ends}.")


def _check_one_ending(steps: tuple[str, ...]) -> None:
    """A step that sums a game up also closes its books."""
    for group in REGISTRY:
        if set(group.after_battle) & set(steps[:-1]):
            for step in group.load().steps:
                if step.sums_up and step.id in steps[:-1]:
                    raise Refused(f"“{step.id}” ends a game, so it can only be the last step.")


def check_parts(system: SystemRules, base: SystemRules) -> None:
    for field in ("data", "borrows"):
        for folder in getattr(system, field):
            if folder not in data_folders(edition_of(system)):
                raise Refused(f"“{field}”: this edition has no folder called “{folder}”.")
    for field in _FIXED:
        if getattr(system, field) != getattr(base, field):
            raise Refused(f"“{field}”: it cannot be changed. Copy a system that has what you want.")
    home_data = system.holdings.home_data
    if home_data and home_data not in data_folders(edition_of(system)):
        raise Refused(f"in holdings, “home_data”: there is no folder called “{home_data}”.")
    if system.holdings.owned != base.holdings.owned:
        raise Refused("in holdings, “owned”: it cannot be changed.")
    for field, names in picks(system).items():
        is_steps = field in system.steps.__struct_fields__
        try:
            _check_list(system, field, names)
            if is_steps:
                _check_order(field, names, getattr(base.steps, field))
            if field == "after_battle":
                _check_one_ending(names)
        except Refused as refusal:
            where = "in steps, " if is_steps else ""
            raise Refused(
                f"{where}“{field.replace('calendar_', 'calendar.')}”: {refusal}"
            ) from refusal
