"""One fixed camera: frames in, and out come silhouettes, bibs and feet, all in the room's frame."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from arsses.codes.payload import SIZES, Kind
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats, Pose, Vec3
from arsses.room.room import Point
from arsses.signals.frames import Frame, Pixels
from arsses.vision.background import Background
from arsses.vision.bodies.backdrop import Backdrop
from arsses.vision.bodies.bibs import BibReader
from arsses.vision.bodies.mooring import Mooring
from arsses.vision.bodies.panorama import Panorama
from arsses.vision.landmarks.bodies import BodyFinder
from arsses.vision.landmarks.crops import Crop
from arsses.vision.tracker import Tracker

_SMALL_PX = 320  # the longer side of the picture that is subtracted
_SUSPICIOUS = 0.3  # a change over this share of the picture may be a bump
_BIBS_A_FRAME = 2
_LANDMARKS_EVERY_S = 0.5
_ANKLE_M, _SHOULDER_SHARE = 0.08, 0.81


class Standing(NamedTuple):
    """Someone whom the watchers follow."""

    body: int
    place: Point
    height: float
    lasting: bool = True  # a player, rather than what may be furniture that was moved


class Footing(NamedTuple):
    """Where the landmark model put someone."""

    body: int
    time: float
    place: Point


class Glimpse(NamedTuple):
    time: float
    panorama: Panorama  # the same object for as long as the camera stays put
    kinds: Pixels
    colours: Pixels
    bibs: list[tuple[int, Vec3]]  # their numbers and places
    footing: Footing | None


class Watcher:
    """With no `tracker`, tell its `mooring` the poses. With no `finder`, people are placed by silhouettes alone."""

    def __init__(self, tracker: Tracker | None = None, finder: BodyFinder | None = None, live: bool = False) -> None:
        self.mooring, self.bibs = Mooring(), BibReader()
        self.warnings: tuple[str, ...] = ()
        self._tracker, self._finder, self._mirrored = tracker, finder, False
        self._backdrop: Backdrop | None = None
        self._levelled: tuple[tuple[Camera, Pose], Panorama] | None = None
        self._landmarks: Background[Footing | None] = Background(live)
        self._time = self._landmarked = -math.inf
        self._shape: tuple[int, ...] = ()
        self._turn = 0

    def watch(self, frame: Frame, people: Sequence[Standing]) -> Glimpse | None:
        """None until the camera knows where it is."""
        self._track(frame)
        frame = frame.mirrored() if self._mirrored else frame
        shrink = _SMALL_PX / max(frame.size)
        small = np.asarray(cv2.resize(frame.rgb, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), np.uint8)
        berth = self.mooring.berth
        if berth and (berth[0].width, berth[0].height) != frame.size:
            berth = self.mooring.berth = None
        if berth and (self._levelled is None or self._levelled[0] is not berth):
            self._levelled = berth, Panorama(berth[0].resized(small.shape[1], small.shape[0]), berth[1])
            if self._backdrop and self._backdrop.changed > _SUSPICIOUS / 2:
                self._backdrop = None
        if self._backdrop is None or small.shape != self._shape:
            self._backdrop, self._shape = Backdrop(small), small.shape
        held = np.zeros(small.shape[:2], np.uint8)
        for person in people:
            if person.lasting and (outline := self._outline(person, -0.1, 1.1)) is not None:
                cv2.fillConvexPoly(held, (outline * shrink).astype(np.int32), (1,))
        kinds = self._backdrop.subtract(small, min(max(frame.time - self._time, 0.0), 0.5), held)
        self._time = frame.time
        if berth is None or self._levelled is None:
            return None
        panorama = self._levelled[1]
        bibs, footing = self._read_bibs(frame, people, *berth), self._footing(frame, people, *berth)
        return Glimpse(frame.time, panorama, panorama.kinds(kinds), panorama.colours(small), bibs, footing)

    def _track(self, frame: Frame) -> None:
        suspicious = bool(self._backdrop and self._backdrop.changed > _SUSPICIOUS)
        if self._tracker and self.mooring.wants_tracking(frame.time, suspicious):
            tracking = self._tracker.track(frame)
            self._mirrored, self.warnings = tracking.mirrored, tracking.warnings
            self.mooring.see(frame.time, tracking.camera, tracking.world_from_camera)

    def _outline(self, person: Standing, low: float, high: float) -> Floats | None:
        """The pixels of a board that faces the camera, from one share of their height to another."""
        if self.mooring.berth is None:
            return None
        camera, pose = self.mooring.berth
        (x, y), bearing = person.place, _bearing(pose, person)
        east, north, camera_from_world = 0.42 * math.sin(bearing), -0.42 * math.cos(bearing), pose.inverse()
        corners = (-1, low), (1, low), (1, high), (-1, high)
        pixels = camera.project(
            [
                camera_from_world.apply((x + side * east, y + side * north, share * person.height))
                for side, share in corners
            ]
        )
        pixels = pixels[np.isfinite(pixels[:, 0])]
        return (
            pixels
            if len(pixels) > 1 and (pixels.max(0) > 0).all() and (pixels.min(0) < (camera.width, camera.height)).all()
            else None
        )

    def _read_bibs(
        self, frame: Frame, people: Sequence[Standing], camera: Camera, pose: Pose
    ) -> list[tuple[int, Vec3]]:
        """A few people in each frame, in turn."""
        found = []
        for _ in range(min(_BIBS_A_FRAME, len(people))):
            self._turn += 1
            outline = self._outline(people[self._turn % len(people)], 0.5, 0.92)
            for number, corners in self.bibs.read(frame.grey, camera, outline) if outline is not None else ():
                rays = camera.rays(corners)
                sides = np.linalg.norm(rays - np.roll(rays, 1, axis=0), axis=1)
                x, y, z = (rays.mean(0) * SIZES[Kind.BIB] / ((sides[:2] + sides[2:]).max() / 2)).tolist()
                found.append((number, pose.apply((x, y, z))))
        return found

    def _footing(self, frame: Frame, people: Sequence[Standing], camera: Camera, pose: Pose) -> Footing | None:
        """Of an earlier frame. The model is asked only about someone who has nobody else before or behind them."""
        footing, finder = self._landmarks.take(), self._finder
        if finder and not self._landmarks.busy and frame.time - self._landmarked >= _LANDMARKS_EVERY_S:
            alone = [
                person for person in people if _alone(pose, person, people) and self._outline(person, 0, 1) is not None
            ]
            if alone:
                self._landmarked, person = frame.time, alone[self._turn % len(alone)]
                self._landmarks.start(lambda: footing_of(finder, frame, camera, pose, person))
        return footing


def footing_of(finder: BodyFinder, frame: Frame, camera: Camera, pose: Pose, person: Standing) -> Footing | None:
    """By their ankles, or where those are hidden, by their shoulders and known height."""
    middle = pose.inverse().apply((*person.place, person.height / 2))
    joints = finder.find(frame.rgb, camera, Crop(middle, 0.65 * person.height / math.hypot(*middle)))
    if joints is None:
        return None
    ray, height = (
        (joints.shoulders, _SHOULDER_SHARE * person.height) if joints.ankles is None else (joints.ankles, _ANKLE_M)
    )
    if ray is None:
        return None
    ray = pose.matrix()[:3, :3] @ ray
    if abs(ray[2]) < 0.12 or (along := (height - pose.position[2]) / ray[2]) < 0:  # too level to tell the distance
        return None
    return Footing(person.body, frame.time, (pose.position[0] + along * ray[0], pose.position[1] + along * ray[1]))


def _bearing(pose: Pose, person: Standing) -> float:
    return math.atan2(person.place[1] - pose.position[1], person.place[0] - pose.position[0])


def _alone(pose: Pose, person: Standing, people: Sequence[Standing]) -> bool:
    metres = math.dist(person.place, pose.position[:2])
    turns = (_bearing(pose, other) - _bearing(pose, person) for other in people if other is not person)
    return all(abs(math.remainder(turn, math.tau)) * metres > 0.7 for turn in turns)
