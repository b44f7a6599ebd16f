"""The range, the sight and a close view of the target."""

from typing import TYPE_CHECKING

from arsses.engine.game import Viewer
from arsses.geometry.pose import Pose, turn_about
from arsses.titles.sport_club.archery.range import FACE_M, HEIGHT_M
from arsses.titles.sport_club.stage import GOLD, GREEN, Stage
from arsses.titles.sport_club.venue import Stand
from arsses.view.hud import Drawing, Mark, Meter, Panel, Text
from arsses.view.scene import WHITE, Line, Mount, Node, on_head

if TYPE_CHECKING:
    from arsses.titles.sport_club.archery.rules import Archery

SIGHT, TARGET, WIND = "sight", "target", "wind"
WIND_SOCK_S = 0.2  # the streamer is as long as the wind blows in this time
_RINGS = ((0.95, 0.95, 0.93, 1.0), (0.15, 0.15, 0.2, 1.0), (0.2, 0.6, 0.9, 1.0), (0.9, 0.2, 0.2, 1.0), GOLD)
_TIMBER, _INK = (0.45, 0.29, 0.15, 1.0), (0.05, 0.05, 0.08, 1.0)
_BOW, _BOW_M = Pose((-0.3, 0.13, 0.8), turn_about((1.0, 0.2, 0.2), 1.6)), 0.6
_FACE = 0.3  # of the HUD's height


def draw(game: "Archery", viewer: Viewer, stand: Stand) -> Stage:
    stage, end = Stage(viewer, stand.venue()), game.end
    x, y, z = end.target(viewer.time)
    stage.put("range", "archery_range", (0.0, y, -0.01), 12.0)
    for number, aside in enumerate((-2.3, -1.4, 1.6, 2.4)):
        stage.put(f"tree:{number}", "fir_tree", (aside, y + 3.2 - 0.5 * abs(aside), 0.0), 2.4 + 0.4 * (number % 2))
    stage.put(
        TARGET,
        "archery_target",
        (x, y, z),
        2 * FACE_M,
        velocity=(end.target(viewer.time + 0.05)[0] * 20 - x * 20, 0.0, 0.0),
        glow=0.5,
    )
    for aside in (-0.5, 0.5):
        stage.line(f"leg:{aside}", [(x + aside, y + 0.15, 0.0), (x + aside / 3, y + 0.15, z)], 0.07, _TIMBER)
    stage.line("pole", [(0.0, y + 0.5, 0.0), (0.0, y + 0.5, 2.5)], 0.03)
    stage.line(
        WIND,
        [(0.0, y + 0.5, 2.45), (end.wind * WIND_SOCK_S, y + 0.5, 2.1 + 0.07 * abs(end.wind))],
        0.12,
        (1.0, 0.45, 0.1, 1.0),
    )
    for number, (right, up) in enumerate(game.stuck):
        stage.put(f"arrow:{number}", "archery_arrow", (x + right, y, z + up), 0.7, game.colour(game.up), yaw=0.12)
    if viewer.phase == "fly":
        at, velocity = game.arrow.at(viewer.time), game.arrow.velocity_at(viewer.time)
        stage.put("arrow", "archery_arrow", at, 0.7, game.colour(game.up), velocity=velocity)
    _hud(game, stage)
    return stage


def _hud(game: "Archery", stage: Stage) -> None:
    end, seat = game.end, stage.viewer.seat
    mine = game.prompt(stage, "Aim, and let go" if game.drawn_at is not None else "Hold the trigger to draw")
    marks = [Mark(0.0, 0.0, size, size, colour) for n, colour in enumerate(_RINGS) for size in [_FACE * (1 - n / 5)]]
    zoom = _FACE / 2 / FACE_M
    for right, up in game.stuck:
        marks += [
            Mark(right * zoom, -up * zoom, size, size, colour) for size, colour in ((0.022, _RINGS[1]), (0.014, GREEN))
        ]
    if seat is not None and seat == game.seat_up:
        _bow(stage, on_head(seat), game.draw_share if mine else None)
    if mine and game.sights:
        x, y, z = game.sights[-1]
        colour, size = GREEN if game.draw_share == 1 else WHITE, y * (0.05 - 0.03 * game.draw_share)
        for name, before, width, paint in (("outline", 0.05, 0.008 * y, _INK), (SIGHT, 0.1, 0.004 * y, colour)):
            stage.line(name, [(x - size, y - before, z), (x + size, y - before, z)], width, paint)
            stage.line(f"{name}:up", [(x, y - before, z - size), (x, y - before, z + size)], width, paint)
        right, up = (x - end.target(stage.time)[0]) * zoom, (z - HEIGHT_M) * zoom
        if max(abs(right), abs(up)) < _FACE / 2:
            for long, wide, paint in ((0.066, 0.014, _INK), (0.06, 0.007, colour)):
                marks += [Mark(right, -up, long, wide, paint, 0.0), Mark(right, -up, wide, long, paint, 0.0)]
    if mine:
        stage.hud.append(
            Panel("bottom-right", (Meter(game.draw_share, "Draw", GREEN if game.draw_share == 1 else GOLD),))
        )
    wind = f"Wind {'→' if end.wind > 0 else '←'} {abs(end.wind):g} m/s" if end.wind else "No wind"
    stage.aside(Drawing(_FACE, _FACE, tuple(marks)), Text(f"{end.distance:g} m   {wind}", 0.036))
    stage.board(*(_score_line(game, place) for place in range(len(game.field))))


def _bow(stage: Stage, head: Mount, draw_share: float | None) -> None:
    """The string comes back with the draw. There is an arrow on it if there is one to shoot."""
    tips, pulled = 0.175 * _BOW_M, (0.175 + 0.4 * (draw_share or 0.0)) * _BOW_M
    string = ((0.0, -tips, -0.55 * _BOW_M), (0.0, -pulled, 0.0), (0.0, -tips, 0.55 * _BOW_M))
    stage.nodes.append(Node("bow", "archery_bow", head, _BOW, _BOW_M, glow=0.3, shadow=False))
    stage.lines.append(Line("string", tuple(map(_BOW.apply, string)), head, 0.003))
    if draw_share is not None:
        nocked = _BOW @ Pose((0.015, 0.45 - pulled, 0.0))
        stage.nodes.append(Node("nocked", "archery_arrow", head, nocked, 0.45, tint=GOLD, glow=0.6, shadow=False))


def _score_line(game: "Archery", place: int) -> Text:
    rings = game.rings[place]
    latest = " ".join(map(str, rings[(len(rings) - 1) // 3 * 3 :]))
    return Text(
        f"{game.athlete(place).name}   {sum(rings)}" + (f"   ({latest})" if rings else ""), colour=game.colour(place)
    )
