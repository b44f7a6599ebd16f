"""The panels that titles played on foot have in common."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache

from arsses.engine.body import apart, bearing
from arsses.engine.game import Viewer
from arsses.engine.menu import GOLD
from arsses.engine.party.figures import heading
from arsses.engine.plan import SEAT_COLOURS, Pin
from arsses.geometry.pose import Pose
from arsses.signals.inputs import Seat
from arsses.view.hud import Corner, Drawing, Mark, Meter, Panel, Text
from arsses.view.scene import WHITE, Colour

ALARM: Colour = (1.0, 0.42, 0.36, 1.0)
GREEN: Colour = (0.35, 0.95, 0.5, 1.0)
_AHEAD_RAD = 0.35  # as far aside as an upright phone shows
_BEFORE_ROLE = "  ·  "


def minutes(seconds: float) -> str:
    whole = max(math.ceil(seconds - 1e-6), 0)
    return f"{whole // 60}:{whole % 60:02}"


def clock(viewer: Viewer, headline: str = "") -> Panel:
    rows = [] if viewer.time_left is None else [Text(minutes(viewer.time_left), 0.06, GOLD)]
    return Panel("top", (*rows, Text(headline)) if headline else tuple(rows))


@lru_cache(maxsize=2)
def sight(struck: bool) -> Panel:
    arms = (0, 0), (0, -1), (1, 0), (0, 1), (-1, 0)
    bars = [(0.028 * x, 0.028 * y, 0.005 + 0.02 * abs(x), 0.005 + 0.02 * abs(y)) for x, y in arms]
    rims = (Mark(x, y, wide + 0.004, tall + 0.004, (0.0, 0.0, 0.0, 0.6)) for x, y, wide, tall in bars)
    marks = (*rims, *(Mark(*bar, ALARM if struck else WHITE) for bar in bars))
    return Panel("centre", (Drawing(0.09, 0.09, marks),), backdrop=False)


def signpost(head: Pose, goal: Pin) -> tuple[Panel, ...]:
    """Which way to turn for a place that is out of the picture."""
    turn = math.remainder(bearing(head.position, goal.place) - heading(head), math.tau)
    if abs(turn) < _AHEAD_RAD or apart(head.position, goal.place) < 0.6:
        return ()
    rows = Text("←" if turn > 0 else "→", 0.11, goal.colour), Text(goal.label, colour=goal.colour)
    return (Panel("left" if turn > 0 else "right", rows, backdrop=False),)


def notices(status: str, warning: str) -> Panel:
    return Panel("bottom", tuple(row for row in (Text(warning, 0.055, ALARM), Text(status)) if row.text))


def life(left: int, full: int) -> Meter:
    return Meter(left / full, f"Life Points {left}", GREEN if left > 0.3 * full else ALARM, 0.3)


def scoreboard(
    viewer: Viewer, scores: Mapping[Seat, int], corner: Corner = "top-right", roles: Mapping[Seat, str] | None = None
) -> Panel:
    def row(seat: Seat) -> Text:
        role = _BEFORE_ROLE + roles[seat] if roles and seat in roles else ""
        return Text(f"{viewer.setup.name_of(seat)}   {scores[seat]}{role}", 0.036, SEAT_COLOURS[seat])

    return Panel(corner, tuple(map(row, sorted(scores, key=lambda seat: -scores[seat]))))


def roles_on(panels: Iterable[Panel]) -> dict[Seat, str]:
    """Read a scoreboard back, as a bot must. Whoever has no role has an empty one."""
    rows = (row for panel in panels if panel.corner == "top-right" for row in panel.rows if isinstance(row, Text))
    return {SEAT_COLOURS.index(row.colour): row.text.rpartition("   ")[2].partition(_BEFORE_ROLE)[2] for row in rows}
