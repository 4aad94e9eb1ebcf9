# The PyInstaller recipe. make.py runs it, in an environment that holds only the installed wheel.

import sys
from importlib.metadata import distribution
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

sys.path.append(SPECPATH)
import icons
import notices
import trimming

WORK, APP = Path(workpath), distribution("necrodesk")
# Tabs and data folders are imported by name, so every module of the wheel goes in.
modules = [
    ".".join(file.with_suffix("").parts).removesuffix(".__init__")
    for file in APP.files
    if file.suffix == ".py"
]

found = Analysis(
    ["start.py"],
    hiddenimports=[*modules, "font_source_sans_pro"],
    datas=[
        *copy_metadata("necrodesk"),
        *collect_data_files("necrodesk"),
        *collect_data_files("chardet"),
        *collect_data_files("font_source_sans_pro", includes=["files/*.ttf"]),
    ],
    excludes=trimming.MODULES,
)
binaries, datas = trimming.trim(found.binaries, found.datas)

NOTICES = WORK / "THIRD-PARTY-NOTICES.txt"
sources = (source for _, source, kind in (*found.pure, *binaries, *datas) if kind != "SYMLINK")
NOTICES.write_text(notices.text(Path(source) for source in sources if source != "-"), "utf-8")

icon = icons.for_this_system(Path(APP.locate_file("necrodesk/resources/icon.svg")), WORK)
code = PYZ(found.pure)


def program(name, console):
    return EXE(
        code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False
    )


def document_type(name, rank, extensions):
    return {
        "CFBundleTypeName": name,
        "CFBundleTypeRole": "Editor",
        "CFBundleTypeExtensions": extensions,
        "LSHandlerRank": rank,
    }


programs = [program("necrodesk", console=True)]
if sys.platform != "linux":
    # There, a program either has a console for the commands, or opens without one.
    programs.append(program("necrodesk-window", console=False))
folder = COLLECT(*programs, binaries, datas, name="necrodesk", upx=False)
(Path(DISTPATH) / "necrodesk" / NOTICES.name).write_bytes(NOTICES.read_bytes())

if sys.platform == "darwin":
    BUNDLE(
        folder,
        [(NOTICES.name, str(NOTICES), "DATA")],
        name="Necrodesk.app",
        icon=icon,
        version=APP.version,
        info_plist={
            "CFBundleExecutable": "necrodesk-window",
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": "14.0",
            "CFBundleDocumentTypes": [
                document_type("Necrodesk campaign", "Owner", ["necrodesk"]),
                document_type("Gang file", "Alternate", ["json", "csv", "xlsx", "ros", "rosz"]),
            ],
        },
    )
