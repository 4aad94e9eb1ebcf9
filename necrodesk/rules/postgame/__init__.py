"""The six-step post-game."""
