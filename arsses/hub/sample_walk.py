"""Records the sample walk, and surveys the simulator's room from it: `python -m arsses.hub.sample_walk samples`."""

import sys
from contextlib import closing
from pathlib import Path

from arsses.devices.camera_file import write_camera
from arsses.geometry.pose import Pose, turn_about
from arsses.hub.room_files import SIMULATED_ROOM
from arsses.hub.setting import Setting
from arsses.hub.surveying import survey_recording
from arsses.render.video import VideoWriter
from arsses.room.edits import accept_all
from arsses.sim.glide import ease
from arsses.sim.optics import QUICK
from arsses.sim.rig import Rig, webcam
from arsses.sim.source import SimSource
from arsses.sim.stagings import stage
from arsses.store.rooms import write_room

VIDEO, CAMERA = "walk.mp4", "walk-camera.json"
_DOWNCAST = Pose(rotation=turn_about((1, 0, 0), -0.2))  # enough to show the floor, with the anchors still in sight
_TABLE = (0.0, 0.0, 0.5)
_TURNING_SECONDS, _TABLE_SECONDS = 7.0, 12.0


def film_walk(folder: Path) -> None:
    """One lap facing the anchors, then part of another facing the table."""
    lap = stage("survey")

    def path(time: float) -> Pose:
        outwards = lap.path(time) @ _DOWNCAST
        x, y, _ = eye = outwards.position
        ahead, inwards = Pose.looking(eye, (x - 1.5 * y, y + 1.5 * x, 0.3)), Pose.looking(eye, _TABLE)
        share = float(ease((time - lap.seconds) / _TURNING_SECONDS))
        return outwards.towards(ahead, share).towards(ahead.towards(inwards, share), share)

    rig = Rig(webcam(960, 540), path)
    with (
        closing(SimSource(lap.scene, rig, lap.seconds + _TABLE_SECONDS, QUICK)) as source,
        VideoWriter(folder / VIDEO, crf=28, preset="medium") as video,
    ):
        for frame in source:
            video.write(frame.rgb, frame.time)
    write_camera(folder / CAMERA, rig.camera)


def survey_walk(folder: Path) -> None:
    """As `calibrate room` and `room accept` would, but without the feature map, which is large and not needed."""
    setting = Setting(str(folder / VIDEO), camera=str(folder / CAMERA))
    room = survey_recording(setting, None, print).finish().room
    write_room(folder / SIMULATED_ROOM.name, accept_all(room), {})


if __name__ == "__main__":
    film_walk(Path(sys.argv[1]))
    survey_walk(Path(sys.argv[1]))
