"""The Post-game tab."""
