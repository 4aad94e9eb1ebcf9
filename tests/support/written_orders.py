"""Orders for the small leagues of `shared_pages`."""

from necrodesk.desk.orders.message import Message

EXAMPLE = """\
Gang: Night Shift
Pell buys mesh armour
Odda sells lasgun
Odda advances BS
Hire Gang Sister called Nix with lasgun
"""
MEANT = [
    "Pell buys Mesh armour",
    "Odda sells Lasgun",
    "Odda advances: Ballistic Skill",
    "Hire a Gang Sister called Nix",
    "Nix buys Lasgun",
]


def preview(desk, text):
    return Message(desk, text).preview()


def steps(desk, text):
    seen = preview(desk, text)
    assert [each.problem for each in seen.unread] == []
    return [step for part in seen.sections for each in part.outcomes for step in each.steps]


def meanings(desk, text):
    return [step.meaning for step in steps(desk, text)]


def carry_out(desk, text, anyway=False):
    message = Message(desk, text)
    return message.carry_out(message.preview(), anyway)
