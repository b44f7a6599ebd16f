"""One viewer's whole picture of a match. It holds only what that viewer may know."""

from collections.abc import Sequence

from msgspec import Struct, structs

from arsses.geometry.pose import Pose
from arsses.view.hud import Panel
from arsses.view.scene import Burst, Colour, Label, Line, Node, Prism

Thing = Node | Label | Burst | Prism | Line


class Cue(Struct, frozen=True, omit_defaults=True):
    """Something heard or felt, once."""

    sound: str = ""
    speech: str = ""
    rumble: str = ""


class View(Struct, frozen=True, omit_defaults=True):
    time: float = 0.0  # match seconds; start times in nodes and bursts are on this clock
    nodes: tuple[Node, ...] = ()
    labels: tuple[Label, ...] = ()
    bursts: tuple[Burst, ...] = ()
    hud: tuple[Panel, ...] = ()
    vignette: Colour | None = None  # tints the picture's edges, as when hurt
    cues: tuple[Cue, ...] = ()  # raised since this viewer's previous view
    prisms: tuple[Prism, ...] = ()
    lines: tuple[Line, ...] = ()
    over_furniture: bool = False  # the scene runs on beyond the room, so Objects warn but hide nothing

    def holding(self, things: Sequence[Thing]) -> "View":
        """With these things for its scene."""
        return structs.replace(
            self,
            nodes=tuple(thing for thing in things if type(thing) is Node),
            labels=tuple(thing for thing in things if type(thing) is Label),
            bursts=tuple(thing for thing in things if type(thing) is Burst),
            prisms=tuple(thing for thing in things if type(thing) is Prism),
            lines=tuple(thing for thing in things if type(thing) is Line),
        )


class Broadcast(Struct, frozen=True):
    """What a TV shows: a view from a camera of the title's own, which is 16 by 9."""

    view: View
    world_from_camera: Pose
    focal: float  # in heights of the picture
