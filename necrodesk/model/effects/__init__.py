"""The vocabulary in which tables, injuries, territories and scenarios say what happens."""

# ruff: noqa: F403

from necrodesk.model.effects.advances import *
from necrodesk.model.effects.allies import *
from necrodesk.model.effects.attacks import *
from necrodesk.model.effects.base import *
from necrodesk.model.effects.battle import *
from necrodesk.model.effects.calendar import *
from necrodesk.model.effects.chems import *
from necrodesk.model.effects.choices import *
from necrodesk.model.effects.close_combat import *
from necrodesk.model.effects.driving import *
from necrodesk.model.effects.events import *
from necrodesk.model.effects.gang_rules import *
from necrodesk.model.effects.goods import *
from necrodesk.model.effects.grenades import *
from necrodesk.model.effects.holders import *
from necrodesk.model.effects.holdings import *
from necrodesk.model.effects.injuries import *
from necrodesk.model.effects.models import *
from necrodesk.model.effects.off_the_table import *
from necrodesk.model.effects.powers import *
from necrodesk.model.effects.selectors import *
from necrodesk.model.effects.steering import *
from necrodesk.model.effects.tactics import *
from necrodesk.model.effects.underworld import *
from necrodesk.model.effects.vehicles import *
from necrodesk.model.effects.wastes import *
