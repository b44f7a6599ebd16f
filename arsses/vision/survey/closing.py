"""Close the loops that the tracker gave up on.

When the map has drifted far, as it does with an unknown lens, an anchor that comes back into sight looks moved, and
the tracker pins it afresh. Its earlier sights are just what would straighten the map.
"""

import math
from collections.abc import Iterable

import numpy as np

from arsses.geometry.pose import Indices
from arsses.vision.mapping.atlas import KEYFRAME, MARKER, Atlas, Records
from arsses.vision.mapping.bundle import FALSE_SIGHT, Bundle
from arsses.vision.mapping.mapper import Mapper
from arsses.vision.markers.code import Code
from arsses.vision.small import difference, length

ROUNDS = 4
GUESSED_FOCAL = 0.1  # the share by which one may be wrong
MOST_STRAIN = 1.5  # times the cost of a sight before; past it, the anchor really was moved


class Loops:
    def __init__(self, mapper: Mapper) -> None:
        self.torn = False  # whether an adjustment had to leave loops open
        self.strain = math.inf  # the cost of a sight, after it
        self._mapper = mapper
        self._sights = mapper.atlas.sights  # as of the frame before: the atlas replaces the array, never empties it
        self._pins: dict[str, tuple[int, Indices]] = {}  # how often each had been unpinned, and its points
        self._dropped: list[tuple[str, Records, Indices]] = []  # sights, by corner, and their keyframes' serials

    def watch(self, codes: Iterable[Code]) -> None:
        """Call after each frame."""
        atlas, pins = self._mapper.atlas, {code.text: (code.unpinned, code.ids) for code in codes}
        for text, (unpinned, ids) in self._pins.items():
            if text not in pins or pins[text][0] != unpinned:
                sights = self._sights[np.isin(self._sights["point"], ids)]
                sights["point"] = np.searchsorted(ids, sights["point"])
                self._dropped.append((text, sights, atlas.bodies["serial"][sights["keyframe"]]))
        self._pins, self._sights = pins, atlas.sights

    def adjust(self) -> None:
        """The final adjustment, with the dropped sights if the map can be made to agree with them."""
        mapper, atlas = self._mapper, self._mapper.atlas
        self.strain = _strain(mapper.adjust_everything())
        atlas.sweep()
        before = atlas.bodies.copy(), atlas.points.copy(), atlas.sights, mapper.optics.copy()
        if not self._restore(atlas):
            return
        for _ in range(ROUNDS):
            atlas.points["kind"] = before[1]["kind"]  # no feature is to blame while the map is still bending
            closed = mapper.adjust_everything()
        if _agrees(closed) and _strain(closed) < MOST_STRAIN * self.strain:
            self.strain = _strain(closed)
        else:
            self.torn = True
            atlas.bodies[:], atlas.points[:], atlas.sights, mapper.optics[:] = before

    def outrank_gyro(self) -> None:
        """A gyro's bias was learnt through the lens as it was guessed. A closed loop measures that lens better."""
        bodies = self._mapper.atlas.bodies
        for slot in self._mapper.own_keyframes().tolist():
            turned = length(difference(np.eye(4), bodies["expected"][slot].copy())[:3])
            bodies["doubt"][slot, 0] = max(bodies["doubt"][slot, 0], GUESSED_FOCAL * turned)
        self.strain = _strain(self._mapper.adjust_everything())

    def _restore(self, atlas: Atlas) -> bool:
        count = len(atlas.sights)
        for text, dropped, serials in self._dropped:
            keyframes = atlas.bodies[dropped["keyframe"]]
            if text in self._pins:
                sights = dropped[(keyframes["kind"] == KEYFRAME) & (keyframes["serial"] == serials)]
                sights["point"] = self._pins[text][1][sights["point"]]
                atlas.sights = np.concatenate([atlas.sights, sights])
        return len(atlas.sights) > count


def _agrees(bundle: Bundle) -> bool:
    of_codes = bundle.points["kind"][bundle.sights["point"]] == MARKER
    return bool((bundle.errors[of_codes] > FALSE_SIGHT).mean() < 0.03)


def _strain(bundle: Bundle) -> float:
    return bundle.cost / max(len(bundle.sights), 1)
