"""The game as pure functions. `agenda` is the way in for tasks."""
