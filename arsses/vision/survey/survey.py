"""Follow a tracker round a room, then make a room of its map."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from arsses.codes.anchors import Anchor
from arsses.codes.payload import Kind, parse
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats
from arsses.room.anchors import name_of_code
from arsses.room.room import Room
from arsses.signals.tracking import Tracking
from arsses.vision.background import Background
from arsses.vision.localiser import Localiser
from arsses.vision.mapping.saved import SavedMap, save
from arsses.vision.markers.code import CORNERS, Code
from arsses.vision.motion.shutter import camera_with
from arsses.vision.reading.decode import Reading
from arsses.vision.reading.scan import scan
from arsses.vision.small import length, transformed
from arsses.vision.surfaces import propose
from arsses.vision.survey.guidance import weaknesses
from arsses.vision.survey.levelling import level
from arsses.vision.survey.walk import Walk
from arsses.vision.tracker import Tracker

EYE_HEIGHT_M = 1.5
BLURRING_SPIN = 0.4  # rad/s, past which the tracker's quick reader misses codes that full effort still reads
SCAN_EVERY = 15  # frames, while the picture is sharp; a file has time for three times as many
RELAXED, BENT = 0.6, 1.0  # the cost of a sight: about 0.35 with the right lens
MUCH_LOST = 0.15
RESTLESS = 4  # times unpinned: such a code is being carried, or is not the size that was given


@dataclass(frozen=True)
class Surveyed:
    room: Room
    feature_map: SavedMap
    notes: tuple[str, ...]  # what was weak or left out, and what to do about it


class Survey:
    """Give `see` everything that `tracker` makes of the frames, then call `adjust` and `finish`.

    Codes that are `expected` are recognised even where they are too blurred to read.
    """

    def __init__(
        self,
        camera: Camera | None,
        size_of: Callable[[str], float | None],
        live: bool = False,
        expected: Iterable[str] = (),
    ) -> None:
        self.tracker = Tracker(camera, size_of=size_of, live=live, surveying=True)
        self.walks: list[Walk] = []  # more than one if tracking broke, and had to start a new map
        self.read = dict.fromkeys(expected)  # every code but cards, in the order found
        self.spin = 0.0  # rad/s
        self._size_of, self._live = size_of, live
        self._reader: Background[list[Reading]] = Background(live)
        self._frames, self._eager_until, self._scanning = 0, 0, not self.read
        self._last: Tracking | None = None

    @property
    def best(self) -> Walk:
        return max(self.walks, key=lambda walk: (len(walk.slots), len(walk.mapper.places)))

    @property
    def left_out(self) -> list[str]:
        """Codes of known size that are not in the best map."""
        return [text for text in self.read if self._size_of(text) and text not in self.best.slots]

    @property
    def sound(self) -> bool:
        """Whether every anchor is placed, in a map that agrees with what was seen."""
        walk = self.best
        return not self.left_out and not walk.loops.torn and walk.loops.strain < (BENT if walk.closed else RELAXED)

    @property
    def merit(self) -> tuple[float, bool, float]:
        """For choosing among surveys of one recording. A torn one may have every anchor, and none in its place."""
        walk = self.best
        return len(walk.slots) * (0.6 if walk.loops.torn else 1.0), walk.closed, -walk.loops.strain

    @property
    def lens(self) -> Camera:
        """As adjusted, and as the source's own pictures need it."""
        assert self._last
        camera = camera_with(self._last.camera, self.best.mapper.optics)
        return camera.mirrored() if self._last.mirrored else camera

    def see(self, tracking: Tracking) -> None:
        localiser = self.tracker.localiser
        assert localiser
        if not self.walks or self.walks[-1].mapper is not localiser.mapper:
            self.walks = [*(walk for walk in self.walks if walk.slots), Walk(localiser.mapper)]
        walk, pose, self._last = self.walks[-1], tracking.world_from_camera, tracking
        self.spin = length(localiser.motion.motion[:3]) if pose else 0.0
        self._read(tracking, localiser)
        if pose and np.isfinite(pose.position).all():
            walk.add(tracking, pose, [marker for marker in tracking.markers if marker.text in self.read])
        walk.loops.watch(localiser.pins.pinned())
        walk.slots = {
            code.text: code.slot
            for code in localiser.pins.codes.values()
            if code.slot is not None and code.size_known and code.text in walk.sightings and code.unpinned < RESTLESS
        }

    def adjust(self, lens_too: bool = False) -> None:
        """With `lens_too`, the camera that was given is only a guess."""
        if self.walks and (walk := self.best).slots:
            if lens_too:
                walk.mapper.prior = replace(walk.mapper.prior, calibrated=False)
            walk.loops.adjust()
            if lens_too and walk.closed and not walk.loops.torn:
                walk.loops.outrank_gyro()

    def finish(self, eye_height: float | None = None) -> Surveyed:
        if not self.walks or not self.best.slots:
            raise UserError(self._why_nothing())
        walk = self.best
        if not np.isfinite(walk.loops.strain):
            raise UserError("Tracking went astray: walk round again more slowly, in good light.")
        room_from_world, floor_seen = level(walk, self._anchors, eye_height or EYE_HEIGHT_M)
        anchors = self._anchors(room_from_world)
        points, places = (transformed(room_from_world, rows) for rows in (walk.points(), walk.cameras()[:, :3, 3]))
        notes = [*weaknesses(walk), *self._omissions()]
        if (lost := 1 - walk.frames / self._frames) > MUCH_LOST:
            notes.append(f"Tracking was lost for {lost:.0%} of the walk, which is left out: turn more slowly.")
        if walk.loops.torn:
            notes.append(
                "An anchor was not where it had been. Unless it was moved, the survey is bent: "
                "run `arsses calibrate camera`, and walk round again more slowly."
            )
        elif walk.loops.strain > BENT:
            notes.append("The pictures fit the map badly, so it may be bent: run `arsses calibrate camera` first.")
        if not floor_seen and eye_height is None:
            notes.append(
                f"The floor was not seen, so the camera is taken to have been {EYE_HEIGHT_M:g} m above it: "
                "film the floor too, lay an anchor on it, or give --eye-height on the command line."
            )
        room = Room(anchors, proposals=propose(points, places, anchors))
        return Surveyed(room, save(walk.mapper, room_from_world), tuple(notes))

    def _read(self, tracking: Tracking, localiser: Localiser) -> None:
        """Read at full effort beside the tracker, and tell it which codes to look out for."""
        texts = [*(marker.text for marker in tracking.markers), *(code.text for code in self._reader.take() or ())]
        self.read |= dict.fromkeys(text for text in texts if not is_card(text))
        for text in self.read:
            if text not in localiser.pins.codes and (size := self._size_of(text)):
                localiser.pins.codes[text] = Code(text, size)
        if not self._live and (self.spin > BLURRING_SPIN or tracking.world_from_camera is None):
            self._eager_until = self._frames + 2 * SCAN_EVERY  # a lull in a turn may be a code's only legible moment
        due = self._frames % (SCAN_EVERY if self._live else SCAN_EVERY // 3) == 0 or self._frames < self._eager_until
        if self._scanning and due and not self._reader.busy:
            self._reader.start(partial(scan, tracking.frame.grey))
        self._frames += 1

    def _anchors(self, frame_from_world: Floats) -> tuple[Anchor, ...]:
        anchors = []
        for text, pose in sorted(zip(self.best.slots, self.best.anchor_poses(), strict=True), key=lambda pair: pair[0]):
            size = self._size_of(text)
            assert size
            a, b, c, d = map(tuple, transformed(frame_from_world @ pose, CORNERS * size).round(5).tolist())
            anchors.append(Anchor(text, size, (a, b, c, d)))
        return tuple(anchors)

    def _omissions(self) -> list[str]:
        cut_off = [text for text in self.left_out if any(text in walk.slots for walk in self.walks)]
        reasons = (
            (
                cut_off,
                "Tracking broke, and the survey is in pieces. Only the largest is kept, without {}: walk round again, "
                "turning slowly, and put more anchors or pictures on bare walls.",
            ),
            (
                [text for text in self.left_out if text not in cut_off],
                "Read but not placed: {}. An anchor must stay still, be the size given, and be in sight for a second.",
            ),
            (
                [text for text in self.read if not self._size_of(text)],
                "Left out, since ARsses did not print them: {}. To use them, give their side with --marker-size.",
            ),
        )
        return [words.format(", ".join(map(name_of_code, texts))) for texts, words in reasons if texts]

    def _why_nothing(self) -> str:
        if not self.read:
            return "No anchors were seen: put up the sheets from `arsses print anchors`, and film each from 1 to 2 m."
        if not self.left_out:
            return "ARsses did not print these codes, so their size is unknown: give their side with --marker-size."
        return "No anchor stayed in sight long enough to be placed: film each for a few seconds, moving slowly."


def is_card(text: str) -> bool:
    """Our own codes other than anchors get carried about."""
    return (payload := parse(text)) is not None and payload.kind is not Kind.ANCHOR
