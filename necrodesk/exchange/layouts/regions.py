"""Cutting a sheet into strips that are each read from top to bottom."""

from dataclasses import dataclass, field

from necrodesk.exchange import headings, values
from necrodesk.exchange.grids import Cells, Grid
from necrodesk.exchange.layouts import labels
from necrodesk.exchange.layouts.marking import Corrections

Rows = dict[int, Cells]
_ROWS_SEARCHED = 200  # for headings


@dataclass
class Strip:
    """A table or a pile of cards, or else a panel of the gang's facts beside those."""

    rows: Rows = field(default_factory=dict)
    is_panel: bool = False


def _top(rows: Rows) -> list[tuple[int, Cells]]:
    return list(rows.items())[:_ROWS_SEARCHED]


def _name_places(cells: Cells) -> list[int]:
    return [at for at, text in cells.items() if headings.label(text.partition(":")[0]) == "Name"]


def upright(grid: Grid) -> Grid:
    """The grid, turned if its headings run down a column and each fighter has a column."""
    top = _top(grid.rows)
    for _, cells in top:
        if _name_places(cells) and labels.is_labelled(cells) and labels.pairs_in(cells)[1:]:
            return grid  # These are cards.
    along = max((labels.heading_score(cells) for _, cells in top), default=0)
    for place in sorted({place for _, cells in top for place in cells})[:3]:
        down = [cells[place] for _, cells in top if place in cells]
        has_names = any(headings.heading(text)[0] == "Name" for text in down)
        if has_names and headings.score(down) > max(2 * along, 1):
            return grid.turned()
    return grid


def heading_row(rows: Rows, corrections: Corrections) -> int | None:
    """Of the table of fighters. One with Name in it beats a longer one within a card."""
    for number, kind in sorted(corrections.rows.items()):
        if kind == "headings" and number in rows:
            return number
    scores = {}
    for number, cells in _top(rows):
        score = labels.heading_score(cells)
        if score and number not in corrections.rows:
            columns = {headings.heading(text)[0] for text in cells.values()}
            scores[number] = (len(columns & {"Name", "Type"}), score)
    return max(scores, key=scores.__getitem__, default=None)


def _side_by_side(rows: Rows) -> list[int]:
    """Where each further table or pile of cards starts."""
    for _, cells in _top(rows):
        places = _name_places(cells)
        if len(places) < 2 or len({cells[at].partition(":")[0] for at in places}) > 1:
            continue
        after = {headings.heading(cells.get(at + 1, ""))[0] for at in places}
        if len(after) == 1 and (labels.heading_score(cells) or labels.is_labelled(cells)):
            lead = places[0] - min(cells)
            return [place - lead for place in places[1:]]
    return []


def _is_the_tables(titles: Cells, place: int) -> bool:
    title = titles[place]
    if headings.gang_label(title.partition(":")[0]):
        beside = titles.get(place + 1, "")
        has_a_value = bool(title.partition(":")[2]) or values.number_in(beside) is not None
        has_a_value = has_a_value or (title.endswith(":") and not headings.heading(beside)[0])
        return not has_a_value and place - 1 in titles
    return bool(headings.heading(title)[0])


def _holds_labels(rows: Rows, top: int, place: int) -> bool:
    """Below the fighters, a label that adjoins other cells heads a column of some other table."""
    end = top
    while end + 1 in rows:
        end += 1
    for number, cells in rows.items():
        is_apart = number <= end or place - 1 not in cells
        if (
            number >= top
            and is_apart
            and headings.gang_label(cells.get(place, "").partition(":")[0])
        ):
            return True
    return False


def _panel_places(rows: Rows, top: int, corrections: Corrections) -> list[set[int]]:
    """The columns to the left and right of the table, if the gang's facts are among them."""
    titles = rows[top]
    body = [cells for number, cells in rows.items() if number >= top]
    places = {place for cells in rows.values() for place in cells}
    named = [at for at, text in titles.items() if headings.heading(text)[0] in ("Name", "Type")]
    if not named or any(headings.heading(text) == ("Revision", 0) for text in titles.values()):
        return []
    last = max(named)
    for place in (each for each in titles if each > last):
        column = headings.heading(titles[place])[0]
        # Each fighter's gang may be named after an empty column, as in a league's sheet.
        names_gangs = column == "Gang" and bool(headings.heading(titles.get(place + 1, ""))[0])
        names_gangs = names_gangs and not any(map(headings.gang_label, _filled(body[1:], place)))
        if _is_the_tables(titles, place) or names_gangs:
            last = place
        elif headings.gang_label(titles[place].partition(":")[0]):
            if column == "Cost" and place + 1 not in titles and len(_filled(body, place)) > 2:
                last = place  # Credits, as what each fighter costs
            else:
                break
        elif place - 1 == last:
            last = place
    first = min(named)
    while first - 1 in titles and values.number_in(titles[first - 1]) is None:
        first -= 1
    sides = [{at for at in places if at < first}, {at for at in places if at > last}]
    found = []
    for side in sides:
        side -= corrections.columns.keys()
        labelled = [place for place in side if _holds_labels(rows, top, place)]
        # What is left of the table and only under it is no panel: it is read with its row.
        if labelled and min(labelled) > last:
            found.append({place for place in side if place >= min(labelled)})
        elif labelled and first - 1 not in {place for cells in body for place in cells}:
            found.append(side)
    return found


def _filled(rows: list[Cells], place: int) -> list[str]:
    return [cells[place] for cells in rows if place in cells]


def _cut(rows: Rows, places: set[int], top: int) -> Rows:
    """Takes these columns out of `rows`. Above the table, cells that adjoin stay together."""
    taken: Rows = {}
    for number, cells in list(rows.items()):
        if number < top and min(places) - 1 in cells:
            continue
        part = {place: text for place, text in cells.items() if place in places}
        if part:
            taken[number] = part
            rows[number] = {place: text for place, text in cells.items() if place not in places}
            if not rows[number]:
                del rows[number]
    return taken


def strips(grid: Grid, corrections: Corrections) -> list[Strip]:
    rest = dict(grid.rows)
    piles: list[Rows] = []
    for start in reversed(_side_by_side(rest)):
        places = {place for cells in rest.values() for place in cells if place >= start}
        piles.insert(0, _cut(rest, places, 0))
    found = []
    panels = []
    for rows in (rest, *piles):
        top = heading_row(rows, corrections)
        if top is not None:
            for places in _panel_places(rows, top, corrections):
                panels.append(Strip(_cut(rows, places, top), is_panel=True))
        found.append(Strip(rows))
    return found + panels
