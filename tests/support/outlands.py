"""Outlander campaigns played straight against the rules."""

from necrodesk.rules.common.campaign import settings
from necrodesk.rules.common.settlements import building
from tests.support.campaigns import League

MATERIALS = ("power", "sustenance", "salvage")


class Outlands(League):
    """Gangs A and D have settled, with the two free Structures and no Materials."""

    def __init__(self, week=1, location="boneyard", scenario="stand-off", **gangs):
        super().__init__("outlander", week, **gangs)
        self.scenario = scenario
        for gang in "AD":
            building.settle_at(self.play, gang, location)

    def has(self, *sources, gang="A"):
        for source in sources:
            building.give(self.play, gang, source)
        return self

    def stock(self, *counts, gang="A"):
        self.play.update_gang(gang, resources=dict(zip(MATERIALS, counts, strict=True)))
        return self

    def set(self, setting, value):
        settings.change_settings(self.play, {setting: value})
        return self

    def materials(self, gang="A"):
        return tuple(map(self.of(gang).resource, MATERIALS))

    def built(self, gang="A"):
        """But for the two that were free."""
        return [each.source for each in self.of(gang).settlement.structures][2:]

    def build(self, source, gang="A"):
        self.do(building.build, gang, source)

    def scrap(self, source, gang="A"):
        structures = self.of(gang).settlement.structures
        self.do(building.scrap, gang, next(s.id for s in structures if s.source == source))

    def roll_for_scenario(self, *faces):
        self.prebattle_until("scenario")
        self.pick("Roll on the campaign's table")
        self.roll(*faces)
        return self
