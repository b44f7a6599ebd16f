"""The court as each player sees it."""

import math
from typing import TYPE_CHECKING

from arsses.engine.game import Viewer
from arsses.engine.tick import player_in
from arsses.room.room import Point
from arsses.titles.sport_club.flight import clamp
from arsses.titles.sport_club.stage import GOLD, GREY, Stage
from arsses.titles.sport_club.tennis.shots import HALF_LENGTH_M, HALF_WIDTH_M, NET_M, SERVICE_M, STRIKE_M, sign
from arsses.titles.sport_club.venue import Stand
from arsses.view.hud import Text
from arsses.view.scene import WHITE

if TYPE_CHECKING:
    from arsses.titles.sport_club.tennis.rules import Tennis

_TOPSPIN, _SLICE = (1.0, 0.35, 0.25, 1.0), (0.35, 0.7, 1.0, 1.0)


def draw(game: "Tennis", viewer: Viewer, stand: Stand) -> Stage:
    seats = [game.athlete(side).seat for side in (0, 1)]
    mine = seats.index(viewer.seat) if viewer.seat is not None and viewer.seat in seats else None
    stage = Stage(viewer, game.venue(mine or 0, stand))
    _court(stage)
    time, shot = game.timing.shown(viewer.time) if game.timing else viewer.time, game.shot
    trail = _TOPSPIN if shot.spin > 0.4 else _SLICE if shot.spin < -0.4 else WHITE
    stage.ball("tennis_ball", shot.flight if time < shot.ends else game.after, time, 0.11, trail)
    if game.strokes and 0 <= viewer.time - shot.ends < 0.8 and shot.fault != "Net":
        stage.put("mark", "ring", shot.flight.at(shot.ends), 0.35, _TOPSPIN if shot.fault else WHITE, glow=1.0)
    for side, seat in enumerate(seats):
        if side == mine:
            stage.hold("racket", 0.62, game.swung_at(viewer))
        elif seat is None or not game.shared or not player_in(viewer.inputs, seat).head:
            _player(game, stage, side)
    heading = "Tie-break" if game.set.tie_break else "Games {}-{}".format(*game.set.games)
    stage.board(
        Text(heading, 0.036, GREY),
        *(_score_line(game, side) for side in (0, 1)),
    )
    if mine is not None:
        _advise(game, stage, mine, stand.hand)
    return stage


def _court(stage: Stage) -> None:
    x, y = HALF_WIDTH_M, HALF_LENGTH_M
    stage.put("court", "tennis_court", (0.0, 0.0, -0.01), 10 * stage.venue.scale)
    marks: list[list[Point]] = [
        [(-x, -y), (x, -y)],
        [(-x, y), (x, y)],
        [(-x, -y), (-x, y)],
        [(x, -y), (x, y)],
        [(0, -SERVICE_M), (0, SERVICE_M)],
    ]
    marks += [[(-x, end), (x, end)] for end in (-SERVICE_M, SERVICE_M)]
    for number, ends in enumerate(marks):
        stage.line(f"line:{number}", [(*end, 0.0) for end in ends], 0.025)
    post = x + 0.3
    stage.fence("net", ((-post, 0.0), (post, 0.0), (post, 0.01), (-post, 0.01)), NET_M, (0.9, 0.93, 1.0, 0.6))
    stage.line("tape", [(-post, 0.0, NET_M), (post, 0.0, NET_M)], 0.05)
    for end in (-post, post):
        stage.line(f"post:{end}", [(end, 0.0, 0.0), (end, 0.0, NET_M + 0.06)], 0.07, (0.1, 0.3, 0.2, 1.0))


def _player(game: "Tennis", stage: Stage, side: int) -> None:
    """Runs to a ball that is coming, and back to the middle after a stroke."""
    share = clamp((stage.time - game.shot.flight.start) / 1.1, 0.0)
    if not game.strokes:
        x, share = game.after.origin[0] if game.hitter == side else 0.0, 1.0
    elif game.hitter == side:
        x = game.shot.flight.origin[0] * (1 - share)
    else:
        x = game.after.at(game.timing.due)[0] * share if game.timing else 0.0
    at = (x - 0.5 * sign(side) / stage.venue.scale, -sign(side) * (STRIKE_M + 0.3))
    since = game.shot.flight.start - 0.05 if game.strokes and game.hitter == side else -9.0
    facing, colour = sign(side) * math.pi / 2, game.colour(side)
    stage.figure(f"player:{side}", "tennis_player", at, facing, colour, moving=share < 1, since=since)


def _score_line(game: "Tennis", side: int) -> Text:
    serving = "  •" if game.set.server == side else ""
    return Text(
        f"{game.athlete(side).name}   {game.set.shown(side)}{serving}",
        colour=game.colour(side),
    )


def _advise(game: "Tennis", stage: Stage, side: int, hand: int) -> None:
    phase, serving = stage.viewer.phase, game.hitter == side
    if phase == "serve" and serving:
        stage.hint("Press the trigger to toss the ball")
    elif game.timing and serving == (phase == "toss"):
        stage.timing(game.timing, game.after.at(game.timing.due))
        stroke = "Serve" if serving else "Forehand" if game.wing == hand else "Backhand"
        stage.hint("Swing as the ring closes", Text(stroke, 0.07, GOLD))
    elif serving and game.strokes:
        stage.aside(Text(game.remark, 0.04, GREY))
