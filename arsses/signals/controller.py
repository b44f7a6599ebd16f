"""What a hand-held controller delivers, be it a Joy-Con or a phone."""

from dataclasses import dataclass
from typing import NamedTuple

from arsses.signals.frames import ImuSample

GRAVITY = 9.80665  # m/s²
LONGEST_GAP_S = 0.25  # between samples; motion is not guessed across a longer one


class ButtonEdge(NamedTuple):
    time: float
    button: str
    down: bool
    at: tuple[float, float] | None = None  # of a touch: right of and below the screen's middle, from -1 to 1


@dataclass(frozen=True)
class ControllerState:
    """How a controller is now, and all that it did since it was last asked. Times are on one clock."""

    connected: bool = True
    side: str = ""  # "left" or "right", for a Joy-Con
    buttons: frozenset[str] = frozenset()
    edges: tuple[ButtonEdge, ...] = ()
    stick: tuple[float, float] = (0.0, 0.0)  # right and up, held upright
    samples: tuple[ImuSample, ...] = ()  # x towards the trigger, y left, z out of the buttons
    has_gyro: bool = True  # otherwise the samples' rates are zero
    battery: float | None = None  # 0 to 1
    charging: bool = False

    @property
    def taps(self) -> frozenset[str]:
        """Buttons that went down, even if already let go."""
        return frozenset(edge.button for edge in self.edges if edge.down)
