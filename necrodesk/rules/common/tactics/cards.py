"""The catalogue's cards, and which of them a gang may own."""

from necrodesk.model.abilities import Ability
from necrodesk.model.effects import Action, RollAnew
from necrodesk.model.packs import TacticCard
from necrodesk.model.roster import Gang, Tactic
from necrodesk.rules.common.roster.choices import house_of, made_for_all
from necrodesk.rules.engine.play import Play


def _as_owned(card: TacticCard) -> Tactic:
    return Tactic(card.id, card.name, card.text)


def _not_chosen(play: Play, gang: Gang) -> set[str]:
    """The ids of the cards that come with an option which this gang has not picked."""
    found: set[str] = set()
    for choice in play.pack.choices.values():
        for option in choice.options:
            found.update(option.tactics)
    for option in made_for_all(play, gang):
        found.difference_update(option.tactics)
    return found


def open_to(play: Play, gang: Gang) -> tuple[Tactic, ...]:
    """All but those of other Houses, and of a supplement that the gang does not use."""
    own = ("", gang.type_id, house_of(play, gang))
    closed = _not_chosen(play, gang)
    cards = play.pack.catalogue.tactics.values()
    return tuple(_as_owned(each) for each in cards if each.house in own and each.id not in closed)


def usual_deck(play: Play, gang: Gang) -> tuple[Tactic, ...]:
    """The core cards and those of its House. Where tactics are rolled for, there are none."""
    if play.pack.prebattle.tactics:
        return ()
    cards = play.pack.catalogue.tactics
    return tuple(t for t in open_to(play, gang) if cards[t.id].core or cards[t.id].house)


def deck_of(play: Play, gang: Gang) -> tuple[Tactic, ...]:
    return gang.deck or usual_deck(play, gang)


def plain_name(name: str) -> str:
    """So that "point blank shot" finds Point-blank Shot."""
    return "".join(letter for letter in name.casefold() if letter.isalnum())


def card_called(play: Play, name: str) -> TacticCard | None:
    wanted = plain_name(name)
    cards = play.pack.catalogue.tactics.values()
    return next((card for card in cards if wanted and plain_name(card.name) == wanted), None)


def card_of(play: Play, tactic: Tactic) -> TacticCard | None:
    """One that was rolled on a table, or typed in, is known only by its name."""
    return play.pack.catalogue.tactics.get(tactic.id) or card_called(play, tactic.name)


def text_of(play: Play, tactic: Tactic) -> str:
    """A copy that was made before the catalogue had any text goes by the catalogue's."""
    card = card_of(play, tactic)
    return tactic.text or (card.text if card else "")


def ability_of(play: Play, tactic: Tactic) -> Ability:
    card = card_of(play, tactic)
    ability = play.pack.ability(f"tactic:{card.id}") if card else None
    return ability or Ability()


def action_of(play: Play, tactic: Tactic) -> Action | None:
    """Playing a card is the first action of its ability. One that is only shown has none."""
    return next(iter(ability_of(play, tactic).actions), None)


def reroll_of(play: Play, tactic: Tactic) -> RollAnew | None:
    action = action_of(play, tactic)
    effects = action.effects if action else ()
    return next((each for each in effects if isinstance(each, RollAnew)), None)
