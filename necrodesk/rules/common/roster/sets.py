"""Equipment sets. A fighter owns each item once, and a set says which are left behind."""

from string import ascii_uppercase

from msgspec.structs import replace

from necrodesk.errors import Refused
from necrodesk.rules.common.roster.gear import update_item
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play


@command("add-set")
def add_set(play: Play, fighter_id: str) -> str:
    """The new set starts with the wargear and no weapons."""
    fighter = play.fighter(fighter_id)
    sets = fighter.sets or ("A",)
    name = next((letter for letter in ascii_uppercase if letter not in sets), None)
    if name is None:
        raise Refused(f"{fighter.name} has all the equipment sets that there is room for.")
    items = (
        replace(item, left_out_of=(*item.left_out_of, name)) if item.slots else item
        for item in fighter.items
    )
    play.update_fighter(fighter_id, sets=(name, *sets), items=tuple(items))
    play.log_fighter(fighter_id, f"Equipment set {name} added, and in use")
    return f"Add set {name}"


@command("use-set")
def use_set(play: Play, fighter_id: str, name: str) -> str:
    others = (each for each in play.fighter(fighter_id).sets if each != name)
    play.update_fighter(fighter_id, sets=(name, *others))
    play.log_fighter(fighter_id, f"Uses equipment set {name}")
    return f"Use set {name}"


@command("remove-set")
def remove_set(play: Play, fighter_id: str, name: str) -> str:
    fighter = play.fighter(fighter_id)
    sets = tuple(each for each in fighter.sets if each != name)
    sets = sets if len(sets) > 1 else ()
    items = (
        replace(i, left_out_of=tuple(s for s in i.left_out_of if s in sets)) for i in fighter.items
    )
    play.update_fighter(fighter_id, sets=sets, items=tuple(items))
    play.log_fighter(fighter_id, f"Equipment set {name} removed; its gear is kept")
    return f"Remove set {name}"


@command("toggle-in-set")
def toggle_in_set(play: Play, fighter_id: str, item_id: str, name: str) -> str:
    item = next(each for each in play.fighter(fighter_id).items if each.id == item_id)
    left_out = tuple(sorted(set(item.left_out_of) ^ {name}))
    update_item(play, play.gang_of(fighter_id).id, fighter_id, item_id, left_out_of=left_out)
    text = f"{item.name} {'out of' if name in left_out else 'into'} set {name}"
    play.log_fighter(fighter_id, text)
    return text
