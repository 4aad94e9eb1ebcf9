"""Who is still in a classic gang. Its file lists former fighters after the rest, unmarked."""

from itertools import accumulate

from msgspec.structs import replace

from necrodesk.exchange.findings import Choice, Findings
from necrodesk.model.roster import Fighter
from necrodesk.rules.common.roster.promotions import calling_of, promoted
from necrodesk.rules.common.roster.totals import cost
from necrodesk.rules.engine.play import Play
from necrodesk.words import counted


def _sums(fighters: list[Fighter], hired_times: int) -> list[int]:
    return list(
        accumulate(
            cost(each) * (hired_times if each.category == "hired gun" else 1) + each.xp
            for each in fighters
        )
    )


def retire_former(
    play: Play, fighters: list[Fighter], rating: int | None, findings: Findings
) -> list[Fighter]:
    """The roster ends where cost and XP, added down the list, reach the file's rating."""
    sums = _sums(fighters, 1)
    fitting = [
        count
        for each in (sums, _sums(fighters, play.pack.roster.hired_gun_rating))
        for count, total in enumerate(each, 1)
        if total == rating
    ]
    if not fighters or len(fighters) in fitting:
        return fighters
    choices = [
        Choice(
            str(count),
            f"the roster ends at {each.name}, "
            f"with {counted(len(fighters) - count, 'former fighter')} after that"
            if count < len(fighters)
            else "all are on the roster",
            f"rating {total:,}",
        )
        for count, (each, total) in enumerate(zip(fighters, sums, strict=True), 1)
    ]
    why = "going by the file's rating, {}" if fitting else "the rating gives no hint, so check: {}"
    last = findings.ask(
        "inferred" if fitting else "unmatched",
        "former",
        "Former fighters",
        choices,
        str(max(fitting, default=len(fighters))),
        "{}" if "former" in findings.fixes else why,
    )
    kept = int(last)
    return [*fighters[:kept], *(replace(each, status="retired") for each in fighters[kept:])]


def find_leader(play: Play, fighters: list[Fighter], findings: Findings) -> list[Fighter]:
    """A file never says who took over from a Leader who has gone."""
    roster = [each for each in fighters if each.on_roster and each.category != "hired gun"]
    had_one = any(each.category == "leader" for each in fighters)
    if not had_one or not roster or any(each.category == "leader" for each in roster):
        return fighters
    named = [each for each in roster if "leader" in each.notes.casefold()]
    choices = [Choice("nobody", "nobody leads the gang")]
    choices += [
        Choice(str(place), f"{each.name} leads the gang", f"{each.type_name}, {each.xp} XP")
        for place, each in enumerate(roster)
    ]
    by_notes = len(named) == 1
    chosen = findings.ask(
        "inferred",
        "leader",
        "The Leader has left",
        choices,
        str(roster.index(named[0])) if by_notes else "nobody",
        "going by the notes, {}" if by_notes and "leader" not in findings.fixes else "{}",
    )
    if chosen == "nobody":
        return fighters
    heir = roster[int(chosen)]
    leading = replace(calling_of(heir), category="leader")
    leader = promoted(heir, leading, play.new_id(), "succession")
    return [leader if each is heir else each for each in fighters]
