"""Frozen values in the game's own words."""
