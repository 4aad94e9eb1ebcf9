"""Choices that a gang or a fighter makes for good. `choosing` is where they are asked."""

from collections.abc import Iterator

from msgspec import Struct

from necrodesk.errors import Refused
from necrodesk.model.choices import ChoiceOption, LastingChoice
from necrodesk.model.effects import MakeChoice
from necrodesk.model.roster import Fighter, Gang
from necrodesk.model.work import Cause
from necrodesk.rules.engine.abilities import Carried, look_up
from necrodesk.rules.engine.journal import command
from necrodesk.rules.engine.play import Play
from necrodesk.words import with_article


class Made(Struct, frozen=True):
    id: str
    choice: LastingChoice
    option: ChoiceOption

    @property
    def label(self) -> str:
        return f"{self.choice.name}: {self.option.name}"


def _is_put_to(choice: LastingChoice, gang: Gang, fighter: Fighter | None) -> bool:
    if choice.of != ("fighter" if fighter else "gang") or gang.guest:
        return False
    if (choice.gangs and not gang.is_any(choice.gangs)) or gang.is_any(choice.not_gangs):
        return False
    picked = gang.choices
    if fighter:
        picked = picked | fighter.choices
        kinds = {fighter.type_id, fighter.category, *fighter.subtypes}
        if choice.fighters and kinds.isdisjoint(choice.fighters):
            return False
        if choice.with_goods and all(item.source != choice.with_goods for item in fighter.items):
            return False
    return all(picked.get(key) == option for key, option in choice.after.items())


def put_to(play: Play, gang: Gang, fighter: Fighter | None = None) -> dict[str, LastingChoice]:
    """The choices, made or not, of this fighter or else of the gang itself."""
    return {key: each for key, each in play.pack.choices.items() if _is_put_to(each, gang, fighter)}


def made(play: Play, gang: Gang, fighter: Fighter | None = None) -> list[Made]:
    """Those that still hold. One lapses when its conditions do, as a Path does with corruption."""
    picked = (fighter or gang).choices
    if not picked:
        return []
    found = []
    for key, choice in put_to(play, gang, fighter).items():
        if key in picked:
            found.append(Made(key, choice, choice.option(picked[key])))
    return found


def picked_in(play: Play, choice_id: str, gang: Gang, fighter: Fighter | None = None) -> str:
    """The id of the option that was picked, or nothing."""
    return next((each.option.id for each in made(play, gang, fighter) if each.id == choice_id), "")


def unmade(play: Play, gang: Gang, fighter: Fighter | None = None) -> list[MakeChoice]:
    picked = (fighter or gang).choices
    asked = (key for key, each in put_to(play, gang, fighter).items() if each.asked)
    return [MakeChoice(key) for key in asked if key not in picked]


def abilities_chosen(play: Play, gang_id: str, fighter: Fighter | None = None) -> list[Carried]:
    """What a gang has by its own choices, or else one of its fighters."""
    if gang_id not in play.gangs:
        return []
    names = []
    for each in made(play, play.gangs[gang_id], fighter):
        for key in (f"choice:{each.id}/{each.option.id}", *each.option.grants):
            names.append((key, each.label, ""))
    return look_up(play, names, gang_id, fighter.id if fighter else "")


def made_for_all(play: Play, gang: Gang) -> list[ChoiceOption]:
    """What the gang has picked, and its Leader."""
    found = made(play, gang)
    for fighter in gang.roster:
        if fighter.category == "leader":
            found += made(play, gang, fighter)
    return [each.option for each in found]


def house_of(play: Play, gang: Gang) -> str:
    """The id of the gang type that it counts as in a campaign."""
    return next((each.house for each in made_for_all(play, gang) if each.house), gang.type_id)


def is_neutral(play: Play, gang: Gang) -> bool:
    return any(each.option.neutral for each in made(play, gang))


def clashes(play: Play, gang: Gang) -> Iterator[str]:
    """Each option that does not go with another, as a sentence."""
    for fighter in gang.roster:
        for each in made(play, gang, fighter):
            for key, wanted in each.option.only_with.items():
                if (gang.choices | fighter.choices).get(key, wanted) != wanted:
                    other = play.pack.choices[key]
                    yield (
                        f"{fighter.name} is {with_article(each.option.name)}, so the "
                        f"{other.name} must be {other.option(wanted).name}."
                    )


def overdue(play: Play, gang: Gang) -> list[tuple[Fighter | None, MakeChoice]]:
    """What is neither chosen nor waiting to be, as in a gang that was imported."""
    queued = [
        (each.cause.fighter_id, effect) for each in gang.work.queue for effect in each.effects
    ]
    found = []
    for fighter in (None, *gang.roster):
        for effect in unmade(play, gang, fighter):
            if play.pack.choices[effect.choice].as_recruited:
                continue
            if (fighter.id if fighter else "", effect) not in queued:
                found.append((fighter, effect))
    return found


def _queue(play: Play, gang_id: str, fighter_id: str, effect: MakeChoice) -> None:
    name = play.pack.choices[effect.choice].name
    play.queue(Cause(name, gang_id=gang_id, fighter_id=fighter_id), effect)


def queue_for_goods(play: Play, fighter_id: str, goods_id: str) -> None:
    """For what has just been bought."""
    gang = play.gang_of(fighter_id)
    for key, choice in put_to(play, gang, play.fighter(fighter_id)).items():
        if choice.with_goods == goods_id:
            _queue(play, gang.id, fighter_id, MakeChoice(key, again=True))


@command("make-choices")
def make_choices(play: Play, gang_id: str) -> str:
    """Puts to a gang, and to its fighters, all that they have yet to choose."""
    for fighter, effect in overdue(play, play.gangs[gang_id]):
        _queue(play, gang_id, fighter.id if fighter else "", effect)
    return "Make the gang's choices"


@command("change-choice")
def change_choice(play: Play, owner_id: str, choice_id: str) -> str:
    """Of a gang or of a fighter. The rules allow no change, so this is a correction."""
    fighter = None if owner_id in play.gangs else play.fighter(owner_id)
    gang = play.gang_of(owner_id) if fighter else play.gangs[owner_id]
    if choice_id not in put_to(play, gang, fighter):
        raise Refused(f"{(fighter or gang).name} has no such choice to make.")
    _queue(play, gang.id, fighter.id if fighter else "", MakeChoice(choice_id, again=True))
    return f"Choose the {play.pack.choices[choice_id].name}"
