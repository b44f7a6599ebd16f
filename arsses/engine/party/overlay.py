"""What a phone or a headset draws in the room during a game on foot."""

from collections.abc import Iterable, Iterator

from arsses.engine.game import Viewer
from arsses.engine.party.figures import android
from arsses.engine.party.trails import Trails
from arsses.engine.plan import Area
from arsses.engine.tick import player_in
from arsses.signals.inputs import Seat
from arsses.view.scene import Colour, Label, Node, Prism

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


def androids(viewer: Viewer, seats: Iterable[Seat], trails: Trails) -> Iterator[Node]:
    """The bots among these seats who are in the viewer's plain sight. One that hides is not even sent."""
    me = None if viewer.seat is None else player_in(viewer.inputs, viewer.seat)
    if me is None or me.head is None or me.virtual:
        return
    for seat in seats:
        other = player_in(viewer.inputs, seat)
        if (
            other.virtual
            and other.head
            and viewer.setup.room.space.sees(me.head.pose.position, other.head.pose.position)
        ):
            yield android(seat, other.head.pose, trails.velocity(seat))


def floor(areas: Iterable[Area]) -> tuple[Prism, ...]:
    return tuple(Prism(f"area:{n}", area.outline, "zone", colour=area.colour) for n, area in enumerate(areas))


def names(areas: Iterable[Area]) -> Iterator[Label]:
    for number, area in enumerate(areas):
        x, y = (sum(axis) / len(axis) for axis in zip(*area.outline, strict=True))
        if area.label:
            yield Label(f"area:{number}", area.label, position=(x, y, 0.2), height=0.2, colour=area.colour)
