"""One camera pose a frame, from codes, natural features and the IMU together."""

import math
from dataclasses import dataclass

import numpy as np

from arsses.geometry.pose import Floats
from arsses.signals.frames import Frame
from arsses.vision.consensus import FEWEST_FEATURES, agree
from arsses.vision.features.corners import new_corners
from arsses.vision.features.follower import MOST_FEATURES, NO_MATCHES, FeatureFollower, Matches, joined, nearness_from
from arsses.vision.mapping.bundle import OpticsPrior
from arsses.vision.mapping.mapper import Mapper
from arsses.vision.mapping.saved import SavedMap, restore
from arsses.vision.markers.code import Code
from arsses.vision.markers.follower import CodeFollower
from arsses.vision.markers.pins import Pins, matches_of
from arsses.vision.markers.planar import UNKNOWN_SPIN, apparent_spin, locate
from arsses.vision.motion.filter import PLACE, TURN, MotionFilter
from arsses.vision.motion.solver import Solution
from arsses.vision.motion.steadier import Steadier
from arsses.vision.pyramid import Pyramid
from arsses.vision.relocalisation import Relocaliser

FEATURES_A_CODE = 15  # how many fewer are needed for each pinned code in sight
UNSURE = np.array([0.05, 0.1])  # radians and metres of doubt past which no pose is given
ROUGHEST_START = 0.25  # metres of doubt; the map then narrows it before any pose is given
HOPELESS = 0.12  # radians of doubt past which the pose must be found afresh
LONGEST_GAP = 0.5  # seconds between frames
SETTLING_KEYFRAMES = 12  # made at first, ever more rarely, even if the camera is still, to average the codes' poses
FRESH_START_SECONDS = 1.5  # lost among codes that the map cannot place, or with hardly any map


@dataclass(frozen=True)
class Options:
    live: bool = False
    saved_map: SavedMap | None = None
    surveying: bool = False  # codes that disagree with the map are trusted for longer, to close its loops


class Localiser:
    def __init__(self, prior: OpticsPrior, codes: CodeFollower, options: Options) -> None:
        self.optics = prior.optics.copy()
        self.motion, self.steadier = MotionFilter(), Steadier()
        self.located = False
        self.error_px = 0.0
        self._prior, self._codes, self._options = prior, codes, options
        self._anchored = any(code.listed is not None for code in codes.codes.values())
        self._frame = self._keyframe_frame = self._planted = 0
        self._nearness = 0.5
        self._lost_at = -math.inf
        self._new_map()

    def step(self, frame: Frame, before: Pyramid | None, pyramid: Pyramid) -> None:
        self._frame += 1
        self.motion.inertial.extend(frame.imu)
        seconds = frame.time - self.motion.time
        if self.located and before and 0 < seconds < LONGEST_GAP:
            self._follow(frame.time, before, pyramid)
            self.steadier.ease(self.motion.pose, self.motion.motion, seconds)
        else:
            self._lose()
            self._codes.follow(before, pyramid, self.optics, frame.time, {})
        if not self.located or self._should_start_again():
            self._find_pose(frame.time, pyramid)
        self.mapper.end_frame(self.motion, self._measured())

    def shown_pose(self) -> Floats | None:
        """None while lost, or too unsure to be believed."""
        return self.steadier.shown_from_world @ self.motion.pose if self.located and not self._unsure() else None

    def expected_corners(self) -> dict[str, Floats]:
        return self.pins.corners(self.optics, self.motion.pose, self.motion.motion)

    def _new_map(self) -> None:
        self.mapper = Mapper(self._prior, self.optics, self._options.live)
        if self._options.saved_map:
            restore(self._options.saved_map, self.mapper)
        self.features = FeatureFollower(self.mapper.atlas)
        self.pins = Pins(self.mapper.atlas, self._codes.codes, self._options.surveying, self._prior.calibrated)
        self._relocaliser = Relocaliser(self.mapper, self.features)
        self._has_codes = self._anchored

    def _landmarks(self) -> list[Code]:
        return [code for code in self._codes.seen() if not code.worn]

    def _measured(self) -> Matches:
        return joined(self.features.followed, matches_of(self.pins.pinned()))

    def _unsure(self) -> bool:
        doubt = np.array([self.motion.doubt(TURN), self.motion.doubt(PLACE)])
        return bool((np.hypot(doubt, self.mapper.adrift * self._anchored) > UNSURE).any())

    def _follow(self, time: float, before: Pyramid, pyramid: Pyramid) -> None:
        optics, motion, mapper = self.optics, self.motion, self.mapper
        if (correction := mapper.land()) is not None:
            motion.shift(correction)
            self.steadier.absorb(correction)
        belief = motion.predict(time)
        guess, flowed = self.features.glance(before, pyramid, optics, belief, matches_of(self.pins.steady()[:3]))
        self._codes.follow(before, pyramid, optics, time, self.pins.corners(optics, guess.pose, guess.motion))
        self.features.budget = max(MOST_FEATURES - FEATURES_A_CODE * len(self.pins.steady()), MOST_FEATURES // 3)
        self.features.exposure = self._codes.exposure
        matches = self.features.match(pyramid, optics, guess, self._frame)
        adrift = mapper.adrift[0] if self._anchored else 0.0
        solution, sound, followed, self.error_px = agree(
            optics, belief, guess, matches, flowed, self.pins, mapper.drift, adrift
        )
        self.features.keep(matches, followed, blame=followed is sound and len(sound.ids) > 0)
        if not np.isfinite(solution.information).all():
            self._lose()
            return
        motion.update(solution)
        if motion.doubt(TURN) > HOPELESS or motion.doubt(PLACE) * self._nearness > 2 * HOPELESS:
            self._lose()
            return
        self.pins.place(optics, motion.pose, solution.motion, time, mapper.drift, at_once=False)
        mapper.follow(motion, self._measured(), closing_loop=self.pins.closing_loop)
        if not mapper.busy and self._wants_keyframe(sound):
            self._add_keyframe(pyramid, sound)

    def _wants_keyframe(self, sound: Matches) -> bool:
        mapper, waited = self.mapper, self._frame - self._keyframe_frame
        thinned = len(sound.ids) < min(0.7 * self._planted, 0.75 * self.features.budget)
        bare = len(sound.ids) < 30 and waited > 5
        settling = mapper.made < SETTLING_KEYFRAMES and waited > 1 + mapper.made**2 / 4
        if self.pins.wants_keyframe or thinned or bare or settling:
            return True
        return waited > 2 and mapper.novelty(self.motion.pose, self._nearness, mapper.atlas.keyframes()) > 1

    def _add_keyframe(self, pyramid: Pyramid, sound: Matches) -> None:
        motion, mapper = self.motion, self.mapper
        self.pins.weigh_flips(self.optics, motion.pose, motion.motion)
        codes = matches_of([code for code in self.pins.pinned() if code.believed])
        sights = joined(sound, codes)
        if len(sights.ids):
            self._nearness = float(np.median(nearness_from(motion.pose, mapper.atlas.rows(sights.ids))))
        slot = mapper.add_keyframe(motion, pyramid, sights, self._nearness)
        paper = [code.found.corners for code in self._codes.codes.values() if code.found]
        paper = [quad + 0.2 * (quad - quad.mean(axis=0)) for quad in paper]
        self.features.plant(
            pyramid, self.optics, slot, motion.motion, paper, mapper.around(slot, self._nearness), self._frame
        )
        self.pins.wants_keyframe = False
        self._keyframe_frame, self._planted = self._frame, len(self.features.followed.ids)

    def _lose(self) -> None:
        if self.located:
            self.located, self._lost_at, self.features.followed = False, self.motion.time, NO_MATCHES
            self.mapper.break_chain()
            if self._anchored:
                bodies, keyframes = self.mapper.atlas.bodies, self.mapper.atlas.keyframes()
                self.mapper.forget(keyframes[(bodies["adrift"][keyframes] > UNSURE).any(axis=1)])

    def _should_start_again(self) -> bool:
        """Whether the codes in sight know better than the map does."""
        seen = self._landmarks()
        if not self._anchored:
            return bool(seen) and not self._has_codes
        atlas = self.mapper.atlas
        if atlas.bodies["saved"][atlas.points["host"][self.features.followed.ids]].sum() >= 3 * FEWEST_FEATURES:
            self.pins.vouch(self.mapper.drift)
        if self.pins.map_is_wrong(self.motion.pose, self.mapper.drift):
            self._lose()
            self._new_map()
            return True
        return self._unsure() and not self.mapper.busy and any(code.listed is not None for code in seen)

    def _find_pose(self, time: float, pyramid: Pyramid) -> None:
        seen = self._landmarks()
        waited = time - self._lost_at > FRESH_START_SECONDS
        if not self.located and (found := self._relocaliser.attempt(pyramid, self.motion.pose, self._frame)):
            self._resume(time, pyramid, *found)
        elif by_codes := self._locate([code for code in seen if code.slot is not None], time):
            self._lose()
            self._resume(time, pyramid, by_codes[0], NO_MATCHES, by_codes[1])
        elif self._anchored:
            if waited and not self.located and any(map(self.pins.may_be_wronged, seen)):
                self._new_map()
        elif seen and (waited or not self._has_codes):
            self._begin(time, pyramid, seen)
        elif not self._has_codes and len(self.mapper.places) < (3 if waited else 1) and _has_texture(pyramid):
            self._begin(time, pyramid, [])

    def _locate(self, codes: list[Code], time: float) -> tuple[Solution, float] | None:
        """A pose from pinned codes and its doubt, if it is good enough to start from, and better than the present."""
        placed = [(code, code.found, self.pins.place_of(code)) for code in codes if code.found]
        if not placed:
            return None
        spin = self.motion.spin_at(time)
        located = locate(self.optics, placed, apparent_spin(self.optics, codes) if spin is None else (spin, 0.03))
        worst = self.mapper.adrift[1] / 2 if self.located else ROUGHEST_START
        return located if located and located[1] < worst else None

    def _begin(self, time: float, pyramid: Pyramid, codes: list[Code]) -> None:
        """Start a new map: in the first code's frame, or where the camera last was if poses were already given."""
        pose, first = self.motion.pose, self._frame == 1 or not len(self.mapper.atlas.features())
        self._lose()
        self._new_map()
        start = Solution(np.zeros(12), np.eye(12), pose, np.zeros(9), np.zeros(0), 0.0)
        origin = [(code, code.found, np.eye(4)) for code in codes if code.found and first]
        origin = sorted(origin, key=lambda entry: entry[0].size)[:1]  # a card, if there is one: it lies level
        if origin and (located := locate(self.optics, origin, UNKNOWN_SPIN)):
            start = start._replace(pose=located[0].pose)
        self.pins.place(self.optics, start.pose, start.motion, time, 0.0, at_once=True)
        self._has_codes, self.motion.metric = bool(codes), any(code.size_known for code in codes)
        self._resume(time, pyramid, start, NO_MATCHES)

    def _resume(self, time: float, pyramid: Pyramid, found: Solution, sound: Matches, doubt: float = 0.0) -> None:
        self.located, self.steadier, self.features.followed = True, Steadier(), sound
        self.motion.restart(time, found)
        self.pins.judge(self.optics, found, self.mapper.drift, 0.0)
        self.pins.place(self.optics, found.pose, found.motion, time, self.mapper.drift, at_once=False)
        self._add_keyframe(pyramid, sound)
        self.mapper.atlas.bodies["adrift"][self.mapper.newest] = doubt * self._nearness, doubt


def _has_texture(pyramid: Pyramid) -> bool:
    return len(new_corners(pyramid, NO_MATCHES.pixels, [], MOST_FEATURES)) >= 3 * FEWEST_FEATURES
