"""House rules in and out of pack files."""

from pathlib import Path

from necrodesk.desk import campaigns
from necrodesk.desk.desk import Change, Desk
from necrodesk.errors import Refused
from necrodesk.exchange import pack_file
from necrodesk.exchange.pack_file import SUFFIX as SUFFIX
from necrodesk.exchange.pack_file import looks_like_one as looks_like_one
from necrodesk.rules.common.house import changes
from necrodesk.rules.engine.play import Play
from necrodesk.store import migrations


def read(path: Path) -> pack_file.PackFile:
    return pack_file.read(path, migrations.upgrade_pack)


def take_in(play: Play, pack: pack_file.PackFile, name: str) -> str:
    """Its house rules. A campaign system that it holds is only ever offered."""
    try:
        if pack.edition != play.campaign.edition:
            here = play.campaign.edition
            raise Refused(f"it is for the {pack.edition} edition, and this campaign is {here}.")
        if pack.system and not changes.size_of(pack.rules, pack.slots):
            return ""
        return changes.take_in(play, pack.rules, pack.slots, name)
    except Refused as refusal:
        raise Refused(f"Could not use {name}: {refusal}") from refusal


def bring_in(desk: Desk, path: Path) -> Change:
    pack = read(path)
    return desk.receive(lambda play: take_in(play, pack, path.name), (), ())


def preview(path: Path) -> Play:
    """A campaign that is on no file, with only these house rules."""
    pack = read(path)
    play = campaigns.blank(
        "Preview", pack.edition, pack.system.based_on if pack.system else "", pack.system
    )
    take_in(play, pack, path.name)
    return play


def write(desk: Desk, path: Path) -> None:
    from necrodesk.desk import exports  # It loads every importer, which the Rules tab need not.

    campaign = desk.books.campaign
    pack = pack_file.PackFile(
        campaign.edition, campaign.house_rules, campaign.slots, campaign.own_system
    )
    exports.write_bytes(path, pack_file.write(pack))
