"""The one exception that is shown to players as it stands."""


class Refused(Exception):
    """Something cannot be done. The message names the cause, and nothing has changed."""
