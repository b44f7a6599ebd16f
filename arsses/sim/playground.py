"""A simulated room to play in: a frame source whose head and hand are steered from outside."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from arsses.codes.printables import FoldCard, Printable
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Floats, Pose, Vec3
from arsses.sim import paths
from arsses.sim.artwork import hang_anchors, lay_cards, lay_pieces
from arsses.sim.figures import REACH_S, Arm
from arsses.sim.furniture import TABLE_HALF, TABLE_HEIGHT
from arsses.sim.glide import Glide
from arsses.sim.optics import QUICK, Quality
from arsses.sim.rig import Flaws, Rig, webcam
from arsses.sim.rooms import build_room
from arsses.sim.scene import TURN_OVER_S, Scene
from arsses.sim.sheets import Sheet
from arsses.sim.source import SimSource

Pixel = tuple[float, float]

_AHEAD_S = 0.02  # the latest frame's last row was exposed before this, so steering never changes the past
_STEP_S, _GLANCE_S, _SLIDE_S, _FOLLOW_S = 0.5, 0.25, 0.2, 0.12
_HEAD_HEIGHTS = (TABLE_HEIGHT + 0.2, 2.1)
_STEEPEST_PITCH = 1.45


class Playground(SimSource):
    """The player sits at a table with the printables' cards on it, or stands in a room hung with anchors."""

    def __init__(
        self,
        printables: Sequence[Printable] = (),
        *,
        standing: bool = False,
        live: bool = True,
        camera: Camera | None = None,
        variant: str = "home",
        seed: int = 0,
        quality: Quality = QUICK,
        seconds: float = math.inf,
        eye: Vec3 | None = None,
        target: Vec3 | None = None,
    ) -> None:
        room = build_room(variant, seed)
        self._cards = lay_cards([item for item in printables if isinstance(item, FoldCard)], seed)
        self.pieces = lay_pieces(printables)
        self._cards += reversed(self.pieces.values())  # tokens first, to be picked before the board
        self.scene = Scene(room, self._cards + (hang_anchors(room, seed=seed) if standing else []))
        eye = eye or ((0.6 * room.loop[0], -0.8 * room.loop[1], paths.EYE_HEIGHT) if standing else paths.SEAT)
        self._gaze = Glide(
            paths.gaze_at(eye, target or (room.anchor_spots[0].position if standing else paths.PLAY_AREA))
        )
        self._hand_free, self._scene_from_world = 0.0, Pose()
        self._held: tuple[Sheet, Arm, Floats] | None = None  # with the point on the table that it was last led to
        flaws = replace(Flaws.in_light(room.light), delay_s=0.03, jitter_s=0.002)
        self.rig = Rig(camera or webcam(seed=seed), paths.head(self._gaze, seed, unrest=0.6), flaws, seed)
        super().__init__(self.scene, self.rig, seconds, quality, live)

    @property
    def _now(self) -> float:
        return self.time + _AHEAD_S

    @property
    def hand_busy(self) -> bool:
        return self._now < self._hand_free

    def move(self, right_m: float = 0.0, forward_m: float = 0.0, up_m: float = 0.0, seconds: float = _STEP_S) -> None:
        """Step, staying within the room's clear floor."""
        x, y, z, bearing, _ = self._gaze.final
        cos, sin = math.cos(bearing), math.sin(bearing)
        wanted = np.array([x + forward_m * cos + right_m * sin, y + forward_m * sin - right_m * cos, z + up_m])
        reach = np.add(self.scene.room.loop, 0.2)
        allowed = np.clip(wanted, (*-reach, _HEAD_HEIGHTS[0]), (*reach, _HEAD_HEIGHTS[1]))
        self._gaze.add(self._now, seconds, (*(allowed - (x, y, z)), 0.0, 0.0))

    def look(self, right_px: float = 0.0, down_px: float = 0.0, seconds: float = _GLANCE_S) -> None:
        """Turn the head by as much as those pixels span."""
        pitch, focal = self._gaze.final[4], self.rig.camera.fx
        tilt = np.clip(pitch - down_px / focal, -_STEEPEST_PITCH, _STEEPEST_PITCH) - pitch
        self._gaze.add(self._now, seconds, (0.0, 0.0, 0.0, -right_px / focal, tilt))

    def take_bearings(self, seen: Pose, share: float = 1.0) -> None:
        """From now on, `lead` is told of places in the frame in which the latest picture was taken from `seen`.

        A smaller `share` moves only so far from the earlier frame to that one.
        """
        afresh = self.rig.path(self.rig.exposed_at(self.time)) @ seen.inverse()
        self._scene_from_world = self._scene_from_world.towards(afresh, share)

    def lead(self, world_from_head: Pose) -> None:
        """Take the head there, wherever that is. Call it every frame."""
        goal = self._scene_from_world @ world_from_head
        x, y, z, turn, tilt = paths.gaze_at(goal.position, goal.apply((0.0, 0.0, 1.0))) - self._gaze.final
        self._gaze.add(self._now, _FOLLOW_S, (x, y, 0.0, 0.0, 0.0))
        self._gaze.add(self._now, _GLANCE_S, (0.0, 0.0, z, math.remainder(turn, math.tau), tilt))

    def lay(self, sheet: Sheet) -> None:
        """Put one more card on the table, over the rest."""
        self._cards.insert(0, sheet)
        self.scene.sheets.append(sheet)

    def flip(self, card: str | Pixel) -> bool:
        """Turn over the card with that text, or under that pixel, once the hand is free. False if there is none."""
        if sheet := self._find(card):
            self.scene.flip(sheet, self._book_hand(TURN_OVER_S))
        return sheet is not None

    def cover(self, card: str | Pixel, seconds: float = 1.5) -> bool:
        if sheet := self._find(card):
            self.scene.cover(sheet, self._book_hand(seconds), seconds)
        return sheet is not None

    def grab(self, pixel: Pixel) -> bool:
        """Take hold of the card under a pixel, until `release`. False if there is none, or the hand is busy."""
        sheet, point = self._find(pixel), self._on_table(pixel)
        if sheet is None or point is None or self.hand_busy:
            return False
        self._held = sheet, self.scene.hold(sheet, self._now, math.inf), point
        return True

    def drag(self, pixel: Pixel) -> None:
        """Slide the held card after the pointer."""
        if self._held and (point := self._on_table(pixel)) is not None:
            sheet, arm, before = self._held
            centre, inside = np.array(sheet.pose(math.inf).position[:2]), np.subtract(TABLE_HALF, 0.06)
            shift = np.clip(centre + point - before, -inside, inside) - centre
            sheet.move(max(self._now, arm.start), (shift[0], shift[1], 0.0), _SLIDE_S)
            self._held = sheet, arm, before + shift

    def release(self) -> None:
        if self._held:
            arm, self._held = self._held[1], None
            arm.end = max(self._now, arm.start) + _SLIDE_S
            self._hand_free = arm.end + REACH_S

    def _book_hand(self, seconds: float) -> float:
        self.release()
        start = max(self._now, self._hand_free)
        self._hand_free = start + seconds + 2 * REACH_S
        return start

    def _on_table(self, pixel: Pixel) -> Floats | None:
        """Where the pointer meets the plane of the table top."""
        world_from_camera = self.rig.path(self.rig.exposed_at(self.time)).matrix()
        eye, ray = world_from_camera[:3, 3], world_from_camera[:3, :3] @ self.rig.camera.rays(pixel)
        return np.asarray(eye + ray * (TABLE_HEIGHT - eye[2]) / ray[2])[:2] if ray[2] < 0 else None

    def _find(self, card: str | Pixel) -> Sheet | None:
        if isinstance(card, str):
            return next((sheet for sheet in self._cards if card in sheet.texts), None)
        if (point := self._on_table(card)) is not None:
            for sheet in self._cards:
                x, y, _ = sheet.pose(self.time).inverse().apply((point[0], point[1], TABLE_HEIGHT))
                if abs(x) < sheet.front.size[0] / 2 and abs(y) < sheet.front.size[1] / 2:
                    return sheet
        return None
