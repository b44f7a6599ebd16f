"""What really happened in a simulated film. It is for scoring: nothing that plays or tracks may be given it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from arsses.geometry.pose import Floats, Pose
from arsses.sim.rig import Rig
from arsses.sim.scene import Scene
from arsses.sim.sheets import Code, Sheet


@dataclass(frozen=True)
class Truth:
    """Every time is a frame's timestamp."""

    scene: Scene
    rig: Rig

    def world_from_camera(self, timestamp: float) -> Pose:
        return self.rig.path(self.rig.exposed_at(timestamp))

    def markers(self, timestamp: float) -> dict[Code, Floats]:
        """The world corners of the code on each sheet's upper or outer side."""
        time = self.rig.exposed_at(timestamp)
        return {
            code: sheet.code_corners(side, time) for sheet, side, code in self._codes() if side == sheet.side_out(time)
        }

    def corners(self, timestamp: float) -> dict[str, Floats]:
        """The pixels at which each code that faces the camera was exposed, if wholly in the picture, covered or not."""
        time, camera = self.rig.exposed_at(timestamp), self.rig.camera
        found = {}
        for sheet, side, code in self._codes():
            if side == sheet.side_towards(self.rig.path(time).position, time):
                pixels = np.array([self._exposed(sheet, side, corner, time) for corner in range(4)])
                if ((pixels >= 0) & (pixels < (camera.width, camera.height))).all():
                    found[code.text] = np.abs(pixels - ((camera.width - 1) * self.rig.flaws.mirrored, 0))
        return found

    def _codes(self) -> Iterator[tuple[Sheet, int, Code]]:
        for sheet in self.scene.sheets:
            yield from ((sheet, side, face.code) for side, face in enumerate(sheet.faces) if face.code)

    def _exposed(self, sheet: Sheet, side: int, corner: int, time: float) -> Floats:
        lag = 0.0
        for _ in range(4):
            pixel = self.rig.pixels(sheet.code_corners(side, time + lag)[corner], self.rig.path(time + lag))
            lag = float(self.rig.row_lag(np.clip(np.nan_to_num(pixel), 0, self.rig.camera.height))[1])
        return pixel
