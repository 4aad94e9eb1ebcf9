"""The manual's example of a group's own system."""

import re
from pathlib import Path

_PAGE = (Path(__file__).parents[2] / "docs" / "own-campaigns.md").read_text("utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", _PAGE, re.DOTALL)[1]
