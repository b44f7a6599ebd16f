"""`arsses film`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from arsses.cli.app import app, say
from arsses.errors import UserError


def _within(option: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise UserError(f"{option} cannot be {value:g}: give a number from {least:g} to {most:g}.")


def _picture_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,4})x([0-9]{1,4})", text.lower())
    if not found or not all(64 <= int(side) <= 3840 and int(side) % 2 == 0 for side in found.groups()):
        raise UserError(f"--size cannot be {text!r}: give two even numbers from 64 to 3840, such as 1280x720.")
    return int(found[1]), int(found[2])


@app.command()
def film(
    scene: Annotated[str, typer.Argument(metavar="SCENE", help="table, flips, still, range, walk or survey.")],
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to put the clip.")],
    room: Annotated[str, typer.Option(metavar="VARIANT", help="home, dim, sparse, cluttered or lawn.")] = "home",
    seed: Annotated[int, typer.Option(help="Chooses the room, the lens and the motion.")] = 0,
    seconds: Annotated[float | None, typer.Option(help="How long; by default, what suits the scene.")] = None,
    size: Annotated[str, typer.Option(metavar="WxH", help="In pixels.")] = "1280x720",
    readout: Annotated[float, typer.Option(metavar="MS", help="The rolling shutter's time for a frame.")] = 16.0,
    imu_offset: Annotated[float, typer.Option(metavar="MS", help="How late the IMU's timestamps are.")] = 0.0,
    quick: Annotated[bool, typer.Option("--quick", help="Draw as live play does: faster, and rougher.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace a clip that is already in the folder.")] = False,
) -> None:
    """Film a simulated room, with the ground truth for scoring a tracker."""
    width, height = _picture_size(size)
    _within("--seed", seed, 0, 999_999)
    _within("--readout", readout, 0, 33)
    _within("--imu-offset", imu_offset, -500, 500)
    if seconds is not None:
        _within("--seconds", seconds, 0.1, 3600)

    from contextlib import closing
    from dataclasses import replace

    from rich.console import Console
    from rich.progress import track

    from arsses.sim.clips import FILES, write_clip
    from arsses.sim.optics import FAITHFUL, QUICK
    from arsses.sim.rig import Flaws, Rig, webcam
    from arsses.sim.source import FPS, SimSource
    from arsses.sim.stagings import stage
    from arsses.sim.truth import Truth

    if not force and (taken := [name for name in FILES if (out / name).exists()]):
        raise UserError(f"{out} already holds {taken[0]}: choose another folder, or add --force to replace it.")
    staging = stage(scene, room, seed, seconds)
    flaws = replace(Flaws.in_light(staging.scene.room.light), imu_offset_s=imu_offset / 1000)
    rig = Rig(webcam(width, height, seed, readout / 1000), staging.path, flaws, seed)
    console = Console(stderr=True)
    with closing(SimSource(staging.scene, rig, staging.seconds, QUICK if quick else FAITHFUL)) as source:
        frames = track(source, "Filming", staging.seconds * FPS, console=console, disable=not console.is_terminal)
        write_clip(out, frames, Truth(staging.scene, rig))
    say(f"Saved {staging.seconds:g} s in {out}.")
