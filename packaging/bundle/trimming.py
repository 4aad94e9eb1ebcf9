"""What PyInstaller gathers that Necrodesk never uses."""

import re
import subprocess
import sys
from pathlib import Path

Entry = tuple[str, str, str]  # its place in the bundle, its source and its kind

MODULES = [
    *(
        "PySide6.QtNetwork",
        "PySide6.QtDBus",
        "PySide6.QtOpenGL",
        "PySide6.QtOpenGLWidgets",
        "ssl",
        "_ssl",
    ),
    "_hashlib",  # It brings OpenSSL, and hashlib has its own SHA-256 to fall back on.
    *("setuptools", "pkg_resources", "pip", "tkinter", "unittest", "pydoc", "readline"),
    *("asyncio", "multiprocessing"),
]
# Of each kind of Qt plugin, those that stay. A kind that is not named goes whole.
_PLUGINS = {
    "platforms": "xcb|wayland|offscreen|windows|cocoa",
    "imageformats": "gif|jpeg|webp|svg",  # portraits, and the style sheet's arrows
    "iconengines": ".",
    "platforminputcontexts": "compose|ibus",
    "platformthemes": "xdgdesktopportal",
    "printsupport": ".",
    "styles": ".",
    "wayland-decoration-client": ".",
    "wayland-shell-integration": "xdg",
}
_UNUSED = re.compile(
    r"/translations/|opengl32sw|SourceSansPro-(?!(Regular|Semibold|Bold)\.)"
    r"|\.dist-info/(?!METADATA)"  # The rest records where the bundle was built.
)
# Every Linux desktop has these, and its own drivers and settings need its own copies.
_THE_DESKTOPS = re.compile(
    r"lib(stdc\+\+|gcc_s|X11|X11-xcb|fontconfig|freetype|dbus-1|glib-2\.0|gthread-2\.0|cups)\.so"
)


def _wanted(place: str) -> bool:
    place = Path(place).as_posix()
    if plugin := re.search(r"PySide6/(?:Qt/)?plugins/([^/]+)/(.+)", place):
        return plugin[1] in _PLUGINS and bool(re.search(_PLUGINS[plugin[1]], plugin[2]))
    return not _UNUSED.search(place) and not _THE_DESKTOPS.match(place)


def _still_linked(binaries: list[Entry]) -> list[Entry]:
    """Leaves out the libraries that only dropped files had asked for."""
    by_name = {Path(entry[0]).name: entry for entry in binaries}
    waiting = [
        (place, source, kind)
        for place, source, kind in binaries
        if kind == "EXTENSION" or "/plugins/" in place or place.startswith("libpython")
    ]
    kept: set[Entry] = set()
    while waiting:
        if (entry := waiting.pop()) not in kept:
            kept.add(entry)
            # Not ldd, which also lists what the desktop's own libraries link to.
            headers = subprocess.check_output(["objdump", "-p", entry[1]], text=True)
            linked = re.findall(r"NEEDED\s+(\S+)", headers)
            waiting += [by_name[name] for name in linked if name in by_name]
    return sorted(kept)


def _insist_on_x11(binaries: list[Entry]) -> None:
    """PyInstaller only warns of a library that it cannot find."""
    plugin = next(source for place, source, _ in binaries if place.endswith("libqxcb.so"))
    links = subprocess.check_output(["ldd", plugin], text=True)
    if missing := set(re.findall(r"(\S+) => not found", links)):
        sys.exit(f"The bundle needs {', '.join(sorted(missing))}. See docs/installing.md.")


def trim(binaries: list[Entry], datas: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    binaries = [entry for entry in binaries if _wanted(entry[0])]
    datas = [entry for entry in datas if _wanted(entry[0])]
    if sys.platform == "linux":
        _insist_on_x11(binaries)
        binaries = _still_linked(binaries)
        places = {place for place, _, _ in (*binaries, *datas)}
        datas = [entry for entry in datas if entry[2] != "SYMLINK" or entry[1] in places]
    return binaries, datas
