"""What every kind of effect shares, and how stored data finds the kind that it names."""

from functools import cache, reduce
from operator import or_
from typing import TYPE_CHECKING, ClassVar, ForwardRef, Literal, NewType

from necrodesk.model.base import Value
from necrodesk.model.effects.needs import NOTHING, Needs
from necrodesk.model.effects.selectors import When, Who

# Any pack may use a public kind. A private one belongs to the engine, an edition or a system, and
# a pack may use it only where the book does. An internal one names something by an id that is
# made up in play, so it can only be queued by code.
Access = Literal["public", "private", "internal"]


class BaseEffect(Value, frozen=True, kw_only=True, tag_field="do"):
    """Each direct subclass is a kind of effect, which data names by its `tag`."""

    who: Who = Who()
    when: When = When()

    # The rest are not fields. msgspec would read an annotation again for each kind, at launch.
    if TYPE_CHECKING:
        access: ClassVar[Access]
    access = "private"
    needs = NOTHING
    # Those of its needs without which it merely does nothing. A version 1 pack may lack them.
    idle_without = NOTHING
    # It acts on the fighters of `who`, so it needs a subject unless `who` names others.
    aimed = False
    # The id of a table that an edition or a system has if it has the rules for this kind.
    needs_table = ""
    # Queued tasks are open together, but one that begins with this waits until it is the first.
    waits_its_turn = False
    # A queued task with this cannot be skipped, since that would leave something half done.
    must_be_done = False

    @property
    def label(self) -> str:
        """What messages call it."""
        return str(self.__struct_config__.tag)

    def all_needs(self) -> Needs:
        """Given its fields, but for `when`."""
        if not self.aimed:
            return self.needs
        return self.needs | self.who.needs()

    def supplies(self, around: Needs) -> Needs:
        """What the effects inside it have, given what it has itself."""
        return around

    def __init_subclass__(cls) -> None:
        if _any_kind.cache_info().currsize:
            raise TypeError(
                f"{cls.__name__} comes too late, since data has been read without it. "
                "Import its module from the __init__.py of its edition or system."
            )


def kinds() -> dict[str, type[BaseEffect]]:
    """Every kind of effect, by its tag."""
    return {str(kind.__struct_config__.tag): kind for kind in BaseEffect.__subclasses__()}


@cache
def _any_kind() -> object:
    """With a name round it, or `typing` would go through every kind for each field of effects."""
    return NewType("AnyEffect", reduce(or_, BaseEffect.__subclasses__()))


if TYPE_CHECKING:
    Effect = BaseEffect
else:
    # msgspec needs a union of the kinds. It works this out when it first reads data, by which
    # time the editions and systems have defined their own.
    Effect = ForwardRef("_any_kind()", module=__name__)

Effects = tuple[Effect, ...]
