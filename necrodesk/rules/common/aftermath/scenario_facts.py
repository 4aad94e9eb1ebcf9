"""Which of a battle's facts a scenario pays for, found by following its rewards to their ends."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from necrodesk.model.effects import Announce, When, Who
from necrodesk.model.scenario import Reward, Scenario
from necrodesk.rules.common.aftermath.scenario_ways import ways_in
from necrodesk.rules.common.campaign import calendar
from necrodesk.rules.common.campaign.resources import in_place_of_credits, paid_for_battles
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play

DEED = "deed"
COUNTER = "counter"
MARK = "mark"
STATUS = "status"


class Reading(Struct, frozen=True):
    """One use that a reward makes of one fact."""

    kind: str = ""
    name: str = ""  # the id of the deed, counter, mark or status
    wording: str = ""  # the reward's reason, if that simply names the fact
    by_fighter: bool = False  # it matters who did it
    counted: bool = True  # or else it matters only whether it happened


def paid_figures(play: Play, scenario: Scenario) -> dict[str, tuple[Reward, ...]]:
    """What a battle now pays a gang in: "credits", "reputation" or resources, each by its id."""
    phase = calendar.phase(play)
    if not play.is_campaign or phase.rests:
        return {}
    figures = {}
    for resource in paid_for_battles(play):
        figures[resource.id] = scenario.resources.get(resource.id, resource.rewards)
    usual = system_of(play).rewards
    if not in_place_of_credits(play):
        figures["credits"] = (*scenario.credits, *phase.credits, *usual.credits)
    if play.pack.edition.has_reputation:
        figures["reputation"] = (*scenario.reputation, *phase.reputation, *usual.reputation)
    return figures


class _Reader:
    def __init__(self, play: Play, scenario: Scenario) -> None:
        self._counters = {each.id for each in scenario.counters}
        self._tallies = {each.id: each for each in (*play.pack.edition.tallies, *scenario.tallies)}

    def who(self, who: Who | None, use: Reading) -> Iterator[Reading]:
        if who is None:
            return
        for mark in filter(None, (who.with_mark, who.without_mark)):
            yield replace(use, kind=MARK, name=mark, by_fighter=True)
        for status in (*who.statuses, *who.but_not):
            yield Reading(STATUS, status)

    def when(self, when: When, use: Reading) -> Iterator[Reading]:
        unworded = replace(use, wording="")
        for counter in filter(None, (when.counter, when.no_counter)):
            yield Reading(COUNTER, counter, counted=False)
        for mark in filter(None, (when.mark, when.active_mark, when.vacant_mark)):
            yield Reading(MARK, mark, by_fighter=True)
        for status in when.statuses:
            yield Reading(STATUS, status)
        for who in (when.somebody, when.nobody, when.subject):
            yield from self.who(who, unworded)
        if when.tally:
            is_plain = when.at_least is None and when.at_most is None
            is_own = when.tally_of in ("own", "subject")
            use = replace(
                use if is_plain and is_own else unworded,
                by_fighter=when.tally_of == "subject",
                counted=not is_plain,
            )
            yield from self.tally(when.tally, use)

    def tally(self, name: str, use: Reading, within: tuple[str, ...] = ()) -> Iterator[Reading]:
        if name in self._counters:
            yield replace(use, kind=COUNTER, name=name)
            return
        # A tally may share its name with the deed that it counts.
        if name not in self._tallies or name in within:
            yield replace(use, kind=DEED, name=name)
            return
        counts = self._tallies[name].counts
        if len(counts) > 1:
            use = replace(use, wording="", counted=True)
        for count in counts:
            part = use if count.whose == "own" else replace(use, wording="")
            yield from self.when(count.when, Reading())
            for who in (count.fighters, count.took_out, count.doers):
                yield from self.who(who, Reading())
            if count.doers:
                yield replace(part, kind=DEED, name=count.of, by_fighter=True)
            elif count.of:
                yield from self.tally(count.of, part, (*within, name))


def readings(play: Play, scenario: Scenario) -> list[Reading]:
    """By XP, by the gangs' rewards, and by whatever happens as the battle ends."""
    if not play.is_campaign:
        return []
    reader = _Reader(play, scenario)
    found: list[Reading] = []
    for award in (*play.pack.edition.xp, *scenario.xp):
        use = Reading(wording=award.reason)
        if award.per:
            found += reader.tally(award.per, replace(use, by_fighter=True))
        found += reader.who(award.who, use)
        found += reader.when(award.when, use)
    for rewards in paid_figures(play, scenario).values():
        for reward in rewards:
            use = Reading(wording=reward.reason)
            if reward.per:
                found += reader.tally(reward.per, use)
            found += reader.when(reward.when, use)
    for trigger in scenario.triggers:
        acting = [w.effect for w in ways_in(trigger.effects) if not isinstance(w.effect, Announce)]
        if trigger.moment == "battle_end" and acting:
            found += reader.when(trigger.when, Reading())
            for effect in acting:
                found += reader.when(effect.when, Reading())
                found += reader.who(effect.who, Reading())
    return found
