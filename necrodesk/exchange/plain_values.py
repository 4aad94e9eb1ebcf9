"""Values as a pack file holds them."""

from typing import Any

import msgspec

Plain = dict[str, Any]


def plain_of(value: object) -> Any:
    """Fields that stand at their default are left out, and TOML has no None."""
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        fields = msgspec.structs.fields(value)
        usual = {
            f.name: f.default if f.default_factory is msgspec.NODEFAULT else f.default_factory()
            for f in fields
        }
        given = {name: getattr(value, name) for name in usual}
        tag = {config.tag_field: config.tag} if config.tag else {}
        return tag | {k: plain_of(v) for k, v in given.items() if v is not None and v != usual[k]}
    if isinstance(value, dict):
        return {str(key): plain_of(each) for key, each in value.items()}
    return [plain_of(each) for each in value] if isinstance(value, tuple) else value


def in_words(error: msgspec.ValidationError) -> str:
    fault, _, where = str(error).replace("`", "").partition(" - at $")
    return f"“{where.lstrip('.')}”: {fault}." if where else f"{fault}."
