"""What an effect needs in order to be carried out, and what the place that holds it supplies.

Both are sets of these phrases, which messages use as they stand. Each set includes all that it
implies: where there is a fighter, there is that fighter's gang.
"""

Needs = frozenset[str]

NOTHING: Needs = frozenset()
GAME = frozenset({"a game"})  # from the challenge until the post-game is over
BATTLE = GAME | {"a battle"}  # that is being fought, or has just been
GANG = frozenset({"a gang"})
FIGHTER = GANG | {"a fighter"}  # the subject
MODEL = FIGHTER | BATTLE | {"a fighter who is in the battle"}
TABLE = frozenset({"a table that was rolled on"})
ITEM = GANG | {"an item that carries it"}
CARRIER = frozenset({"a mark, an injury or a lingering trigger that carries it"})
MARK = MODEL | CARRIER | {"a mark that carries it"}
INJURY = FIGHTER | CARRIER | {"an injury that carries it"}

_MOST_TELLING_FIRST = (
    MARK - MODEL - CARRIER,
    INJURY - FIGHTER - CARRIER,
    FIGHTER - GANG,
    GANG,
    BATTLE - GAME,
)


def for_another_fighter(around: Needs) -> Needs:
    """What is left when the subject becomes a fighter of the roster, who may not have fought."""
    return around - (MARK | INJURY) | FIGHTER | (around & BATTLE)


def in_words(needs: Needs) -> str:
    """The one phrase that best says what is missing."""
    for phrases in _MOST_TELLING_FIRST:
        if needs & phrases:
            return min(phrases)
    return min(needs)
