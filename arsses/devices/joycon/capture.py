"""Captures: lines of `seconds in|out hex`, where `-` stands for an unknown time."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arsses.devices.joycon.bus import NONE_FOUND, Bus, Link
from arsses.devices.joycon.decoder import Decoder
from arsses.devices.joycon.session import STEP_S, Session
from arsses.devices.text_file import read_text
from arsses.errors import UserError
from arsses.folders import replacing
from arsses.signals.controller import ControllerState

_LIMIT_MB = 64  # two hours
_LINE = re.compile(r"(-|-?[0-9]{1,10}(?:\.[0-9]*)?(?:e-[0-9]+)?)\s+(in|out)\s+((?:[0-9a-f]{2}){1,512})")


class Packet(NamedTuple):
    time: float | None
    direction: str  # "in" is from the controller
    data: bytes

    def line(self) -> str:
        return f"{'-' if self.time is None else format(self.time, '.6f')} {self.direction} {self.data.hex()}\n"


def read_capture(path: Path) -> list[Packet]:
    packets = []
    for number, line in enumerate(map(str.strip, read_text(path, "capture", _LIMIT_MB).splitlines()), 1):
        if not line or line.startswith("#"):
            continue
        if not (match := _LINE.fullmatch(line.lower())):
            raise UserError(f"Line {number} of the capture {path} is not `seconds in|out hex`: mend or remove it.")
        time, direction, data = match.groups()
        packets.append(Packet(None if time == "-" else float(time), direction, bytes.fromhex(data)))
    return packets


def replay(packets: Iterable[Packet]) -> Iterator[ControllerState]:
    """What the driver would have made of each input report."""
    decoder = Decoder()
    for time, direction, data in packets:
        if direction == "out":
            decoder.sent(data)
        else:
            decoder.received(data, time)
            yield decoder.take()


def record(bus: Bus, path: Path, seconds: float, began: Callable[[], None]) -> int:
    """Save the first Joy-Con's traffic, handshake included, and return how many packets. Ctrl-C ends it early."""
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        for found in bus.find():
            try:
                tap = _Tap(bus, bus.open(found.path))
            except OSError:
                continue  # paired but asleep
            began()
            _run(bus, Session(bus, found, tap), seconds)
            if any(packet.direction == "in" for packet in tap.packets):
                file.writelines(packet.line() for packet in tap.packets)
                return len(tap.packets)
        raise UserError(NONE_FOUND)


def _run(bus: Bus, session: Session, seconds: float) -> None:
    end = bus.now() + seconds
    try:
        with suppress(KeyboardInterrupt):
            while session.alive and bus.now() < end:
                session.step()
                bus.sleep(STEP_S)
    finally:
        session.close()


class _Tap:
    def __init__(self, bus: Bus, link: Link) -> None:
        self.packets: list[Packet] = []
        self._bus, self._link, self._began = bus, link, bus.now()

    def read(self) -> bytes:
        if data := self._link.read():
            self.packets.append(Packet(self._bus.now() - self._began, "in", data))
        return data

    def write(self, report: bytes) -> None:
        self._link.write(report)
        self.packets.append(Packet(self._bus.now() - self._began, "out", report))

    def close(self) -> None:
        self._link.close()
