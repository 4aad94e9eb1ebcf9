"""Copying a whole campaign, or one gang into another campaign."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from necrodesk.desk import exports, home
from necrodesk.desk.desk import At, Desk, new_id
from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from necrodesk.files import is_there
from necrodesk.rules.common.roster.changing_campaign import emigrant
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.naming import clean_name, rename_campaign


def duplicate(desk: Desk, name: str) -> Desk:
    name = clean_name(name, "A campaign")
    path = home.named(name)
    if is_there(path):
        raise Refused(f"There is a campaign called {path.stem} already.")
    path.parent.mkdir(parents=True, exist_ok=True)
    desk.back_up_to(path)
    copy = Desk.open(path)
    copy.do(At(), rename_campaign, name)
    return copy


def copy_gang(desk: Desk, gang_id: str, target: Path) -> str:
    """By way of a gang file, so that it arrives just as an import would. Returns what to say."""
    with TemporaryDirectory() as folder, closing(Desk.open(target)) as other:
        here, there = desk.books.campaign, other.books.campaign
        if here.edition != there.edition:
            raise Refused(
                f"{there.name} is for {there.edition} gangs, and this one is {here.edition}."
            )
        file = Path(folder) / f"{home.file_stem(here.name)}.json"
        gang = emigrant(desk.look(), gang_id, system_of(other.look()))
        exports.write_gang_file(desk, gang, file, new_id())
        coming = Import([file])
        coming.wishes[0].mode = "copy"
        _, (arrival,) = coming.into(other)
    return f"{arrival.gang.name} is now in {there.name} too."
