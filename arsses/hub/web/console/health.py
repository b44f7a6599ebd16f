"""How each device is doing, and what each player lacks. It says nothing of where a player is."""

from functools import lru_cache

import numpy as np
from msgspec import Struct

from arsses.engine.plan import SEAT_COLOURS
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose, rotate
from arsses.hub.web.evening import Evening
from arsses.hub.web.guests import EYES, HANDS, Guest, Kind
from arsses.room.room import Polygon, Room
from arsses.view.scene import Colour

LOW_BATTERY, SLOW_FPS = 0.25, 6.0
_SIGHT_M, _CHEST_M, _RAYS = 12.0, 1.2, 33


class Health(Struct):
    id: int
    name: str
    kind: Kind
    seat: int | None  # its owner's, or the one that they would get
    colour: Colour | None
    plays: bool
    hand_of: str | None
    team: int | None
    ready: bool
    connected: bool
    frame_rate: float | None  # None without a camera
    tracking: bool
    calibrated: bool
    battery: float | None
    troubles: list[str]
    wants: list[str]  # for the chosen title


class Sightline(Struct):
    """The floor that a fixed camera covers, starting from the camera."""

    name: str
    outline: Polygon


def health_of(evening: Evening, guest: Guest) -> Health:
    now, device, lobby = evening.clock(), guest.device, evening.lobby
    owner, starters = lobby.owner_of(guest), lobby.starters(now)
    seat = owner.seat if evening.match else starters.index(owner) if owner in starters else None
    rate, battery = None if guest.kind in HANDS else device.frame_rate(now), device.state.battery
    troubles = []
    if not device.connected(now):
        cure = "press one of its buttons" if guest.kind == "joycon" else "unlock it, and check its Wi-Fi"
        troubles.append(f"Out of touch: {cure}.")
    elif rate is not None and rate < SLOW_FPS:
        troubles.append(f"{'Few' if rate else 'No'} pictures arrive: keep its page in front, nearer to the Wi-Fi.")
    elif device.look:
        troubles += device.look.warnings
    if battery is not None and battery <= LOW_BATTERY and not device.state.charging:
        troubles.append("The battery is low.")
    return Health(
        guest.id, guest.name, guest.kind, seat, None if seat is None else SEAT_COLOURS[seat], guest.plays,
        None if owner is guest else owner.name, guest.team, guest.ready, device.connected(now), rate,
        device.head(now) is not None, guest.camera is not None, battery, troubles,
        [] if evening.match or not guest.plays else _wants(evening, guest, starters),
    )  # fmt: skip


def _wants(evening: Evening, guest: Guest, starters: list[Guest]) -> list[str]:
    title, now, lobby = evening.title, evening.clock(), evening.lobby
    if title is None:
        return []
    if guest not in starters:
        return ["Sits this one out: the seats are full." if guest.device.connected(now) else "Out of touch."]
    needs, sees = title.needs, guest.kind not in HANDS
    watched = any(other.kind == "camera" for other in lobby.guests)
    wants = (
        ("head" in needs and not sees, "Needs a camera to look through."),
        ("place" in needs and "head" not in needs and not sees and not watched, "Needs a fixed camera to follow them."),
        ("wand" in needs and guest.kind in EYES and not lobby.hand_of(guest), "Needs a Joy-Con, or a phone as a wand."),
        (title.runs and guest.kind == "viewer", "Must leave the viewer, since players run."),
        ("cards" in needs and sees and not evening.table.seen_by(guest.id), "Sees no cards yet."),
        ("room" in needs and sees and evening.room and not evening.room.anchors, "Needs a room with anchors."),
        (sees and evening.landmarks.anchors and not guest.device.head(now), "Sees no anchor yet."),
    )
    return [words for applies, words in wants if applies]


def sightlines(evening: Evening) -> list[Sightline]:
    now, room = evening.clock(), evening.room
    return [
        Sightline(guest.name, _covered(room, look.camera, _settled(head.pose)))
        for guest in evening.lobby.guests
        if room and evening.landmarks.anchors and guest.kind == "camera"
        if (look := guest.device.look) and (head := guest.device.head(now))
    ]


def _settled(pose: Pose) -> Pose:
    """Without its tremor, so that the rays are seldom cast again."""
    (x, y, z), (i, j, k, w) = np.round(pose.position, 1).tolist(), np.round(pose.rotation, 2).tolist()
    return Pose((x, y, z), (i, j, k, w))


@lru_cache(maxsize=32)
def _covered(room: Room, camera: Camera, room_from_camera: Pose) -> Polygon:
    """Level rays at chest height, across the middle of the picture."""
    x, y, _ = room_from_camera.position
    outline = [(x, y)]
    for ray in camera.rays([(column, camera.cy) for column in np.linspace(0, camera.width - 1, _RAYS)]).tolist():
        across, along, _ = rotate(room_from_camera.rotation, (ray[0], ray[1], ray[2]))
        length = float(np.hypot(across, along)) or 1.0
        across, along = across / length, along / length
        # From a little way ahead, since a camera often stands against a wall or on a shelf.
        hit = room.space.first_hit((x + 0.3 * across, y + 0.3 * along, _CHEST_M), (across, along, 0.0), _SIGHT_M)
        outline.append(hit.point[:2] if hit else (x + _SIGHT_M * across, y + _SIGHT_M * along))
    return tuple(outline)
