"""Importing, exporting and backups. None of it is loaded before it is wanted."""
