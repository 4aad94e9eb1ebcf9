"""Intrigues after the battle: the last claims, and what all the claims pay."""

from collections.abc import Iterator

from necrodesk.model.alignment import HeldIntrigue, Intrigue, IntrigueReward
from necrodesk.model.asks import ChoiceAsk, Option
from necrodesk.model.base import Amount
from necrodesk.model.effects import Linger, Pick, SetStatus
from necrodesk.model.game import Side
from necrodesk.model.work import Cause, Heading
from necrodesk.rules.common.aftermath import lasting
from necrodesk.rules.common.battle.deed_xp import taken_out_by
from necrodesk.rules.common.campaign import calendar, intrigue_words, intrigues
from necrodesk.rules.common.campaign.triumphs import takedowns
from necrodesk.rules.common.features import Feature, Note
from necrodesk.rules.common.roster.territories import transfer
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.asking import Asking, choose, pick, pick_any
from necrodesk.rules.engine.effects import model_options
from necrodesk.rules.engine.play import Play
from necrodesk.rules.engine.situation import candidates
from necrodesk.rules.engine.tasks import Task, effects_task, gang_task
from necrodesk.rules.systems.law_and_misrule.dealt_holdings import unreserved
from necrodesk.rules.systems.law_and_misrule.drawing import hand_size
from necrodesk.words import listed


def claimed_by(side: Side) -> list[Intrigue]:
    return [each.intrigue for each in side.intrigues if each.intrigue and each.claimed]


def _option(play: Play, gang_id: str, key: str, intrigue: Intrigue) -> Option:
    warning, taken = "", takedowns(play.game, gang_id)
    if taken < intrigue.takedowns:
        warning = f"{taken} taken out"
    is_other_side = intrigue.outlaw != calendar.is_outlaw(play, play.gangs[gang_id])
    note = intrigue_words.in_full(intrigue)
    if is_other_side:
        note += " It brings an Alignment check."
    barred = intrigues.why_not_claim(play, gang_id, intrigue)
    return Option(key, intrigue.name, note, barred=barred, warning=warning)


def _catch_up(play: Play, gang_id: str, intrigue: Intrigue) -> Asking[None]:
    """An earlier claim would have taken fighters out as the battle ended. They roll now."""
    picks = []
    for effect in intrigue.on_claiming:
        if isinstance(effect, Linger) and effect.trigger.moment == "battle_end":
            picks += [each for each in effect.trigger.effects if isinstance(each, Pick)]
    for each in picks:
        if SetStatus("out_of_action") not in each.effects:
            continue
        exposed = candidates(play.game, each.who, Cause(intrigue.name, gang_id=gang_id))
        options = model_options(play, exposed)
        prompt, detail = f"{intrigue.name} {each.prompt}", "Each goes Out of Action."
        for model_id in (yield from pick_any("victims", prompt, options, (), detail)):
            play.update_model(model_id, status="out_of_action")
            play.log_fighter(model_id, f"Out of Action: {intrigue.name}")
            gang = play.gang_of(model_id)
            if not gang.guest and any(fighter.id == model_id for fighter in gang.roster):
                victim = play.game.models[model_id]
                rows = yield from lasting.roll_for_going_out(play, victim, f"For {victim.name}.")
                yield from lasting.suffer(play, model_id, rows)


def _claim_among(
    play: Play, gang_id: str, key: str, cards: dict[str, Intrigue], most: int
) -> Asking[None]:
    ask = ChoiceAsk(
        key=key,
        prompt=f"Which Intrigues does {play.gangs[gang_id].name} claim now?",
        detail="Tick those whose conditions were met. A claim is final.",
        options=tuple(_option(play, gang_id, card, each) for card, each in cards.items()),
        least=0,
        most=most,
        default=(),
    )
    for card in (yield from pick(ask)):
        yield from _catch_up(play, gang_id, intrigues.note_claim(play, gang_id, card))


def _last_claims(play: Play, gang_id: str) -> Asking[None]:
    """The cards that the app knows to be in the hand, and then any real ones."""
    if not play.game.side(gang_id).intrigues:  # The app was told of no draw.
        play.update_side(gang_id, intrigues=(HeldIntrigue(),) * hand_size(play))
    ids = [each.id for each in play.game.side(gang_id).intrigues]
    left = intrigues.claimable(play, gang_id)
    held = {key: each for key, each in left.items() if key in ids}
    yield from _claim_among(play, gang_id, "held-claims", held, len(held))
    others = {key: each for key, each in left.items() if key not in ids}
    yield from _claim_among(play, gang_id, "claims", others, ids.count(""))


def _times_due(play: Play, gang_id: str, reward: IntrigueReward) -> int:
    if not reward.per:
        return 1
    victims = taken_out_by(play.game, gang_id)
    return sum(reward.per in ("enemy", each.fighter.category) for each in victims)


def _rewards(play: Play, gang_id: str, intrigue: Intrigue) -> Asking[list[IntrigueReward]]:
    """Those that it always pays, and the one that the player picks."""
    rewards = [each for each in intrigue.rewards if not each.option]
    choices, options = {each.option: each for each in intrigue.rewards if each.option}, []
    for name, each in choices.items():
        barred = "None is left" if each.unclaimed_holding and not unreserved(play, gang_id) else ""
        options.append(Option(name, name, intrigue_words.reward_words(each), barred=barred))
    if any(not each.barred for each in options):
        usual = next(each.id for each in options if not each.barred)
        chosen = yield from choose("reward", f"{intrigue.name}: which reward?", options, usual)
        rewards.append(choices[chosen])
    return rewards


def _owe(play: Play, gang_id: str, reason: str, reputation: int, credits: int) -> None:
    """It is paid with the battle's rewards, and so after the Alignment check."""
    side, parts = play.game.side(gang_id), []
    if reputation:
        play.update_side(gang_id, reputation_won=(*side.reputation_won, Amount(reason, reputation)))
        parts.append(f"Reputation {reputation:+}")
    if credits:
        play.update_side(gang_id, credits_won=(*side.credits_won, Amount(reason, credits)))
        parts.append(f"{credits} credits")
    if parts:
        when = "for its own roster" if play.gangs[gang_id].guest else "with the rewards"
        play.log(f"{reason}: {listed(parts)}, {when}", side.name, gang_id)


def _reward(play: Play, gang_id: str, intrigue: Intrigue) -> Asking[None]:
    reputation = credits = 0
    for each in (yield from _rewards(play, gang_id, intrigue)):
        reputation += each.reputation * _times_due(play, gang_id, each)
        credits += each.credits * _times_due(play, gang_id, each)
        if each.unclaimed_holding and (options := unreserved(play, gang_id)):
            prompt = f"{intrigue.name}: which {system_of(play).holdings.one}?"
            transfer(play, (yield from choose("holding", prompt, options)), gang_id)
    _owe(play, gang_id, intrigue.name, reputation, credits)
    if intrigue.rival_reputation or intrigue.rival_credits:
        rivals = [Option(side.gang_id, side.name) for side in play.game.rivals(gang_id)]
        rival = yield from choose("rival", f"{intrigue.name}: against whom?", rivals)
        _owe(play, rival, intrigue.name, intrigue.rival_reputation, intrigue.rival_credits)


def _settle(play: Play, gang_id: str) -> Asking[None]:
    yield from _last_claims(play, gang_id)
    claimed = claimed_by(play.game.side(gang_id))
    for intrigue in claimed:
        yield from _reward(play, gang_id, intrigue)
    if not claimed:
        play.log("None is claimed")


def tasks(play: Play) -> Iterator[Task]:
    if "intrigues" not in system_of(play).features or not hand_size(play):
        return
    for side in play.game.sides:
        # It cannot be skipped, since it also pays for the claims that were made in the battle.
        yield gang_task("claims", side, "Intrigues", _settle, required=True)


class Intrigues(Feature):
    def trading_tasks(self, play: Play, side: Side) -> Iterator[Task]:
        for held in side.intrigues:
            if held.claimed and held.intrigue and held.intrigue.afterwards:
                name, gang_id = held.intrigue.name, side.gang_id
                heading, cause = Heading(name, gang_id=gang_id), Cause(name, gang_id=gang_id)
                subject = f"{gang_id}-{held.id}"
                yield effects_task("intrigue", subject, heading, held.intrigue.afterwards, cause)

    def remarks(self, play: Play, side: Side) -> Iterator[str]:
        if claimed := claimed_by(side):
            yield f"Claimed {listed(each.name for each in claimed)}"

    def reference_notes(self, play: Play) -> Iterator[Note]:
        for folder in system_of(play).data:
            for key, each in play.pack.system_data(folder).intrigues.items():
                text = intrigue_words.kind_of(each), intrigue_words.terms(each)
                yield Note(each.name, "Intrigue", each.status, text, "intrigues", f"{folder}/{key}")
