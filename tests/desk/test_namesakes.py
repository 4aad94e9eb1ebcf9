"""A campaign is made, or put, where one that has backups used to be."""

import shutil
from contextlib import closing

import pytest
from click.testing import CliRunner

from necrodesk.cli import necrodesk
from necrodesk.desk import Desk, backups, campaigns, copies, home
from necrodesk.desk.imports import Import
from necrodesk.store.backups import LATEST_KEPT
from tests.desk.test_partial_damage import FORMAT_1
from tests.desk.test_safety import credits_in, set_credits
from tests.support import gang_files

pytestmark = pytest.mark.case("S7")


@pytest.fixture
def left_behind():
    """The backups of League, which was a duplicate of Source and has been deleted."""
    with (
        closing(campaigns.create_sample(home.named("Source"))) as source,
        closing(copies.duplicate(source, "League")) as desk,
    ):
        for credits in (1, 2, 3):
            set_credits(desk, credits)
            desk.back_up_on_opening()
    desk.path.unlink()
    return [each.path for each in backups.of(desk.path)]


def duplicated(path, folder):
    with closing(Desk.open(home.named("Source"))) as source:
        return copies.duplicate(source, "League")


WAYS = {
    "new": lambda path, folder: campaigns.create(path, "League", "modern", "dominion"),
    "import": lambda path, folder: Import([gang_files.write(folder)]).into_new(path, "League")[0],
    "duplicate": duplicated,
    "by hand": lambda path, folder: Desk.open(shutil.copyfile(home.named("Source"), path)),
    "of format 1": lambda path, folder: Desk.open(shutil.copyfile(FORMAT_1, path)),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_namesake_offers_the_backups_and_thins_only_its_own(left_behind, tmp_path, way):
    with closing(WAYS[way](home.named("League"), tmp_path)) as desk:
        assert str(left_behind[0]) in desk.back_up_on_opening()
        for _ in range(LATEST_KEPT + 2):
            desk.throw("D6")
            assert desk.back_up_on_opening() == ""
    assert [credits_in(each) for each in left_behind] == [3, 2, 1]
    own = [b for b in backups.of(desk.path) if b.occasion == "opening" and not b.is_earlier]
    assert len(own) <= LATEST_KEPT + 1  # and the last of yesterday, if midnight has just passed


@pytest.mark.parametrize("command", ["new", "sample", "import"])
def test_the_command_line_names_the_newest_backup(left_behind, tmp_path, command):
    files = [str(gang_files.write(tmp_path))] if command == "import" else []
    done = CliRunner().invoke(necrodesk, [command, "League", *files])
    assert (done.exit_code, str(left_behind[0]) in done.stderr) == (0, True)


def test_a_campaign_is_no_namesake_of_itself_once_recovered_or_restored(left_behind):
    with closing(Desk.open(backups.recover(home.named("League"), left_behind[0]))) as desk:
        assert desk.back_up_on_opening() == ""
        desk.restore(left_behind[2])
        assert desk.back_up_on_opening() == ""
    assert not any(each.is_earlier for each in backups.of(desk.path))


def test_a_campaign_is_no_namesake_of_itself_in_an_older_format(tmp_path):
    with closing(Desk.open(shutil.copyfile(FORMAT_1, tmp_path / "old.necrodesk"))) as desk:
        assert desk.back_up_on_opening() == ""
    assert not any(each.is_earlier for each in backups.of(desk.path))
