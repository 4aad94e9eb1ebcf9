"""Filling the templates in resources/pages/. Whatever goes into one is escaped."""

from base64 import b64encode
from collections.abc import Callable
from functools import cache

from jinja2 import Environment, FunctionLoader, StrictUndefined

from necrodesk.packs.reading import resource
from necrodesk.sheets import palette
from necrodesk.sheets.document import as_cell
from necrodesk.sheets.pages.gang import GangPage
from necrodesk.sheets.pages.league import LeaguePage
from necrodesk.words import counted, dotted

# In the head of every page, so that one of ours can be told from somebody else's index.html.
MARK = '<meta name="generator" content="Necrodesk">'


class Footnotes:
    """What a name opens. Each is written once, at the page's end, however often it is named."""

    def __init__(self) -> None:
        self.notes: list[object] = []

    def number(self, note: object) -> int:
        if note not in self.notes:
            self.notes.append(note)
        return self.notes.index(note)


def _source(name: str) -> str:
    """Without the templates' indents, which would be a fifth of a gang's page."""
    lines = resource(f"pages/{name}").read_text("utf-8").splitlines()
    return "\n".join(line.lstrip() for line in lines)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FunctionLoader(_source), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.globals.update(
        palette=palette, as_cell=as_cell, counted=counted, dotted=dotted, mark=MARK
    )
    environment.filters["base64"] = lambda data: b64encode(data).decode()
    environment.filters["kind"] = lambda block: type(block).__name__
    return environment


def _filled(template: str, **values: object) -> str:
    return _environment().get_template(template).render(rules=Footnotes(), **values)


def league_html(page: LeaguePage, date: str) -> str:
    return _filled("league.html", page=page, date=date)


def gang_html(page: GangPage, date: str, picture: Callable[[str], bytes]) -> str:
    """`picture` gives a portrait as a PNG, by its id."""
    return _filled("gang.html", page=page, date=date, picture=picture, goods=Footnotes())
