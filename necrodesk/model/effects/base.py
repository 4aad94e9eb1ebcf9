"""What every kind of effect shares, and how stored data finds the kind that it names."""

from functools import cache, reduce
from operator import or_
from typing import TYPE_CHECKING, ForwardRef

from necrodesk.model.base import Value
from necrodesk.model.effects.selectors import When, Who


class BaseEffect(Value, frozen=True, kw_only=True, tag_field="do"):
    """Each direct subclass is a kind of effect, which data names by its `tag`."""

    who: Who = Who()
    when: When = When()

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
    return reduce(or_, BaseEffect.__subclasses__())


if TYPE_CHECKING:
    Effect = BaseEffect
else:
    # msgspec needs a union of the kinds. It works this out when it first reads data, by which
    # time the editions and systems have defined their own.
    Effect = ForwardRef("_any_kind()", module=__name__)

Effects = tuple[Effect, ...]
