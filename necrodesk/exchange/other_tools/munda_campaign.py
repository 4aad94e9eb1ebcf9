"""Munda Manager's campaign export. It has no rosters, so its gangs come in as guests."""

from datetime import date

from necrodesk.errors import Refused
from necrodesk.exchange import limits, trees
from necrodesk.exchange.entries import BattleEntry, GangEntry, LeagueEntry
from necrodesk.exchange.headings import RESOURCE_COLUMNS
from necrodesk.exchange.other_tools.cards import Doubts, not_read
from necrodesk.exchange.other_tools.nodes import Node


def is_export(root: Node) -> bool:
    return root.has("members") and root.has("campaign")


def _day(written: str) -> str:
    try:
        return date.fromisoformat(written[:10]).isoformat()
    except ValueError:
        return ""


def _participants(battle: Node) -> list[Node]:
    """Older logs have them as JSON inside a text."""
    written = battle.paragraphs("participants")
    if written.startswith("["):
        battle = Node({"participants": trees.read_json(written)})
    return battle.children("participants")


def _battle(battle: Node) -> BattleEntry:
    winners = [each.text("id") for each in (*battle.children("winners"), battle.child("winner"))]
    gangs = [battle.child("attacker").text("id"), battle.child("defender").text("id")]
    gangs += [each.text("gang_id") or each.text("id") for each in _participants(battle)]
    territory = battle.text("territory_name")
    return BattleEntry(
        id=battle.text("id") or battle.text("created_at"),
        date=_day(battle.text("created_at")),
        scenario=battle.text("scenario_name") or battle.text("scenario") or "Unknown scenario",
        gangs=list(filter(None, dict.fromkeys([*gangs, *winners]))),
        winners=list(filter(None, dict.fromkeys(winners))),
        notes=f"{f'Fought over {territory}. ' if territory else ''}{battle.paragraphs('note')}",
    )


def _league(root: Node, ids: set[str], doubts: Doubts) -> LeagueEntry:
    battles = []
    for battle in map(_battle, root.children("battle_logs")):
        if battle.date and len(battle.gangs) > 1 and ids.issuperset(battle.gangs):
            battles.append(battle)
        else:
            text = "is left out, since the file lacks its date or one of its gangs"
            doubts.append((f"{battle.scenario} {battle.date}".strip(), text))
    campaign = root.child("campaign")
    for key in ("description", "note"):
        if text := " ".join(campaign.paragraphs(key).split()):
            doubts.append((f"The campaign's {key}", not_read(text)))
    territories = root.children("available_territories")
    return LeagueEntry(
        name=campaign.text("campaign_name") or "Munda Manager",
        type=campaign.text("campaign_type_name"),
        battles=sorted(battles, key=lambda each: each.date),
        unclaimed=[t.text("name") for t in territories if t.text("name") and not t.text("gang_id")],
    )


def _gang(gang: Node, root: Node, league: LeagueEntry, doubts: Doubts) -> GangEntry:
    name = gang.text("name")
    if not name:
        raise Refused("it is a Munda Manager campaign with a nameless gang. Export it again.")
    held = gang.children("territories")
    if not held and gang.text("id"):
        every = root.children("available_territories")
        held = [each for each in every if each.text("gang_id") == gang.text("id")]
    for each in held:
        if each.is_true("ruined"):
            doubts.append((each.text("name"), "is ruined there. Here the calendar decides that"))
    known = {label: key for key, label in RESOURCE_COLUMNS.items()}
    resources = {}
    for each in gang.children("resources"):
        label, count = each.text("resource_name"), each.number("quantity", name) or 0
        if label in known:
            resources[known[label]] = count
        elif count:
            doubts.append(("Resources", not_read(f"{label}: {count}")))
    if gang.text("status") not in ("", "ACCEPTED"):
        doubts.append((name, f"is marked “{gang.text('status')}” in that campaign"))
    if not gang.text("rating"):
        doubts.append(("Rating", "the file gives none, so it is taken for 0"))
    fighters = gang.children("fighters")
    living = [f for f in fighters if not any(map(f.is_true, ("killed", "retired", "enslaved")))]
    if fighters:
        doubts.append(("Fighters", "are only counted, since the export has no profiles or gear"))
    return GangEntry(
        origin="Munda Manager campaign",
        name=name,
        type=gang.text("type"),
        edition=None,
        fighters=[],
        mark=gang.text("id") or name,
        credits=gang.number("credits", name),
        reputation=gang.number("reputation", name),
        resources=resources,
        stated_value=gang.number("rating", name),
        stated_wealth=gang.number("wealth", name),
        territories=list(filter(None, (each.text("name") for each in held))),
        league=league,
        head_count=len(living),
        inferred=doubts,
    )


def read(root: Node) -> list[GangEntry]:
    gangs = [gang for member in root.children("members") for gang in member.children("gangs")]
    if not gangs:
        raise Refused("it is a Munda Manager campaign with no gangs. Export it once they join.")
    if len(gangs) > limits.MOST_GANGS:
        raise Refused(f"it names {len(gangs)} gangs; {limits.MOST_GANGS} is the most in one file.")
    for key in ("battle_logs", "available_territories"):
        if len(root.children(key)) > limits.LONGEST_LIST:
            raise Refused(f"it has a list of more than {limits.LONGEST_LIST} things (“{key}”).")
    doubts: Doubts = []  # about the whole campaign, which the first gang carries
    league = _league(root, {gang.text("id") for gang in gangs}, doubts)
    return [_gang(gang, root, league, [] if at else doubts) for at, gang in enumerate(gangs)]
