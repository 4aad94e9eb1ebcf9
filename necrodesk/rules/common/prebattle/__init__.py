"""The eight steps before a battle."""
