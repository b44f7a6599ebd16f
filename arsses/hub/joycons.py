"""One player's Joy-Cons: which is the wand, which the second, and which is strapped to the camera."""

import math
from collections import defaultdict
from collections.abc import Iterable

from msgspec import structs

from arsses.devices.joycon.driver import JoyCons
from arsses.devices.joycon.reports import PLAYER_LIGHTS
from arsses.devices.joycon.seating import Place
from arsses.signals.controller import ControllerState
from arsses.signals.frames import ImuSample
from arsses.signals.inputs import PlayerInput, Seat, second
from arsses.signals.tracking import Tracking
from arsses.world.strapped import Strap
from arsses.world.wand.arm import Stance
from arsses.world.wand.held import HeldWand

WEBCAM_DELAY_S = 0.05  # typical, from exposure to arrival
_CLOCK_DRIFT = 0.002  # the most by which two clocks' rates differ
_NEW_CLOCK_S = 0.3


class ClockGap:
    """How far the host's clock is ahead of a camera's, judged by the frames that were quickest to arrive."""

    def __init__(self, delay_s: float) -> None:
        self.ahead_s = 0.0
        self._delay_s, self._time = delay_s, -math.inf

    def update(self, frame_time: float, now: float) -> None:
        gap, allowed = now - frame_time - self._delay_s, self.ahead_s + _CLOCK_DRIFT * (frame_time - self._time)
        self.ahead_s, self._time = gap if gap - allowed > _NEW_CLOCK_S else min(gap, allowed), frame_time


class OwnJoyCons:
    """Every Joy-Con that connects is this seat's. The wand is the one made for the playing hand, or else the first."""

    def __init__(self, joycons: JoyCons, seat: Seat, stance: Stance, live: bool) -> None:
        self.wand: HeldWand | None = None
        self._joycons, self._seat, self._stance = joycons, seat, stance
        self._clock, self._polled = ClockGap(WEBCAM_DELAY_S if live else 0.0), -math.inf
        self._states: dict[Place, ControllerState] = {}
        self._straps: defaultdict[Place, Strap] = defaultdict(Strap)
        self._wands: dict[tuple[Place, bool], HeldWand] = {}
        self._abandoned: set[Place] = set()

    @property
    def problem(self) -> str:
        return self._joycons.problem

    def poll(self, frame_time: float) -> None:
        """Only the first call for each frame counts."""
        if frame_time == self._polled:
            return
        self._clock.update(frame_time, self._joycons.bus.now())
        self._polled, self._states = frame_time, self._joycons.poll()
        for place, state in self._states.items():
            self._joycons.set_lights(place.seat, PLAYER_LIGHTS[self._seat])
            self._straps[place].feel(state.samples, self._clock.ahead_s)

    def head_samples(self) -> tuple[ImuSample, ...]:
        return next(filter(None, (strap.take() for strap in self._straps.values())), ())

    def read(self, tracking: Tracking, carry_on: bool) -> PlayerInput | None:
        """None with no Joy-Con in hand. One that drops out is waited for, until a button or `carry_on` says not to."""
        self.poll(tracking.frame.time)
        away = {place for place, state in self._states.items() if not state.connected}
        pressed = any(state.taps for state in self._states.values())
        self._abandoned = away if carry_on or pressed else away & self._abandoned
        for strap in self._straps.values():
            strap.see(tracking)
        wands = {place: self._wand_for(place, other=bool(index)) for index, place in enumerate(self._in_hand())}
        inputs = [wand.follow(self._states[place], tracking, self._clock.ahead_s) for place, wand in wands.items()]
        self.wand = next(iter(wands.values()), None)
        return with_second(*inputs) if len(inputs) == 2 else next(iter(inputs), None)

    def rumble(self, cues: Iterable[str]) -> None:
        sessions = self._joycons.sessions()
        for cue in cues:
            for place in self._in_hand():
                sessions[place].rumble(cue)

    def stop_rumble(self) -> None:
        self._joycons.stop_rumble()

    def _in_hand(self) -> list[Place]:
        side = "left" if self._stance.left_handed else "right"
        free = [place for place in self._states if not self._straps[place].camera_from_sensor]
        return sorted(set(free) - self._abandoned, key=lambda place: (self._states[place].side != side, place))[:2]

    def _wand_for(self, place: Place, other: bool) -> HeldWand:
        if (place, other) not in self._wands:
            stance = Stance(self._stance.left_handed != other, self._stance.facing)
            self._wands[place, other] = HeldWand(stance, lifts=other)
        return self._wands[place, other]


def with_second(first: PlayerInput, other: PlayerInput) -> PlayerInput:
    def named(buttons: frozenset[str]) -> frozenset[str]:
        return frozenset(map(second, buttons)) | (buttons & {"pause"})

    return structs.replace(
        first,
        buttons=first.buttons | named(other.buttons),
        taps=first.taps | named(other.taps),
        gestures=first.gestures + tuple(structs.replace(made, name=second(made.name)) for made in other.gestures),
        second_wand=other.wand,
        second_stick=other.stick,
        connected=first.connected and other.connected,
    )
