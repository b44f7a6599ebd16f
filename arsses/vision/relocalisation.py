"""Find the camera in the map when it is lost, and refuse unless the whole picture agrees."""

import numpy as np

from arsses.geometry.pose import Floats
from arsses.vision.features.follower import FeatureFollower, Matches
from arsses.vision.mapping.mapper import Mapper
from arsses.vision.mapping.places import likely_poses, look_of
from arsses.vision.motion.shutter import WIDTH, expose
from arsses.vision.motion.solver import OUTLIER, Belief, Solution, loosened, solve
from arsses.vision.pyramid import Pyramid
from arsses.vision.small import difference, length

EVERY = 2  # frames
NEAREST, OTHERS = 4, 12  # places tried in one attempt: those by the last pose, and the rest in turn
FEWEST_FEATURES = 25
COVERED = 0.6  # of the picture's regions that should show features: a repeated poster fills fewer


class Relocaliser:
    def __init__(self, mapper: Mapper, features: FeatureFollower) -> None:
        self._mapper, self._features = mapper, features
        self._attempts, self._next_frame = 0, 0

    def attempt(self, pyramid: Pyramid, last_pose: Floats, frame: int) -> tuple[Solution, Matches] | None:
        mapper, poses = self._mapper, self._mapper.atlas.bodies["pose"]
        if not mapper.places or frame < self._next_frame:
            return None
        slots = sorted(mapper.places, key=lambda slot: length(difference(last_pose, poses[slot])))
        others = np.roll(np.array(slots[NEAREST:], int), -OTHERS * self._attempts)[:OTHERS].tolist()
        self._attempts, self._next_frame = self._attempts + 1, frame + EVERY
        places = [(poses[slot], mapper.places[slot]) for slot in slots[:NEAREST] + others]
        verified = [
            self._verify(pyramid, pose, frame) for pose in likely_poses(mapper.optics, look_of(pyramid), places, 3)
        ]
        found = sorted((entry for entry in verified if entry), key=lambda entry: -len(entry[1].ids))
        if not found or any(length(difference(found[0][0].pose, other.pose)) > 0.2 for other, _ in found[1:]):
            return None
        return found[0]

    def _verify(self, pyramid: Pyramid, pose: Floats, frame: int) -> tuple[Solution, Matches] | None:
        optics, atlas = self._mapper.optics, self._mapper.atlas
        belief = Belief(pose, np.zeros(9), np.diag(np.repeat([100.0, 25.0, 4.0, 4.0], 3)))
        solution = solve(optics, belief, atlas.rows(np.zeros(0, np.int64)))
        for _ in range(2):
            matches = self._features.match(pyramid, optics, solution, frame)
            solution = solve(optics, belief, loosened(atlas.rows(*matches), 0.4), solution.step, slack=9)
            sound = matches.where(solution.errors < OUTLIER)
            if len(sound.ids) < FEWEST_FEATURES / 2:
                return None

        def regions(pixels: Floats) -> int:
            return len(np.unique(np.nan_to_num(pixels) * 6 // optics[WIDTH] @ (1, 100)))

        expected = expose(optics, solution.pose, solution.motion, atlas.rows(self._features.sought))
        enough = len(sound.ids) >= max(FEWEST_FEATURES, 0.35 * len(expected))
        return (solution, sound) if enough and regions(sound.pixels) >= max(COVERED * regions(expected), 5) else None
