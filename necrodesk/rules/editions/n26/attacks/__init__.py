"""Shooting and close combat in the edition of 2026."""
