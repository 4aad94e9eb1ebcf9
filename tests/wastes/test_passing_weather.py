"""A weather that comes during the battle, beside the one that was rolled before it."""

from necrodesk.model.effects import ChangeWeather
from necrodesk.model.work import Cause
from tests.support.wastes import wastes


def test_a_passing_weather_does_not_take_away_the_battles_own_of_the_same_name():
    table = wastes(6)
    table.hold("D", "night-passage")
    table.prebattle_until("scenario").default()
    for faces in ((2,), (3, 4), (4, 6)):
        table.roll(*faces)
    table.start_battle()

    def weather_comes(weather):
        change = ChangeWeather(season="season-of-ash", weather=weather)
        table.do(lambda play: play.queue(Cause("Weather"), change) or "Weather")
        return [each.name for each in table.game.abilities]

    weather_comes("caustic-winds")
    assert weather_comes("ash-clouds") == ["Dead Seabed", "Caustic Winds", "Ash Clouds"]
