"""Readers of what other tools save, and of lists that people type."""
