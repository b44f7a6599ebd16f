"""How a head moves. A path gives `world_from_camera` at any time, and is smooth enough to differentiate twice."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from arsses.geometry.pose import UP, Floats, Pose, Vec3, compose, turn_about
from arsses.sim.furniture import TABLE_HEIGHT
from arsses.sim.glide import PEAK_RATE, Glide, ease
from arsses.sim.rooms import Room

Path = Callable[[float], Pose]
Gaze = Callable[[float], Floats]  # x, y, z, bearing from +x, pitch above level

EYE_HEIGHT = 1.6
SEAT: Vec3 = (0.0, -0.53, 1.17)
PLAY_AREA: Vec3 = (0.0, -0.1, TABLE_HEIGHT)
SURVEY_S = 4.0  # for each anchor
_LEVEL_CAMERA = Pose.looking((0, 0, 0), (1, 0, 0)).rotation
# Rows are bands of frequency: drift, sway and tremor. Columns are x, y, z (m), then bearing, pitch, roll (rad).
_BANDS_HZ = np.array([(0.07, 0.3), (0.4, 1.4), (4.0, 9.0)])
_UNREST = np.array(
    [
        (0.016, 0.012, 0.006, 0.035, 0.018, 0.014),
        (0.0016, 0.0016, 0.001, 0.004, 0.0035, 0.002),
        (0.00001, 0.00001, 0.00001, 0.00016, 0.0002, 0.0001),
    ]
)


def gaze_at(eye: Sequence[float], target: Sequence[float]) -> Floats:
    x, y, z = np.subtract(target, eye)
    return np.array([*eye, math.atan2(y, x), math.atan2(z, math.hypot(x, y))])


def head(gaze: Gaze, seed: int, unrest: float = 1.0) -> Path:
    """Follow a gaze as a person does: with drift, sway, tremor, and a bob that grows with walking speed."""
    rng = np.random.default_rng([seed, 1])
    slowest, fastest = np.repeat(_BANDS_HZ, 3, axis=0).T[..., None]
    rates = 2 * np.pi * rng.uniform(slowest, fastest, (9, 6))
    phases, sizes = rng.uniform(0, 2 * np.pi, (9, 6)), unrest * np.repeat(_UNREST, 3, axis=0) / math.sqrt(3)
    cadence = 2 * math.pi * rng.uniform(1.6, 1.9)

    def pose(time: float) -> Pose:
        aim = gaze(time)
        x, y, z, bearing, pitch, roll = (sizes * np.sin(rates * time + phases)).sum(0).tolist()
        # Only the past is asked for, since a live player's future is still open.
        pace = math.tanh((math.dist(aim[:2], gaze(time - 0.2)[:2]) / 0.2 / 0.7) ** 2)
        z += 0.014 * pace * math.sin(cadence * time)
        pitch += 0.006 * pace * math.sin(cadence * time + 1)
        roll += 0.012 * pace * math.sin(cadence * time / 2)
        east, north, up, heading, tilt = aim.tolist()
        turn = compose(turn_about(UP, heading + bearing), turn_about((0, -1, 0), tilt + pitch))
        return Pose((east + x, north + y, up + z), compose(compose(turn, turn_about((1, 0, 0), roll)), _LEVEL_CAMERA))

    return pose


def seated(seed: int = 0, eye: Vec3 = SEAT, target: Vec3 = PLAY_AREA) -> Path:
    aim = gaze_at(eye, target)
    return head(lambda time: aim, seed)


def tripod(eye: Vec3, target: Vec3) -> Path:
    pose = Pose.looking(eye, target)
    return lambda time: pose


def approach(spot: Pose, seconds: float, seed: int = 0, far_m: float = 12.0, near_m: float = 2.0) -> Path:
    """Walk up to an upright sheet, looking at it."""

    def gaze(time: float) -> Floats:
        x, y, _ = spot.apply((0.25, 0.0, far_m + (near_m - far_m) * time / seconds))
        return gaze_at((x, y, EYE_HEIGHT), spot.position)

    return head(gaze, seed)


def _on_loop(room: Room, angle: float) -> Vec3:
    return (room.loop[0] * math.cos(angle), room.loop[1] * math.sin(angle), EYE_HEIGHT)


def lap_seconds(room: Room) -> float:
    """People amble round a small room and stride out on a lawn."""
    return 12.0 + 1.5 * sum(room.loop)


def walk(room: Room, seconds: float, seed: int = 0) -> Path:
    """Laps of the room that start facing the first anchor, with glances aside of up to 250 degrees a second."""
    opening, ahead = 0.5, 1.35  # radians from straight outwards towards the way of walking
    rng, glances, time = np.random.default_rng([seed, 2]), Glide((opening, 0.0)), 2.5
    glances.add(1.0, 1.5, (ahead - opening, 0.0))
    while time < seconds:
        turn = np.array([rng.choice([-1, 1]) * rng.uniform(0.7, 1.5), rng.uniform(-0.3, 0.08)])
        for change in (turn, -turn):
            duration = PEAK_RATE * math.hypot(*turn) / math.radians(rng.uniform(130, 220))
            glances.add(time, duration, change)
            time += duration + rng.uniform(0.6, 1.8)

    def miss(angle: float) -> float:
        return -math.cos(gaze_at(_on_loop(room, angle), room.anchor_spots[0].position)[3] - angle - opening - 0.15)

    start = min(np.linspace(-math.pi, math.pi, 180).tolist(), key=miss)

    def gaze(time: float) -> Floats:
        angle = start + 2 * math.pi * time / lap_seconds(room)
        bearing, pitch = glances(time)
        return np.array([*_on_loop(room, angle), angle + bearing, pitch - 0.16])

    return head(gaze, seed)


def survey(room: Room, seconds: float, seed: int = 0) -> Path:
    """A slow lap that keeps each anchor in the middle of the picture while stepping past it, then the next lap."""
    spots = [spot.position for spot in room.anchor_spots]
    bearings = [math.atan2(y, x) for x, y, _ in spots]
    angle = Glide([bearings[0]])
    for leg in range(-2, math.ceil(seconds / SURVEY_S) + 1):
        step = (bearings[(leg + 1) % len(spots)] - bearings[leg % len(spots)]) % math.tau
        angle.add((leg - 0.5) * SURVEY_S, 2 * SURVEY_S, [step])
    origin = float(angle(0.0)[0]) - bearings[0]

    def gaze(time: float) -> Floats:
        leg, share = divmod(time / SURVEY_S - 0.25, 1)
        eye = _on_loop(room, float(angle(time - 0.25 * SURVEY_S)[0]) - origin)
        here, there = (gaze_at(eye, spots[int(leg + step) % len(spots)]) for step in (0, 1))
        there[3] = here[3] + (there[3] - here[3] + 2) % math.tau - 2
        return here + (there - here) * ease((share - 0.15) / 0.7)

    return head(gaze, seed)
