"""What makes a change exact to take back travels with the gang, and is rebuilt for format 1."""

import json
from contextlib import closing
from random import Random

import pytest

from necrodesk.desk import At, campaigns, exports
from necrodesk.desk.imports import Import
from necrodesk.model.asks import Answer
from necrodesk.rules.common.roster import (
    advances,
    copying,
    corrections,
    injuries,
    shop,
    taking_back,
)
from necrodesk.rules.common.roster.profile import stats
from necrodesk.rules.common.roster.totals import cost, totals
from necrodesk.rules.engine import agenda
from tests.frozen.format_1 import driver
from tests.support.night_shift import sheet


class Books:
    """The newest gang of a campaign on file."""

    def __init__(self, desk):
        self.desk = desk
        desk.random = Random(1)

    @property
    def gang(self):
        return list(self.desk.books.gangs.values())[-1]

    def fighter(self, name):
        return next(each for each in self.gang.fighters if each.name == name)

    def do(self, rule, name, *details):
        at = At(gang=self.gang.id)
        self.desk.do(at, rule, self.fighter(name).id, *details)
        while due := agenda.due(self.desk.look(at)):
            given = self.desk.decide(at, due[0]) or Answer(picks=(due[0].ask.open_ids[0],))
            self.desk.do(at, agenda.answer, due[0].ticket, given)

    def injure(self, name, injury):
        known = injuries.known_injuries(self.desk.look())
        self.do(injuries.record_injury, name, next(i for i in known if i.name == injury))

    def changes_of(self, name):
        """Not the skills that came with the fighter's type."""
        return [each for each in taking_back.take_backs(self.fighter(name)) if each.note != "skill"]

    def take_all_back(self):
        for name in [each.name for each in self.gang.fighters]:
            while rows := self.changes_of(name):
                self.do(taking_back.take_back, name, rows[0].key)

    def profile(self, name):
        return {k: s.text for k, s in stats(self.desk.look(), self.fighter(name)).items()}

    def seen(self):
        cards = [
            (f.type_name, f.status, f.convalescing, f.xp, cost(f), f.skills, self.profile(f.name))
            for f in self.gang.fighters
        ]
        return cards, self.gang.stash, totals(self.desk.look(), self.gang)

    def export(self, path):
        exports.write_gang(self.desk, self.gang.id, path)
        return path


def new_campaign(path):
    return closing(campaigns.create(path, path.stem, "modern", "dominion"))


@pytest.fixture
def club(tmp_path):
    with new_campaign(tmp_path / "club.necrodesk") as desk:
        Import([sheet(tmp_path)]).into(desk)
        yield Books(desk)


@pytest.fixture
def home(tmp_path):
    with new_campaign(tmp_path / "home.necrodesk") as desk:
        yield Books(desk)


def a_hard_month(books):
    books.do(advances.take_advance, "Kit", "promote")
    for injury in ("Partially Deafened", "Partially Deafened", "Horrid Scars", "Humiliated"):
        books.injure("Pell", injury)
    books.injure("Odda", "Eye Injury")
    for name in ("Odda", "Ysra"):
        books.do(corrections.set_status, name, "retired", True)


@pytest.mark.parametrize("journey", ["to another campaign", "as a copy", "as a merged update"])
def test_every_change_can_still_be_taken_back_after_a_journey(club, home, tmp_path, journey):
    before, arrived = club.seen(), club
    if journey == "as a merged update":
        Import([club.export(tmp_path / "out.json")]).into(home.desk)
        a_hard_month(home)
        club.injure("Rex", "Hobbled")
        Import([home.export(tmp_path / "back.json")]).into(club.desk)
        assert (len(club.desk.books.gangs), club.fighter("Odda").status) == (1, "retired")
    elif journey == "as a copy":
        a_hard_month(club)
        club.desk.do(At(), copying.copy_gang, club.gang.id)
    else:
        a_hard_month(club)
        Import([club.export(tmp_path / "out.json")]).into(home.desk)
        arrived = home
    arrived.take_all_back()
    assert arrived.seen() == before


@pytest.mark.case("G3")
def test_injuries_from_both_sides_of_a_merge_count_as_first_and_second(club, home, tmp_path):
    Import([club.export(tmp_path / "out.json")]).into(home.desk)
    for books in (club, home):
        books.injure("Pell", "Partially Deafened")
        books.injure("Pell", "Horrid Scars")
    Import([home.export(tmp_path / "back.json")]).into(club.desk)
    assert club.profile("Pell")["Ld"] == "8+"
    assert [each.name for each in club.fighter("Pell").skills] == ["Fearsome"]


@pytest.mark.case("G7")
def test_an_exported_sheet_brings_its_injuries_back_once(club, home, tmp_path):
    healthy = club.profile("Pell")
    for injury in ("Partially Deafened", "Partially Deafened", "Horrid Scars", "Eye Injury"):
        club.injure("Pell", injury)
    Import([club.export(tmp_path / "out.csv")]).into(home.desk)
    assert home.profile("Pell") == club.profile("Pell")
    home.take_all_back()
    pell = home.fighter("Pell")
    assert (home.profile("Pell"), pell.skills, pell.status) == (healthy, (), "active")


@pytest.mark.case("G7")
@pytest.mark.parametrize(
    ("source", "had", "keeps"),
    [
        ("/Horrid Scars", [], []),  # entered by hand, which brought nothing
        ("lasting-injuries/Horrid Scars", ["Fearsome"], []),
        ("/Horrid Scars", ["Fearsome"], ["Fearsome"]),  # It had the skill from elsewhere.
    ],
)
def test_horrid_scars_of_format_1_have_fearsome_tied_to_them(home, tmp_path, source, had, keeps):
    document = json.loads(driver.GANG_FILE.read_text("utf-8"))
    old = document["gang"]["fighters"][0]
    del document["gang"]["work"]  # It holds an advance that would teach a skill.
    old["injuries"] = [{"id": "scars", "name": "Horrid Scars", "source": source}]
    old["skills"] = [{"name": name, "source": name.lower()} for name in had]
    (tmp_path / "old.json").write_text(json.dumps(document), "utf-8")
    Import([tmp_path / "old.json"]).into(home.desk)
    assert [each.name for each in home.fighter(old["name"]).skills] == ["Fearsome"]
    home.do(taking_back.take_back, old["name"], "scars")
    assert [each.name for each in home.fighter(old["name"]).skills] == keeps


@pytest.mark.case("G5")
def test_talons_bought_at_home_for_a_beast_that_died_here_stay_out_of_the_stash(
    club, home, tmp_path
):
    Import([club.export(tmp_path / "out.json")]).into(home.desk)
    for goods in ("razor-sharp-talons", "respirator"):
        home.desk.do(At(gang=home.gang.id), shop.buy, home.gang.id, home.fighter("Rex").id, goods)
    club.do(corrections.set_status, "Rex", "dead")
    Import([home.export(tmp_path / "back.json")]).into(club.desk)
    assert [item.name for item in club.gang.stash] == ["Respirator"]


@pytest.mark.case("G2")
def test_a_death_that_release_1_0_rolled_is_taken_back_from_the_games_own_card(tmp_path):
    """The file has the Night Shift after a finished game, in which Odda rolled a 66."""
    with closing(driver.thaw(name="night-shift", folder=tmp_path)) as desk:
        gang = next(each for each in desk.books.gangs.values() if each.name == "Night Shift")
        (odda,) = gang.fallen
        change = desk.do(At(gang=gang.id), corrections.set_status, odda.id, "active")
        odda = desk.look().fighter(odda.id)
        assert [item.name for item in odda.items] == ["Boltgun", "Mesh armour"]
        assert (cost(odda), desk.books.gangs[gang.id].stash, change.warning) == (170, (), "")
