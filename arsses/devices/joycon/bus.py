"""The seam between the driver and the world: HID devices and a clock."""

import importlib
import os
import sys
import time
from typing import Any, NamedTuple, Protocol

from arsses.devices.joycon.reports import LONG_BYTES
from arsses.errors import UserError

_NINTENDO = 0x057E
_SIDES = {0x2006: "left", 0x2007: "right"}
UDEV_RULE = 'KERNEL=="hidraw*", KERNELS=="*057E:200[67]*", MODE="0660", TAG+="uaccess"'
NONE_FOUND = (
    "No Joy-Con answers: hold the round button on its rail until the lights run, "
    "pair it in the Bluetooth settings, then press any button to wake it."
)


class Found(NamedTuple):
    path: bytes
    side: str
    serial: str  # the Bluetooth address, where the system tells it


class Link(Protocol):
    """An open controller. Reading and writing raise OSError once it is gone."""

    def read(self) -> bytes:
        """The oldest waiting report, or nothing, at once."""

    def write(self, report: bytes) -> None: ...

    def close(self) -> None: ...


class Bus(Protocol):
    def now(self) -> float: ...

    def sleep(self, seconds: float) -> None: ...

    def find(self) -> list[Found]: ...

    def open(self, path: bytes) -> Link:
        """Raises OSError for a controller that is asleep, and UserError for one that we may not use."""


class HidBus:
    """Real Joy-Cons, on `time.monotonic`."""

    def __init__(self) -> None:
        try:
            # On Linux the same package's `hid` module uses libusb, which cannot see Bluetooth.
            self._hid = importlib.import_module("hidraw" if sys.platform == "linux" else "hid")
            self._new_device = self._hid.device
        except (ImportError, AttributeError):
            raise UserError(
                "Joy-Cons need the hidapi package: run `pip uninstall hid` and `pip install --force-reinstall hidapi`."
            ) from None

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def find(self) -> list[Found]:
        listed = [each for each in self._hid.enumerate(_NINTENDO) if each["product_id"] in _SIDES]
        return [Found(each["path"], _SIDES[each["product_id"]], each["serial_number"] or "") for each in listed]

    def open(self, path: bytes) -> Link:
        device = self._new_device()
        try:
            device.open_path(path)
        except OSError:
            if sys.platform == "linux" and os.access(path, os.F_OK) and not os.access(path, os.R_OK | os.W_OK):
                raise UserError(
                    f"No permission to use the Joy-Con: run `echo '{UDEV_RULE}' | sudo tee "
                    "/etc/udev/rules.d/70-arsses.rules && sudo udevadm control --reload`, then reconnect it."
                ) from None
            raise
        device.set_nonblocking(True)
        return _HidLink(device)


class _HidLink:
    def __init__(self, device: Any) -> None:
        self._device = device

    def read(self) -> bytes:
        return bytes(self._device.read(LONG_BYTES))

    def write(self, report: bytes) -> None:
        if self._device.write(report) < 0:
            raise OSError("The Joy-Con is gone.")

    def close(self) -> None:
        self._device.close()
