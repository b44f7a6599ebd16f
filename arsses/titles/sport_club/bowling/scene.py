"""The lane, the pins and the score sheet."""

import math
from typing import TYPE_CHECKING

from arsses.engine.game import Viewer
from arsses.geometry.pose import Pose, turn_about
from arsses.titles.sport_club.bowling import lane
from arsses.titles.sport_club.bowling.score import Card
from arsses.titles.sport_club.stage import AIM, GOLD, GREY, Stage
from arsses.titles.sport_club.venue import Stand
from arsses.view.hud import Drawing, Mark, Text
from arsses.view.scene import WHITE, Node

if TYPE_CHECKING:
    from arsses.titles.sport_club.bowling.rules import Bowling

_SMALLEST, _LARGEST = 0.65, 1.15
_CELL = 0.066


def draw(game: "Bowling", viewer: Viewer, stand: Stand) -> Stage:
    scale = stand.fitted(lane.PIT_M, _SMALLEST, _LARGEST)
    stage = Stage(viewer, stand.venue((0.0, 0.5), scale=scale))
    stage.put("lane", "bowling_lane", (0.0, 0.0, -0.002), 7 * scale)
    ball, pins = _ball(game, viewer, scale), [Pose((*lane.SPOTS[pin], 0.0)) for pin in game.standing]
    if game.crashed and viewer.time >= game.crashed_at:
        ball, *pins = game.crashed.poses((viewer.time - game.crashed_at) * lane.SLOWED)
    for pin, pose in zip(game.standing, pins, strict=True):
        size = lane.PIN_HEIGHT_M * scale
        stage.nodes.append(
            Node(f"pin:{pin}", "bowling_pin", pose=stage.venue.pose(pose), scale=size, glow=0.35, shadow=False)
        )
    if viewer.phase != "reset":
        size = 2 * lane.BALL_M * scale
        stage.nodes.append(
            Node("ball", "bowling_ball", pose=stage.venue.pose(ball), scale=size, tint=game.colour(game.up))
        )
    if game.prompt(
        stage, "Now swing, and let go" if game.delivery.forward is not None else "Hold the trigger, swing and let go"
    ):
        stage.line(
            AIM,
            [(game.line, y, 0.003) for y in (lane.FOUL_LINE_M, lane.HEAD_PIN_M - 0.8)],
            0.012,
            (1.0, 0.25, 0.2, 0.8),
        )
    names = [
        Text(f"{game.athlete(place).name}   {game.total(place)}", 0.04, game.colour(place))
        for place in range(len(game.field))
    ]
    stage.board(*names, _sheet(game.cards[game.up]))
    stage.aside(_rack(game.standing))
    return stage


def _ball(game: "Bowling", viewer: Viewer, scale: float) -> Pose:
    if viewer.phase != "roll":
        return Pose((game.line, 0.5 + 1.9 / scale, 0.55 / scale))
    time = min(viewer.time, game.run.reaches(lane.DECK_M if game.gutter_at is None else lane.PIT_M))
    x, y, z = game.run.at(time)
    if game.gutter_at is not None and time >= game.gutter_at:
        x, z = math.copysign(lane.HALF_WIDTH_M + lane.GUTTER_M / 2, game.run.at(game.gutter_at)[0]), z - 0.06
    return Pose((x, y, z), turn_about((-1.0, 0.0, 0.0), y / lane.BALL_M / 2))


def _sheet(card: Card) -> Drawing:
    marks, totals = [], card.totals()
    for frame in range(card.length):
        x, bowled = (frame - (card.length - 1) / 2) * _CELL, frame < len(totals)
        colour = GOLD if frame == len(totals) - (not card.frame_done) else WHITE
        marks.append(Mark(x, -0.024, _CELL - 0.004, 0.046, colour, 0.2, "".join(card.marks(frame)) if bowled else ""))
        marks.append(Mark(x, 0.024, _CELL - 0.004, 0.046, GREY, 0.2, str(totals[frame]) if bowled else ""))
    return Drawing(card.length * _CELL, 0.1, tuple(marks))


def _rack(standing: list[int]) -> Drawing:
    marks = (
        Mark(
            x * 0.14,
            (lane.HEAD_PIN_M + 0.4 - y) * 0.14,
            0.03,
            0.03,
            WHITE if pin in standing else (1.0, 1.0, 1.0, 0.15),
        )
        for pin, (x, y) in enumerate(lane.SPOTS)
    )
    return Drawing(0.17, 0.15, tuple(marks))
