"""The leg being run: its path, obstacles and pickups, and a glimpse of the next."""

import math
from collections.abc import Iterator

from arsses.engine.game import Viewer
from arsses.engine.menu import GOLD
from arsses.engine.party.hud import ALARM, GREEN
from arsses.engine.party.tableau import prop, tableau
from arsses.engine.staging import standing
from arsses.geometry.pose import Pose, Vec3, turn_about
from arsses.room.drawing import faded
from arsses.titles.jump_zone.levels import Leg, Station
from arsses.titles.jump_zone.obstacles import APPROACH_M, KINDS, STEPS_A_GATE, Hitbox, opening
from arsses.titles.jump_zone.state import Run, is_open
from arsses.view.hud import Panel
from arsses.view.scene import WHITE, Burst, Colour, Label, Line, Node, Prism
from arsses.view.view import View

_PRIZES = {"coin": "jump_coin", "heart": "jump_heart", "clock": "jump_clock"}
MODELS = (*(kind.model for kind in KINDS.values()), *_PRIZES.values(), "jump_flag", "ring", "arrow")
_PATH: Colour = (0.3, 0.8, 1.0, 1.0)
_HALF_PATH_M, _ROPE_M, _HURT_S = 0.38, 2.2, 0.7
_GREEN_EARLY_S = 0.25  # the light goes red this long before it is too late, for the time that it takes to react


POSTER = tableau(
    prop("jump_hurdle", (-0.6, -0.5, 0), 1.0, 20),
    prop("jump_lava", (0.5, -0.3, 0), 0.9, -20),
    prop("jump_pendulum", (0.3, 0.3, 0.9), 1.2),
    prop("jump_cactus", (-1.0, 0.3, 0), 1.1),
    prop("jump_flag", (1.1, 0.3, 0), 1.1),
    prop("jump_coin", (-0.45, -0.5, 0.8), 0.25, glow=0.5),
)


def scene(run: Run, viewer: Viewer, hud: tuple[Panel, ...]) -> View:
    if not run.legs:
        return View(hud=hud)
    time, leg, hitbox = viewer.time, run.legs[run.leg], run.runner.hitbox
    bursts, labels = run.flourishes.bursts(time), run.flourishes.labels(time)
    if viewer.phase == "cleared" or (viewer.outcome and viewer.outcome.winners):
        confetti = Burst(
            "confetti",
            0.0,
            "confetti",
            "room",
            leg.at(math.dist(leg.start, leg.end) + 1.6, 0.0, 1.2),
            WHITE,
            0.8,
            2.0,
            200,
            True,
        )
        return View(bursts=(confetti,), hud=hud)
    nodes, lines = list(_marks(run, leg)), list(_paths(run, leg))
    for index, station in list(enumerate(leg.stations))[run.passed :]:
        tint = WHITE if run.armed else faded(WHITE, 0.35)
        nodes += _obstacle(f"obstacle {index}", leg, station, hitbox, time + station.offset, tint)
        if station.obstacle.sort in ("Beam", "Flames"):
            lines += _posts(f"post {index}", leg, station, hitbox, faded(GOLD, tint[3]))
    for pickup in leg.pickups:
        pose = Pose(leg.at(pickup.along, 0.0, pickup.height * hitbox.standing))
        nodes.append(Node(f"pickup {pickup.along:.2f}", _PRIZES[pickup.prize], pose=pose, scale=0.11, glow=0.5))
    if run.armed and (ahead := run.ahead):
        colour = GREEN if is_safe(ahead, hitbox, time) else ALARM
        nodes.append(_ring("light", leg.at(ahead.along - APPROACH_M), 0.3, colour))
        lines.append(Line("way", tuple(leg.track(ahead)), width=0.05, colour=colour))
    length = math.dist(leg.start, leg.end)
    corners = ((0.0, -1), (length, -1), (length, 1), (0.0, 1))
    outline = tuple(leg.at(along, side * _HALF_PATH_M)[:2] for along, side in corners)
    hurt = 1 - (time - run.fell_at) / _HURT_S
    if not run.armed:
        labels += (Label("start", "Stand here", position=(*leg.start, 0.85), height=0.08, colour=GOLD),)
    return View(
        time, tuple(nodes), labels, bursts, hud, (0.9, 0.05, 0.1, hurt) if hurt > 0 else None,
        prisms=(Prism("path", outline, "zone", colour=_PATH),), lines=tuple(lines),
    )  # fmt: skip


def is_safe(station: Station, hitbox: Hitbox, time: float) -> bool:
    obstacle = station.obstacle
    if obstacle.kind.technique != "wait":
        return obstacle.sort != "Gate" or is_open(station)
    start, seconds = opening(obstacle, hitbox) or (0.0, 0.0)
    return (time + station.offset - start) % obstacle.period <= seconds - _GREEN_EARLY_S


def _ring(name: str, place: Vec3, size: float, colour: Colour) -> Node:
    return Node(name, "ring", pose=Pose((*place[:2], 0.012)), scale=size, tint=colour, glow=1.0, shadow=False)


def _marks(run: Run, leg: Leg) -> Iterator[Node]:
    x, y = leg.end if run.armed else leg.start
    yield _ring("mark", (x, y, 0.0), 0.6, GOLD)
    last = run.leg + 1 == len(run.legs)
    if run.armed and (last or run.legs[run.leg + 1].checkpoint):
        yield Node(
            "flag", "jump_flag", pose=Pose((x, y, 0.0)), scale=0.75 if last else 0.55, tint=WHITE if last else GREEN
        )
    else:
        yield Node("pointer", "arrow", pose=Pose((x, y, 0.3)), scale=0.35, tint=GOLD, glow=1.0, shadow=False)


def _paths(run: Run, leg: Leg) -> Iterator[Line]:
    """Chevrons along this leg, and a thread along the next."""
    for index in range(1, int(math.dist(leg.start, leg.end) / 0.35)):
        points = (leg.at(0.35 * index + 0.1 * (side == 0), 0.14 * side, 0.008) for side in (-1, 0, 1))
        yield Line(f"chevron {index}", tuple(points), width=0.025, colour=faded(WHITE, 0.7))
    for later in run.legs[run.leg + 1 : run.leg + 2]:
        yield Line("later", ((*later.start, 0.005), (*later.end, 0.005)), width=0.02, colour=faded(_PATH, 0.6))


def _posts(name: str, leg: Leg, station: Station, hitbox: Hitbox, colour: Colour) -> Iterator[Line]:
    """Under what hangs at eye level, for someone who is watching the floor."""
    for side in (-0.5, 0.5):
        ends = (leg.at(station.along, side, height) for height in (0.0, station.obstacle.headroom(hitbox)))
        yield Line(f"{name} {side}", tuple(ends), width=0.04, colour=colour)


def _obstacle(name: str, leg: Leg, station: Station, hitbox: Hitbox, time: float, tint: Colour) -> list[Node]:
    """Models are made to the metre, and face the runner."""
    obstacle, across, height, scale, tilt = station.obstacle, 0.0, 0.0, 1.0, 0.0
    pause = None
    match obstacle.sort:
        case "Lava":
            scale = obstacle.half_depth / 0.12
        case "Beam":
            height = obstacle.headroom(hitbox) + 0.08
        case "Flames":
            height, pause = obstacle.headroom(hitbox) + 0.08, obstacle.strike(time)
        case "Spikes":
            pause = obstacle.strike(time)
        case "Stomper":
            height = (hitbox.standing + 0.25) * (1 - obstacle.strike(time) ** 2)
        case "Cactus":
            across, scale = -0.14 * obstacle.side, 1.1
        case "Pendulum":
            across, height = obstacle.swing(time), 0.7 * hitbox.standing
            tilt = math.asin(across / _ROPE_M)
        case "Gate":
            pause = min(station.steps / STEPS_A_GATE, 1.0)
    pose = standing(leg.at(station.along, across, height), leg.yaw + math.pi) @ Pose(
        rotation=turn_about((0, 1, 0), tilt)
    )
    if pause is None:
        return [Node(name, obstacle.kind.model, pose=pose, scale=scale, tint=tint, glow=0.3)]
    # A one-second clip, held at that share: its start is put just so far before now.
    start = time - station.offset - pause * 1000
    return [
        Node(name, obstacle.kind.model, pose=pose, clip="spring", clip_start=start, clip_speed=0.001, once=True,
             tint=tint, glow=0.3, shadow=False)
    ]  # fmt: skip
