"""The Gangs tab."""
