"""Making campaigns, and bringing gangs into them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from necrodesk.desk import home
from necrodesk.desk.desk import Change, Desk, new_id, now
from necrodesk.desk.sample import add_sample_gangs, read_sample
from necrodesk.errors import Refused
from necrodesk.exchange import Imported, read_gang
from necrodesk.model.campaign import Books, Campaign, System
from necrodesk.model.roster import EditionId
from necrodesk.packs import shipped
from necrodesk.rules.play import Play
from necrodesk.rules.roster.hiring import clean_name
from necrodesk.rules.roster.joining import join
from necrodesk.store import CampaignFile


def blank(name: str, edition: EditionId = "modern", system: System = "six-step") -> Play:
    """A campaign that is on no file yet."""
    if edition == "classic" and system in ("dominion", "uprising"):
        raise Refused(f"{system.title()} campaigns are played with modern gangs.")
    campaign = Campaign(new_id(), clean_name(name, "A campaign"), edition, system)
    play = Play(shipped(edition), Books(campaign), new_id)
    play.say(f"{campaign.name} began: {campaign.system_name}")
    return play


def _write(path: Path, play: Play) -> Desk:
    if path.parent == home.folder():
        with suppress(OSError):  # Writing the file will then say what is wrong.
            path.parent.mkdir(parents=True, exist_ok=True)
    return Desk(CampaignFile.create(path, [play.campaign, *play.gangs.values()], play.lines, now()))


def create(path: Path, name: str, edition: EditionId, system: System) -> Desk:
    return _write(path, blank(name, edition, system))


def create_sample(path: Path, name: str = "") -> Desk:
    sample = read_sample()
    play = blank(name or sample.name)
    add_sample_gangs(play, sample)
    return _write(path, play)


def open_sample() -> Desk:
    """The sample in the data folder, made the first time that it is wanted."""
    path = home.named(read_sample().name)
    return Desk.open(path) if path.exists() else create_sample(path)


def read_gangs(files: Sequence[Path], system: System = "six-step") -> list[Imported]:
    """Reads the files, and changes nothing."""
    play = blank("Import", "modern", system)
    return [read_gang(play, file) for file in files]


def _join(play: Play, found: list[Imported]) -> str:
    for each in found:
        for doubt in each.doubts:
            play.say(doubt, each.gang.name, each.gang.id)
    return join(play, [each.gang for each in found])


def bring_in(desk: Desk, found: list[Imported]) -> Change:
    """All of the gangs, or none."""
    return desk.receive(lambda play: _join(play, found), (), ())


def create_from(path: Path, name: str, found: list[Imported]) -> Desk:
    play = blank(name, found[0].gang.edition)
    _join(play, found)
    return _write(path, play)


def is_campaign(path: Path) -> bool:
    return CampaignFile.looks_like_one(path)
