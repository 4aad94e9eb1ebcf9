"""Changing the rules, and offering the change to the rosters."""
