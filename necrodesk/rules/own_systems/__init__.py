"""A group's own campaign system: copying one, checking it, and changing to it in mid-campaign."""
