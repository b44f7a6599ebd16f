"""The person at this computer, with whatever they have: Joy-Cons, a bare hand, the mouse and the keyboard.

    with local_player(seat, feed.source.live, Stance(left_handed, facing)) as player:  # a `Controller`
        for frame in frames:
            tracking = tracker.track(player.sensed(frame))  # optional: adds the IMU of a Joy-Con on the headset
            players = player.read(tracking, controls)  # wand, buttons, gestures; `connected` is False if unplugged
            ...
            view = player.present(view, match.paused)  # rumbles its cues; adds the real hand's occluders and advice

It takes the place of `Keyboard`. Leaving the block stops the rumble and the landmark process. For tests, pass
`joycons=JoyCons(SimBus(...))` and call its `wait` before each frame; `hands=False` leaves the landmarks out.
"""

import math
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace

from msgspec import structs

from arsses.devices.joycon.bus import HidBus
from arsses.devices.joycon.driver import JoyCons
from arsses.errors import UserError
from arsses.geometry.pose import Floats
from arsses.hub.controllers import Keyboard
from arsses.hub.joycons import OwnJoyCons
from arsses.render.window import Controls
from arsses.signals.frames import Frame
from arsses.signals.inputs import PlayerInput, Seat
from arsses.signals.tracking import Tracking
from arsses.view.hud import Panel, Text
from arsses.view.view import View
from arsses.vision.landmarks.models import installed
from arsses.world.wand.arm import Stance
from arsses.world.wand.pointed import BareHand, PointerWand
from arsses.world.wand.sight import HandSight, Sighting, occluders

AIM = "Look at an anchor, or straight ahead, point there and press Home (Capture on a left Joy-Con)."
UNPLUGGED = "Wake the Joy-Con, or press a key to play on without it."
_MOUSE_S = 2.0  # for which the mouse outranks a bare hand after it was used
_OCCLUDING_S = 0.3
_ADVICE_S = 8.0


@contextmanager
def local_player(
    seat: Seat, live: bool, stance: Stance | None = None, joycons: JoyCons | None = None, hands: bool = True
) -> Iterator["LocalPlayer"]:
    """Whatever is missing becomes a line of advice, and the rest still works."""
    stance, advice, sight = stance or Stance(), [], None
    with ExitStack() as stack:
        try:
            joycons = stack.enter_context(joycons or JoyCons(HidBus()).start())
        except UserError as error:
            advice.append(str(error))
        try:
            sight = stack.enter_context(closing(HandSight(installed("hands"), live))) if hands else None
        except UserError as error:
            advice.append(str(error))
        yield LocalPlayer(seat, stance, OwnJoyCons(joycons, seat, stance, live) if joycons else None, sight, advice)


class LocalPlayer:
    def __init__(
        self, seat: Seat, stance: Stance, joycons: OwnJoyCons | None, sight: HandSight | None, advice: list[str]
    ) -> None:
        self.sight = sight
        self._seat, self._joycons, self._advice = seat, joycons, advice
        self._keyboard, self._pointer, self._hand = Keyboard(seat), PointerWand(stance), BareHand(stance)
        self._mouse: tuple[float, float] | None = None
        self._time, self._mouse_used = 0.0, -math.inf
        self._joints: Floats | None = None
        self._first_said: dict[str, float] = {}
        self._connected, self._paused = True, False

    def sensed(self, frame: Frame) -> Frame:
        if not self._joycons:
            return frame
        self._joycons.poll(frame.time)
        samples = self._joycons.head_samples()
        return replace(frame, imu=samples) if samples and not frame.imu else frame

    def read(self, tracking: Tracking, controls: Controls) -> dict[Seat, PlayerInput]:
        self._time = tracking.frame.time
        keys = self._keyboard.read(tracking, controls)[self._seat]
        sighting = self.sight.take(self._time) if self.sight else None
        player = self._held(tracking, bool(controls.pressed or controls.clicks), sighting)
        player = player or self._unheld(tracking, controls, sighting)
        self._connected = player.connected
        return {
            self._seat: structs.replace(player, buttons=player.buttons | keys.buttons, taps=player.taps | keys.taps)
        }

    def present(self, view: View, paused: bool = False) -> View:
        if self._joycons:
            if paused and not self._paused:
                self._joycons.stop_rumble()
            if not paused:
                self._joycons.rumble(cue.rumble for cue in view.cues if cue.rumble)
        self._paused = paused
        rows = tuple(Text(line, 0.03) for line in self._lines())
        return structs.replace(
            view,
            lines=view.lines + (() if self._joints is None else occluders(self._joints)),
            hud=view.hud + ((Panel("bottom", rows),) if rows else ()),
        )

    def _held(self, tracking: Tracking, key_pressed: bool, sighting: Sighting | None) -> PlayerInput | None:
        player = self._joycons and self._joycons.read(tracking, carry_on=key_pressed)
        if not (player and self._joycons and (wand := self._joycons.wand)):
            return None
        if sighting:
            wand.see(sighting)
        if self.sight and player.wand:
            self.sight.look(tracking, player.wand.pose.position)
        self._joints = wand.joints(player.wand, _OCCLUDING_S) if player.wand else None
        return player

    def _unheld(self, tracking: Tracking, controls: Controls, sighting: Sighting | None) -> PlayerInput:
        if controls.buttons or controls.mouse not in (None, self._mouse):
            self._mouse_used = self._time
        self._mouse = controls.mouse or self._mouse
        mouse = self._pointer.follow(tracking, self._mouse, dragging="left" in controls.buttons)
        hand = self._hand.follow(tracking, sighting)
        if self.sight:
            self.sight.look(tracking, hand.wand.pose.position if hand.wand else None)
        self._joints = self._hand.joints(self._time, _OCCLUDING_S)
        return hand if (hand.wand or hand.gestures) and self._time - self._mouse_used > _MOUSE_S else mouse

    def _lines(self) -> list[str]:
        """Each piece of advice shows for a few seconds; an unplugged Joy-Con's stays."""
        lines = [*self._advice, self.sight.problem if self.sight else ""]
        if self._joycons:
            lines += [self._joycons.problem, AIM if self._joycons.wand and not self._joycons.wand.aimed else ""]
        fresh = [
            line for line in lines if line and self._time - self._first_said.setdefault(line, self._time) < _ADVICE_S
        ]
        return fresh if self._connected else [UNPLUGGED]
