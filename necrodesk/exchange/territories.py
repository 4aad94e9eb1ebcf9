"""A file's Territories, as they come into this campaign."""

from msgspec.structs import replace

from necrodesk.exchange.entries import GangEntry
from necrodesk.exchange.findings import Choice, Findings
from necrodesk.model.roster import Gang
from necrodesk.model.territories import Territory
from necrodesk.rules.common.aftermath.battle_rewards import LOWEST_REPUTATION
from necrodesk.rules.common.campaign import adopting, holdings, pool
from necrodesk.rules.common.campaign.adopting import own_version
from necrodesk.rules.common.campaign.boons import as_held
from necrodesk.rules.common.campaign.challenges import games_by_stake
from necrodesk.rules.common.campaign.describing import describe
from necrodesk.rules.common.roster.territories import call_in, lend, lose_territory
from necrodesk.rules.common.roster.totals import reputation
from necrodesk.rules.common.system_data import dealt_territories
from necrodesk.rules.engine.play import Play
from necrodesk.words import listed


def with_earned_reputation(play: Play, gang: Gang, entry: GangEntry, findings: Findings) -> Gang:
    """A roster shows one figure for Reputation, which has in it what its Territories add."""
    if entry.reputation is None:
        return gang
    if entry.lent_reputation is not None:
        lent = entry.lent_reputation if dealt_territories(play) else 0
    elif entry.origin == "spreadsheet" and entry.mark:
        lent = 0  # One of our own sheets, which would have said.
    else:
        own = (own_version(play, gang, each) for each in gang.territories)
        lent = sum(as_held(play, gang, each).reputation for each in own)
    earned = max(min(entry.reputation, LOWEST_REPUTATION), entry.reputation - lent)
    if earned + lent != entry.reputation:
        text = f"the file says {entry.reputation}, but with its Territories it is {earned + lent}"
        findings.note("differs", "Reputation", text)
    elif lent:
        text = f"{entry.reputation}, of which its Territories add {lent}"
        findings.note("agrees", "Reputation", text)
    return replace(gang, reputation=earned)


def _with_its_home(gang: Gang, here: Gang | None) -> Gang:
    """No file can take a home away, or bring a second."""
    home = next((each for each in here.territories if each.home), None) if here else None
    if home is None or [each.id for each in gang.territories if each.home] == [home.id]:
        return gang
    others = (each for each in gang.territories if not each.home and each.id != home.id)
    return replace(gang, territories=(home, *others))


def _settle_a_double(play: Play, gang: Gang, territory: Territory, findings: Findings) -> None:
    if not (holders := pool.other_holders(play, territory)):
        return
    choices = [Choice("once", "It is not added again"), Choice("twice", "It is held twice")]
    key = f"held:{territory.source}"
    text = f"is held by {listed(each.name for each in holders)} already. {{}}"
    if findings.ask("clash", key, territory.name, choices, "once", text) == "once":
        lose_territory(play, gang.id, territory)


def _say_what_it_becomes(play: Play, gang: Gang, sent: Territory, findings: Findings) -> None:
    now = next((each for each in gang.territories if each.id == sent.id), None)
    if now is None:
        return
    if sent.source and not now.source:
        text = f"is not in this campaign's rules, and keeps only its income. {describe(play, now)}"
        findings.note("unmatched", sent.name, text)
    elif sent.source and now.boons != sent.boons:
        text = f"is this campaign's {now.name}. {describe(play, now, gang)}"
        findings.note("differs", sent.name, text)
    if unclaimed := pool.in_the_pool(play, now):
        if game := games_by_stake(play).get(unclaimed.id):
            findings.note("clash", now.name, f"leaves the pool, but is at stake in {game.title}")
        else:
            findings.note("agrees", now.name, "leaves the pool")


def settled_in(
    play: Play, gang: Gang, here: Gang | None, by_name: bool, findings: Findings
) -> Gang:
    """The gang as it would stand here. `here` is the one that it updates, if any.

    A file that gives Territories `by_name` says nothing of the gear and staff that they lend.
    """
    trial = play.fork()
    trial.gangs[gang.id], trial.host = _with_its_home(gang, here), gang.id
    known = {each.id: each for each in here.territories} if here else {}
    fresh = [each for each in trial.gangs[gang.id].territories if each.id not in known]
    kept = {each.id for each in trial.gangs[gang.id].territories}
    for lost in known.values():
        if lost.id not in kept:
            call_in(trial, trial.gangs[gang.id], lost)
    lending = {each.id for each in holdings.unpack(trial, gang.id)}
    if lending and not by_name and not here:
        # Another system's Territories add another amount, and the gang's Reputation stands.
        moved = reputation(trial.gangs[gang.id]) - reputation(gang)
        trial.update_gang(gang.id, reputation=max(LOWEST_REPUTATION, gang.reputation - moved))
    if by_name:
        lending.update(each.id for each in fresh)
    for territory in reversed(trial.gangs[gang.id].territories):
        if territory.id not in known:
            _settle_a_double(trial, trial.gangs[gang.id], territory, findings)
    trial.lines.clear()
    for territory in trial.gangs[gang.id].territories:
        if territory.id in lending:
            lend(trial, trial.gangs[gang.id], territory, already_there=True)
    if adopting.is_due_a_home(trial, gang):
        holdings.give_a_home(trial, gang.id)
    for line in trial.lines:
        findings.note("inferred", "Territories", line.text)
    for sent in fresh:
        _say_what_it_becomes(trial, trial.gangs[gang.id], sent, findings)
    return trial.gangs[gang.id]
