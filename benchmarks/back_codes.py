"""How far away a worn bib is told from the seven others, in the simulator at 720p.

The camera walks up to someone from 14 m. The tracker knows the eight texts, and has read none of them.
"""

import math
from contextlib import closing

import numpy as np

from arsses.codes.payload import BIBS, Kind, Payload
from arsses.codes.printables import Bib
from arsses.sim import paths
from arsses.sim.artwork import BATCH, printed_sheet
from arsses.sim.figures import Person
from arsses.sim.optics import FAITHFUL
from arsses.sim.rig import Flaws, Rig, webcam
from arsses.sim.rooms import build_room
from arsses.sim.scene import Scene
from arsses.sim.source import SimSource
from arsses.sim.truth import Truth
from arsses.vision.tracker import Tracker

TEXTS = [Payload(Kind.BIB, number + 1, BATCH).text for number in range(BIBS)]
SECONDS = 3.0


def approach(number: int) -> tuple[float, int, float]:
    """The distance at which the bib is first placed within 3 px five frames running, false reports, and the lens."""
    room = build_room("lawn" if number % 2 else "home", seed=number, hall=not number % 2)
    spot = room.anchor_spots[0].apply((0.0, 0.0, 0.8)) if not number % 2 else (7.0, -3.0, 0.0)
    facing = room.anchor_spots[0].apply((0.0, 0.0, -1.0)) if not number % 2 else (9.0, -3.0, 0.0)
    person = Person(lambda _: np.array(spot[:2]), bearing=math.atan2(facing[1] - spot[1], facing[0] - spot[0]))
    scene = Scene(room, [printed_sheet(Bib(number), person.back, curl=0.003)], [person])
    camera = webcam(seed=number)
    rig = Rig(camera, paths.approach(person.back(0.0), SECONDS, number, far_m=12.5, near_m=9.0), Flaws())
    tracker, truth = Tracker(camera), Truth(scene, rig)
    tracker.expect(TEXTS)
    first, streak, false = 0.0, 0, 0
    with closing(SimSource(scene, rig, SECONDS, FAITHFUL)) as source:
        for frame in source:
            seen = {marker.text: marker.corners for marker in tracker.track(frame).markers if marker.seen}
            false += len(seen.keys() & set(TEXTS) - {TEXTS[number - 1]})
            corners = truth.corners(frame.time).get(TEXTS[number - 1])
            found = seen.get(TEXTS[number - 1])
            streak = streak + 1 if found is not None and np.abs(found - corners).max() < 3 else 0
            if streak == 5 and not first:
                first = math.dist(truth.world_from_camera(frame.time).position, person.back(frame.time).position)
    return first, false, camera.fx


def main() -> None:
    print(f"{'Bib':<5}{'focal px':>9}{'first told, m':>15}{'false':>7}")
    for number in range(1, BIBS + 1):
        first, false, focal = approach(number)
        print(f"{number:<5}{focal:9.0f}{first:15.1f}{false:7}", flush=True)


if __name__ == "__main__":
    main()
