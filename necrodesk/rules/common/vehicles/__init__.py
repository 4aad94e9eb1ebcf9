"""Vehicles off the table, in an edition that buys a vehicle and its crew apart."""
