"""The lane, the ball's run down it and the crash. The bowler stands at the origin and bowls along +y."""

import math

import msgspec
from msgspec import Struct

from arsses.engine.rigid import Solid, Tumble, block, tumble
from arsses.geometry.pose import UP, rotate
from arsses.room.room import Point
from arsses.titles.sport_club.flight import Flight, clamp
from arsses.titles.sport_club.strokes import Stroke

FOUL_LINE_M, HEAD_PIN_M, PIT_M = 1.0, 6.0, 7.0
HALF_WIDTH_M, GUTTER_M = 0.53, 0.24
BALL_M, PIN_HEIGHT_M = 0.108, 0.38  # the ball's radius
DECK_M = HEAD_PIN_M - 0.3  # where the rigid bodies take over
CRASH_S, SLOWED = 1.5, 0.55  # the lane is a third of a real one, so all of it is shown slowed
SPOTS: tuple[Point, ...] = tuple(
    ((pin - row / 2) * 0.3048, HEAD_PIN_M + row * 0.264) for row in range(4) for pin in range(row + 1)
)
_PATH_M, _HOOK_M = 0.9, 0.3  # at the pins, for a stroke wholly to one side and for a full twist
_PIN_PROFILE = ((0.026, 0.0), (0.06, 0.09), (0.06, 0.14), (0.03, 0.36), (0.012, PIN_HEIGHT_M))
_PIN = tuple(
    (radius * math.cos(side * math.tau / 10), radius * math.sin(side * math.tau / 10), z)
    for radius, z in _PIN_PROFILE
    for side in range(10)
)


class Crash(Struct, frozen=True):
    run: Flight
    standing: list[int]


def run_of(time: float, line: float, stroke: Stroke) -> Flight:
    """A twist hooks the ball the way that the wrist turned."""
    speed = (5.0 + 4.0 * stroke.power) * SLOWED
    seconds = (HEAD_PIN_M - FOUL_LINE_M) / speed
    velocity, pull = (_PATH_M * stroke.across / seconds, speed, 0.0), (2 * _HOOK_M * stroke.spin / seconds**2, 0.0, 0.0)
    return Flight(time, (line, FOUL_LINE_M, BALL_M), velocity, pull)


def gutter_at(run: Flight) -> float | None:
    """When the ball leaves the lane, if it does before the pins."""
    times = (run.reaches(FOUL_LINE_M + (DECK_M - FOUL_LINE_M) * step / 40) for step in range(41))
    return next((time for time in times if abs(run.at(time)[0]) > HALF_WIDTH_M), None)


def meant(standing: list[Point], skill: float) -> Stroke:
    """A computer bowler's plan from the middle: hook into the pocket, or go straight at what is left."""
    if len(standing) == len(SPOTS):
        hooked = Stroke(speed=5 + 4 * skill, twist=-8 * skill)
        return msgspec.structs.replace(hooked, across=(0.07 - _HOOK_M * hooked.spin) / _PATH_M)
    middle = sum(x for x, _ in standing) / len(standing)
    return Stroke(speed=7.0, across=clamp((middle + standing[0][0]) / 2, -0.42, 0.42) / _PATH_M)


def crash(question: Crash) -> Tumble:
    """The ball, then each standing pin."""
    arrives = question.run.reaches(DECK_M)
    u, v, _ = (part / SLOWED for part in question.run.velocity_at(arrives))
    ball = Solid(
        question.run.at(arrives), radius=BALL_M, mass=7.0, friction=0.1, bounce=0.6, velocity=(u, v, 0.0),
        spin=(-v / BALL_M, u / BALL_M + 8 * question.run.pull[0], 0.0),
    )  # fmt: skip
    pins = [Solid((*SPOTS[pin], 0.0), _PIN, mass=1.55, friction=0.15, bounce=0.7) for pin in question.standing]
    wall = HALF_WIDTH_M + GUTTER_M
    house = [
        block((-HALF_WIDTH_M, DECK_M - 1, -0.5), (HALF_WIDTH_M, PIT_M, 0.0), 0.25, 0.0),
        block((-wall, DECK_M - 1, -0.5), (wall, PIT_M + 1, -0.08), 0.6, 0.0),
        block((-wall, PIT_M + 0.5, -0.5), (wall, PIT_M + 1, 1.0), 1.0, 0.0),
        block((wall, DECK_M - 1, -0.5), (wall + 0.5, PIT_M + 1, 1.0), bounce=0.7),
        block((-wall - 0.5, DECK_M - 1, -0.5), (-wall, PIT_M + 1, 1.0), bounce=0.7),
    ]
    return tumble([ball, *pins, *house], CRASH_S)


def left_standing(standing: list[int], crashed: Tumble) -> list[int]:
    poses = zip(standing, crashed.poses(CRASH_S)[1:], strict=True)
    return [pin for pin, pose in poses if rotate(pose.rotation, UP)[2] > 0.97 and pose.position[2] > -0.02]
