"""Where the `necrodesk` command starts. Whatever goes wrong, it ends with a plain message."""

import io
import os
import sys
from pathlib import Path

from necrodesk.errors import Refused
from necrodesk.gui import launch
from necrodesk.starting import building_to_last


def _has_console() -> bool:
    """macOS gives the bundle's windowed program streams, but nobody sees them."""
    return sys.stderr is not None and Path(sys.executable).stem != "necrodesk-window"


def _run_command(arguments: list[str]) -> None:
    with building_to_last():
        from click import ClickException

        from necrodesk.cli import necrodesk
        from necrodesk.cli.arguments import with_wildcards_filled

    if os.name == "nt":
        arguments = with_wildcards_filled(arguments)
    try:
        necrodesk(arguments, prog_name="necrodesk", standalone_mode=_has_console())
    except ClickException as error:  # With a console, click has reported it and ended.
        raise Refused(error.format_message()) from error


def _in_words(error: Exception) -> str:
    from necrodesk.desk import Lost, backups, home

    if isinstance(error, Lost):
        return f"{error} {backups.advice(error.path)}".strip()
    if isinstance(error, Refused):
        return str(error)
    return home.report_fault(error)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe in its old code page. An old terminal keeps its own.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")
    try:
        # The usual launch has nothing to parse, so it does not wait for the commands to load.
        if sys.argv[1:] or "_NECRODESK_COMPLETE" in os.environ:
            _run_command(sys.argv[1:])
        else:
            launch.open_window(None)
    except Exception as error:
        words = _in_words(error)
        if not _has_console():
            launch.show_error(words)
        sys.exit(words)


if __name__ == "__main__":
    main()
