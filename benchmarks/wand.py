"""The wand against the simulator's truth, from pixels and HID bytes: python benchmarks/wand.py [--seconds 300]

Hands need `arsses models`. Aim is the angle between the true and the fused pointing, in the last fifth of the run.
"""

import argparse
import math
import time
from contextlib import closing
from dataclasses import replace

import numpy as np

from arsses.codes.anchors import Anchor
from arsses.devices.joycon.driver import JoyCons
from arsses.geometry.pose import Pose, rotate
from arsses.hub.player import local_player
from arsses.render.window import Controls
from arsses.signals.tracking import Marker, Tracking
from arsses.sim.artwork import hang_anchors
from arsses.sim.joycon.bus import SimBus
from arsses.sim.joycon.controller import Quirks, SimJoyCon
from arsses.sim.player import AIMING_S, GRIPPING, OPEN, Player
from arsses.sim.rig import Rig, webcam
from arsses.sim.rooms import build_room
from arsses.sim.scene import Scene
from arsses.sim.source import SimSource
from arsses.sim.truth import Truth
from arsses.vision.tracker import Tracker
from arsses.world.wand.arm import AHEAD

CASES = {  # the hand's shape, and whether landmarks are run
    "gripping": (GRIPPING, True),
    "arm-model": (GRIPPING, False),
    "flat-grip": (replace(OPEN, holds=True), True),  # a Joy-Con under spread fingers, which the model can see
    "open": (OPEN, True),
}


def run(case: str, seconds: float, seed: int, fps: float, true_head: bool) -> str:
    shape, hands = CASES[case]
    room = build_room("home", seed)
    spot = room.anchor_spots[0]
    x, y, _ = spot.apply((0.3, 0.0, 2.0))
    person = Player((x, y, 1.6), spot.position, shape, seconds, seed)
    scene, rig = (
        Scene(room, hang_anchors(room, seed=seed), [person]),
        Rig(webcam(640, 480, seed), person.head, seed=seed),
    )
    joycon = SimJoyCon(motion=person.joycon(), quirks=Quirks(loss=0.01, jitter_s=0.002))
    joycons = JoyCons(SimBus(joycon) if shape.holds else SimBus())
    track = _given(scene, rig) if true_head else Tracker(rig.camera, anchors=_anchors(scene, rig)).track
    rows = []
    with closing(SimSource(scene, rig)) as source, local_player(0, False, joycons=joycons, hands=hands) as player:
        for now in np.arange(0, seconds, 1 / fps).tolist():
            joycon.held = {"Home"} if AIMING_S - 1 < now < AIMING_S - 0.8 else set()
            joycons.wait(now - joycons.bus.now())
            wand = player.read(track(source.frame(now)), Controls())[0].wand
            if wand and wand.doubt and now > AIMING_S:  # the mouse's wand has no doubt
                truth = person.wand(now)
                cosine = np.dot(rotate(wand.pose.rotation, AHEAD), rotate(truth.rotation, AHEAD))
                rows.append(
                    (now, math.degrees(math.acos(min(cosine, 1))), math.dist(wand.pose.position, truth.position))
                )
        seen = f"{player.sight.finds / player.sight.looks:.0%}" if player.sight else "-"
    times, aims, misses = np.array(rows).T
    late = aims[times > 0.8 * seconds]
    aim = f"{np.median(late):.1f} / {np.percentile(late, 90):.1f}" if shape.holds else "-"
    place = f"{100 * np.median(misses):.1f} / {100 * np.percentile(misses, 90):.1f}"
    return f"| {case} | {seed} | {aim} | {place} | {seen} | {len(rows) / fps / (seconds - AIMING_S):.0%} |"


def _anchors(scene, rig):
    """As a surveyed room lists them."""
    return [
        Anchor(code.text, math.dist(*corners[:2]), tuple(map(tuple, corners.tolist())))
        for code, corners in Truth(scene, rig).markers(0.0).items()
    ]


def _given(scene, rig):
    places = {anchor: Pose(tuple(np.mean(anchor.corners, axis=0))) for anchor in _anchors(scene, rig)}
    markers = tuple(Marker(anchor.text, anchor.size, place, None, False, True) for anchor, place in places.items())
    return lambda frame: Tracking(frame, rig.camera, rig.path(frame.time), markers)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fps", type=float, default=15)
    parser.add_argument("--true-head", action="store_true", help="give the head's pose, to score the wand alone")
    options = parser.parse_args()
    print("| Case | Seed | Aim, median / 90% (°) | Position (cm) | Hand seen | Placed |\n" + "|---" * 6 + "|")
    for name in options.cases:
        print(run(name, options.seconds, options.seed, options.fps, options.true_head), flush=True)
    print(f"{time.process_time():.0f} s of CPU, besides the landmark process")
