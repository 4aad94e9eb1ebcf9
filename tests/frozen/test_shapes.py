import json

from necrodesk.store import migrations
from tests.frozen.make import HERE
from tests.frozen.shapes import shapes


def test_no_stored_struct_changes_without_a_new_format():
    """A struct may be new, such as a kind of effect: no file of this format can hold it yet."""
    path = HERE / f"format-{migrations.latest_format()}.shapes.json"
    frozen, now = json.loads(path.read_text("utf-8")), shapes()
    assert {name: now.get(name) for name in frozen} == frozen, (
        "Add a migration, and freeze its format."
    )
