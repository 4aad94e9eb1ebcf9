"""Settlements, and the Structures that gangs build in them out of Materials."""
