import json

from necrodesk.store import migrations
from tests.frozen.make import HERE
from tests.frozen.shapes import shapes


def test_no_stored_struct_changes_without_a_new_format():
    path = HERE / f"format-{migrations.latest_format()}.shapes.json"
    assert shapes() == json.loads(path.read_text("utf-8")), (
        "Add a migration, and freeze its format."
    )
