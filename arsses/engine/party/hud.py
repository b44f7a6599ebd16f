"""The panels that titles played on foot have in common."""

import math
from collections.abc import Mapping

from arsses.engine.game import Viewer
from arsses.engine.menu import GOLD
from arsses.engine.plan import SEAT_COLOURS
from arsses.signals.inputs import Seat
from arsses.view.hud import Corner, Panel, Text
from arsses.view.scene import Colour

ALARM: Colour = (1.0, 0.42, 0.36, 1.0)


def minutes(seconds: float) -> str:
    whole = max(math.ceil(seconds - 1e-6), 0)
    return f"{whole // 60}:{whole % 60:02}"


def clock(viewer: Viewer, headline: str = "") -> Panel:
    rows = [] if viewer.time_left is None else [Text(minutes(viewer.time_left), 0.06, GOLD)]
    return Panel("top", (*rows, Text(headline)) if headline else tuple(rows))


def notices(status: str, warning: str) -> Panel:
    return Panel("bottom", tuple(row for row in (Text(warning, 0.055, ALARM), Text(status)) if row.text))


def scoreboard(viewer: Viewer, scores: Mapping[Seat, int], corner: Corner = "top-right") -> Panel:
    ranked = sorted(scores, key=lambda seat: -scores[seat])
    rows = (Text(f"{viewer.setup.name_of(seat)}   {scores[seat]}", 0.034, SEAT_COLOURS[seat]) for seat in ranked)
    return Panel(corner, tuple(rows))
