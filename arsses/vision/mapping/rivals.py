"""Get a map out of a false reading of its last second.

While the camera turns towards things that it has not seen, a wrong sideways speed is all but excused by a wrong turn
and wrong depths. Adjustment never leaves such a reading, but it fits worse and worse. So a strained map is also
rebuilt from other guesses at that speed.
"""

import math

import numpy as np

from arsses.geometry.pose import Floats
from arsses.vision.mapping.atlas import FEATURE, aim_rays
from arsses.vision.mapping.bundle import Bundle
from arsses.vision.small import inverse, length

STRAINED = 1.8  # standard deviations
RECENT_S = 1.0
SIDEWAYS = 0.25  # radians of parallax a second, by which the rivals' speeds differ
DISTINCT = 0.008  # radians of parallax
CLEARLY = 60.0  # the misfit that a rival must save


def relieved(bundle: Bundle) -> Bundle:
    """An adjusted bundle, or a rival that fits clearly better."""
    bodies, chain = bundle.bodies, bundle.recent(RECENT_S)
    fresh = np.isin(bundle.points["host"], chain) & (bundle.points["kind"] == FEATURE)
    if len(chain) < 3 or not fresh.any():
        return bundle
    poses, times = bodies["pose"][chain], bodies["time"][chain]
    velocity = (poses[-1, :3, 3] - poses[0, :3, 3]) / (times[-1] - times[0])
    typical = float(np.median(bundle.points["guess"][fresh]))
    aside = poses[len(chain) // 2, :3, 0] * SIDEWAYS / typical

    def rebuilt(speed: Floats | None) -> Bundle:
        """At this speed over flat depths; or with none, at whatever speed suits the depths turned inside out."""
        rival = bundle.copy()
        points, moved = rival.points, rival.bodies["pose"]
        inverted = np.clip(2 * typical - points["nearness"][fresh], typical / 3, typical * 3)
        points["nearness"][fresh], points["guess"][fresh] = inverted if speed is None else typical, typical
        points["doubt"][fresh] = (0.1 if speed is None else 0.5) * typical
        aim_rays(rival.optics, rival.bodies, points, np.arange(len(points)))
        for n in range(1, len(chain)):
            before, body = moved[chain[n - 1]], chain[n]
            moved[body] = before @ inverse(poses[n - 1]) @ poses[n]
            if speed is not None:
                moved[body, :3, 3] = before[:3, 3] + speed * (times[n] - times[n - 1])
            rival.refit(body, rival.sights[rival.sights["keyframe"] == body], 0.1 if speed is None else 0.001)
        points["doubt"][fresh] = 0.7 * typical
        return rival.adjust(8)

    def is_better(rival: Bundle) -> bool:
        """One that only comes back to the same place is no other reading, and has let the scale slip on the way."""
        apart = length(rival.bodies["pose"][rival.newest, :3, 3] - poses[-1, :3, 3]) * typical
        return math.isfinite(rival.cost) and apart > DISTINCT and rival.misfit < bundle.misfit - CLEARLY

    rivals = filter(is_better, map(rebuilt, (velocity - aside, velocity + aside, None)))
    return min(rivals, key=lambda rival: rival.misfit, default=bundle)
