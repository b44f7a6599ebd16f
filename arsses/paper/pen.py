"""Draws a PDF in millimetres, with y running down the page."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO

import font_source_sans_pro
import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from arsses.codes.patterns import printed_pattern
from arsses.codes.payload import Payload
from arsses.paper.layout import Point

Rgb = tuple[float, float, float]
BLACK: Rgb = (0, 0, 0)
GREY: Rgb = (0.35, 0.35, 0.35)
FAINT: Rgb = (0.7, 0.7, 0.7)
WHITE: Rgb = (1, 1, 1)
PLAIN, BOLD, ITALIC, DISPLAY = "Helvetica", "Helvetica-Bold", "Times-Italic", "Times-Bold"
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


@cache
def embedded(weight: str) -> str:
    """A font for players' own words. It has far more letters than those that every PDF reader knows."""
    name = f"SourceSansPro{weight}"
    pdfmetrics.registerFont(TTFont(name, font_source_sans_pro.font_files_ttf[name]))
    return name


class Pen:
    def __init__(self, size: Point, title: str) -> None:
        self._height = size[1]
        self._file = BytesIO()
        self._canvas = Canvas(self._file, pagesize=(size[0] * mm, size[1] * mm), invariant=True)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("ARsses")
        self._canvas.setViewerPreference("PrintScaling", "None")

    @contextmanager
    def page(self) -> Iterator[None]:
        self._canvas.transform(mm, 0, 0, -mm, 0, self._height * mm)
        yield
        self._canvas.showPage()

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    @contextmanager
    def at(self, x: float, y: float, clockwise_degrees: float = 0) -> Iterator[None]:
        """Draw with the origin moved to (x, y)."""
        self._canvas.saveState()
        self._canvas.translate(x, y)
        self._canvas.rotate(clockwise_degrees)
        yield
        self._canvas.restoreState()

    @contextmanager
    def clipped(self, width: float, height: float) -> Iterator[None]:
        """Draw only within a rectangle at the origin."""
        with self.at(0, 0):
            path = self._canvas.beginPath()
            path.rect(0, 0, width, height)
            self._canvas.clipPath(path, stroke=0)
            yield

    def shape(
        self, outlines: Iterable[ArrayLike], fill: Rgb | None = None, edge: Rgb | None = None, width: float = 0.25
    ) -> None:
        """Closed polygons as one path, filled by the even-odd rule."""
        path = self._canvas.beginPath()
        for outline in outlines:
            first, *rest = np.round(np.asarray(outline), 3).tolist()
            path.moveTo(*first)
            for point in rest:
                path.lineTo(*point)
            path.close()
        self._canvas.setFillColorRGB(*fill or WHITE)
        self._canvas.setStrokeColorRGB(*edge or WHITE)
        self._canvas.setLineWidth(width)
        self._canvas.drawPath(path, stroke=edge is not None, fill=fill is not None)

    def line(self, start: Point, end: Point, colour: Rgb = BLACK, width: float = 0.2, dashed: bool = False) -> None:
        self._canvas.setStrokeColorRGB(*colour)
        self._canvas.setLineWidth(width)
        self._canvas.setDash([2, 1.5] if dashed else [])
        self._canvas.line(*start, *end)
        self._canvas.setDash([])

    def text(
        self,
        words: str,
        at: Point,
        size: float,
        font: str = PLAIN,
        colour: Rgb = BLACK,
        align: float = LEFT,
        fit: float = np.inf,
    ) -> None:
        """One line on a baseline, made smaller if it would be wider than `fit`."""
        width = self._canvas.stringWidth(words, font, size)
        shrink = fit / width if width > fit else 1
        with self.at(*at):
            self._canvas.scale(shrink, -shrink)
            self._canvas.setFont(font, size)
            self._canvas.setFillColorRGB(*colour)
            self._canvas.drawString(-align * width, 0, words)

    def paragraph(self, words: str, middle: Point, box: Point, size: float, font: str = PLAIN) -> None:
        """Centred lines, made smaller until they fit a box of that width and height."""
        while len(lines := simpleSplit(words, font, size, box[0])) * size * 1.15 > box[1]:
            size *= 0.95
        for width in np.linspace(box[0], box[0] / 2, 10):  # even out the lines, so that no word is left alone
            if len(narrower := simpleSplit(words, font, size, width)) == len(lines):
                lines = narrower
        for index, line in enumerate(lines):
            baseline = middle[1] + size * (1.15 * (index - (len(lines) - 1) / 2) + 0.3)
            self.text(line, (middle[0], baseline), size, font, align=CENTRE, fit=box[0])

    def squares(self, inked: NDArray[np.bool_], centre: Point, side: float) -> None:
        """A grid of black squares, merged so that no hairline shows between neighbours."""
        rows, columns = np.nonzero(inked)
        merged = shapely.union_all(shapely.box(columns, rows, columns + 1, rows + 1)).simplify(0)
        middle = np.array(inked.shape[::-1]) / 2
        rings = shapely.get_rings(shapely.get_parts(merged))
        self.shape(((shapely.get_coordinates(ring) - middle) * side + centre for ring in rings), BLACK)

    def code(self, payload: Payload, centre: Point) -> None:
        pattern = printed_pattern(payload)
        self.squares(pattern, centre, payload.size * 1000 / len(pattern))
