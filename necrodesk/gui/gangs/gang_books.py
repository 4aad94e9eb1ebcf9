"""Keeping a gang's books outside a game: its menu, and its territories."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from necrodesk.desk import At
from necrodesk.gui.campaign.territory_lists import TerritoryChooser
from necrodesk.gui.gangs import forms
from necrodesk.gui.hub import Hub
from necrodesk.gui.widgets.chooser import Chooser
from necrodesk.gui.widgets.menus import Entries
from necrodesk.rules.common.aftermath import leaders
from necrodesk.rules.common.aftermath.captives import deal_with
from necrodesk.rules.common.roster import (
    card_abilities,
    choices,
    copying,
    corrections,
    delegation_gangs,
    founding,
    meals,
    menus,
    refounding,
    removing,
)
from necrodesk.rules.common.system import system_of
from necrodesk.rules.engine.leaving import close_shopping
from necrodesk.sheets import gang as sheet
from necrodesk.sheets.allies import delegation_rows
from necrodesk.sheets.rows import ListRow
from necrodesk.sheets.territories import territory_offers


def _holding(hub: Hub) -> str:
    return system_of(hub.desk.look()).holdings.one


def _between_games(parent: QWidget, hub: Hub, gang_id: str) -> Entries:
    """What is left over from games. Each leaves its question on the Gangs tab."""
    play = hub.desk.look()
    gang, captives = play.gangs[gang_id], sheet.captive_rows(play, gang_id)

    def ask(rule: Callable[..., str], *details: object) -> object:
        hub.desk.remember("settling", gang_id)
        return hub.do(At(gang=gang_id), rule, *details)

    def pick_a_captive() -> None:
        Chooser(parent, hub, "Captives", captives, lambda chooser: ask(deal_with, chooser.chosen))

    def pick_a_leader() -> None:
        rows = sheet.type_rows(play, refounding.who_may_be_elevated(play, gang))
        elevate = partial(ask, refounding.hire_elevated, gang_id)
        Chooser(parent, hub, "An Elevated Leader", rows, lambda chooser: elevate(chooser.chosen))

    def pick_a_delegation() -> None:
        hire = partial(ask, delegation_gangs.hire_delegation, gang_id)
        rows = delegation_rows(play, gang)
        Chooser(parent, hub, "A delegation", rows, lambda chooser: hire(chooser.chosen))

    def pick_an_heir() -> None:
        heirs = leaders.heirs(play, gang_id)
        rows = [ListRow(each.id, each.name, each.type_name, each.number) for each in heirs]
        name = partial(ask, leaders.name_leader)
        Chooser(parent, hub, "Who leads now?", rows, lambda chooser: name(chooser.chosen))

    entries: Entries = []
    if leaders.has_lost_its_leader(play, gang_id):
        entries.append(("Name a new Leader…", pick_an_heir))
    if refounding.who_may_be_elevated(play, gang):
        entries.append(("Hire an Elevated Leader…", pick_a_leader))
        entries.append(("Hire a whole delegation…", pick_a_delegation))
    for key, choice in choices.put_to(play, gang).items():
        change = partial(ask, choices.change_choice, gang_id, key)
        entries.append((f"Choose its {choice.name}…", change))
    if gang.shopping is not None:
        entries.append(("Close its shopping", lambda: hub.do(At(), close_shopping, gang_id)))
    if play.is_campaign:
        entries.append(("Captives…", pick_a_captive if captives else None))
    for entry in menus.gang_entries(play, gang):
        entries.append((entry.words, partial(ask, entry.rule, gang_id)))
    if hungry := meals.starving(play, gang):
        words = f"Feed the starving ({len(hungry)})"
        entries.append((words, lambda: hub.do(At(), meals.feed_the_starving, gang_id)))
    usable = [item for item, _ in card_abilities.usable_gear(play, gang_id)]
    entries += (
        (f"Use {i.name}", partial(ask, card_abilities.use_item, gang_id, i.id)) for i in usable
    )
    return [*entries, None] if entries else []


def gang_menu(parent: QWidget, hub: Hub, gang_id: str) -> Entries:
    played = any(result.gang_id == gang_id for result in hub.desk.results())
    voided = map(hub.desk.game, hub.desk.books.campaign.voided)
    played = played or any(game and game.has(gang_id) for game in voided)
    ranks = hub.desk.books.gangs[gang_id].is_any(hub.desk.look().pack.roster.ranks_skills)
    ranking: Entries = []
    if ranks:
        rank = partial(hub.do, At(gang=gang_id), founding.rank_skills, gang_id)
        ranking.append(("Rank its skill sets", rank))
    return [
        *ranking,
        *_between_games(parent, hub, gang_id),
        ("Edit this gang…", partial(forms.edit_gang, parent, hub, hub.desk.books.gangs[gang_id])),
        ("Export this gang…", partial(hub.export_wanted.emit, gang_id)),
        ("Copy this gang", lambda: hub.do(At(), copying.copy_gang, gang_id)),
        ("Remove this gang", lambda: hub.do(At(), removing.remove_gang, gang_id, played)),
    ]


def add_territory(parent: QWidget, hub: Hub, gang_id: str) -> None:
    play = hub.desk.look()
    rows = territory_offers(play, play.gangs.get(gang_id))

    def pick(chooser: Chooser) -> object:
        return hub.do(
            At(), corrections.give_territory, gang_id, chooser.chosen, chooser.typed, chooser.reason
        )

    TerritoryChooser(parent, hub, f"Add a {_holding(hub)}", rows, pick, typed_row="by this name")


def remove_territory(parent: QWidget, hub: Hub, gang_id: str) -> None:
    def pick(chooser: Chooser) -> object:
        return hub.do(At(), corrections.take_territory, gang_id, chooser.chosen, chooser.reason)

    rows = sheet.holding_rows(hub.desk.look(), hub.desk.books.gangs[gang_id])
    TerritoryChooser(parent, hub, f"Remove a {_holding(hub)}", rows, pick)
