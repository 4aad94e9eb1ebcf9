"""Territories that are roads between places, as a map shows them."""

from typing import Literal

from necrodesk.model.base import Value


class Place(Value, frozen=True):
    x: int
    y: int
    name: str = ""  # with none, it is only where two sections meet


class Section(Value, frozen=True):
    ends: tuple[str, str]  # the ids of places
    region: str
    named: Literal["below", "above", "left", "right"] = "below"  # where its name is written


class Roads(Value, frozen=True):
    width: int
    height: int
    places: dict[str, Place]
    sections: dict[str, Section]  # by the source of the Territory
    regions: dict[str, str]  # the name of each, by id
    routes: dict[str, list[str]]  # by a gang's id, a line about each Trade Route that it holds
