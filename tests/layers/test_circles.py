"""No file imports itself by way of others."""

import pytest

from tests.support.layers import import_circles


def test_no_imports_go_in_a_circle():
    assert import_circles("necrodesk") == []


@pytest.mark.parametrize(
    "closing",
    [
        "from ring import first",
        "def later():\n    from ring.first import anything",
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from . import first",
    ],
)
def test_a_circle_is_found_however_it_is_closed(closing, tmp_path, monkeypatch):
    files = {
        "__init__": "",
        "first": "import ring.second",
        "second": "import ring.third",
        "third": closing,
    }
    (tmp_path / "ring").mkdir()
    for name, source in files.items():
        (tmp_path / "ring" / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    [circle] = import_circles("ring")
    assert set(circle) == {"ring.first", "ring.second", "ring.third"}
