"""Working out what each row and column of a player's spreadsheet is."""
