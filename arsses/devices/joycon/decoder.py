"""Follows one controller's traffic in both directions. Live play and replayed captures share it."""

import math
from collections import deque

from arsses.devices.joycon import reports
from arsses.devices.joycon.calibration import Flash, StickCalibration, imu_calibration, stick_calibration
from arsses.devices.joycon.imu import Imu
from arsses.devices.joycon.reports import Report, Subcommand
from arsses.signals.controller import ButtonEdge, ControllerState
from arsses.signals.frames import ImuSample

_KEPT = 2000  # samples or edges that wait to be taken: ten seconds of motion
_TILT_ON, _TILT_OFF = 0.6, 0.4  # of the stick, as a direction button


class Decoder:
    def __init__(self, side: str = "") -> None:
        """`side` holds until the controller says otherwise. With none, it is inferred from the reports."""
        self.side = side
        self.mac = ""
        self.imu = Imu()
        self.stick = StickCalibration()
        self.motion_arrived: float | None = None
        self._flash: Flash = {}
        self._latest: Report | None = None
        self._held: frozenset[str] = frozenset()
        self._position = (0.0, 0.0)
        self._time = 0.0
        self._edges: deque[ButtonEdge] = deque(maxlen=_KEPT)
        self._samples: deque[ImuSample] = deque(maxlen=_KEPT)

    def sent(self, data: bytes) -> None:
        if len(data) < 12 or data[0] != reports.COMMAND:
            return
        if data[10] == Subcommand.IMU_MODE:
            self.imu.set_mode(data[11])
        elif data[10] == Subcommand.IMU_RANGE and len(data) > 12:
            self.imu.set_ranges(data[11], data[12])

    def received(self, data: bytes, arrived: float | None) -> None:
        self._time = self._time if arrived is None else arrived
        report = reports.parse(data)
        if report is None:
            if (buttons := reports.simple_buttons(data, self.side or "left")) is not None:
                self._position = (0.0, 0.0)
                self._hold(buttons)
            return
        self._latest = report
        self._learn(data, report)
        side = self.side or "left"
        if report.slots and (samples := self.imu.samples(report, side, arrived)):
            self._samples += samples
            self._time, self.motion_arrived = samples[-1].time, arrived
        self._position = self.stick.position(report.sticks[side])
        self._hold(report.buttons | self._directions())

    def discard_motion(self) -> None:
        self._samples.clear()

    def take(self, connected: bool = True) -> ControllerState:
        """Each edge and sample is handed over once. Losing the link lets go of the buttons without an edge."""
        state = ControllerState(
            connected=connected,
            side=self.side,
            buttons=self._held if connected else frozenset(),
            edges=tuple(self._edges),
            stick=self._position if connected else (0.0, 0.0),
            samples=tuple(self._samples),
            has_gyro=not self.imu.packed,
            battery=self._latest.battery if self._latest else None,
            charging=bool(self._latest and self._latest.charging),
        )
        self._edges.clear()
        self._samples.clear()
        return state

    def _learn(self, data: bytes, report: Report) -> None:
        if info := reports.reply_to(data, Subcommand.DEVICE_INFO):
            self.mac = info[4:10].hex(":")
            # A Pro Controller, or a clone that claims to be one, has the left Joy-Con's axes.
            self.side = {1: "left", 2: "right"}.get(info[2], self.side)
        elif read := reports.reply_to(data, Subcommand.READ_FLASH):
            self._flash.update(enumerate(read[5 : 5 + read[4]], int.from_bytes(read[:4], "little")))
        elif not self.side and any(map(any, report.sticks.values())):
            # An accessory can fill the absent side's bytes, so take the one that looks more like a stick at rest.
            self.side = min(report.sticks, key=lambda side: math.dist(report.sticks[side], self.stick.centre))
        else:
            return
        self.stick = stick_calibration(self._flash, self.side or "left")
        self.imu.calibration = imu_calibration(self._flash)

    def _directions(self) -> set[str]:
        x, y = self._position
        tilts = {"right": x, "left": -x, "up": y, "down": -y}
        return {name for name, tilt in tilts.items() if tilt > (_TILT_OFF if name in self._held else _TILT_ON)}

    def _hold(self, buttons: frozenset[str]) -> None:
        self._edges += (ButtonEdge(self._time, name, name in buttons) for name in sorted(buttons ^ self._held))
        self._held = buttons
