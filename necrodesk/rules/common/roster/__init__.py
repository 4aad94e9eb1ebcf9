"""Gangs and fighters between games."""
