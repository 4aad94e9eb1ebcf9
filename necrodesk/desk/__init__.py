"""The one door: runs an action, saves it, logs it, undoes it, and says what changed."""

from necrodesk.desk.desk import At, Change, Desk
from necrodesk.store import Lost, Unwritable

__all__ = ["At", "Change", "Desk", "Lost", "Unwritable"]
