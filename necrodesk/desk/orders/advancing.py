"""Orders to advance: a characteristic, a kind of advance, or a skill by its name."""

import re
from collections.abc import Iterator

from msgspec import Struct

from necrodesk.desk.orders import goods
from necrodesk.desk.orders.outcomes import Step
from necrodesk.errors import Refused
from necrodesk.exchange.orders.naming import Known, ambiguous
from necrodesk.model.asks import Answer, ChoiceAsk, Option
from necrodesk.model.effects import GainPerk, LearnPower, LearnSkill
from necrodesk.model.roster import Skill
from necrodesk.rules.common.roster import advances, skills
from necrodesk.rules.common.roster.advances import Offer
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine import agenda
from necrodesk.rules.engine.agenda import Due
from necrodesk.rules.engine.play import Play
from necrodesk.words import with_article

_PADDING = re.compile(r"^(?:in |with |to |\+ ?1 |(?:the |a )?skill:? )+| (?:by 1|\+ ?1)$", re.I)


class Way(Struct, frozen=True):
    """An offer, an answer to a question, or an offer and the answer to its first question."""

    name: str
    offer: Offer | None = None
    option_id: str = ""
    by_hand: Skill | None = None


def _choices(play: Play, fighter_id: str) -> Iterator[tuple[Due, Option]]:
    """The options of each question that is waiting for this fighter."""
    fighter = play.fighter(fighter_id)
    for due in agenda.due(play):
        is_theirs = (due.heading.name, due.heading.number) == (fighter.name, fighter.number)
        if is_theirs and isinstance(due.ask, ChoiceAsk):
            yield from ((due, each) for each in due.ask.options if not each.barred)


def _named(due: Due, option: Option, offer: Offer | None) -> Iterator[tuple[str, Way]]:
    name = f"A random {option.label} skill" if due.ask.key == "set" else option.label
    way = Way(name, offer, option.id)
    yield name, way
    if due.ask.key in ("advance", "raise"):
        yield option.id, way


def _ways(play: Play, fighter_id: str) -> Iterator[tuple[str, Way]]:
    """What is owed already comes first, and then the cheapest."""
    waiting = list(_choices(play, fighter_id))
    for due, option in waiting:
        yield from _named(due, option, None)
    offers = advances.offers(play, play.fighter(fighter_id))
    for offer in offers:
        for name in dict.fromkeys((offer.id, offer.name)):
            yield name, Way(offer.name, offer)
    earlier = {due.key for due, _ in waiting}
    for offer in sorted(offers, key=lambda each: (each.xp, each.credits)):
        if offer.barred or not isinstance(offer.effect, LearnSkill | LearnPower | GainPerk):
            continue
        trial = play.fork()
        advances.take_advance(trial, fighter_id, offer.id)
        for due, option in _choices(trial, fighter_id):
            if due.key not in earlier:
                yield from _named(due, option, offer)
    for skill in play.pack.catalogue.skills.values():
        yield skill.name, Way(skill.name, by_hand=skill)


def ways_known(play: Play, fighter_id: str) -> Known[Way]:
    return Known(play.pack.aliases, _ways(play, fighter_id))


def _way_meant(play: Play, fighter_id: str, written: str) -> Way:
    known = ways_known(play, fighter_id)
    bare = _PADDING.sub("", written)
    found = known.exactly(written) or known.loosely(bare)
    found = found or known.loosely(re.sub(r" skill$", "", bare, flags=re.I))
    if not found:
        name = play.fighter(fighter_id).name
        raise Refused(f"“{written}” is no advance that {name} can take.{known.hint(bare)}")
    if len({way.name for way in found}) > 1:
        raise ambiguous(written, (way.name for way in found))
    return found[0]


def _learn_by_hand(play: Play, fighter_id: str, skill: Skill) -> None:
    fighter = play.fighter(fighter_id)
    is_known = any(each.source == skill.source for each in fighter.skills)
    if system_of(play).advancement.spends_xp and not is_known:
        raise Refused(
            f"No advance that {fighter.name} can take with {fighter.xp} XP lets the player "
            f"choose {skill.name}."
        )
    skills.add_skill(play, fighter_id, skill)


def _warnings(play: Play, fighter_id: str, way: Way) -> list[str]:
    rules, fighter = system_of(play).advancement, play.fighter(fighter_id)
    if not (way.offer or way.by_hand):
        return []
    if not rules.spends_xp:
        return ["Here advances are earned and rolled for. This is one more, added by hand."]
    if fighter.category in rules.must_roll and way.offer and way.offer.id != "roll":
        return [f"{with_article(fighter.category.title()).capitalize()} must roll for an advance."]
    return []


def _take(play: Play, fighter_id: str, way: Way) -> Step:
    before = play.fighter(fighter_id)
    step = Step(f"{before.name} advances: {way.name}", warnings=_warnings(play, fighter_id, way))
    earlier = set()
    if way.by_hand:
        _learn_by_hand(play, fighter_id, way.by_hand)
    if way.offer:
        earlier = {due.key for due in agenda.due(play)}
        advances.take_advance(play, fighter_id, way.offer.id)
        step.xp = way.offer.xp
        if way.option_id:
            step.notes.append(f"{way.offer.name}.")
        if way.offer.credits:
            step.notes.append(f"It adds {way.offer.credits} to the fighter's value.")
    agenda.settle(play)
    for due, option in _choices(play, fighter_id):
        if option.id == way.option_id and due.key not in earlier:
            agenda.answer(play, due.ticket, Answer(picks=(option.id,)))
            break
    return step


def advance(play: Play, fighter_id: str, text: str) -> list[Step]:
    steps = []
    for entry, _ in goods.entries(text, lambda: ways_known(play, fighter_id)):
        for _count in range(entry.count):
            steps.append(_take(play, fighter_id, _way_meant(play, fighter_id, entry.name)))
    return steps


def is_an_advance(play: Play, fighter_id: str, text: str) -> bool:
    """A fighter "takes" a skill as well as a gun."""
    says_so = re.search(r"\b(?:skill|advance)\b", text, re.I)
    return bool(says_so or ways_known(play, fighter_id).exactly(_PADDING.sub("", text)))
