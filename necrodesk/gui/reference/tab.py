"""Looking up the rules, rolling on their tables, and changing them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from necrodesk.desk import At, house_rules
from necrodesk.errors import Refused
from necrodesk.gui.files import places
from necrodesk.gui.hub import Hub, Tab
from necrodesk.gui.keys import native
from necrodesk.gui.reference import roster_editors, table_editors
from necrodesk.gui.reference.entry_editor import (
    add_skill,
    add_special_rule,
    edit_entry,
    edit_perk,
    edit_row,
)
from necrodesk.gui.reference.list_editor import ListDialog
from necrodesk.gui.reference.review import review_rosters
from necrodesk.gui.reference.scenario_editor import edit_scenario
from necrodesk.gui.widgets.basics import (
    GAP,
    STRETCH,
    Action,
    Button,
    Label,
    Name,
    Panel,
    Part,
    Scroll,
    column,
    refill,
    row,
)
from necrodesk.gui.widgets.card_view import weapon_table
from necrodesk.gui.widgets.dice_buttons import rolling_button
from necrodesk.gui.widgets.fields import DropDown, spin
from necrodesk.gui.widgets.fitting import whole_title
from necrodesk.gui.widgets.menus import pop_up
from necrodesk.gui.widgets.row_list import RowList, Search
from necrodesk.model.base import Value
from necrodesk.model.effects import Table
from necrodesk.model.packs import FighterType, GangType, Goods
from necrodesk.model.scenario import Scenario
from necrodesk.rules.common.house import changes
from necrodesk.rules.common.house.entries import ability_keys, entries_of
from necrodesk.rules.common.house.revisions import revisions, summary
from necrodesk.rules.common.house.rows import reset_perk, reset_row
from necrodesk.rules.engine.play import Play
from necrodesk.sheets.odds import result_rows
from necrodesk.sheets.reference import Article, articles, search
from necrodesk.sheets.vehicles import are_wanted
from necrodesk.words import dotted

_STATUS = {
    "confirmed": "Confirmed",
    "single source": "From a single source: check your book",
    "unverified": "Unverified: check your book",
    "not seen": "Not known: use your book",
    "our default": "Our default, where the rules are silent or unknown",
    "house rule": "House rule",
}
_PLAYED = {
    "applied": "Applied: Necrodesk plays it, and asks what only the table knows",
    "reminded": "Reminded: Necrodesk shows it at its moment, for you to apply",
    "text": "Text only: it is for you to remember",
}
_EVERYTHING, _HOUSE_RULES = "Everything", "House rules"
_NOT_YET = ("", "")


class RulesTab(Tab):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._articles: dict[str, Article] = {}
        self._read_from: object = None
        self._narrowed_by = _NOT_YET  # the kind and the words that gave the present list
        self._list, self._page, self._notice = RowList("Rules"), Panel(margin=16), column()
        self._search = Search("Search the rules", self._list)
        self._search.setPlaceholderText(f"Search everything  {native('Ctrl+K')}")
        self._kind: DropDown[str] = DropDown("Show", {_EVERYTHING: _EVERYTHING})
        self._search.textChanged.connect(lambda: self._narrow(""))
        self._kind.currentIndexChanged.connect(lambda: self._narrow(""))
        self._search.returnPressed.connect(self._list.setFocus)
        self._list.selected.connect(self._show)
        self._menu = Button("House rules…", self._show_menu)
        left = Panel(self._search, row((self._kind, 1), self._menu), self._list)
        self.setLayout(
            row((left, 2), (column(self._notice, (self._page, 1), gap=GAP), 3), gap=GAP, margin=GAP)
        )
        self.setFocusProxy(self._search)

    def start_search(self) -> None:
        self._search.setFocus()
        self._search.selectAll()

    # House rules

    def _show_menu(self) -> None:
        here, campaign = (self, self.hub), self.hub.desk.books.campaign
        some = changes.size_of(campaign.house_rules, campaign.slots) > 0 or campaign.own_system
        pop_up(
            self._menu,
            [
                ("Add an item…", partial(roster_editors.edit_goods, *here)),
                ("Add a skill…", partial(add_skill, *here)),
                ("Add a special rule…", partial(add_special_rule, *here)),
                ("Add a fighter type…", partial(roster_editors.edit_fighter_type, *here)),
                ("Add a gang type…", partial(roster_editors.edit_gang_type, *here)),
                None,
                ("Import a pack…", self._ask_for_pack),
                ("Export a pack…", self._ask_where_to_export if some else None),
            ],
        )

    def _ask_for_pack(self) -> None:
        # It brings in the whole form for a group's own system.
        from necrodesk.gui.own_systems.offering import import_pack

        def bring_in(files: list[Path]) -> None:
            for path in files:
                if not import_pack(self, self.hub, path):
                    break

        places.ask_for_files(self, "Import house rules", f"Packs (*{house_rules.SUFFIX})", bring_in)

    def _ask_where_to_export(self) -> None:
        def write(path: Path) -> None:
            try:
                house_rules.write(self.hub.desk, path)
            except Refused as refusal:
                self.hub.failed.emit(str(refusal))
            else:
                self.hub.report(f"Wrote the house rules to {path}")

        name = f"{self.hub.desk.books.campaign.name} house rules"
        places.ask_where_to_save(self, "Export house rules", name, house_rules.SUFFIX, write)

    def _editors(self, play: Play, article: Article) -> dict[str, Action]:
        here = self, self.hub
        if article.slot:
            return {"Fill in…": partial(table_editors.edit_slot, *here, article.slot)}
        if article.section is None or article.key not in entries_of(play.pack, article.section):
            return {}
        if article.row:
            row_editor = edit_perk if article.is_perk else edit_row
            return {"Change…": partial(row_editor, *here, article.key, article.row)}
        entry = entries_of(play.pack, article.section)[article.key]
        assert isinstance(entry, Value)
        edit: Callable[..., object]
        if isinstance(entry, Table):
            return {"Change…": partial(table_editors.edit_table, *here, entry)}
        if isinstance(entry, GangType):
            return {"Change…": partial(roster_editors.edit_gang_type, *here, entry)}
        if isinstance(entry, Scenario):
            edit = partial(edit_scenario, *here, entry)
        elif isinstance(entry, Goods):
            edit = partial(roster_editors.edit_goods, *here, entry)
        elif isinstance(entry, FighterType):
            edit = partial(roster_editors.edit_fighter_type, *here, entry)
        else:
            return {
                "Change…": partial(
                    edit_entry, self, self.hub, article.name, article.section, article.key, entry
                )
            }
        found: dict[str, Action] = {"Change…": edit, "Copy…": partial(edit, as_copy=True)}
        if isinstance(entry, FighterType):
            found["Its list…"] = partial(ListDialog, *here, entry)
        elif isinstance(entry, Goods) and entry.item.vehicle:
            found["Its list…"] = partial(ListDialog, *here, entry.item)
        return found

    def _resets(self, play: Play, article: Article) -> dict[str, Action]:
        rules, do, key = play.campaign.house_rules, partial(self.hub.do, At()), article.key
        found: dict[str, Action] = {}
        if article.slot and article.is_house_rule:
            found["Empty it"] = partial(do, changes.fill_slot, article.slot, {})
        if article.row:
            if article.is_house_rule and article.is_perk:
                found["Reset"] = partial(do, reset_perk, key, article.row)
            elif article.is_house_rule:
                found["Reset"] = partial(do, reset_row, key, article.row.id)
        elif article.section:
            from_book = changes.is_shipped(play, article.section, key)
            if key in rules.section(article.section):
                found["Reset" if from_book else "Remove"] = partial(
                    do, changes.reset, article.section, key
                )
            else:
                # A pack may change what a skill does, and leave its words.
                for ability in ability_keys(play, article.section, key):
                    if ability in rules.abilities:
                        found["Reset"] = partial(do, changes.reset, "abilities", ability)
            if article.section in ("fighter_types", "goods") and key in rules.lists and from_book:
                found["Reset its list"] = partial(do, changes.reset, "lists", key)
        return found

    # Showing

    def _table(self, table: Table) -> list[Part]:
        rows, result = RowList(table.name), Label("", "strong", "accent", wrap=True)
        rows.set_rows(result_rows(table))
        bonus = spin("Modifier", -20, 20, 0)
        bonus.valueChanged.connect(lambda by: rows.set_rows(result_rows(table, by)))
        open_ended = any(None in (each.low, each.high) for each in table.rows)

        def roll() -> None:
            if change := self.hub.attempt(lambda: self.hub.desk.throw(table, bonus.value())):
                result.setText(change.message)

        modifier = (Label("Modifier", "muted"), bonus) if open_ended else ()
        button = rolling_button(self.hub, f"Roll {table.dice}", roll, "primary")
        return [row(button, *modifier, (result, 1)), (rows, 1)]

    def _parts(self, play: Play, article: Article) -> list[Part]:
        actions = self._editors(play, article) | self._resets(play, article)
        texts: list[Part] = [Label(text, wrap=True) for text in article.paragraphs if text]
        if article.weapons:
            texts.append(weapon_table(article.weapons))
        if article.defaults:
            chosen = (Label(text, wrap=True) for text in article.defaults)
            texts.append(
                Panel(Label("Our defaults", "caption"), *chosen, kind="note", margin=8, gap=2)
            )
        return [
            row((whole_title(article.name), 1), *(Button(*each) for each in actions.items())),
            Name(dotted(article.kind, _STATUS.get(article.status or "", "")), "muted"),
            Name(_PLAYED[article.played], "small") if article.played else None,
            4,
            *(
                [*texts, *self._table(article.table)]
                if article.table
                else [(Scroll(*texts, STRETCH, gap=8), 1)]
            ),
        ]

    def _show(self, article_id: str) -> None:
        article = self._articles.get(article_id)
        self._page.subject = article_id
        self.hub.desk.remember("article", article_id)
        nothing: list[Part] = [Label("Nothing matches.", "muted"), STRETCH]
        refill(
            self._page.body, *(self._parts(self.hub.desk.look(), article) if article else nothing)
        )

    def _narrow(self, wanted: str) -> None:
        kind, typed = self._kind.key, self._search.text()
        fitting = [
            a
            for a in self._articles.values()
            if kind in (_EVERYTHING, a.kind) or (kind == _HOUSE_RULES and a.is_house_rule)
        ]
        kind_before, typed_before = self._narrowed_by
        if kind == kind_before and typed.startswith(typed_before):
            # A further letter can only narrow the list, so the rest need not be read again.
            listed = {each.id for each in self._list.rows}
            fitting = [each for each in fitting if each.id in listed]
        self._narrowed_by = kind, typed
        self._list.set_rows(search(fitting, typed))
        self._list.select(wanted, or_first=True)
        self._show(self._list.current_id)

    def _show_notice(self, play: Play) -> None:
        notice = None
        if waiting := revisions(play):
            text = f"The house rules would change {summary(waiting)}."
            review = Button("Review…", partial(review_rosters, self, self.hub), "bar")
            notice = Panel(row((Name(text), 1), review), kind="note", margin=5)
        refill(self._notice, notice)

    def refresh(self) -> None:
        play, wanted = self.hub.desk.look(), self.hub.desk.recall("article")
        self._show_notice(play)
        source = play.pack, play.campaign.slots, play.ruleset, are_wanted(play)
        if source == self._read_from:
            return
        is_new = wanted not in self._articles
        self._read_from, self._articles = source, {each.id: each for each in articles(play)}
        self._narrowed_by = _NOT_YET
        kinds = (_EVERYTHING, _HOUSE_RULES, *sorted({a.kind for a in self._articles.values()}))
        self._kind.blockSignals(True)
        self._kind.offer({kind: kind for kind in kinds}, self._kind.key)
        self._kind.blockSignals(False)
        self._narrow(wanted)
        if is_new and wanted in self._articles and self._list.current_id != wanted:
            # Something new has been added, which the search would hide.
            self._search.clear()
            self._kind.setCurrentIndex(0)
            self._narrow(wanted)
