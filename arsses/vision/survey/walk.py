"""What a survey remembers of one unbroken map: where the camera went, and how well it saw each anchor."""

import math
from dataclasses import dataclass, field

import numpy as np

from arsses.geometry.pose import Floats, Pose
from arsses.signals.tracking import Marker, Tracking
from arsses.vision.mapping.mapper import Mapper
from arsses.vision.mapping.saved import placed_features
from arsses.vision.markers.alignment import side_px
from arsses.vision.survey.closing import Loops

BLINK_SECONDS = 1.5  # an anchor out of sight for longer has been left behind


@dataclass
class Sightings:
    """Of one anchor."""

    first: float
    last: float
    seconds: float = 0.0
    largest_px: float = 0.0
    returned: float = -math.inf  # when it last came back into sight
    views: list[Floats] = field(default_factory=list)  # unit vectors towards the camera, a few degrees apart

    @property
    def sweep(self) -> float:
        """The widest angle between two views, in radians."""
        views = np.array(self.views)
        return math.acos(min(float((views @ views.T).min()), 1.0))

    def add(self, time: float, corners: Floats, towards_camera: Floats) -> None:
        if time - self.last > BLINK_SECONDS:
            self.returned = time
        else:
            self.seconds += min(time - self.last, 0.2)
        self.last, self.largest_px = time, max(self.largest_px, side_px(corners))
        view = towards_camera / np.linalg.norm(towards_camera)
        if not self.views or (np.array(self.views) @ view).max() < math.cos(0.04):
            self.views.append(view)


class Walk:
    def __init__(self, mapper: Mapper) -> None:
        self.mapper, self.loops = mapper, Loops(mapper)
        self.slots: dict[str, int] = {}  # of the anchors that are pinned in the atlas
        self.sightings: dict[str, Sightings] = {}
        # For each stretch of unbroken tracking, when each anchor was last seen in it.
        self._stretches: dict[int, dict[str, float]] = {mapper.breaks: {}}
        self._times: list[float] = []
        self._poses: list[Floats] = []
        self._forces: list[Floats] = []  # the accelerometer's mean in each frame; zero without one

    @property
    def came_back(self) -> bool:
        """Whether the walk came back to one of its first anchors after finding its last."""
        return self._closes({text: sightings.last for text, sightings in self.sightings.items()})

    @property
    def closed(self) -> bool:
        """And did so with no break in tracking, across which nothing would tie the loop's ends together."""
        return any(map(self._closes, self._stretches.values()))

    @property
    def frames(self) -> int:
        return len(self._times)

    def add(self, tracking: Tracking, pose: Pose, anchors: list[Marker]) -> None:
        time, samples = tracking.frame.time, tracking.frame.imu
        self._times.append(time)
        self._poses.append(pose.matrix())
        self._forces.append(np.mean([sample.accel for sample in samples], axis=0) if samples else np.zeros(3))
        for marker in anchors:
            if marker.seen and marker.corners is not None and marker.world_from_marker:
                towards_camera = np.subtract(pose.position, marker.world_from_marker.position)
                self.sightings.setdefault(marker.text, Sightings(time, time)).add(time, marker.corners, towards_camera)
                self._stretches.setdefault(self.mapper.breaks, {})[marker.text] = time

    def cameras(self) -> Floats:
        """Every frame's world_from_camera, corrected as the map has since corrected the keyframe after it."""
        poses, times = np.array(self._poses), np.array(self._times)
        keyframes = self.mapper.atlas.bodies[self.mapper.own_keyframes()]
        then = poses[np.minimum(np.searchsorted(times, keyframes["time"]), len(times) - 1)]
        following = np.minimum(np.searchsorted(keyframes["time"], times), len(keyframes) - 1)
        return np.asarray((keyframes["pose"] @ np.linalg.inv(then))[following] @ poses)

    def forces(self) -> Floats:
        return np.array(self._forces)

    def anchor_poses(self) -> Floats:
        """Each anchor's world_from_marker, in the order of `slots`."""
        return np.array(self.mapper.atlas.bodies["pose"][list(self.slots.values())])

    def points(self) -> Floats:
        rows = self.mapper.atlas.rows(placed_features(self.mapper))
        return rows[:, :3] / rows[:, 3:4]

    def _closes(self, last_seen: dict[str, float]) -> bool:
        texts = sorted(self.slots, key=lambda text: self.sightings[text].first)
        if len(texts) < 3:
            return True
        first, second, found = texts[0], texts[1], self.sightings[texts[-1]].first
        by_first = last_seen.get(first, -math.inf) >= found - BLINK_SECONDS
        by_second = last_seen.get(second, -math.inf) >= self.sightings[second].returned > found
        return texts[-1] in last_seen and (by_first or by_second)
