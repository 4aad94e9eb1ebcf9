"""Gangs in and out of files."""
