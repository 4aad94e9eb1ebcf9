"""Printing an order, and reading the paper back."""

from contextlib import closing
from dataclasses import dataclass
from itertools import combinations

import pypdfium2

from necrodesk.gui.printing import output, pages, typeset
from necrodesk.gui.printing.marks import Box, Text
from necrodesk.sheets.order import Order, Setup
from necrodesk.sheets.printout import compose

POINTS = 72 / 254  # in a tenth of a millimetre
TODAY = "2031-04-05"
_SLACK = 0.5


class NoRecords:
    """A campaign in which nothing has been played or printed."""

    def recall(self, key):
        return ""

    def results(self):
        return []


def squeezed(text):
    """Without the spaces and line breaks, which a PDF reader has to guess at."""
    return "".join(text.split()).replace("\ufffe", "-").replace("\x02", "-")


def text_of(path):
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        text = " ".join(page.get_textpage().get_text_range() for page in pdf)
    return " ".join(text.split())


@dataclass
class Printed:
    path: object
    pages: list

    @property
    def text(self):
        return text_of(self.path)

    def card_texts(self):
        """What a PDF reader finds inside the outline of each card."""
        found = []
        with closing(pypdfium2.PdfDocument(self.path)) as pdf:
            for page, laid_out in zip(pdf, self.pages, strict=True):
                text, tall = page.get_textpage(), page.get_height()
                for face in laid_out.box.marks:
                    if isinstance(face, Box) and face.height > 500:
                        left, top = face.x * POINTS, tall - face.y * POINTS
                        width, height = (n * face.scale * POINTS for n in (face.width, face.height))
                        found.append(text.get_text_bounded(left, top - height, left + width, top))
        return [squeezed(each) for each in found]


def print_out(play, folder, layout="cards", setup=None, **order):
    setup = setup or Setup()
    order.setdefault("gang_ids", tuple(play.gangs))
    made = compose(play, Order(layout, **order), NoRecords(), TODAY)
    laid_out, path = pages.paginate(made, setup), folder / f"{layout}.pdf"
    output.write_pdf(laid_out, setup, made.title, path)
    return Printed(path, laid_out)


def _texts(box):
    """Each text with its bounds in the box, which it must not leave."""
    for mark in box.marks:
        if isinstance(mark, Text):
            size, right = mark.style.size, mark.x + typeset.measure(mark.text, mark.style)
            found = [
                (mark.text, mark.x, mark.baseline - 0.8 * size, right, mark.baseline + size / 5)
            ]
        elif isinstance(mark, Box):
            x, y, by = mark.x, mark.y, mark.scale
            found = [
                (text, x + left * by, y + top * by, x + right * by, y + bottom * by)
                for text, left, top, right, bottom in _texts(mark)
            ]
        else:
            continue
        for text, left, top, right, bottom in found:
            assert -_SLACK <= left <= right <= box.width + _SLACK, f"“{text}” is too wide"
            assert -_SLACK <= top <= bottom <= box.height + _SLACK, f"“{text}” is too tall"
        yield from found


def assert_tidy(printed):
    """No text leaves its cell, card or page, and none touches another."""
    for page in printed.pages:
        bands = {}
        for each in _texts(page.box):
            for band in range(int(each[2] // 30), int(each[4] // 30) + 1):
                bands.setdefault(band, []).append(each)
        for a, b in (pair for band in bands.values() for pair in combinations(band, 2)):
            apart = a[3] <= b[1] or b[3] <= a[1] or a[4] <= b[2] or b[4] <= a[2]
            assert apart, f"“{a[0]}” runs into “{b[0]}”"
