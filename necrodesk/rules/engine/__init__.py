"""Play, asks, tasks, the agenda and effects. It imports no rule of the game."""
