"""A gang file that release 1.0 wrote must import whole."""

from contextlib import closing

from tests.frozen.format_1 import driver


def test_a_gang_with_a_long_past_arrives_whole_with_its_half_answered_advance(tmp_path):
    facts = driver.known("veterans")
    with closing(driver.new_campaign(tmp_path)) as desk:
        driver.import_gang(desk)
        assert driver.whole_gang(desk) == facts["gang"]
        assert driver.waiting(desk) == facts["waiting"]
        assert driver.gaps_in_ledgers(desk) == {}
