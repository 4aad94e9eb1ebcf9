"""Files that name an edition or a system which this Necrodesk does not have."""

import json
from contextlib import closing

import pytest
from msgspec.structs import replace

from necrodesk.desk import Desk, campaigns, exports, house_rules
from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from necrodesk.model.campaign import Campaign
from necrodesk.store import CampaignFile


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("edition", "tenth", "no edition “tenth”, only modern, classic and 2026"),
        ("system", "ladder", "no campaign system “ladder”, only six-step, dominion"),
        ("edition", "classic", "Dominion campaigns are played with modern gangs"),
    ],
)
def test_such_a_campaign_is_refused_and_left_as_it_was(tmp_path, field, value, message):
    path = tmp_path / "league.necrodesk"
    campaign = replace(Campaign("1", "League", "modern", "dominion"), **{field: value})
    CampaignFile.create(path, [campaign], [], "2026-01-01T20:00:00", (), ()).close()
    before = path.read_bytes()
    with pytest.raises(Refused, match=message):
        Desk.open(path)
    assert path.read_bytes() == before


def test_such_a_gang_file_starts_no_campaign(tmp_path):
    path = tmp_path / "gang.json"
    with closing(campaigns.create_sample(tmp_path / "sample.necrodesk")) as desk:
        exports.write_gang(desk, next(iter(desk.books.gangs)), path)
    written = json.loads(path.read_text("utf-8"))
    written["gang"]["edition"] = "tenth"
    path.write_text(json.dumps(written), "utf-8")
    with pytest.raises(Refused, match="no edition “tenth”"):
        Import([path]).into_new(tmp_path / "new.necrodesk", "New")
    assert not (tmp_path / "new.necrodesk").exists()


def test_such_a_pack_of_house_rules_is_refused(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text('format = "necrodesk-pack"\nversion = 1\nedition = "tenth"\n')
    with pytest.raises(Refused, match="no edition “tenth”"):
        house_rules.preview(path)
