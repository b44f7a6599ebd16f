"""A moment of a game on foot, posed for its poster. The stage is 3 m across, and is seen from -y."""

import math

from msgspec.structs import replace

from arsses.engine.party.figures import ANDROID
from arsses.engine.plan import SEAT_COLOURS
from arsses.geometry.pose import UP, Pose, Vec3, turn_about
from arsses.view.scene import WHITE, Burst, Colour, Label, Line, Node, on_node
from arsses.view.view import Thing, View

BLUE, RED, GREEN, YELLOW = SEAT_COLOURS[:4]
LEFT, RIGHT, AWAY = -75, 75, 165  # degrees from facing the viewer
_MID_STRIDE = -0.12  # seconds


def prop(model: str, at: Vec3, size: float, turn: float = 0, tint: Colour = WHITE, glow: float = 0) -> Node:
    pose = Pose(at, turn_about(UP, math.radians(turn)))
    return Node(f"{model} {at}", model, pose=pose, scale=size, tint=tint, glow=glow, shadow=not (glow or at[2]))


def figure(colour: Colour, at: Vec3, turn: float, clip: str = "idle", size: float = 1.1) -> Node:
    return replace(prop(ANDROID, at, size, turn, colour), clip=clip, clip_start=_MID_STRIDE)


def worn(model: str, wearer: Node, at: Vec3, size: float, tint: Colour = WHITE) -> Node:
    """Both `at` and `size` are in the wearer's heights."""
    x, y, z = (wearer.scale * axis for axis in at)
    return replace(
        prop(model, (x, y, z), wearer.scale * size, tint=tint), id=model + wearer.id, mount=on_node(wearer.id)
    )


def beam(shooter: Node, target: Node) -> tuple[Thing, ...]:
    start, end = shooter.pose.apply((0, -0.4 * shooter.scale, 0.74 * shooter.scale)), _chest(target)
    return (
        worn("blaster", shooter, (0, -0.26, 0.75), 0.36),
        Line(shooter.id, (start, end), width=0.035, colour=shooter.tint),
        Line(f"{shooter.id} core", (start, end), width=0.012),
        Burst(shooter.id, -0.2, position=end, colour=shooter.tint, radius=0.4),
    )


def sign(words: str, over: Node, colour: Colour = WHITE) -> Label:
    x, y, z = over.pose.position
    return Label(over.id, words, position=(x, y, z + over.scale + 0.14), height=0.26, colour=colour)


def tableau(*things: Thing) -> View:
    return View().holding(things)


def _chest(body: Node) -> Vec3:
    return body.pose.apply((0, 0, 0.68 * body.scale))
