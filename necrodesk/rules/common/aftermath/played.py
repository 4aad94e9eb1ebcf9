"""The facts of a game that was played on paper, as plain data, and the ways to note them."""

from collections.abc import Iterable

from msgspec import Struct, field
from msgspec.structs import replace

from necrodesk.model.base import ModelStatus
from necrodesk.model.game import DeedKind

# How a fighter ended the game.
REMAINED = "remained"
FLED = "fled"
ESCAPED = "escaped"  # left as the scenario wanted
DOWN = "down"
CARRIED_OFF = "carried-off"  # fled while down
ON_FIRE = "on-fire"
OUT = "out"
HELD = "held"  # a Captive who was never freed

STATUSES: dict[str, ModelStatus] = {
    REMAINED: "active",
    FLED: "fled",
    ESCAPED: "escaped",
    DOWN: "seriously_injured",
    CARRIED_OFF: "fled_injured",
    ON_FIRE: "active",
    OUT: "out_of_action",
    HELD: "held",
}

# By a question's key, and then by the id of the fighter or gang that did it. A counter is nobody's,
# and has an empty id.
Answers = dict[str, dict[str, int]]


class Takedown(Struct, frozen=True):
    victim: str
    by: str = ""
    kind: DeedKind = "out_of_action"
    round: int = 1  # or 0, if it was not noted
    melee: bool | None = None  # where it is known


class Hire(Struct, frozen=True):
    """A Hired Gun who was taken on at the table."""

    id: str
    gang_id: str
    type_id: str
    paid: int  # the fee, with any gear


class Played(Struct, frozen=True):
    date: str
    gangs: tuple[str, ...]  # the challenger first
    scenario: str  # a name, which need not be one that the app knows
    ends: dict[str, str]  # how each fighter who took part ended the game
    winner: str = ""  # nobody, for a draw
    stake: str = ""
    takedowns: tuple[Takedown, ...] = ()
    bottled: tuple[str, ...] = ()
    extra_xp: dict[str, int] = field(default_factory=dict)
    # By gang, the totals that are paid in place of what the scenario would pay.
    credits: dict[str, int] = field(default_factory=dict)
    reputation: dict[str, int] = field(default_factory=dict)
    cycle: int = 0  # with none, its date says
    resources: dict[str, dict[str, int]] = field(default_factory=dict)  # the same, by resource
    attacker: str = ""  # with none, the gang that has Captives to rescue, or else the challenger
    drawn: tuple[str, ...] = ()  # the gangs that share a draw, if not all do
    left: tuple[str, ...] = ()  # gangs that gave up the battlefield
    answers: Answers = field(default_factory=dict)
    injuries: dict[str, tuple[int, ...]] = field(default_factory=dict)  # totals, by fighter
    conditions: dict[str, tuple[str, ...]] = field(default_factory=dict)  # where they changed
    found: dict[str, int] = field(default_factory=dict)  # credits, by the fighter who found them
    hires: tuple[Hire, ...] = ()
    # Of a generated scenario, as far as they were noted: the keys of rows, by table and by gang.
    rolled: dict[str, str] = field(default_factory=dict)
    side_jobs: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def totals_of(self, gang_id: str) -> dict[str, int]:
        by_figure = {"credits": self.credits, "reputation": self.reputation, **self.resources}
        return {key: given[gang_id] for key, given in by_figure.items() if gang_id in given}


def with_total(played: Played, figure: str, gang_id: str, total: int | None) -> Played:
    """With no total, the scenario pays as usual."""
    by_figure = {"credits": played.credits, "reputation": played.reputation, **played.resources}
    given = {key: value for key, value in by_figure.get(figure, {}).items() if key != gang_id}
    if total is not None:
        given[gang_id] = total
    by_figure[figure] = given
    credits, reputation = by_figure.pop("credits"), by_figure.pop("reputation")
    return replace(played, credits=credits, reputation=reputation, resources=by_figure)


def with_end(played: Played, fighter_id: str, end: str) -> Played:
    """Only a fighter who went Out of Action keeps an injury roll, or the takedown that did it."""
    played = replace(played, ends=played.ends | {fighter_id: end})
    if end == OUT:
        return played
    return replace(
        played,
        injuries={key: rolls for key, rolls in played.injuries.items() if key != fighter_id},
        takedowns=tuple(each for each in played.takedowns if not _puts_out(each, fighter_id)),
    )


def _puts_out(takedown: Takedown, fighter_id: str) -> bool:
    return takedown.victim == fighter_id and takedown.kind == "out_of_action"


def _end_after(takedowns: Iterable[Takedown], fighter_id: str) -> str:
    """How a victim most likely ended the game."""
    kinds = {each.kind for each in takedowns if each.victim == fighter_id}
    if "out_of_action" in kinds:
        return OUT
    return DOWN if "seriously_injured" in kinds else REMAINED


def with_takedown(played: Played, new: Takedown) -> Played:
    """It comes last. Nobody goes out twice, so it corrects any earlier one that says so."""
    kept = list(played.takedowns)
    end = played.ends.get(new.victim, REMAINED)
    if new.kind == "out_of_action":
        kept = [each for each in kept if not _puts_out(each, new.victim)]
        end = OUT
    elif new.kind == "seriously_injured" and end != OUT:
        end = DOWN
    ends = played.ends | {new.victim: end}
    if new.by:
        ends.setdefault(new.by, REMAINED)
    return replace(played, takedowns=(*kept, new), ends=ends)


def without_takedown(played: Played, place: int) -> Played:
    """The victim gets up again, unless the players have said otherwise how it ended."""
    victim = played.takedowns[place].victim
    left = (*played.takedowns[:place], *played.takedowns[place + 1 :])
    followed = played.ends.get(victim) == _end_after(played.takedowns, victim)
    played = replace(played, takedowns=left)
    return with_end(played, victim, _end_after(left, victim)) if followed else played


def with_only(played: Played, fighter_ids: Iterable[str]) -> Played:
    """Forgets all that is noted of any other fighter. Their takedowns become nobody's."""
    kept = set(fighter_ids)
    takedowns = []
    for each in played.takedowns:
        if each.victim in kept:
            takedowns.append(each if each.by in kept else replace(each, by=""))
    return replace(
        played,
        ends={key: end for key, end in played.ends.items() if key in kept},
        takedowns=tuple(takedowns),
        extra_xp={key: xp for key, xp in played.extra_xp.items() if key in kept},
        injuries={key: rolls for key, rolls in played.injuries.items() if key in kept},
        conditions={key: held for key, held in played.conditions.items() if key in kept},
        found={key: credits for key, credits in played.found.items() if key in kept},
        hires=tuple(each for each in played.hires if each.id in kept),
    )
