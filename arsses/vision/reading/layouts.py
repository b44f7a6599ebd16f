"""Grouping finders into guesses at where codes lie."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from arsses.vision.reading.finders import Finders
from arsses.vision.reading.quads import UNIT_SQUARE, Matrix, Points

_TURNS = np.array([[[1, 0], [0, 1]], [[0, -1], [1, 0]], [[-1, 0], [0, -1]], [[0, 1], [-1, 0]]], float)
_SPOTS = (UNIT_SQUARE - 0.5) * 5
_TOP_LEFT, _TOP_RIGHT, _BOTTOM_LEFT = (0, 0), (1, 0), (0, 1)
_LEAST_LIKENESS_OF_A_PAIR = 0.75


class Layout(NamedTuple):
    """Two or three finders, taken as corners of one code."""

    cost: float  # lower is likelier
    members: list[int]
    places: list[tuple[int, int]]  # which corner each member is
    centres: Points
    axes: Matrix  # each member's, turned to match the symbol's
    size: float  # roughly how many modules a side
    ink: int  # 1 for dark on light, -1 for light on dark

    def in_symbol(self, size: int) -> Points:
        centres = 3.5 + np.array(self.places) * (size - 7)
        return np.reshape(centres[:, None] + _SPOTS, (-1, 2))

    def in_picture(self, size: int) -> Points:
        # Blur swells a finder, so its distance from the others is the better measure of a module.
        axes = self.axes * (self.size - 7) / (size - 7)
        return np.reshape(self.centres[:, None] + _SPOTS @ axes.transpose(0, 2, 1), (-1, 2))


class _Link(NamedTuple):
    cost: float
    other: int
    turn: int  # quarter turns that bring the other's axes into line
    modules: float


def layouts(finders: Finders) -> list[Layout]:
    """Likeliest first: three finders, then two whose third is hidden or damaged."""
    inverses = np.asarray(np.linalg.inv(finders.axes), float)
    found = [layout for index in range(len(inverses)) for layout in _layouts_from(finders, inverses, index)]
    return sorted(found, key=lambda layout: (-len(layout.members), layout.cost))


def _layouts_from(finders: Finders, inverses: Matrix, index: int) -> Iterator[Layout]:
    links, ink = _links(finders, inverses, index), int(np.sign(finders.likeness[index]))

    def enough_alone(link: _Link) -> bool:
        return min(abs(finders.likeness[[index, link.other]])) > _LEAST_LIKENESS_OF_A_PAIR and link.modules < 60

    def layout(turn: int, places: list[tuple[int, int]], *arms: _Link) -> Layout:
        members = [index, *(arm.other for arm in arms)]
        axes = finders.axes[members] @ _TURNS[[turn, *((turn + arm.turn) % 4 for arm in arms)]]
        modules = [arm.modules for arm in arms]
        cost = sum(arm.cost for arm in arms) + 2 * np.log(max(modules) / min(modules))
        return Layout(cost, members, places, finders.centres[members], axes, 7 + sum(modules) / len(arms), ink)

    for turn in range(4):
        for right, down in product(links[turn], links[(turn + 1) % 4]):
            if 0.7 < right.modules / down.modules < 1 / 0.7:
                yield layout(turn, [_TOP_LEFT, _TOP_RIGHT, _BOTTOM_LEFT], right, down)
        for link in filter(enough_alone, links[turn][:1]):
            yield layout(turn, [_TOP_LEFT, _TOP_RIGHT], link)
            yield layout((turn - 1) % 4, [_TOP_LEFT, _BOTTOM_LEFT], link)
        for link in filter(enough_alone, links[4 + turn][:1]):
            yield layout((turn + 1) % 4, [_BOTTOM_LEFT, _TOP_RIGHT], link)


def _links(finders: Finders, inverses: Matrix, index: int) -> list[list[_Link]]:
    """A finder's best two partners along each of its four sides, then along each of its four diagonals."""
    apart = finders.centres - finders.centres[index]
    from_here = apart @ inverses[index].T @ [1, 1j]
    from_there = np.einsum("nij,nj->ni", inverses, apart) @ [1, 1j]
    # In perspective, the geometric mean of the two ends' counts is the true one.
    modules = np.sqrt(abs(from_here * from_there))
    alike = (finders.likeness * finders.likeness[index] > 0) & (modules > 11) & (modules < 190)
    others = np.flatnonzero(alike & (abs(from_here) < 2.5 * abs(from_there)) & (abs(from_there) < 2.5 * abs(from_here)))
    here, there = np.angle(from_here[others]) * 4 / np.pi, np.angle(from_there[others]) * 4 / np.pi
    eighths, turns = np.rint(here), np.rint((there - np.rint(here)) / 2)
    skew = np.maximum(abs(here - eighths), abs(there - eighths - 2 * turns)) * np.pi / 4
    doubt = 2 - abs(finders.likeness[others]) - abs(finders.likeness[index])
    costs = 2 * skew + abs(np.log(abs(from_here[others] / from_there[others]))) + doubt + 0.4 * np.log(modules[others])
    links: list[list[_Link]] = [[] for _ in range(8)]
    for i in np.argsort(costs)[:16]:
        side, diagonal = divmod(int(eighths[i]) % 8, 2)
        if skew[i] < 0.35 and len(links[side + 4 * diagonal]) < 2:
            count = modules[others[i]] / np.sqrt(1 + diagonal)
            links[side + 4 * diagonal].append(_Link(costs[i], others[i], int(turns[i]), count))
    return links
