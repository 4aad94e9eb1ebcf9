"""Ids that derive from their cause, so that playing the same thing again gives the same ids."""

from collections import Counter


class DerivedIds:
    def __init__(self, cause: str) -> None:
        self._cause = cause
        self._made: Counter[str] = Counter()

    def next(self, purpose: str) -> str:
        """Each purpose is counted by itself, so one id more or less leaves the others' alone."""
        import hashlib  # Kept out of start-up.

        self._made[purpose] += 1
        text = f"{self._cause} {purpose} {self._made[purpose]}"
        return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()
