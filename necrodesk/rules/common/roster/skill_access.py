"""Which skill sets are a fighter's own: by type, by lasting choices, and by abilities."""

from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.roster import choices
from necrodesk.rules.common.roster.card_modifiers import card_modifiers
from necrodesk.rules.engine.play import Play

Sets = tuple[str, ...]


def is_barred(play: Play, gang: Gang, fighter: Fighter, set_id: str) -> bool:
    return not card_modifiers(play, gang.id, fighter, "skill-set", set_id).happens()


def skill_access(play: Play, gang: Gang, fighter: Fighter) -> tuple[Sets, Sets]:
    """The Primary sets, and the Secondary ones."""
    primary, secondary = list(fighter.primary_sets), list(fighter.secondary_sets)
    for each in choices.made(play, gang, fighter):
        primary += each.option.primary_sets
        secondary += each.option.secondary_sets
    for each in choices.made(play, gang):
        primary += each.option.primary_by_rank.get(fighter.category, ())
        secondary += each.option.secondary_by_rank.get(fighter.category, ())
    for subtype in play.pack.catalogue.known_subtypes(fighter.subtypes_in()):
        secondary += subtype.secondary_sets
    for set_id in play.pack.catalogue.learnable_sets:
        if card_modifiers(play, gang.id, fighter, "primary-set", set_id).happens(False):
            primary.append(set_id)
    primary = [each for each in primary if not is_barred(play, gang, fighter, each)]
    secondary = [each for each in secondary if not is_barred(play, gang, fighter, each)]
    secondary = [each for each in secondary if each not in primary]
    return tuple(dict.fromkeys(primary)), tuple(dict.fromkeys(secondary))
