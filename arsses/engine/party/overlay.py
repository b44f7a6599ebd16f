"""What a phone or a headset draws in the room during a game on foot."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from arsses.engine.game import Viewer
from arsses.engine.party.figures import android
from arsses.engine.party.trails import Trails
from arsses.engine.plan import SEAT_COLOURS, Area, Pin
from arsses.engine.tick import player_in
from arsses.geometry.pose import Pose
from arsses.signals.inputs import Seat
from arsses.view.scene import Colour, Label, Node, Prism

Felt = tuple[float, str]  # when, and which rumble

BEACON = "arrow"
BLINDFOLD: Colour = (0.0, 0.0, 0.0, 1.0)
TWIN_S = 0.7  # longer than the gap in a rumble that keeps going, so that its twin does not flicker
_TWINS: dict[str, Colour] = {
    "hurt": (1.0, 0.1, 0.1, 0.5),
    "defeated": (0.6, 0.0, 0.0, 0.8),
    "hit": (1.0, 0.82, 0.3, 0.4),
    "boundary": (1.0, 0.6, 0.25, 0.5),
    "buzz": (1.0, 0.6, 0.25, 0.35),
}


def twin(rumble: str) -> Colour:
    """The tint at the picture's edges that stands for a rumble."""
    return _TWINS.get(rumble.partition(":")[0], (1.0, 1.0, 1.0, 0.3))


def androids(viewer: Viewer, seats: Iterable[Seat], trails: Trails, felt: Mapping[Seat, Felt]) -> dict[Seat, Node]:
    """The bots among these seats who are in the viewer's plain sight. One that hides is not even sent."""
    me = None if viewer.seat is None else player_in(viewer.inputs, viewer.seat)
    if me is None or me.head is None or me.virtual:
        return {}
    bodies, eye = {}, me.head.pose.position
    for seat in seats:
        other = player_in(viewer.inputs, seat)
        if other.virtual and other.head and viewer.setup.room.space.sees(eye, other.head.pose.position):
            body = android(seat, other.head.pose, trails.velocity(seat), eye)
            when, rumble = felt.get(seat, (0.0, ""))
            flash = max(0.8 - 2 * (viewer.time - when), 0.0) if rumble in ("hurt", "defeated") else 0.0
            tint = (*SEAT_COLOURS[viewer.setup.team_of(seat)][:3], body.tint[3])
            bodies[seat] = replace(body, tint=tint, flash=flash)
    return bodies


def name_tags(viewer: Viewer, bodies: Mapping[Seat, Node], roles: Mapping[Seat, str]) -> Iterator[Label]:
    for seat, body in bodies.items():
        words, (x, y, _) = f"{viewer.setup.name_of(seat)}\n{roles.get(seat, '')}".strip(), body.pose.position
        yield Label(body.id, words, position=(x, y, body.scale + 0.2), height=0.06, colour=body.tint)


def beacon(goal: Pin) -> Node:
    return Node("goal", BEACON, pose=Pose((*goal.place, 2.1)), scale=0.5, tint=goal.colour, glow=0.8, shadow=False)


def floor(areas: Iterable[Area]) -> tuple[Prism, ...]:
    return tuple(Prism(f"area:{n}", area.outline, "zone", colour=area.colour) for n, area in enumerate(areas))


def names(areas: Iterable[Area]) -> Iterator[Label]:
    for number, area in enumerate(areas):
        x, y = (sum(axis) / len(axis) for axis in zip(*area.outline, strict=True))
        if area.label:
            yield Label(f"area:{number}", area.label, position=(x, y, 0.2), height=0.2, colour=area.colour)
