"""Which edition a file is of, by the signs in each pack's aliases."""

import re

from necrodesk.model.packs import ProfileShape
from necrodesk.rules.rulesets import EDITIONS, shipped


def with_profiles(shape: ProfileShape) -> str | None:
    return next((key for key in EDITIONS if shipped(key).aliases.edition.profile == shape), None)


def named_in(text: str) -> str | None:
    """The name that comes last decides, as in "the new 2026 edition"."""
    places = {}
    for key in EDITIONS:
        if called := shipped(key).aliases.edition.called:
            for found in re.finditer(rf"(?<![a-z\d])({called})(?![a-z\d])", text.casefold()):
                places[found.start()] = key
    return places[max(places)] if places else None


def called(text: str) -> str | None:
    """For a text that is an edition's name and no more. A gang may be called Old Guard."""
    name = text.casefold().removesuffix(" edition")
    for key in EDITIONS:
        if name and re.fullmatch(shipped(key).aliases.edition.called, name):
            return key
    return None
