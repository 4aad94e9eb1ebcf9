"""Fighters who come for nothing: hires and followers for one battle, and a pet's successor."""

from msgspec.structs import replace

from necrodesk.model.asks import Option
from necrodesk.model.effects import FreeHire, ReplacePet
from necrodesk.model.game import Model
from necrodesk.model.work import Cause
from necrodesk.rules.common.prebattle import crews, hired_guns
from necrodesk.rules.common.roster import characters, gear
from necrodesk.rules.common.roster.fates import note_departure
from necrodesk.rules.engine.asking import NOBODY, Asking, choose, roll
from necrodesk.rules.engine.handlers import handles
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted


def join_a_chosen_crew(play: Play, gang_id: str) -> None:
    """Hires are fielded as a crew is chosen, so those who come later must be added to it."""
    force = play.game.force(gang_id)
    late = [each for each in play.game.side(gang_id).hires if each.id not in play.game.models]
    if force and late:
        crews.field(play, gang_id, [*force, *(Model(each, gang_id) for each in late)])


def _hire(play: Play, effect: FreeHire, gang_id: str, reason: str) -> Asking[None]:
    kinds = play.pack.catalogue.fighter_types
    options = [Option(key, kinds[key].name) for key in effect.among]
    if effect.for_rivals:
        options.append(Option(NOBODY, "Nobody"))
    prompt = f"{reason}: who joins {play.gangs[gang_id].name} for free?"
    type_id = yield from choose("free-hire", prompt, options, options[0].id)
    if type_id == NOBODY:
        play.log("Nobody joins")
        return
    kind = kinds[type_id]
    count = yield from roll("count", f"{kind.name}: how many?", effect.count)
    for number in range(1, count + 1):
        name = f"{kind.name} {number}" if count > 1 else kind.name
        hire_id = yield from characters.bring_along(play, gang_id, kind, name)
        for terms in play.pack.edition.hired_guns:
            if type_id in terms.types:
                yield from hired_guns.equip(play, gang_id, hire_id, terms, "It is free.")
                if terms.random_skills:
                    yield from hired_guns.train(play, hire_id, terms)
    join_a_chosen_crew(play, gang_id)
    play.log(f"{reason}: {counted(count, kind.name)} in the crew of {play.gangs[gang_id].name}")


@handles(FreeHire)
def _free_hire(play: Play, effect: FreeHire, cause: Cause) -> Asking[None]:
    for gang_id in play.game.rival_ids(cause.gang_id) if effect.for_rivals else [cause.gang_id]:
        if play.gangs[gang_id].guest:
            play.log(f"{cause.name}: {play.gangs[gang_id].name} may add a free hire of its own")
        else:
            yield from _hire(play, effect, gang_id, cause.name)


@handles(ReplacePet)
def _replace_pet(play: Play, effect: ReplacePet, cause: Cause) -> None:
    pet = play.fighter(cause.fighter_id)
    if pet.leash is None or (pet.owner_id and not play.fighter(pet.owner_id).on_roster):
        play.log("It has no owner to gain another")
        return
    leash = replace(pet.leash, id=play.new_id(), pet_id="", paid=0)
    gear.receive(play, play.gang_of(pet.id).id, pet.owner_id, leash)
    note_departure(play, pet.id, became=play.gang_of(pet.id).fighters[-1].id)
    play.log(f"{cause.name}: another {pet.type_name} takes its place, for free")
