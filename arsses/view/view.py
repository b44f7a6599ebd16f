"""One viewer's whole picture of a match. It holds only what that viewer may know."""

from msgspec import Struct

from arsses.geometry.pose import Pose
from arsses.view.hud import Panel
from arsses.view.scene import Burst, Colour, Label, Line, Node, Prism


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


class Broadcast(Struct, frozen=True):
    """What a TV shows: a view from a camera of the title's own, which is 16 by 9."""

    view: View
    world_from_camera: Pose
    focal: float  # in heights of the picture
