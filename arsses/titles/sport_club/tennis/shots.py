"""The court, and where a stroke sends the ball. The net is at y = 0, and side 0 plays towards +y."""

import math

from msgspec import Struct

from arsses.geometry.pose import Vec3
from arsses.titles.sport_club.flight import Flight, clamp
from arsses.titles.sport_club.strokes import Stroke

HALF_LENGTH_M, HALF_WIDTH_M, SERVICE_M, NET_M = 4.5, 2.1, 2.6, 0.7
STRIKE_M, REACH_M = HALF_LENGTH_M + 0.3, 1.4  # where the ball is met: from the net, and ahead of the player
STRIKE_HEIGHT_M, TOSS_HEIGHT_M = 1.15, 1.7
GRAVITY = 6.0  # a little floaty, since the court is small


def sign(side: int) -> int:
    return 1 - 2 * side


class Shot(Struct, frozen=True):
    flight: Flight = Flight()
    ends: float = 0.0  # at the net or the first bounce
    fault: str = ""
    spin: float = 0.0  # 1 is full topspin, and -1 slice
    power: float = 0.0


def serve(time: float, origin: Vec3, side: int, court: int, stroke: Stroke, lateness: float) -> Shot:
    """Early is long and late finds the net; the harder it is hit, the less either is forgiven."""
    across = -court * HALF_WIDTH_M / 2 + HALF_WIDTH_M * 0.8 * clamp(stroke.across, -0.5, 0.5)
    depth = SERVICE_M * (0.8 - lateness * (0.2 + 0.5 * stroke.power))
    shot = _shot(time, origin, side, (across, depth), 1.25 - 0.55 * stroke.power, 0.0, stroke.power)
    return _judged(shot, depth > SERVICE_M, not 0 <= -court * across <= HALF_WIDTH_M)


def drive(time: float, origin: Vec3, side: int, wing: int, hand: int, stroke: Stroke, lateness: float) -> Shot:
    """`wing` is 1 for a ball on the player's right. Early goes across the body, and late the other way."""
    wrong_wing = stroke.wing * hand == -wing
    power = stroke.power * (0.35 if wrong_wing else 1.0)
    spin = clamp(-(stroke.wing * hand or wing) * stroke.spin + stroke.rise)
    across = HALF_WIDTH_M * (1.25 * wing * lateness + 0.15 * stroke.across)
    depth = HALF_LENGTH_M * (0.55 + 0.42 * power - 0.12 * spin * power - 0.15 * abs(lateness))
    shot = _shot(time, origin, side, (across, depth), 1.45 - 0.75 * power, spin, power)
    return _judged(shot, depth > HALF_LENGTH_M, abs(across) > HALF_WIDTH_M)


def rebound(shot: Shot, player_x: float | None) -> tuple[Flight, float, float]:
    """The ball's way from its bounce to the strike, when it gets there, and how far the receiver is stretched.

    It kicks to within reach of a person, who may have no room to run. The computer, with no `player_x`, runs.
    """
    (x, y, _), (u, v, _) = shot.flight.at(shot.ends), shot.flight.velocity_at(shot.ends)
    seconds = clamp((STRIKE_M - abs(y)) / (abs(v) * (0.6 + 0.15 * shot.spin)), 0.35, 0.9)
    wide = clamp(x + 0.6 * u * seconds, -1.3 * HALF_WIDTH_M, 1.3 * HALF_WIDTH_M)
    away = wide - (player_x or 0.0)
    met = wide if player_x is None else player_x + math.copysign(clamp(abs(away), 0.25, 0.4), away)
    strike = (met, math.copysign(STRIKE_M, v), STRIKE_HEIGHT_M + 0.1 * shot.spin)
    pull = (0.0, 0.0, -GRAVITY)
    return Flight.between(shot.ends, (x, y, 0.0), strike, seconds, pull), shot.ends + seconds, away


def _shot(
    time: float, origin: Vec3, side: int, mark: tuple[float, float], seconds: float, spin: float, power: float
) -> Shot:
    target = (sign(side) * mark[0], sign(side) * mark[1], 0.0)
    flight = Flight.between(time, origin, target, seconds, (0.0, 0.0, -GRAVITY * (1.15 + 0.35 * spin)))
    return Shot(flight, time + seconds, "", spin, power)


def _judged(shot: Shot, long: bool, wide: bool) -> Shot:
    at_net = shot.flight.reaches(0.0)
    if shot.flight.at(at_net)[2] < NET_M:
        return Shot(shot.flight, at_net, "Net")
    return Shot(shot.flight, shot.ends, "Out") if long or wide else shot


def meant_drive(due: float, wing: int, choice: float, skill: float) -> Stroke:
    """A computer player's plan: the better it is, the harder and wider. `choice` is random, from 0 to 1."""
    return Stroke(due + (choice - 0.5) * 0.2 * skill, 4.5 + 4.5 * skill, twist=-wing * 6 * skill, wing=wing)
