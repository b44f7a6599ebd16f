"""The panels that titles played on foot have in common."""

import math
from collections.abc import Iterable, Mapping

from arsses.engine.game import Viewer
from arsses.engine.menu import GOLD
from arsses.engine.plan import SEAT_COLOURS
from arsses.signals.inputs import Seat
from arsses.view.hud import Corner, Drawing, Mark, Meter, Panel, Text
from arsses.view.scene import WHITE, Colour

ALARM: Colour = (1.0, 0.42, 0.36, 1.0)
GREEN: Colour = (0.35, 0.95, 0.5, 1.0)
_DOT = Drawing(0.03, 0.03, (Mark(0, 0, 0.022, 0.022, (0.0, 0.0, 0.0, 0.6)), Mark(0, 0, 0.014, 0.014, WHITE)))
SIGHT = Panel("centre", (_DOT,), backdrop=False)
_BEFORE_ROLE = "  ·  "


def minutes(seconds: float) -> str:
    whole = max(math.ceil(seconds - 1e-6), 0)
    return f"{whole // 60}:{whole % 60:02}"


def clock(viewer: Viewer, headline: str = "") -> Panel:
    rows = [] if viewer.time_left is None else [Text(minutes(viewer.time_left), 0.06, GOLD)]
    return Panel("top", (*rows, Text(headline)) if headline else tuple(rows))


def notices(status: str, warning: str) -> Panel:
    return Panel("bottom", tuple(row for row in (Text(warning, 0.055, ALARM), Text(status)) if row.text))


def life(left: int, full: int) -> Meter:
    return Meter(left / full, f"Life Points {left}", GREEN if left > 0.3 * full else ALARM, 0.3)


def scoreboard(
    viewer: Viewer, scores: Mapping[Seat, int], corner: Corner = "top-right", roles: Mapping[Seat, str] | None = None
) -> Panel:
    def row(seat: Seat) -> Text:
        role = _BEFORE_ROLE + roles[seat] if roles and seat in roles else ""
        return Text(f"{viewer.setup.name_of(seat)}   {scores[seat]}{role}", 0.034, SEAT_COLOURS[seat])

    return Panel(corner, tuple(map(row, sorted(scores, key=lambda seat: -scores[seat]))))


def roles_on(panels: Iterable[Panel]) -> dict[Seat, str]:
    """Read a scoreboard back, as a bot must. Whoever has no role has an empty one."""
    rows = (row for panel in panels if panel.corner == "top-right" for row in panel.rows if isinstance(row, Text))
    return {SEAT_COLOURS.index(row.colour): row.text.rpartition("   ")[2].partition(_BEFORE_ROLE)[2] for row in rows}
