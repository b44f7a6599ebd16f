"""Paper. A sheet's frame has its origin at the centre, x to the front's right, y to its top and z out of the front."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from arsses.codes.patterns import QUIET_MODULES
from arsses.geometry.pose import ORIGIN, Floats, Pose, Vec3, compose, turn_about
from arsses.signals.frames import Pixels
from arsses.sim.glide import Glide

_CODE_CORNERS = np.array([(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)])


@dataclass(frozen=True)
class Code:
    """Where an upright code is printed on a face. Only scoring and the steering of hands use this."""

    text: str
    size: float
    centre: tuple[float, float] = (0.0, 0.0)  # metres right of and above the face's centre


@dataclass(frozen=True, eq=False)
class Face:
    picture: Pixels  # any RGB picture, stretched over the whole face
    size: tuple[float, float]  # metres across and down
    code: Code | None = None


def qr_face(
    text: str, size: float, error: str = "M", mask: int | None = None, paper: tuple[float, float] | None = None
) -> Face:
    """White paper with a code in its middle; by default just large enough for the quiet zone."""
    import segno

    pattern = np.array(segno.make_qr(text, error=error, mask=mask, boost_error=False).matrix, np.float32)
    modules, texels = len(pattern), 1024
    paper = paper or (size * (1 + 2 * QUIET_MODULES / modules),) * 2

    def coverage(side_m: float) -> Floats:
        """The share of each texel that each module covers."""
        edges = (np.linspace(-0.5, 0.5, modules + 1) * size / side_m + 0.5) * texels
        return np.diff(np.clip(edges - np.arange(texels)[:, None], 0, 1), axis=1)

    ink = coverage(paper[1]) @ pattern @ coverage(paper[0]).T
    grey = np.rint(255 * np.clip(1 - ink, 0, 1) ** (1 / 2.2)).astype(np.uint8)
    return Face(np.dstack([grey] * 3), paper, Code(text, size))


_BLANK = np.full((2, 2, 3), 255, np.uint8)


@dataclass(eq=False)
class Sheet:
    front: Face
    place: Pose | Callable[[float], Pose]  # world from sheet before any move; a function of time if it is worn
    back: Face | None = None  # upright once the sheet is turned over from side to side
    curl: float = 0.0  # metres by which its side edges stand proud of its middle
    _moves: Glide = field(default_factory=lambda: Glide(np.zeros(5)), init=False)  # shift, twist, turn-over

    def __post_init__(self) -> None:
        self.faces = (self.front, self.back or Face(_BLANK, self.front.size))

    @property
    def texts(self) -> list[str]:
        """Of its codes, the front's first."""
        return [face.code.text for face in self.faces if face.code]

    @property
    def face_up(self) -> bool:
        """Whether the front will show once every move so far is over."""
        return bool(math.cos(self._moves.final[4]) > 0)

    def move(self, time: float, by: Vec3 = ORIGIN, seconds: float = 0.5, twist: float = 0.0) -> None:
        """Slide or lift it in world axes, and twist it in its own plane."""
        self._moves.add(time, seconds, (*by, twist, 0.0))

    def turn_over(self, time: float, seconds: float) -> None:
        self._moves.add(time, seconds, (0.0, 0.0, 0.0, 0.0, math.pi if self.face_up else -math.pi))

    def pose(self, time: float) -> Pose:
        x, y, z, twist, turn = self._moves(time).tolist()
        clearance = abs(math.sin(turn)) * (self.front.size[0] / 2 + 0.012) + abs(self.curl) / 2
        turned = Pose((0.0, 0.0, clearance), compose(turn_about((0, 0, 1), twist), turn_about((0, 1, 0), turn)))
        return Pose((x, y, z)) @ (self.place if isinstance(self.place, Pose) else self.place(time)) @ turned

    def surface(self, points: Floats, time: float) -> Floats:
        """Where points (n, 2) of the front are in the world."""
        bend = self.curl * ((2 * points[:, 0] / self.front.size[0]) ** 2 - 0.5)
        world_from_sheet = self.pose(time).matrix()
        return np.asarray(np.column_stack([points, bend]) @ world_from_sheet[:3, :3].T + world_from_sheet[:3, 3])

    def code_corners(self, side: int, time: float) -> Floats:
        """The code's own top left, top right, bottom right and bottom left. Side 0 is the front."""
        code = self.faces[side].code
        assert code is not None
        return self.surface((_CODE_CORNERS * code.size + code.centre) * (-1 if side else 1, 1), time)

    def side_towards(self, eye: Vec3, time: float) -> int:
        return int(self.pose(time).inverse().apply(eye)[2] < 0)

    def side_out(self, time: float) -> int:
        """The side that faces away from what the sheet lies on."""
        return int(math.cos(self._moves(time)[4]) < 0)
