"""From a guest's devices to a seat's input."""

from collections import deque
from dataclasses import replace

import numpy as np
from msgspec import structs

from arsses.geometry.camera import Camera
from arsses.geometry.pose import ORIGIN, UNTURNED, Pose, Quat, Vec3, compose, conjugate, rotate
from arsses.hub.web.guests import STALE_SECONDS, Device
from arsses.hub.web.scenes import filling
from arsses.signals.controller import LONGEST_GAP_S, ButtonEdge, ControllerState
from arsses.signals.frames import Frame
from arsses.signals.inputs import Located, PlayerInput, Pull, Sighted
from arsses.signals.tracking import Tracking
from arsses.world.motion.tracker import Moment, MotionTracker
from arsses.world.sighting import STRAIGHT_AHEAD, bibs_among, under_sight
from arsses.world.wand.arm import Stance, pointing_along
from arsses.world.wand.held import HeldWand

CAMERA_FROM_BLASTER = Pose(ORIGIN, (0.5, -0.5, 0.5, 0.5))  # a held phone points through its lens
_FAR_M = 100.0
_ANKLE = "left"  # a raised hand feels the same as a leg lift
_NO_PIXELS = np.zeros((0, 0), np.uint8)
_NO_CAMERA = Camera.typical(1280, 720)


def as_blaster(vector: Vec3) -> Vec3:
    """From a phone's camera axes to a controller's, when it is held up to look through."""
    return vector[2], -vector[0], -vector[1]


def as_remote(vector: Vec3) -> Vec3:
    """The same when it is held flat, and points with its top edge."""
    return -vector[1], -vector[0], -vector[2]


class Blaster:
    """A held phone. Its gyro carries the aim on from the last frame to the very moment of a press."""

    def __init__(self) -> None:
        self._motion = MotionTracker()
        self._moments: deque[Moment] = deque(maxlen=120)
        self._room_from_own = UNTURNED  # as last seen: a swing blinds the camera

    def read(self, phone: Device, now: float, by_touch: bool = False) -> PlayerInput:
        """`by_touch` aims a tap on the picture at what was touched, not through the lens, and calls it "touch"."""
        state, seen = phone.take(now), phone.head(now)
        moments = self._motion.follow(state)
        self._moments += moments
        then = self._rotation_at(seen.time - phone.offset) if seen else None
        if seen and then:
            self._room_from_own = compose((seen.pose @ CAMERA_FROM_BLASTER).rotation, conjugate(then))
        room_from_own = self._room_from_own

        def wand_at(time: float) -> Located | None:
            if seen is None:
                return None
            if then and (own := self._rotation_at(time)):
                return Located(Pose(seen.pose.position, compose(room_from_own, own)), seen.time)
            return Located(seen.pose @ CAMERA_FROM_BLASTER, seen.time)

        gestures = tuple(
            structs.replace(made, time=phone.hub_time(made.time, now), direction=rotate(room_from_own, made.direction))
            for moment in moments
            for made in moment.gestures
        )
        touches = {edge: _touched(phone, edge.at, now) for edge in _pulled(state) if by_touch and edge.at}
        aims = [(phone.hub_time(edge.time, now), touches.get(edge) or wand_at(edge.time)) for edge in _pulled(state)]
        pulls = tuple(Pull(time, aim, _sighted(phone, aim, now)) for time, aim in aims)
        wand = wand_at(now - phone.offset)
        head = wand and Located(wand.pose @ CAMERA_FROM_BLASTER.inverse(), wand.time)
        return PlayerInput(
            head,
            wand,
            state.buttons,
            state.stick,
            gestures,
            state.connected,
            state.taps | {"touch"} if touches else state.taps,
            pulls,
            _sighted(phone, wand, now),
        )

    def _rotation_at(self, time: float) -> Quat | None:
        before = next((moment for moment in reversed(self._moments) if moment.time <= time), None)
        after = next((moment for moment in self._moments if moment.time > time), None)
        if before is None or time - before.time > LONGEST_GAP_S:
            return None
        if after is None:
            return before.rotation
        share = (time - before.time) / (after.time - before.time)
        return Pose(rotation=before.rotation).towards(Pose(rotation=after.rotation), share).rotation


class Wielder:
    """Someone whose eyes and hand are separate devices, and who may lack either."""

    def __init__(self) -> None:
        self._wand = HeldWand(Stance(), lifts=True)

    def read(self, eyes: Device | None, hand: Device | None, now: float) -> PlayerInput:
        head, look = (eyes.head(now), eyes.look) if eyes else (None, None)
        own = eyes.take(now) if eyes else ControllerState()  # a viewer's one button, or the hub's keyboard
        sighted = _sighted(eyes, None, now) if eyes else None
        if hand is None:
            wand = head and Located(head.pose @ CAMERA_FROM_BLASTER, head.time)
            return PlayerInput(
                head, wand, own.buttons, own.stick, connected=own.connected, taps=own.taps, sighted=sighted
            )
        state = hand.take(now)
        frame = Frame(now, _NO_PIXELS, lambda: _NO_PIXELS)
        tracking = Tracking(frame, _NO_CAMERA, head.pose if head else None)
        if look:
            tracking = replace(tracking, camera=look.camera, markers=look.markers)
        player = self._wand.follow(state, tracking, -hand.offset)
        return structs.replace(
            player,
            head=head,
            gestures=tuple(made for made in player.gestures if made.name != "lift" or state.side == _ANKLE),
            sighted=hand.scanned(now) or sighted,
            buttons=player.buttons | own.buttons,
            taps=player.taps | own.taps,
            connected=player.connected and own.connected,
            pulls=player.pulls or tuple(Pull(hand.hub_time(edge.time, now)) for edge in _pulled(state)),
        )


def _sighted(eyes: Device, aim: Located | None, now: float) -> Sighted | None:
    """The bib nearest the sight in the latest frame. The sight is where `aim` points, or else the picture's middle."""
    look = eyes.look
    if look is None or now - look.arrived > STALE_SECONDS:
        return None
    ahead = (look.pose.inverse() @ aim.pose).apply((_FAR_M, 0.0, 0.0)) if look.pose and aim else STRAIGHT_AHEAD
    return under_sight(look.camera, bibs_among(look.markers), ahead)


def _touched(phone: Device, at: tuple[float, float], now: float) -> Located | None:
    """A wand through the touched point of the latest frame, which is the one that a phone shows at a table."""
    head, look, screen = phone.head(now), phone.look, phone.screen
    if not (head and look and screen):
        return None
    pixel = (at[0] + 1) * screen.width / 2, (at[1] + 1) * screen.height / 2
    x, y, z = filling(look.camera, screen).rays(pixel).tolist()
    return Located(Pose(head.pose.position, pointing_along(rotate(head.pose.rotation, (x, y, z)))), head.time)


def _pulled(state: ControllerState) -> list[ButtonEdge]:
    return [edge for edge in state.edges if edge.down and edge.button == "trigger"]
