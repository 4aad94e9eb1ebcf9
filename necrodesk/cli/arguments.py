"""Arguments that click would misread: a file in place of a command, and Windows' wildcards."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path

import click

from necrodesk.cli.lookups import FILE
from necrodesk.desk import home
from necrodesk.errors import Refused
from necrodesk.files import is_there
from necrodesk.gui import launch


@click.command()
@click.argument("files", nargs=-1, type=FILE)
def _open_files(files: tuple[Path, ...]) -> None:
    """Open a campaign, or preview gang files, in the window."""
    found = []
    for given in files:
        path = given if is_there(given) else home.locate(str(given))
        if not is_there(path):
            raise Refused(f"There is no file at {given}.")
        found.append(path)
    launch.open_window(None, found)


class CommandsOrFiles(click.Group):
    """A double click on a file runs `necrodesk FILE`."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        first = args[0]
        is_a_path = Path(first).name != first or "." in first
        if first not in self.commands and (is_a_path or os.path.isfile(first)):  # noqa: PTH113
            return "FILE", _open_files, args
        return super().resolve_command(ctx, args)


def with_wildcards_filled(arguments: Iterable[str]) -> list[str]:
    """Windows' shells leave * and ? to the program, and no file there has them in its name.

    click's own way would also take brackets, $ and % for patterns, and so read another file.
    """
    filled = []
    for argument in arguments:
        matches = []
        if "*" in argument or "?" in argument:
            matches = sorted(glob.glob(argument.replace("[", "[[]")))  # noqa: PTH207
        filled += matches or [argument]
    return filled
