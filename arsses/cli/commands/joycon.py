"""`arsses joycon`: check, record and replay Joy-Cons."""

import json
from collections import Counter, deque
from pathlib import Path
from typing import Annotated

import typer

from arsses.cli.app import AsJson, app, say
from arsses.errors import UserError

joycon = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Check, record or replay a Joy-Con.")
app.add_typer(joycon, name="joycon")

_LONGEST_RECORDING_S = 3600


@joycon.command()
def replay(
    capture: Annotated[Path, typer.Argument(help="Lines of `seconds in|out hex`.")], as_json: AsJson = False
) -> None:
    """Decode a capture as the driver would, and find its orientation and gestures."""
    from arsses.devices.joycon.capture import read_capture
    from arsses.devices.joycon.capture import replay as replay_packets
    from arsses.world.motion.tracker import MotionTracker

    tracker, samples, warned = MotionTracker(), 0, False
    unprinted: deque[str] = deque()  # a line has room for one gesture
    totals: Counter[str] = Counter()
    taps: frozenset[str] = frozenset()
    for state in replay_packets(read_capture(capture)):
        if state.samples and not state.has_gyro and not warned:
            say("The gyro bytes are packed (IMU mode 2 or 3), not rates: using the accelerometer alone.")
            warned = True
        taps |= state.taps
        for time, rotation, gestures in tracker.follow(state):
            samples += 1
            totals.update(gesture.name for gesture in gestures)
            if as_json:
                unprinted += (gesture.name for gesture in gestures)
                line = {
                    "time": round(time, 6),
                    "orientation": [round(part, 7) for part in rotation],
                    "buttons": sorted(state.buttons | taps),
                    "gesture": unprinted.popleft() if unprinted else None,
                }
                print(json.dumps(line))
            else:
                for gesture in gestures:
                    speed = f"{gesture.speed:.1f} m/s" if gesture.speed else ""
                    print(f"{gesture.time:8.3f} s  {gesture.name} {speed} {gesture.sense}".rstrip())
            taps = frozenset()
    if not samples:
        raise UserError(f"The capture {capture} holds no motion reports: make one with `arsses joycon record`.")
    if not as_json:
        print(", ".join([f"{samples} samples", *(f"{name}: {count}" for name, count in totals.items())]))


@joycon.command()
def record(
    file: Annotated[Path, typer.Argument(help="The capture to write.")],
    seconds: Annotated[float, typer.Option(help="How long to record. Ctrl-C ends it sooner.")] = 30,
) -> None:
    """Save a Joy-Con's traffic, for `replay` or a bug report."""
    from arsses.devices.joycon.bus import HidBus
    from arsses.devices.joycon.capture import record as record_traffic

    if not 2 <= seconds <= _LONGEST_RECORDING_S:
        raise UserError(f"A recording cannot last {seconds:g} s: give --seconds from 2 to {_LONGEST_RECORDING_S}.")
    if file.exists():
        raise UserError(f"{file} already exists: remove it, or choose another name.")
    packets = record_traffic(HidBus(), file, seconds, began=lambda: say(f"Recording for {seconds:g} s..."))
    say(f"Saved {packets} packets to {file}.")


@joycon.command()
def check() -> None:
    """Measure each connected Joy-Con for a few seconds, and make it rumble."""
    from arsses.devices.joycon.bus import HidBus
    from arsses.devices.joycon.checkup import check_joycons

    checkups, problem = check_joycons(HidBus())
    for checkup in checkups:
        typer.echo("\n  ".join([str(checkup), *checkup.advice]))
    if problem:
        raise UserError(problem)
