"""Roll-offs between gangs."""

from necrodesk.model.asks import RollAsk
from necrodesk.rules.engine.asking import YES, Asking, ask_roll, roll, yes_or_no
from necrodesk.rules.engine.off_the_table import of_everybody
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed


def _roll_again(play: Play, rolls: dict[str, int], purpose: str) -> Asking[None]:
    """A gang with a re-roll is offered it once all have rolled, unless it is ahead."""
    for gang_id, total in rolls.items():
        best_rival = max(other for key, other in rolls.items() if key != gang_id)
        if total > best_rival:
            continue
        modifiers = of_everybody(play, gang_id, purpose)
        for each in modifiers.keeping(lambda each: each.modifier.reroll_any).each[:1]:
            name = play.gangs[gang_id].name
            prompt = f"{each.name}: does {name} roll its {total} again?"
            if (yield from yes_or_no("again", prompt, f"It has {best_rival} to beat.", YES)):
                bonus = sum(amount.value for amount in modifiers.amounts)
                rolls[gang_id] = bonus + (yield from roll(f"{gang_id}-again", name, "D6"))


def roll_off(
    play: Play,
    gang_ids: list[str],
    on_tie: list[str] | None = None,
    purpose: str = "",
    why: str = "",
) -> Asking[list[str]]:
    """The gangs from highest to lowest. Unless `on_tie` settles it, only the tied roll again."""
    if len(gang_ids) < 2:
        return gang_ids
    rolls: dict[str, int] = {}
    for gang_id in gang_ids:
        detail = ", ".join(f"{play.gangs[g].name} rolled {total}" for g, total in rolls.items())
        detail = f"{why} {detail}".strip()
        bonus = of_everybody(play, gang_id, purpose).amounts if purpose else []
        name = play.gangs[gang_id].name
        ask = RollAsk(key=gang_id, prompt=name, dice="D6", detail=detail, modifiers=tuple(bonus))
        rolls[gang_id] = (yield from ask_roll(ask)).total or 0
    if purpose:
        yield from _roll_again(play, rolls, purpose)
    order: list[str] = []
    for total in sorted(set(rolls.values()), reverse=True):
        tied = [gang_id for gang_id in gang_ids if rolls[gang_id] == total]
        tie = f"{listed(play.gangs[each].name for each in tied)} tied on {total}"
        if on_tie and len(tied) > 1:
            play.log(f"{tie}, so the gang that went second last time goes first")
            order += on_tie
        else:
            order += yield from roll_off(
                play, tied, purpose=purpose, why=f"{tie}, so they roll again."
            )
    return order
