"""Making campaigns."""

import shutil
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from necrodesk.desk import home
from necrodesk.desk.desk import Desk, new_id, now
from necrodesk.desk.sample import add_sample_gangs, read_sample
from necrodesk.errors import Refused
from necrodesk.model.campaign import Books, Campaign
from necrodesk.model.game import Game
from necrodesk.model.system import SystemRules
from necrodesk.rules.engine.naming import clean_name
from necrodesk.rules.engine.play import Play
from necrodesk.rules.rulesets import EDITIONS, check_pairing, play_of, played_as, systems_for
from necrodesk.store import CampaignFile, Document, Handover


def blank(name: str, edition: str = "", system: str = "", own: SystemRules | None = None) -> Play:
    """A campaign that is on no file yet. Left out, each id is the first that is on offer."""
    edition = edition or next(iter(EDITIONS))
    system = system or systems_for(edition)[0].id
    check_pairing(edition, system)
    campaign = Campaign(new_id(), clean_name(name, "A campaign"), edition, system, own_system=own)
    play = play_of(Books(campaign), new_id)
    play.log(f"{campaign.name} began: {played_as(campaign).name}")
    return play


def _make_the_data_folder(path: Path) -> None:
    if path.parent == home.folder():
        with suppress(OSError):  # Writing the file will then say what is wrong.
            path.parent.mkdir(parents=True, exist_ok=True)


def write(
    path: Path,
    play: Play,
    handovers: Sequence[Handover] = (),
    pictures: Sequence[bytes] = (),
    finished: Sequence[Game] = (),
) -> Desk:
    _make_the_data_folder(path)
    first: list[Document] = [play.campaign, *play.gangs.values(), *finished]
    return Desk(CampaignFile.create(path, first, play.lines, now(), handovers, pictures))


def create(path: Path, name: str, edition: str, system: str) -> Desk:
    return write(path, blank(name, edition, system))


def create_sample(path: Path, name: str = "", edition: str = "") -> Desk:
    """The sample's gangs as they are founded, before any game."""
    sample = read_sample(edition)
    play = blank(name or sample.name, sample.edition, sample.system)
    add_sample_gangs(play, sample)
    return write(path, play)


def create_played_sample(path: Path, name: str = "", edition: str = "") -> None:
    """It is played in a draft, so that no half-played sample can be left at `path`."""
    from necrodesk.desk.sample_games import play_sample_games  # It brings in every rule.

    if path.exists():
        raise Refused(f"There is already a campaign at {path}.")
    with TemporaryDirectory() as folder:
        draft = Path(folder) / path.name
        try:
            with closing(create_sample(draft, name, edition)) as desk:
                play_sample_games(desk)
                _make_the_data_folder(path)
                desk.back_up_to(path)
        finally:
            shutil.rmtree(home.backup_folder(draft), ignore_errors=True)


def open_sample(edition: str = "") -> Desk:
    """The sample in the data folder, with some games behind it. It is made when first wanted."""
    path = home.named(read_sample(edition).name)
    if not path.exists():
        create_played_sample(path, edition=edition)
    return Desk.open(path)


def is_campaign(path: Path) -> bool:
    return CampaignFile.looks_like_one(path)
