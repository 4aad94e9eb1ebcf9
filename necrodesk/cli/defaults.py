"""What a command takes when it is not told. Scripts rely on these, so they never change."""

DEFAULT_EDITION = "modern"
DEFAULT_SYSTEM = "six-step"
