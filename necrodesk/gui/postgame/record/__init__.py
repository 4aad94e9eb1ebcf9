"""Record a game: one page, in the order of the printed game sheet."""
