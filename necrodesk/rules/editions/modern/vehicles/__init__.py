"""Vehicles on the table. Only `handlers.py` is imported for a game that has none."""
