"""Dice expressions and their exact odds."""

from necrodesk.dice.expression import Dice, parse

__all__ = ["Dice", "parse"]
