"""The manual's links lead somewhere, and its first ability is one that a pack may hold."""

import re
from pathlib import Path

import pytest

from necrodesk.gui.hub import TABS
from necrodesk.model.campaign import Campaign
from necrodesk.rules.rulesets import EDITIONS, systems_for
from necrodesk.sheets import manual
from tests.support import pack_texts as texts

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [manual.anchor_of(each) for each in headings]


def test_every_link_leads_to_a_page_and_a_heading():
    broken = []
    for page in PAGES:
        for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text("utf-8")):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_index_lists_every_page():
    assert sorted(manual.pages_with("")) == sorted(page.name for page in PAGES[1:])


@pytest.mark.parametrize("edition", EDITIONS)
def test_f1_has_a_heading_for_every_tab_and_a_page_for_every_way_to_play(edition):
    for system in systems_for(edition):
        campaign = Campaign("id", "League", edition, system.id)
        for tab in TABS:
            page, _, anchor = manual.link_for(tab, campaign).partition("#")
            assert anchor in ["", *anchors_of(ROOT / "docs" / page)]
            titles = {manual.title_of(each) for each in manual.pages_beside(tab, campaign)}
            assert len(titles) == (3 if system.keeps_rosters else 2)


def test_the_example_of_an_ability_is_accepted(tmp_path):
    page = (ROOT / "docs" / "abilities.md").read_text("utf-8")
    texts.checked(tmp_path, re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
