"""A few seconds' check of every connected Joy-Con."""

import math
import statistics
from dataclasses import dataclass

from arsses.devices.joycon.bus import NONE_FOUND, Bus
from arsses.devices.joycon.driver import JoyCons
from arsses.devices.joycon.session import Session
from arsses.errors import UserError
from arsses.signals.controller import GRAVITY

_CONNECT_S = 8.0  # a clone that answers no flash read takes five
_LISTEN_S = 2.0


@dataclass(frozen=True)
class Checkup:
    player: int  # as its lights show
    side: str
    mac: str
    connected: bool
    samples_hz: float
    lost: float  # the share of samples that had to be interpolated
    gravity_g: float
    accel_range_g: int
    stick_calibration: str  # "user", "factory" or "default"
    imu_calibration: str
    battery: float

    def __str__(self) -> str:
        return (
            f"Player {self.player}, {self.side} Joy-Con {self.mac}: {self.samples_hz:.0f} samples a second, "
            f"{self.lost:.0%} lost, gravity {self.gravity_g:.2f} g of ±{self.accel_range_g}, {self.stick_calibration} "
            f"stick and {self.imu_calibration} motion calibration, battery {self.battery:.0%}"
        )

    @property
    def advice(self) -> list[str]:
        """A line for each thing that is wrong, with its cure."""
        if not self.connected:
            return ["It dropped out after rumbling: start this computer's Bluetooth name with Nintendo."]
        moving = self.samples_hz > 0
        lossy = self.lost > 0.1 or self.samples_hz < 150
        uncalibrated = "default" in (self.stick_calibration, self.imu_calibration)
        findings = {
            "It sends no motion: close Steam and other programs that use controllers.": not moving,
            "Its link is poor: move closer, or try another Bluetooth adapter.": moving and lossy,
            "It does not read 1 g: lay it on a table and check again.": moving and abs(self.gravity_g - 1) > 0.1,
            "Its calibration is unusable, as on many clones: use another if aim or the stick is off.": uncalibrated,
            "Its battery is low: charge it.": self.battery <= 0.25,
        }
        return [line for line, found in findings.items() if found]


def check_joycons(bus: Bus) -> tuple[list[Checkup], str]:
    """Each one rumbles briefly. Also returns why any other cannot be used; raises UserError if none can."""
    with JoyCons(bus) as joycons:
        deadline = bus.now() + _CONNECT_S
        while joycons.connecting and bus.now() < deadline:
            joycons.wait(0.05)
        sessions = joycons.sessions()
        if not sessions:
            raise UserError(joycons.problem or NONE_FOUND)
        for session in sessions.values():
            session.rumble("hit")
        joycons.wait(0.7)
        joycons.poll()
        joycons.wait(_LISTEN_S)
        return [_examine(place.seat + 1, session) for place, session in sessions.items()], joycons.problem


def _examine(player: int, session: Session) -> Checkup:
    state, decoder = session.take(), session.decoder
    timeline = decoder.imu.timeline
    return Checkup(
        player=player,
        side=state.side,
        mac=decoder.mac,
        connected=state.connected,
        samples_hz=len(state.samples) / _LISTEN_S,
        lost=timeline.lost / max(1, timeline.samples),
        gravity_g=statistics.median([math.hypot(*sample.accel) for sample in state.samples] or [0.0]) / GRAVITY,
        accel_range_g=decoder.imu.accel_range_g,
        stick_calibration=decoder.stick.source,
        imu_calibration=decoder.imu.calibration.source,
        battery=state.battery or 0.0,
    )
