"""2026 skirmishes in which models have skills and fitted accessories."""

from msgspec.structs import replace

from necrodesk.rules.common.battle.action_budget import Budget, usual_action
from necrodesk.rules.common.battle.actions import own_actions
from necrodesk.rules.common.battle.state import wounds_left
from necrodesk.rules.common.battle.wounds import set_wounds_lost
from tests.support.rounds26 import Round
from tests.support.skirmishes26 import Skirmish

# Every model has this, so that a test's figures follow from the rules alone.
PROFILE = {"M": 5, "WS": 4, "BS": 4, "S": 3, "T": 3, "W": 3, "I": 3, "A": 1, "Sv": 5}
PROFILE |= {"Ld": 7, "Cl": 7, "Wil": 7, "Int": 7}


class Gifted(Skirmish):
    """`Gifted("marksman lasgun", "mesh-armour")`: the skills and goods of A1, and then of D1.

    An accessory goes on the weapon before it. A2 has `friend`, and `profiles` changes some figures.
    """

    def __init__(self, ours="", theirs="", friend="", ready=True, system="skirmish", **profiles):
        Round.__init__(self, 2, 2, system)
        self._options = ()
        for name, words in {"A1": ours, "D1": theirs, "A2": friend, "D2": ""}.items():
            self.edit(name, PROFILE | profiles.get(name, {}), skills=())
            for word in words.split():
                self.endow(name, word)
        if ready:
            self.begin()

    def endow(self, name, word):
        catalogue = self.play.pack.catalogue
        if word in catalogue.skills:
            self.edit(name, skills=(*self.fighter(name).skills, catalogue.skills[word]))
            return
        item = replace(catalogue.goods[word].item, id=f"{name}-{word}")
        items = self.fighter(name).items
        if item.category == "accessory":
            item = replace(item, fitted_to=items[-1].id)
        self.edit(name, items=(*items, item))

    def hurt(self, name, wounds=1):
        set_wounds_lost(self.play, name, wounds)
        return self

    def suppressed(self, name):
        self.play.update_model(name, status="pinned")
        return self

    def wounds(self, name):
        return wounds_left(self.play, self.model(name))

    def own_actions(self, name="A1"):
        return [each.action.name for each in own_actions(self.play, self.model(name))]

    def takes(self, action, *throws, by="A1"):
        """Nothing happens if it is not on offer."""
        if action in self.own_actions(by):
            self.act(by, action)
            self.rolls(*throws)
        return self

    def so_far_as_asked(self, *throws):
        for each in throws:
            if self.due:
                self.rolls(each)
        return self

    def actions_left(self, name="A1"):
        return Budget(self.play, self.model(name)).left

    def cost_of(self, action_id, name="A1"):
        return Budget(self.play, self.model(name)).cost(usual_action(self.play, action_id))
