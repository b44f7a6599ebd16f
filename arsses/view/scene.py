"""The scene graph. Units are metres, z is up, and a model faces its own -y with its feet on z = 0."""

import math
from typing import Literal

from msgspec import Struct

from arsses.geometry.pose import ORIGIN, UP, Pose, Vec3, turn_about

Colour = tuple[float, float, float, float]  # sRGB and opacity, 0 to 1
WHITE: Colour = (1.0, 1.0, 1.0, 1.0)

Mount = str
"""What a thing hangs from. The renderer is told where each mount is, and skips what hangs from an unknown one."""
ROOM: Mount = "room"


def on_card(text: str) -> Mount:
    return f"card:{text}"


def on_head(seat: int) -> Mount:
    return f"head:{seat}"


def on_wand(seat: int) -> Mount:
    return f"wand:{seat}"


def on_node(node_id: str) -> Mount:
    """Hang from a node listed earlier in the same view, taking its pose but not its scale."""
    return f"node:{node_id}"


def facing(mount_from_head: Pose) -> Pose:
    """The turn about a mount's z that has a model face the viewer."""
    # From a point below the head in its own picture, so that the bearing stays steady under an overhead camera.
    x, y, _ = mount_from_head.apply((0.0, 0.5 * math.hypot(*mount_from_head.position), 0.0))
    return Pose(ORIGIN, turn_about(UP, math.atan2(x, -y)))


class Node(Struct, frozen=True, omit_defaults=True):
    id: str  # stable from view to view
    model: str  # a name in models/, or the path of a glTF file
    mount: Mount = ROOM
    pose: Pose = Pose()
    scale: float = 1.0  # bundled creatures are about 1 tall, and props about 1 across
    velocity: Vec3 = ORIGIN  # in the mount's frame, to carry the node on from the view's time
    clip: str = "idle"  # "idle" and "move" loop, as does any other unless `once` is set
    clip_start: float = 0.0
    clip_speed: float = 1.0
    once: bool = False  # play the clip one time and hold its last pose
    tint: Colour = WHITE
    glow: float = 0.0  # 0 is lit by the room; 1 shines by itself
    flash: float = 0.0  # share of plain white mixed in, for hits
    shadow: bool = True  # a contact shadow on the mount's z = 0


class Label(Struct, frozen=True, omit_defaults=True):
    """Text, a meter or both, that face the viewer from a place in the scene."""

    id: str
    text: str = ""
    mount: Mount = ROOM
    position: Vec3 = ORIGIN
    height: float = 0.015  # of a line; never drawn too small to read
    colour: Colour = WHITE
    meter: float | None = None  # 0 to 1


class Burst(Struct, frozen=True, omit_defaults=True):
    """Particles. Their paths follow from these fields and the time alone."""

    id: str
    start: float
    style: Literal["sparks", "smoke", "rise", "implode", "confetti"] = "sparks"
    mount: Mount = ROOM
    position: Vec3 = ORIGIN
    colour: Colour = WHITE
    radius: float = 0.1
    seconds: float = 0.8
    count: int = 40
    repeat: bool = False


class Prism(Struct, frozen=True, omit_defaults=True):
    """A simple polygon on the mount's floor, raised between two heights.

    An "occluder" is unseen and hides what is behind it, a "wall" is its sides as a translucent grid,
    and a "zone" is its outline, filled, at the bottom height.
    """

    id: str
    outline: tuple[tuple[float, float], ...]
    style: Literal["occluder", "wall", "zone"] = "wall"
    mount: Mount = ROOM
    bottom: float = 0.0
    top: float = 2.0
    colour: Colour = WHITE
    within: float | None = None  # fades out towards this distance from the viewer


class Line(Struct, frozen=True, omit_defaults=True):
    """A ribbon through points, which faces the viewer."""

    id: str
    points: tuple[Vec3, ...]
    mount: Mount = ROOM
    width: float = 0.01  # never drawn too thin to see
    colour: Colour = WHITE
    occluder: bool = False  # unseen, and hides what is behind it, as a real finger does
