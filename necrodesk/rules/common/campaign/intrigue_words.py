"""An Intrigue in words. Its reward is told from its figures, which a house rule may change."""

from necrodesk.model.alignment import Intrigue, IntrigueReward, alignment_name
from necrodesk.words import counted, dotted

_FOR_EACH = {"enemy": "each enemy", "leader": "the Leader", "champion": "each Champion"}


def reward_words(reward: IntrigueReward) -> str:
    parts = []
    if reward.reputation:
        parts.append(f"Reputation {reward.reputation:+}")
    if reward.credits:
        parts.append(counted(reward.credits, "credit"))
    if reward.unclaimed_holding:
        parts.append("one unclaimed holding")
    words = " and ".join(parts)
    return f"{words} for {_FOR_EACH[reward.per]}" if reward.per else words


def pays(intrigue: Intrigue) -> str:
    parts = [reward_words(each) for each in intrigue.rewards if not each.option]
    if options := [each for each in intrigue.rewards if each.option]:
        parts.append(", or ".join(reward_words(each) for each in options))
    if intrigue.rival_reputation:
        parts.append(f"the enemy's Reputation {intrigue.rival_reputation:+}")
    return f"Reward: {'; '.join(parts)}." if parts else ""


def kind_of(intrigue: Intrigue) -> str:
    dice = counted(intrigue.dice, "dice", "dice")
    return dotted(intrigue.card, alignment_name(intrigue.outlaw), dice)


def terms(intrigue: Intrigue) -> str:
    sentences = [intrigue.text, pays(intrigue)]
    if intrigue.against_outlaws:
        sentences.append("Only against Outlaws: otherwise it may be drawn again.")
    if intrigue.redrawn_if:
        sentences.append(f"It may be drawn again if {intrigue.redrawn_if}.")
    return " ".join(filter(None, sentences))


def in_full(intrigue: Intrigue) -> str:
    return f"{kind_of(intrigue)}. {terms(intrigue)}"
