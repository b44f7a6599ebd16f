"""Pin resting codes to the world, so that they neither jitter nor vanish, yet follow at once when moved."""

import math

import numpy as np

from arsses.codes.payload import parse
from arsses.geometry.lens import FX
from arsses.geometry.pose import Floats, Indices
from arsses.jit import kernel
from arsses.vision.features.follower import Matches, joined
from arsses.vision.mapping.atlas import MARKER, Atlas, Records
from arsses.vision.markers.alignment import Alignment, side_px
from arsses.vision.markers.code import CORNERS, Code
from arsses.vision.markers.planar import DECISIVE, planar_poses
from arsses.vision.motion.shutter import HEIGHT, WIDTH, expose, exposed_at, flow_of
from arsses.vision.motion.solver import Solution
from arsses.vision.small import add, difference, dot, inverse, length, place_of, transformed, triple, turned, unturned

ANCHOR_DOUBT = (0.002, 0.0005)  # radians and metres; one that is further off pulls ever less
ANCHOR_MOVED = 0.03  # metres
AGREEMENT = 0.0014  # radians between where a code is and where it is pinned
MOST_STRIKES = 12
UNVOUCHED_DRIFT = 0.005
LOOP_DRIFT = 0.04  # radians: more than one window of keyframes explores
REST_SECONDS = 0.2
IN_THE_AIR_SECONDS = 0.4  # for which a moving code's last place still counts
GONE_FRAMES = 450  # for which a card can be covered before it counts as taken away
SURE = 100.0  # conviction past which the mirror-image pose is no longer weighed


def matches_of(codes: list[Code]) -> Matches:
    return joined(*(Matches(code.ids, code.found.points, code.found.covariances) for code in codes if code.found))


@kernel
def _exposed(
    optics: Floats, pose: Floats, motion: Floats, bodies: Records, slots: Indices, sizes: Floats
) -> tuple[Floats, Floats, Indices]:
    """Pinned codes' corners, their speed, and whether each faces the camera with its middle in the picture."""
    quads, speeds, shows = np.empty((len(slots), 4, 2)), np.empty((len(slots), 2)), np.empty(len(slots), np.int64)
    for n in range(len(slots)):
        marker, u, v = bodies[slots[n]]["pose"], 0.0, 0.0
        offset = add(place_of(marker), place_of(pose), -1.0)
        for corner in range(4):
            point = unturned(pose, add(offset, turned(marker, triple(CORNERS[corner], 0)), sizes[n]))
            quads[n, corner, 0], quads[n, corner, 1] = exposed_at(optics, motion, point, 1.0)
            u, v = u + quads[n, corner, 0] / 4, v + quads[n, corner, 1] / 4
        x, y, _ = flow_of(motion, unturned(pose, offset), 1.0)
        scale = optics[FX] / math.sqrt(dot(offset, offset))
        speeds[n, 0], speeds[n, 1] = x * scale, y * scale
        shows[n] = 0 < u < optics[WIDTH] and 0 < v < optics[HEIGHT] and side_px(quads[n]) > 0
    return quads, speeds, shows


def _homogeneous(pose: Floats, points: Floats) -> Floats:
    result = np.ones((len(points), 4))
    result[:, :3] = transformed(pose, points)
    return result


class Pins:
    def __init__(self, atlas: Atlas, codes: dict[str, Code], patient: bool, calibrated: bool) -> None:
        self.atlas, self.codes, self._patient = atlas, codes, patient
        self._leeway = 1 if calibrated and not patient else 8  # a wrong focal length makes every turn drift
        self.closing_loop = False  # a code has come back into sight, and the map has drifted from it
        self.wants_keyframe = False
        self._doubters: set[Code] = set()  # anchors that have disagreed since one last agreed
        self._vouched_drift = 0.0  # the map's drift then
        for code in codes.values():
            code.slot, code.pose, code.resting_since, code.moved = None, None, None, False
            if code.listed is not None:
                self.pin(code, code.listed, 0.0)

    def pinned(self) -> list[Code]:
        return [code for code in self.codes.values() if code.slot is not None]

    def steady(self) -> list[Code]:
        """Those in sight, and last found where they are pinned."""
        return [code for code in self.pinned() if code.found and code.believed and not code.strikes]

    def vouch(self, drift: float) -> None:
        """Note that an anchor, or the saved map, has just agreed with the pose."""
        self._doubters.clear()
        self._vouched_drift = drift

    def map_is_wrong(self, camera_pose: Floats, drift: float) -> bool:
        """Whether that is likelier than that the anchors which disagree were moved. A bumped one stays on its wall."""
        if len(self._doubters) != 1 or drift - self._vouched_drift < UNVOUCHED_DRIFT:
            return len(self._doubters) > 1
        (code,) = self._doubters
        if not code.found or code.pose is None or code.listed is None or code.found.fit < 0.9:
            return False
        slid = inverse(code.listed) @ code.pose
        return bool(
            slid[2, 2] < math.cos(0.2) or abs(slid[2, 3]) > 0.06 + 0.04 * length(camera_pose[:3, 3] - code.pose[:3, 3])
        )

    def may_be_wronged(self, code: Code) -> bool:
        """Whether it was taken for moved on the word of a map that nothing has vouched for since."""
        return code in self._doubters

    def place_of(self, code: Code) -> Floats:
        return np.array(self.atlas.bodies["pose"][code.slot])

    def pin(self, code: Code, pose: Floats, drift: float) -> None:
        atlas = self.atlas
        code.slot, code.pose, code.strikes, code.drift_then = atlas.add_body(MARKER, pose), pose, 0, drift
        code.ids, code.conviction = atlas.add_points(MARKER, code.slot, 4), 0.0
        atlas.points["ray"][code.ids] = code.points
        if code.listed is not None and not code.moved:
            body = atlas.bodies[code.slot]
            body["listed"], body["expected"], body["doubt"], code.conviction = True, code.listed, ANCHOR_DOUBT, SURE
        self.wants_keyframe = True

    def unpin(self, code: Code) -> None:
        if code.slot is not None:
            self.atlas.remove_body(code.slot)
            if code.listed is not None:
                self._doubters.add(code)
            code.moved, code.unpinned = code.listed is not None, code.unpinned + 1
        code.slot, code.resting_since, code.strikes = None, None, 0

    def corners(self, optics: Floats, pose: Floats, motion: Floats) -> dict[str, Floats]:
        """Where the pinned codes that are in the picture should be. Also sets how fast each should be moving."""
        pinned = self.pinned()
        if not pinned:
            return {}
        slots, sizes = np.array([code.slot for code in pinned]), np.array([code.size for code in pinned])
        corners = {}
        for code, quad, speed, shows in zip(
            pinned, *_exposed(optics, pose, motion, self.atlas.bodies, slots, sizes), strict=True
        ):
            if shows:
                corners[code.text], code.speed = quad, speed
        return corners

    def judge(self, optics: Floats, camera: Solution, drift: float, doubt: float) -> list[Code]:
        """Those in sight that are where they were pinned, allowing for the map's drift and the pose's doubt."""
        seen = [code for code in self.pinned() if code.found and code.believed]
        matches = matches_of(seen)
        misses = expose(optics, camera.pose, camera.motion, self.atlas.rows(matches.ids)) - matches.pixels
        errors = np.nan_to_num(np.sqrt((misses**2).reshape(-1, 8).sum(axis=1) / 4), nan=1e6)
        noises = np.sqrt(matches.covariances[:, ::2].reshape(-1, 8).mean(axis=1))
        agreeing, self.closing_loop = [], False
        for code, error, noise in zip(seen, errors.tolist(), noises.tolist(), strict=True):
            assert code.found
            allowed = AGREEMENT * optics[FX] + 3 * noise + 0.1 * length(code.smear)
            side = side_px(code.found.corners)
            if error < allowed:
                code.strikes, code.drift_then = 0, drift
                code.usual_fit += 0.3 * (code.found.fit - code.usual_fit) if code.usual_fit else code.found.fit
                agreeing.append(code)
                if code.listed is not None and not code.moved:
                    self.vouch(drift)
            elif code.found.fit < max(0.85, code.usual_fit - 0.04) and error < allowed + 0.2 * side:
                code.found = None  # partly covered, and so perhaps misread
            else:
                code.strikes += 1
                nudge = ANCHOR_MOVED / code.size if code.listed is not None else 0.08
                wandered = (drift - code.drift_then) * self._leeway + doubt
                too_far = error > allowed + nudge * side + wandered * optics[FX]
                if too_far or (code.strikes > MOST_STRIKES * (1 if code.listed is None else 4) and not self._patient):
                    self.unpin(code)
                else:
                    self.wants_keyframe |= code.strikes <= MOST_STRIKES  # the map may be what is wrong
                    self.closing_loop |= code.strikes <= 4 and drift - code.drift_then > LOOP_DRIFT
        return agreeing

    def place(self, optics: Floats, pose: Floats, motion: Floats, time: float, drift: float, at_once: bool) -> None:
        """Give every code the pose to show it at. One that has come to rest is pinned; with `at_once`, any in sight."""
        for code in self.codes.values():
            if code.slot is not None:
                self._keep_pinned(code, optics, pose, motion)
            elif code.found and code.believed:
                self._follow(code, code.found, optics, pose, motion)
                if (
                    code.pose is not None
                    and not code.worn
                    and (at_once or self._has_rested(code, code.found, optics, pose, motion, time))
                ):
                    self.pin(code, code.pose, drift)
            elif time - code.seen_at > IN_THE_AIR_SECONDS:
                code.pose = code.resting_since = None
            if code.found and (other := self._other_side(code)) and not other.found:
                self.unpin(other)
                other.pose = None

    def weigh_flips(self, optics: Floats, pose: Floats, motion: Floats) -> None:
        """Gather evidence on the young pins in sight, and turn over any that lean the wrong way."""
        for code in [code for code in self.pinned() if code.found and code.conviction < SURE][:4]:
            assert code.found
            held = inverse(self.place_of(code)) @ pose
            options = planar_poses(optics, motion, code, code.found)
            if len(options) == 2:
                near, far = sorted(options, key=lambda option: length(difference(held, option.pose)[:3]))
                distinct = length(difference(near.pose, far.pose)[:3]) > 0.05
                code.conviction += far.cost - near.cost if distinct else SURE / 2
                if code.conviction < -DECISIVE:
                    drift = code.drift_then
                    self.unpin(code)
                    self.pin(code, pose @ inverse(far.pose), drift)

    def _keep_pinned(self, code: Code, optics: Floats, pose: Floats, motion: Floats) -> None:
        code.pose = self.place_of(code)
        if code.listed is not None:
            if not code.moved and length(code.pose[:3, 3] - code.listed[:3, 3]) > ANCHOR_MOVED and not code.strikes:
                self.unpin(code)
        elif code.found and code.strikes:
            self._follow(code, code.found, optics, pose, motion)
        elif code.missed > GONE_FRAMES and code.size < 0.1:
            self.unpin(code)

    def _follow(self, code: Code, found: Alignment, optics: Floats, pose: Floats, motion: Floats) -> None:
        options = planar_poses(optics, motion, code, found)
        poses = [pose @ inverse(option.pose) for option in options if option.cost < options[0].cost + DECISIVE]
        if len(poses) > 1:  # the picture cannot tell: go by how it lay before, or how its nearest neighbour lies
            others = [other.pose for other in self.pinned() if other.pose is not None]
            near = min(others, key=lambda other: length(other[:3, 3] - poses[0][:3, 3]), default=poses[0])
            normal = (near if code.pose is None else code.pose)[:3, 2]
            poses.sort(key=lambda option: -option[:3, 2] @ normal)
        code.pose = poses[0] if poses else code.pose

    def _has_rested(
        self, code: Code, found: Alignment, optics: Floats, pose: Floats, motion: Floats, time: float
    ) -> bool:
        assert code.pose is not None
        if code.resting_since:
            since, then = code.resting_since
            moved_px = np.abs(expose(optics, pose, motion, _homogeneous(then, code.points)) - found.points).max()
            # A map whose scale or lens is off makes a still code seem to move, and needs that very code to mend it.
            swept = length(motion[3:6]) / length(code.pose[:3, 3] - pose[:3, 3]) * 0.4 + length(motion[:3]) * 0.05
            if moved_px < (2 * AGREEMENT + swept * (time - since)) * optics[FX] + 0.1 * length(code.smear):
                # A code of a wrongly guessed size never agrees for long, and should disturb the map ever less.
                return time - since >= REST_SECONDS * (1 if code.size_known else 2 ** min(code.unpinned, 6))
        code.resting_since = time, code.pose
        return False

    def _other_side(self, code: Code) -> Code | None:
        side = (payload := parse(code.text)) and payload.other_side
        return self.codes.get(side.text) if side else None
