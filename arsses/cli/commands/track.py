"""`arsses track`: the camera's pose and every code's corners, frame by frame."""

import json
import time
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arsses.cli.app import AsJson, app, say
from arsses.errors import UserError

if TYPE_CHECKING:
    from arsses.signals.tracking import Tracking


@app.command()
def track(
    video: Annotated[str, typer.Argument(help="A video, an image folder, a camera number or a stream address.")],
    camera: Annotated[Path | None, typer.Option(metavar="F", help="A camera file or preset; else estimated.")] = None,
    marker_size: Annotated[float | None, typer.Option(metavar="M", help="The codes' side in metres.")] = None,
    anchors: Annotated[Path | None, typer.Option(metavar="F", help="Codes whose place is known.")] = None,
    room: Annotated[Path | None, typer.Option(metavar="F", help="A room from `calibrate room`.")] = None,
    imu: Annotated[Path | None, typer.Option(metavar="F", help="Gyro and accelerometer samples, as CSV.")] = None,
    as_json: AsJson = False,
) -> None:
    """Track the camera and every QR code through a video."""
    from arsses.devices.anchors_file import read_anchors
    from arsses.devices.imu_file import read_imu, with_imu
    from arsses.devices.saved_cameras import camera_for
    from arsses.devices.sources import open_source
    from arsses.store.printers import code_sizes
    from arsses.store.rooms import read_room
    from arsses.vision.tracker import Tracker
    from arsses.vision.warm_up import warm_up

    if anchors and room:
        raise UserError("--anchors and --room each give the world its frame: use one of them.")
    listed, saved_map = read_anchors(anchors) if anchors else [], None
    if room:
        surveyed, saved_map = read_room(room)
        listed = list(surveyed.anchors)
    size_of, samples = code_sizes(marker_size), read_imu(imu) if imu else None
    with closing(open_source(video)) as source:
        frames = iter(source) if samples is None else with_imu(source, samples)
        first = next(frames)
        lens = camera_for(video, first.size, camera)
        tracker = Tracker(lens, size_of=size_of, anchors=listed, saved_map=saved_map, live=source.live)
        warm_up()
        spent, warned = time.process_time(), set[str]()
        decoded_at = time.thread_time()
        for frame in chain([first], frames):
            decoding = time.thread_time() - decoded_at
            tracking = tracker.track(frame)
            now = time.process_time()
            typer.echo(_json(tracking, now - spent - decoding) if as_json else _line(tracking))
            for warning in sorted(set(tracking.warnings) - warned):
                warned.add(warning)
                say(warning)
            spent, decoded_at = now, time.thread_time()


def _json(tracking: "Tracking", cpu_seconds: float) -> str:
    pose = tracking.world_from_camera
    placed = [(marker.text, marker.corners) for marker in tracking.markers]
    return json.dumps(
        {
            "time": round(tracking.frame.time, 6),
            "pose": pose and [round(value, 7) for value in (*pose.position, *pose.rotation)],
            "markers": [{"text": text, "corners": at.round(3).tolist()} for text, at in placed if at is not None],
            "cpu_ms": round(1000 * cpu_seconds, 3),
        }
    )


def _line(tracking: "Tracking") -> str:
    pose, seen = tracking.world_from_camera, sum(marker.seen for marker in tracking.markers)
    where = "at {:7.3f} {:7.3f} {:7.3f} m".format(*pose.position) if pose else "lost".ljust(28)
    return f"{tracking.frame.time:8.3f} s  {where}  {seen:2} codes  {tracking.features:3} features"
