"""A gang for a chat or a forum. Many of those show no tables, so it uses lists."""

from collections.abc import Iterable

from necrodesk.model.roster import Fighter, Gang
from necrodesk.rules.common.campaign.describing import describe
from necrodesk.rules.common.campaign.resources import (
    resources_of,
)
from necrodesk.rules.common.roster.founding import alignment
from necrodesk.rules.common.roster.totals import cost, totals
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.play import Play
from necrodesk.sheets import settlements
from necrodesk.sheets.card import own_stats
from necrodesk.sheets.markdown import escaped
from necrodesk.words import counted, dotted, tallied


def _run_on(notes: str) -> str:
    return " / ".join(filter(str.strip, notes.splitlines()))


def _line(title: str, names: Iterable[str]) -> list[str]:
    text = ", ".join(tallied(map(escaped, filter(None, names))))
    return [f"- {title}: {text}"] if text else []


def _fighter(play: Play, fighter: Fighter) -> list[str]:
    about = dotted(
        escaped(fighter.type_name),
        counted(cost(fighter), "credit"),
        f"{fighter.xp} XP",
        "" if fighter.status == "active" else fighter.status.title(),
    )
    subtypes = play.pack.catalogue.known_subtypes(fighter.subtypes_in(""))
    profile = "  ".join(f"{key} {stat.text}" for key, stat in own_stats(play, fighter).items())
    return [
        "",
        f"**{fighter.number}. {escaped(fighter.name)}** · {about}",
        "",
        f"- `{profile}`",
        *_line("Subtypes", (each.name for each in subtypes)),
        *_line("Weapons", (each.name for each in fighter.items if each.kind == "weapon")),
        *_line("Wargear", (each.name for each in fighter.items if each.kind != "weapon")),
        *_line("Skills", (each.name for each in fighter.skills)),
        *_line("Injuries", (each.label for each in fighter.injuries)),
        *_line("Lasting Damage", (each.label for each in fighter.lasting_damage)),
        *_line("Notes", [_run_on(fighter.notes)]),
    ]


def gang_markdown(play: Play, gang: Gang) -> str:
    sums = totals(play, gang)
    held = [each for each in resources_of(play, gang) if each.on_roster and gang.resource(each.id)]
    figures = dotted(
        f"Rating {sums.rating:,}",
        f"Credits {sums.credits:,}",
        f"Wealth {sums.wealth:,}",
        f"Reputation {sums.reputation}",
        *(f"{each.name} {gang.resource(each.id)}" for each in held),
    )
    side = alignment(play, gang) if play.pack.roster.has_alignment else ""
    kind = dotted(escaped(gang.type_name), side, counted(sums.fighters, "fighter"))
    places = dict.fromkeys(f"{t.name}: {describe(play, t, gang)}" for t in gang.territories)
    lines = [
        f"# {escaped(gang.name)}",
        "",
        f"- {kind}",
        f"- {figures}",
        *_line(system_of(play).holdings.many, (each.name for each in gang.territories)),
        *(f"  - {each}" for each in map(escaped, places)),
        *_line("Settlement", [settlements.location(play, gang)]),
        *_line("Structures", settlements.names(play, gang)),
        *_line("Stash", (each.name for each in gang.stash)),
        *_line("Fallen or gone", (f"{each.name} ({each.status})" for each in gang.fallen)),
        *_line("Notes", [_run_on(gang.notes)]),
        *(line for fighter in gang.roster for line in _fighter(play, fighter)),
    ]
    return "\n".join(lines) + "\n"
