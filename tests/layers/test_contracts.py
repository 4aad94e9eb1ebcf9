"""import-linter's contracts catch what they are meant to. `tasks.py check` runs them for real."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
# A file, what it is made to import, and the two packages that the complaint must name.
WRONG_IMPORTS = (
    ("rules/engine/ids", "rules.common.games", "rules.engine", "rules.common"),
    ("rules/common/games", "rules.editions.modern", "rules.common", "rules.editions"),
    ("rules/editions/modern/tracker", "rules.systems.shared", "rules.editions", "rules.systems"),
    ("rules/systems/shared", "rules.rulesets", "rules.systems", "rules.rulesets"),
    (
        "rules/editions/classic/turn",
        "rules.editions.modern.hits",
        "rules.editions.classic",
        "rules.editions.modern",
    ),
    ("gui/widgets/tips", "gui.battle.tab", "gui.widgets", "gui.battle"),
)


def test_each_wrong_import_is_reported(tmp_path):
    package = tmp_path / "necrodesk"
    shutil.copytree(ROOT / "necrodesk", package, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for file, imported, _, _ in WRONG_IMPORTS:
        (package / f"{file}.py").write_text(f"def later():\n    import necrodesk.{imported}\n")
    (package / "sheets/card.py").write_text("import necrodesk.rules.systems.uprising\n")
    linting = "from importlinter.cli import lint_imports_command; lint_imports_command()"
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", linting, "--no-cache"],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    report = " ".join(done.stdout.split())
    assert done.returncode == 1
    for _, _, importer, imported in WRONG_IMPORTS:
        assert f"necrodesk.{importer} is not allowed to import necrodesk.{imported}" in report
    assert "Editions and systems are reached only through the ruleset BROKEN" in report
