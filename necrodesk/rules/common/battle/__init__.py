"""Rounds of the modern edition."""
