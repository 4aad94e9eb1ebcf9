"""However a gang or a Territory comes into a campaign, it is played by that campaign's rules."""

from contextlib import ExitStack, closing
from random import Random

import pytest
from msgspec.structs import replace

from necrodesk.desk import At, Desk, campaigns, copies, exports
from necrodesk.desk.imports import Import
from necrodesk.errors import Refused
from necrodesk.model.asks import Answer
from necrodesk.model.roster import Guest
from necrodesk.model.territories import Territory
from necrodesk.rules.common.aftermath import recording
from necrodesk.rules.common.campaign import (
    arbitrator,
    boon_payments,
    mending,
    running,
    territory_faults,
)
from necrodesk.rules.common.prebattle import guests
from necrodesk.rules.common.roster import copying, corrections, founding
from necrodesk.rules.common.roster.totals import reputation
from necrodesk.rules.engine import agenda
from tests.support import gang_files

pytestmark = pytest.mark.case("G1")

BROUGHT = ["Old Ruins", "Settlement", "Toll Crossing"]


class Club:
    def __init__(self, desk, folder):
        self.desk, self.folder = desk, folder
        desk.random = Random(1)

    def gang(self, name="Night Shift"):
        return next(each for each in self.desk.books.gangs.values() if each.name == name)

    def held(self, name="Night Shift"):
        return sorted(each.name for each in self.gang(name).territories)

    def homes(self, name="Night Shift"):
        return [each.name for each in self.gang(name).territories if each.home]

    @property
    def pool(self):
        return sorted(each.name for each in self.desk.books.campaign.unclaimed)

    def pays(self, name="Night Shift"):
        play, gang = self.desk.look(), self.gang(name)
        return {
            place.name: boon.amount
            for place in gang.territories
            for boon in boon_payments.paying(play, gang.id, place)
            if boon.kind == "income"
        }

    def do(self, rule, *details):
        return self.desk.do(At(), rule, *details)

    def begin(self, size=None):
        """`size` is that of the pool; with none, it is the usual one."""
        self.do(running.next_cycle, "2026-01-01")
        while waiting := agenda.due(self.desk.look()):
            ask = waiting[0].ask
            if ask.key == "size" and size is not None:
                self.do(agenda.answer, waiting[0].ticket, Answer(number=min(size, ask.high)))
            elif agenda.can_be_rolled(waiting[0]):
                self.desk.roll(At(), waiting[0])
            else:
                self.do(agenda.answer, waiting[0].ticket, Answer(picks=tuple(ask.open_ids[:1])))
        return self

    def take(self, path, mode=None, **fixes):
        coming = Import([path])
        coming.wishes[0].mode, coming.wishes[0].fixes = mode, fixes
        return coming.into(self.desk)[1][0]

    def bring(self, territories=BROUGHT, name="Night Shift", fixes=None, **fields):
        document = gang_files.brood(
            gang_id=name,
            gang_name=name,
            territories=[each for each in territories if each == "Settlement"],
            campaign_territories=list(territories),
            **fields,
        )
        return self.take(gang_files.write(self.folder, document), **(fixes or {}))

    def bring_a_sheet(self, territories, name="Night Shift", wargear=""):
        rows = [
            ["Name", "Type", "Wargear", "Gang", "Gang type", "Territories"],
            ["Pell", "Gang Sister", wargear, name, "Escher", "; ".join(territories)],
        ]
        return self.take(gang_files.write_sheet(self.folder / f"{name}.csv", rows))

    def send(self, suffix, name="Night Shift"):
        path = self.folder / f"sent{suffix}"
        exports.write_gang(self.desk, self.gang(name).id, path)
        return path


@pytest.fixture
def club(tmp_path):
    with ExitStack() as stack:

        def make(system="dominion", name="club"):
            desk = campaigns.create(tmp_path / f"{name}.necrodesk", name, "modern", system)
            return Club(stack.enter_context(closing(desk)), tmp_path)

        yield make


def said(arrival):
    return "\n".join(map(str, arrival.findings))


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize("bring", [Club.bring, Club.bring_a_sheet])
def test_imported_territories_pay_and_leave_the_pool_with_one_settlement(club, bring, late):
    here = club()
    if late:
        here.begin(26)
    bring(here, BROUGHT)
    if not late:
        here.begin(26)
    assert (here.held(), here.homes()) == (BROUGHT, ["Settlement"])
    assert here.pays() == {"Old Ruins": "D3x10", "Settlement": "D6x10", "Toll Crossing": "D6x5"}
    # The Settlement card may be in the pool as well as being a home.
    assert (len(here.pool), set(here.pool) & set(BROUGHT)) == (24, {"Settlement"})
    assert territory_faults.faults(here.desk.look()) == []


def test_the_real_gang_keeps_the_reputation_that_its_file_shows(club):
    here = club()
    name = here.take(gang_files.real_sample()).gang.name
    here.begin()
    assert (here.held(name), reputation(here.gang(name))) == (BROUGHT, 16)
    assert len(here.pool) == 3 - 2  # three for each gang, less those that it brought


def test_a_territory_that_another_gang_holds_is_said_and_doubled_only_by_choice(club):
    here = club()
    here.bring(name="First")
    arrival = here.bring(["Old Ruins", "Bone Shrine"])
    assert "Old Ruins: is held by First already" in said(arrival)
    assert (here.held(), here.held("First")) == (["Bone Shrine"], BROUGHT)
    here.bring(["Old Ruins"], "Third", {"held:old-ruins": "twice"})
    assert here.held("Third") == ["Old Ruins"]


@pytest.mark.parametrize("system", ["dominion", "uprising"])
def test_whoever_joins_late_has_a_home_at_once(club, system):
    here, other = club(system).begin(), club(name="other")
    here.bring([])
    here.do(guests.invite, "Guest", "cawdor", Guest(900, 8, 900))
    here.do(copying.copy_gang, here.gang().id)
    for name, budget in (("New", 1000), ("Paper", None)):
        here.do(founding.found, name, "orlock", budget)
        here.do(founding.finish_founding, here.gang(name).id)
    other.bring(name="Traveller")
    copies.copy_gang(other.desk, other.gang("Traveller").id, here.desk.path)
    with closing(Desk.peek(here.desk.path)) as afresh:
        gangs = afresh.books.gangs.values()
    assert [[(t.name, t.home) for t in g.territories] for g in gangs] == [
        [("Settlement", True)]
    ] * 6


def test_an_update_takes_from_the_pool_and_gives_back_but_never_takes_the_home(club):
    here = club().begin(26)
    here.bring(["Settlement", "Workshop"])
    assert "Ammo-jack" in [each.type_name for each in here.gang().roster]
    here.bring(["Sludge Sea"])
    assert (here.held(), here.homes()) == (["Settlement", "Sludge Sea"], ["Settlement"])
    assert ("Workshop" in here.pool, "Sludge Sea" in here.pool) == (True, False)
    assert "Ammo-jack" not in [each.type_name for each in here.gang().roster]
    assert sum(each.name == "Choke gas grenades" for each in here.gang().stash) == 3


def test_what_a_territory_lends_is_not_lent_twice_to_a_roster_that_lists_it(club):
    here = club()
    here.bring_a_sheet(["Sludge Sea"], wargear="Choke gas grenades")
    gang = here.gang()
    grenades = [i for i in (*gang.stash, *gang.fighters[0].items) if i.name.startswith("Choke")]
    assert [each.lent_by for each in grenades] == [gang.territories[0].id] * 3


@pytest.mark.parametrize("suffix", [".json", ".csv"])
def test_a_gang_that_is_exported_and_comes_back_is_unchanged(club, suffix):
    here = club().begin(26)
    here.bring(["Settlement", "Sludge Sea", "Workshop", "Drinking Hole"], reputation="9")
    before, pool, path = here.gang(), here.pool, here.send(suffix)
    here.take(path)
    assert (here.gang(), here.pool) == (before, pool)
    there = club(name="there")
    there.take(path)
    copy = there.gang()
    assert (reputation(copy), len(copy.roster)) == (9, len(before.roster))
    assert len(copy.stash) == len(before.stash)


def test_a_gang_file_from_another_system_takes_this_ones_territories(club):
    dominion = club()
    dominion.bring(["Settlement", "Old Ruins", "Bone Shrine", "Workshop"])
    mix, uprising, back = club("six-step", "mix"), club("uprising", "up"), club(name="back")
    mix.take(dominion.send(".json"))
    incomes = {each.name: each.income for each in mix.gang().territories}
    assert incomes == {
        "Settlement": "30",
        "Old Ruins": "10",
        "Bone Shrine": "2D6x5",
        "Workshop": "D6x10",
    }
    assert (mix.homes(), any(each.lent_by for each in mix.gang().roster)) == ([], False)
    assert reputation(mix.gang()) == reputation(dominion.gang())
    assert len(mix.gang().roster) == len(dominion.gang().roster)
    assert "Bone Shrine: is not in this campaign's rules" in said(
        uprising.take(dominion.send(".json"))
    )
    home = next(each for each in uprising.gang().territories if each.home)
    assert (home.reputation, "Juve on 3+" in home.text) == (0, True)
    back.take(mix.send(".json"))
    assert (back.homes(), back.pays()["Old Ruins"]) == (["Settlement"], "D3x10")


def test_an_uprising_rolls_only_what_a_gang_did_not_bring(club):
    here = club("uprising")
    here.bring(["Settlement", "Ash Gate", "Toll Crossing"])
    here.begin()
    assert (len(here.held()), here.pays()["Ash Gate"]) == (3, "2D6x10")
    assert (here.homes(), "Toll Crossing" in here.gang().notes) == (["Settlement"], True)


def test_one_added_by_hand_leaves_the_pool_even_if_its_name_is_typed(club):
    here = club().begin(26)
    here.bring([], "First")
    here.do(founding.found, "Night Shift", "escher", None)
    paper, first = here.gang().id, here.gang("First").id
    here.do(corrections.give_territory, paper, "settlement")
    here.do(corrections.give_territory, paper, "", "old  ruins")
    here.do(founding.finish_founding, paper)
    assert (here.pays(), len(here.pool)) == ({"Settlement": "D6x10", "Old Ruins": "D3x10"}, 25)
    change = here.do(corrections.give_territory, first, "old-ruins")
    assert "Old Ruins is held by Night Shift too" in change.message
    with pytest.raises(Refused, match="holds Old Ruins"):
        here.do(corrections.give_territory, "", "old-ruins")


def test_a_home_is_neither_given_away_nor_removed_and_a_copy_doubles_nothing(club):
    here = club().begin()
    here.bring()
    gang = here.gang()
    home = next(each.id for each in gang.territories if each.home)
    with pytest.raises(Refused, match="never lost"):
        here.do(arbitrator.move_territory, home, "")
    with pytest.raises(Refused, match="never lost"):
        here.do(corrections.take_territory, gang.id, home)
    change = here.do(copying.copy_gang, gang.id)
    copy = here.desk.books.gangs[change.gang]
    assert ([each.name for each in copy.territories], here.held()) == (["Settlement"], BROUGHT)


def test_bare_names_that_stood_in_for_an_uprisings_rolls_bring_those_rolls(club):
    here = club("uprising")
    here.bring([])
    gang = here.begin().gang()
    names = (Territory(name, "0", id=name) for name in ("Settlement", "Toll Crossing"))
    spoilt = replace(gang, territories=(gang.territories[0], *names))
    here.do(lambda play: play.gangs.update({gang.id: spoilt}) or "Spoil")
    here.do(mending.put_all_right)
    assert (here.held(), territory_faults.faults(here.desk.look())) == (
        ["Settlement", "Toll Crossing"],
        [],
    )
    assert [each.ask.dice for each in agenda.due(here.desk.look())] == ["D66", "D66"]


def as_the_first_release_left_it(here):
    """The file's Territories were only names, and the campaign dealt its own beside them."""
    here.begin(26).bring([])
    gang = here.gang()

    def spoil(play):
        names = tuple(Territory(name, "0", id=name) for name in BROUGHT)
        play.gangs[gang.id] = replace(gang, territories=(*names, *gang.territories))
        return "Spoil"

    here.do(spoil)
    return gang.id


@pytest.mark.parametrize("asked", [True, False])
def test_a_campaign_saved_with_bare_names_is_put_right_on_request_or_by_a_game(club, asked):
    here = club()
    gang_id = as_the_first_release_left_it(here)
    assert (
        "Night Shift has Old Ruins, Settlement and Toll"
        in territory_faults.faults(here.desk.look())[0]
    )
    if asked:
        here.do(mending.put_all_right)
    else:
        here.bring([], "Rival")
        gangs = (gang_id, here.gang("Rival").id)
        ends = {here.desk.books.gangs[key].roster[0].id: recording.REMAINED for key in gangs}
        here.do(recording.record, recording.Played("2026-01-02", gangs, "Turf War", ends))
    assert (here.held(), here.homes(), len(here.pool)) == (BROUGHT, ["Settlement"], 24)
    assert (len(here.pays()), territory_faults.faults(here.desk.look())) == (3, [])
