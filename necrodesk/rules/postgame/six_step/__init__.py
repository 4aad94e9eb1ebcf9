"""The six-step post-game of the classic game and the house mix."""
