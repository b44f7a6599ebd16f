"""Grow the map by keyframes, refine it in the background, and keep it from growing without bound."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from arsses.geometry.lens import unproject_all
from arsses.geometry.pose import Floats, Indices
from arsses.vision.background import Background
from arsses.vision.features.follower import Matches, nearness_among, nearness_from
from arsses.vision.mapping.atlas import FEATURE, KEYFRAME, MARKER, MOST_POINTS, Atlas
from arsses.vision.mapping.bootstrap import best_start
from arsses.vision.mapping.bundle import Bundle, OpticsPrior
from arsses.vision.mapping.places import FEWEST_MATCHES, Look, Place, look_of
from arsses.vision.mapping.rivals import STRAINED, relieved
from arsses.vision.mapping.traces import Moment, trace_keyframe
from arsses.vision.motion.filter import PLACE, TURN, MotionFilter
from arsses.vision.motion.shutter import WIDTH
from arsses.vision.pyramid import Pyramid
from arsses.vision.small import difference, inverse, length

WINDOW = 28  # the newest keyframes, which each adjustment may move
LOOP_WINDOW = 80
MOST_KEYFRAMES = 240
KEYFRAME_PARALLAX, KEYFRAME_TURN = 0.05, 0.16  # radians that make a view new
PLACE_APART = 2.5  # times that, between places remembered for relocalising
YOUNG_BASELINE = 0.15  # radians of parallax, below which a map may still be inside out
RIVALLED = (2, 3, 5, 8)  # keyframes, less those made at rest, at which a map begun from a lone code tries its rivals
AT_REST = 0.002  # radians of turn and parallax from one keyframe to the next
DRIFT_RATE = 0.015  # of the angle explored
COASTING = 0.015  # radians of doubt in one frame's pose, past which it adds to the drift


class Mapper:
    def __init__(self, prior: OpticsPrior, optics: Floats, live: bool) -> None:
        self.atlas, self.prior, self.optics = Atlas(), prior, optics
        self.places: dict[int, Place] = {}
        self.newest = -1  # the last keyframe of this unbroken stretch of tracking
        self.breaks = 0  # that have ended a stretch
        self.made = 0  # keyframes in this stretch
        self._idle = 0  # of those, the ones made at rest
        self.drift = 0.0  # radians that the map may have wandered in all
        self._adjuster: Background[tuple[Bundle, Look | None]] = Background(live)
        self._fresh: tuple[Moment | None, Pyramid] | None = None  # the newest keyframe awaits the frame after it
        self._last: Moment | None = None
        self._gyro_turn: Floats | None = None
        self._link_doubt = np.zeros(2)
        self._swept = 0
        self._bearable = STRAINED  # the strain that rivals have lately failed to relieve

    @property
    def busy(self) -> bool:
        return self._fresh is not None or self._adjuster.busy

    @property
    def adrift(self) -> Floats:
        """The doubt in the newest keyframe's pose: radians and metres."""
        return np.array(self.atlas.bodies["adrift"][self.newest]) if self.newest >= 0 else np.zeros(2)

    def break_chain(self) -> None:
        self.land(wait=True)
        self.breaks += 1
        self.newest, self.made, self._idle, self._fresh, self._last = -1, 0, 0, None, None

    def novelty(self, pose: Floats, nearness: float, among: Indices) -> float:
        """How far a view is from the nearest of some keyframes; 1 is enough for a new one."""
        poses = self.atlas.bodies["pose"][among]
        parallax = np.linalg.norm(poses[:, :3, 3] - pose[:3, 3], axis=1) * nearness / KEYFRAME_PARALLAX
        turn = np.linalg.norm(poses[:, :3, 2] - pose[:3, 2], axis=1) / KEYFRAME_TURN
        return float(np.hypot(parallax, turn).min(initial=np.inf))

    def add_keyframe(self, motion: MotionFilter, pyramid: Pyramid, matches: Matches, nearness: float) -> int:
        atlas = self.atlas
        slot = atlas.add_body(KEYFRAME, motion.pose)
        body = atlas.bodies[slot]
        body["time"] = motion.time
        doubt = np.array([motion.doubt(TURN), motion.doubt(PLACE)])
        if self.newest >= 0:
            before = atlas.bodies["pose"][self.newest]
            body["previous"], body["expected"] = self.newest, inverse(before) @ motion.pose
            body["doubt"] = np.hypot(np.maximum(doubt, self._link_doubt), [0.01, 0.02 / nearness])
            step = difference(before, motion.pose)
            if self._gyro_turn is not None:
                seconds = motion.time - atlas.bodies["time"][self.newest]
                body["expected"][:3, :3] = self._gyro_turn[:3, :3]
                body["doubt"][0] = math.hypot(
                    3e-4, 2e-3 * seconds, 5e-3 * length(step[:3]), 1e-3 * length(motion.motion[:3])
                )
            body["adrift"] = np.hypot(self.adrift, doubt)
            old = atlas.bodies["serial"][atlas.points["host"][matches.ids]] < body["serial"] - WINDOW
            exploring = 1 - min(2 * float(old.mean()), 1) if len(old) else 1
            swept = length(step[:3]) + length(step[3:]) * nearness
            self._idle += swept < AT_REST
            self.drift += DRIFT_RATE * exploring * swept
            self.drift += max(float(np.maximum(doubt, self._link_doubt) @ [1, nearness]) - COASTING, 0)
        atlas.add_sights(slot, *matches)
        self._fresh = self._last, pyramid
        self.newest, self.made = slot, self.made + 1
        self._gyro_turn, self._link_doubt = np.eye(4), np.zeros(2)
        return slot

    def follow(self, motion: MotionFilter, measured: Matches, closing_loop: bool) -> None:
        """Note a frame's final pose, before any keyframe is made of it; and start the last one's adjustment."""
        if self._gyro_turn is not None:
            self._gyro_turn = None if motion.gyro_turn is None else self._gyro_turn @ motion.gyro_turn
        self._link_doubt = np.maximum(self._link_doubt, [motion.doubt(TURN), motion.doubt(PLACE)])
        if self._fresh and self._last:
            before, pyramid = self._fresh
            trace_keyframe(self.atlas, self.optics, self.newest, before, self._last, Moment.of(motion, measured))
            window = self.own_keyframes()[-(LOOP_WINDOW if closing_loop else WINDOW) :]
            bundle = Bundle.of(self.atlas, window, self.prior, self.optics)
            nearness = float(np.median(self.around(self.newest)[:, 2]))
            young = self._is_young(bundle, nearness)
            if young and not (bundle.bodies["kind"] == MARKER).any():  # a long lens would excuse an inside-out map
                bundle.prior = replace(self.prior, calibrated=True)
            remember = self.novelty(motion.pose, nearness, np.array(list(self.places), np.int64)) > PLACE_APART
            self._adjuster.start(partial(_adjust, bundle, young, self._bearable, pyramid if remember else None))
            self._fresh = None

    def end_frame(self, motion: MotionFilter, measured: Matches) -> None:
        self._last = Moment.of(motion, measured)

    def land(self, wait: bool = False) -> Floats | None:
        """Take a finished adjustment. Returns how it moved the newest keyframe, as new_from_old."""
        result = self._adjuster.take(wait)
        if result is None:
            return None
        bundle, look = result
        bodies = self.atlas.bodies
        old_from_world = inverse(bodies["pose"][self.newest])
        if math.isfinite(bundle.cost) and np.isfinite(bundle.bodies["pose"]).all():
            bundle.write_back(self.atlas)
            self.optics[:] = bundle.optics
            tried = bundle.strain > self._bearable
            self._bearable = max(STRAINED, 1.12 * bundle.strain if tried else 0.98 * self._bearable)
        held = np.delete(bundle.bodies, bundle.free)
        carried = held["adrift"].min(axis=0) if len(held) and not bundle.bodies["listed"].any() else 0
        bodies["adrift"][self.newest] = np.hypot(bundle.doubt, carried)
        if look and len(look.pixels) >= FEWEST_MATCHES:
            nearness = nearness_among(self.around(self.newest), look.pixels, 0.01 * self.optics[WIDTH])
            self.places[self.newest] = Place(
                unproject_all(self.optics, look.pixels) / nearness[:, None], look.descriptors
            )
        correction = np.asarray(bodies["pose"][self.newest] @ old_from_world)
        if self._last:
            self._last = self._last._replace(pose=correction @ self._last.pose)
        self._prune()  # now, while no adjustment or frame holds on to a slot
        return correction

    def around(self, keyframe: int, otherwise: float = 0.5) -> Floats:
        """Rows of u, v and nearness for what a keyframe saw, leaving out features not yet placed if it can."""
        sights = self.atlas.sights[-400:]
        sights = sights[sights["keyframe"] == keyframe]
        points = self.atlas.points.take(sights["point"])
        placed = points["doubt"] < 0.2 * points["nearness"]
        sights = sights[placed] if placed.sum() >= 4 else sights
        if not len(sights):
            return np.array([[0.0, 0.0, otherwise]])
        rows = self.atlas.rows(np.ascontiguousarray(sights["point"]))
        return np.column_stack([sights["trace"][:, 0], nearness_from(self.atlas.bodies["pose"][keyframe], rows)])

    def adjust_everything(self) -> Bundle:
        """The slow, final adjustment of a survey."""
        self.break_chain()
        self.atlas.sweep()
        bundle = Bundle.of(self.atlas, self.own_keyframes(), self.prior, self.optics).adjust(20, patient=True)
        bundle.write_back(self.atlas)
        self.optics[:] = bundle.optics
        return bundle

    def forget(self, keyframes: Indices) -> None:
        for slot in keyframes.tolist():
            self.atlas.remove_body(slot)
            self.places.pop(slot, None)
        self.atlas.sweep()

    def own_keyframes(self) -> Indices:
        keyframes = self.atlas.keyframes()
        return np.asarray(keyframes[self.atlas.bodies["saved"][keyframes] == 0])

    def _is_young(self, bundle: Bundle, nearness: float) -> bool:
        """Whether the map stands alone, on so short a baseline and so few codes that it may be inside out."""
        places = bundle.bodies["pose"][bundle.bodies["kind"] == KEYFRAME, :3, 3]
        markers = len(bundle.bodies) - len(places)
        short = len(places) == self.made < WINDOW and length(np.ptp(places, axis=0)) * nearness < YOUNG_BASELINE
        return short and (markers == 0 or (markers == 1 and self.made - self._idle in RIVALLED))

    def _prune(self) -> None:
        """Now and then, drop the keyframes whose features are least used, and free what is dead."""
        self._swept += 1
        if self._swept % 8:
            return
        atlas, own = self.atlas, self.own_keyframes()
        features = atlas.points[: atlas.used][["kind", "host", "hits"]]
        alive = features["kind"] == FEATURE
        excess = max(len(own) - MOST_KEYFRAMES, 16 * (alive.sum() > MOST_POINTS - 3000))
        worth = np.bincount(features["host"][alive], np.log1p(features["hits"][alive]), len(atlas.bodies))
        worth[list(self.places)] += 30
        of_codes = atlas.sights[atlas.points["kind"][atlas.sights["point"]] == MARKER]
        rarity = 1 / np.bincount(of_codes["point"])[of_codes["point"]]
        worth += 100 * np.bincount(of_codes["keyframe"], rarity, len(worth))
        old = own[:-WINDOW]
        self.forget(old[np.argsort(worth[old], kind="stable")[:excess]])


def _adjust(bundle: Bundle, young: bool, bearable: float, remembered: Pyramid | None) -> tuple[Bundle, Look | None]:
    try:
        bundle = best_start(bundle) if young else bundle.adjust(10)
        if math.isfinite(bundle.cost) and bundle.strain > bearable:
            bundle = relieved(bundle)
        return bundle, look_of(remembered) if remembered else None
    except np.linalg.LinAlgError:  # the keyframes have collapsed on to each other or their points
        return replace(bundle, cost=math.inf, doubt=(1.0, 1.0)), None
