"""Small things that titles set in a room all draw: poses, sparks, passing words and arrows."""

import math
from collections.abc import Iterable

from msgspec import Struct

from arsses.engine.body import bearing
from arsses.engine.menu import GOLD
from arsses.engine.party.figures import heading
from arsses.geometry.pose import UP, Pose, Vec3, turn_about
from arsses.signals.inputs import Located
from arsses.view.hud import Panel, Text
from arsses.view.scene import Burst, Colour, Label

_SPARK_S = 1.0
_IN_SIGHT_RAD = 0.55


def standing(place: Vec3, yaw: float) -> Pose:
    """For a model that faces `yaw`, from +x towards +y."""
    return Pose(place, turn_about(UP, yaw + math.pi / 2))


class Spark(Struct, frozen=True, array_like=True):
    time: float
    place: Vec3
    colour: Colour
    radius: float
    words: str


class Flourishes(Struct):
    """What has just happened, kept for as long as it shows."""

    sparks: list[Spark] = []
    headline: str = ""
    detail: str = ""
    until: float = 0.0

    def spark(self, time: float, place: Vec3, colour: Colour, radius: float = 0.25, words: str = "") -> None:
        self.sparks = [*self._alight(time), Spark(time, place, colour, radius, words)]

    def announce(self, time: float, headline: str, detail: str = "", seconds: float = 4.0) -> None:
        self.headline, self.detail, self.until = headline, detail, time + seconds

    def bursts(self, time: float) -> tuple[Burst, ...]:
        return tuple(
            Burst(f"spark {index}", spark.time, position=spark.place, colour=spark.colour, radius=spark.radius)
            for index, spark in enumerate(self._alight(time))
        )

    def labels(self, time: float) -> tuple[Label, ...]:
        rising = ((spark, spark.place[2] + 0.15 + 0.2 * (time - spark.time)) for spark in self._alight(time))
        return tuple(
            Label(f"spark {index}", spark.words, position=(*spark.place[:2], height), height=0.07, colour=spark.colour)
            for index, (spark, height) in enumerate(rising)
            if spark.words
        )

    def panels(self, time: float) -> tuple[Panel, ...]:
        rows = tuple(row for row in (Text(self.headline, 0.05, GOLD), Text(self.detail, 0.038)) if row.text)
        return (Panel("bottom", rows),) if time < self.until else ()

    def _alight(self, time: float) -> list[Spark]:
        return [spark for spark in self.sparks if time - spark.time < _SPARK_S]


def arrows(head: Located | None, things: Iterable[tuple[Vec3, str, Colour]]) -> tuple[Panel, ...]:
    """On each side of the HUD, the first of these named places that is out of sight that way."""
    panels: dict[bool, Panel] = {}
    for place, name, colour in things if head else ():
        assert head
        turn = math.remainder(bearing(head.pose.position, place) - heading(head.pose), math.tau)
        if abs(turn) > _IN_SIGHT_RAD and (left := turn > 0) not in panels:
            rows = Text("←" if left else "→", 0.11, colour), Text(name, 0.036)
            panels[left] = Panel("left" if left else "right", rows, backdrop=False)
    return tuple(panels.values())
