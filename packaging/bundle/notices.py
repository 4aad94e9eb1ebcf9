"""Third-party notices for the files that are really in the bundle, from their own licence files."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

Notice = tuple[str, str]  # a heading and its text

# Qt's wheels name their licence but hold no copy of it, nor of that of the ICU inside them.
_KEPT_HERE = Path(__file__).parent / "licences"
_QT_WHEELS = ("pyside6_essentials", "shiboken6")
_QT = """\
Qt and Qt for Python are copyright The Qt Company Ltd. and other contributors. Necrodesk uses them
unmodified, under the GNU Lesser General Public License, version 3. That licence is given below,
with the GNU General Public License that it builds on.

They are shared libraries, in the folders PySide6 and shiboken6. You may replace them with your own
builds, and reverse engineer Necrodesk to debug those. Their source, with the notices of the
third-party code inside Qt, is at https://code.qt.io/ under the version above."""
_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice)(?!.*\.pyc?$)", re.IGNORECASE)


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace").strip("\n")


def _of_distribution(package: Distribution) -> Notice:
    heading = f"{package.name} {package.version}"
    if package.name.lower() in _QT_WHEELS:
        return heading, _QT
    found = [file for file in package.files or () if _LICENCE_FILE.match(file.name)]
    if not found:
        sys.exit(f"{heading} has no licence file, so its notice cannot be written.")
    return heading, "\n\n".join(_read(Path(file.locate())) for file in found)


def _of_python() -> Notice:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    for path in (place / "LICENSE.txt" for place in places):
        if path.exists():
            return f"Python {platform.python_version()}", _read(path)
    sys.exit("This Python has no LICENSE.txt, so its notice cannot be written.")


def _copyright_file(library: Path) -> Path | None:
    if shutil.which("dpkg-query"):
        # By its last folder and name, since /lib and /usr/lib are one place with two spellings.
        search = ["dpkg-query", "--search", f"*/{library.parent.name}/{library.name}"]
        if owner := subprocess.run(search, capture_output=True, text=True).stdout.split(":")[0]:
            path = Path("/usr/share/doc", owner, "copyright")
            return path if path.exists() else None
    return None


def _of_system(libraries: Iterable[Path]) -> Iterator[Notice]:
    owners: dict[Path | None, list[str]] = {}
    for library in sorted(libraries):
        owners.setdefault(_copyright_file(library), []).append(library.name)
    cited: set[str] = set()
    for path, names in owners.items():
        if path:
            cited |= set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", _read(path)))
            yield ", ".join(names), _read(path)
        else:
            print(f"Add the notices of these by hand: {', '.join(names)}", file=sys.stderr)
            yield ", ".join(names), "Libraries of the system on which this bundle was built."
    yield from (
        (f"{p.name}, cited above", _read(p)) for p in map(Path, sorted(cited)) if p.exists()
    )


def text(sources: Iterable[Path]) -> str:
    """`sources` are the files from which the bundle is made."""
    left = {source.resolve() for source in sources}
    notices = [_of_python(), _of_distribution(distribution("pyinstaller"))]
    for package in sorted(distributions(), key=lambda each: each.name.lower()):
        own = left & {Path(file.locate()).resolve() for file in package.files or ()}
        left -= own
        if own and package.name not in ("necrodesk", "pyinstaller"):
            notices.append(_of_distribution(package))
    notices += [(path.stem, _read(path)) for path in sorted(_KEPT_HERE.iterdir())]
    pythons = Path(sysconfig.get_path("stdlib")).resolve()
    notices += _of_system(
        path
        for path in left
        if re.search(r"\.(so|dylib|dll)\b", path.name)
        and not path.is_relative_to(pythons)
        and not path.name.startswith(("libpython", "python"))
    )
    rule = "=" * 80
    return "\n\n".join(
        [
            "Necrodesk includes the work of others, under the terms below.",
            "\n".join(f"- {heading}" for heading, _ in notices),
            *(f"{rule}\n{heading}\n{rule}\n\n{body}\n" for heading, body in notices),
        ]
    )
