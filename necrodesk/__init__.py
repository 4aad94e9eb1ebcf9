"""Necrodesk: an offline desktop companion for Necromunda."""
