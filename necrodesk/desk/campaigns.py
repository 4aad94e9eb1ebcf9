"""Making campaigns."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from necrodesk.desk import home
from necrodesk.desk.desk import Desk, new_id, now
from necrodesk.desk.sample import add_sample_gangs, read_sample
from necrodesk.model.campaign import Books, Campaign
from necrodesk.rules.engine.naming import clean_name
from necrodesk.rules.engine.play import Play
from necrodesk.rules.rulesets import EDITIONS, check_pairing, play_of, played_as, systems_for
from necrodesk.store import CampaignFile, Document, Handover


def blank(name: str, edition: str = "", system: str = "") -> Play:
    """A campaign that is on no file yet. Left out, each id is the first that is on offer."""
    edition = edition or next(iter(EDITIONS))
    system = system or systems_for(edition)[0].id
    check_pairing(edition, system)
    campaign = Campaign(new_id(), clean_name(name, "A campaign"), edition, system)
    play = play_of(Books(campaign), new_id)
    play.log(f"{campaign.name} began: {played_as(campaign).name}")
    return play


def write(
    path: Path, play: Play, handovers: Sequence[Handover] = (), pictures: Sequence[bytes] = ()
) -> Desk:
    if path.parent == home.folder():
        with suppress(OSError):  # Writing the file will then say what is wrong.
            path.parent.mkdir(parents=True, exist_ok=True)
    first: list[Document] = [play.campaign, *play.gangs.values()]
    return Desk(CampaignFile.create(path, first, play.lines, now(), handovers, pictures))


def create(path: Path, name: str, edition: str, system: str) -> Desk:
    return write(path, blank(name, edition, system))


def create_sample(path: Path, name: str = "") -> Desk:
    sample = read_sample()
    play = blank(name or sample.name, sample.edition, sample.system)
    add_sample_gangs(play, sample)
    return write(path, play)


def open_sample() -> Desk:
    """The sample in the data folder, made the first time that it is wanted."""
    path = home.named(read_sample().name)
    return Desk.open(path) if path.exists() else create_sample(path)


def is_campaign(path: Path) -> bool:
    return CampaignFile.looks_like_one(path)
