"""Two fixed cameras and eight simulated people on 8 by 6 m, from 720p pixels at 10 fps and Joy-Con bytes.

    python benchmarks/watchers.py [SEED...]     or     python benchmarks/watchers.py real

The hub is told the room, but not where the cameras are, their lenses, or who is who. Everyone is in the picture from
the first frame, and two pairs dress alike. They roam, point at the base once, and are then scored five times a second.

- Identity is right when a seat is placed within 0.5 m of its player, with little enough doubt for the rules to use it.
- Touches are pairs within 0.7 m; those from 1.7 to 2.7 m apart are not. Pairs farther off would be too easy.
- Hits pass within 0.15 m of a body's axis; misses pass 0.75 to 1.75 m from it. Unknown counts as wrong throughout.
- Honest is how often a place lies within three times its own doubt.
- Cameras is how many found their place. Each is aimed at random, and nobody turns one that sees too few anchors.
"""

import math
import sys
import time
from collections import defaultdict
from contextlib import closing, suppress
from itertools import combinations, permutations
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from arsses.devices.video_file import VideoFile
from arsses.engine.body import direction_of
from arsses.engine.party.ranges import RANGE, surely_within
from arsses.engine.party.shots import Gun, Shooting
from arsses.engine.party.trails import MOST_DOUBT_M, Fix, Trails
from arsses.errors import UserError
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.hub.watching_rehearsal import Rehearsal
from arsses.hub.web.console.health import sightlines
from arsses.room.room import Room
from arsses.signals.inputs import Pull
from arsses.sim.field import corner_rigs, field_plan
from arsses.sim.players import Errand, act_out, roaming
from arsses.vision.bodies.watcher import Watcher
from arsses.vision.landmarks.bodies import BodyFinder
from arsses.vision.landmarks.models import installed
from arsses.world.watchers.field import Field

FOOTAGE = Path(__file__).parents[2] / "shared/data/people/intel/one-by-one-person-detection.mp4"
PLAYERS, AIM_S, START_S, END_S = 8, 14.0, 16.0, 40.0
RATES = ("identity", "honest", "touches", "non-touches", "hits", "misses")


def play(seed: int) -> dict[str, list[float]]:
    room, scores = field_plan(), defaultdict(list)
    lobby, match = roaming(room, PLAYERS, AIM_S - 4, seed, 1.0), roaming(room, PLAYERS, END_S, seed + 1000, START_S)
    starts = room.space.free_spots(PLAYERS, 0.5, seed, away_from=[room.base], apart=1.2)
    pointing = [[Errand(AIM_S - 4, start, 2.0), Errand(AIM_S, aim=(*room.base, 0.0))] for start in starts[::-1]]
    scripts = [[*first, *then, *last] for first, then, last in zip(lobby, pointing, match, strict=True)]
    players = act_out(room, starts, scripts, END_S, seed)
    with closing(Rehearsal(players, range(1, PLAYERS + 1), corner_rigs(seed))) as hub:
        hub.until(START_S - 0.4)
        hub.press("Home", *range(PLAYERS))
        hub.until(START_S)
        cpu_before = hub.hub_cpu_s
        for moment in np.arange(START_S + 0.2, END_S, 0.2):
            hub.until(moment)
            score(hub, players, room, scores)
        scores["cameras"].append(len(sightlines(hub.evening)))
        scores["cpu"].append((hub.hub_cpu_s - cpu_before) / (hub.time - START_S))
    return scores


def score(hub: Rehearsal, players: list, room: Room, scores: dict[str, list[float]]) -> None:
    now, inputs = hub.time, hub.inputs
    places = [player.person.route(now) for player in players]
    heads = [Fix(*seat.head.pose.position, seat.head.doubt, now) if seat.head else None for seat in inputs]
    fixes = {seat: head for seat, head in enumerate(heads) if head and head.doubt <= MOST_DOUBT_M}
    for seat, (head, place) in enumerate(zip(heads, places, strict=True)):
        error = math.dist(head.place, place) if head else math.inf
        scores["error"].append(error)
        scores["identity"].append(error < 0.5 and seat in fixes)
        scores["honest"] += [error < 3 * head.doubt] if head else []
    for one, other in combinations(range(PLAYERS), 2):
        apart, known = math.dist(places[one], places[other]), one in fixes and other in fixes
        touching = known and surely_within(fixes[one], fixes[other], 2 * RANGE.default)
        scores["touches"] += [touching] * (apart <= 0.7)
        scores["non-touches"] += [known and not touching] * (1.7 <= apart <= 2.7)
    trails, tick = Trails({seat: [fix] for seat, fix in fixes.items()}), SimpleNamespace(time=now, room=room)
    for shooter, target in permutations(range(PLAYERS), 2):
        hand, way, wand = players[shooter].person.right_hand(now), players[shooter].pointing(now), inputs[shooter].wand
        if abs(way[2]) > 0.3 or (along := (places[target] - hand[:2]) @ way[:2] / (way[:2] @ way[:2])) < 0.5:
            continue
        passing = hand + along * way
        wide = math.dist(passing[:2], places[target])
        if 0.5 < passing[2] < 1.45 and room.space.sees(tuple(hand), tuple(passing)):
            known = bool(wand and wand.doubt <= MOST_DOUBT_M and target in fixes)
            hit = (
                known
                and Shooting().fire(tick, trails, room, shooter, Pull(now, wand), [target], Gun()).target == target
            )
            scores["hits"] += [hit] * bool(wide <= 0.15)
            scores["misses"] += [known and not hit] * (0.75 <= wide <= 1.75)
            if wand and wide <= 0.15:
                scores["aim"].append(math.degrees(math.acos(min(np.dot(direction_of(wand.pose), way), 1.0))))


def real_footage() -> None:
    """People walk up to a table one by one, stand, and leave. It has no labels, and the camera's place is a guess."""
    finder = None
    with suppress(UserError):
        finder = BodyFinder(installed("bodies"))
    watcher, field, lives, gaps = Watcher(finder=finder), Field(Room()), defaultdict(list), []
    began, frames, crowded = time.process_time(), 0, 0
    with closing(VideoFile(FOOTAGE)) as video:
        for frame in video:
            watcher.mooring.see(frame.time, Camera.typical(*frame.size), Pose.looking((0, 0, 1.75), (0, 4.5, 0.1)))
            if glimpse := watcher.watch(frame, field.standing(frame.time)):
                field.see(0, glimpse)
                bodies = [body for body in field.floor.bodies if body.proven]
                frames, crowded = frames + 1, crowded + (len(bodies) > 1)
                for body in bodies:
                    lives[body.number].append((frame.time, *body.place, body.height))
                    if glimpse.footing and glimpse.footing.body == body.number:
                        gaps.append(math.dist(glimpse.footing.place, body.place))
    print(f"{'from s':>7}{'to s':>7}{'x m':>7}{'y m':>7}{'height m':>10}")
    for life in lives.values():
        print("{:7.1f}{:7.1f}{:7.2f}{:7.2f}{:10.2f}".format(life[0][0], life[-1][0], *np.median(life, axis=0)[1:]))
    cpu_ms = 1000 * (time.process_time() - began) / frames
    print(f"More than one body in {crowded} of {frames} frames. CPU, decoding included: {cpu_ms:.1f} ms a frame.")
    if finder:
        print(f"Landmarks placed someone {len(gaps)} times, a median of {np.median(gaps):.2f} m from the silhouette.")
        finder.close()


def simulated() -> None:
    print(f"{'seed':<6}{'median cm':>10}{'aim °':>7}", *(f"{name:>14}" for name in RATES), f"{'CPU s a s':>10} cameras")
    for seed in map(int, sys.argv[1:] or (101, 102, 103)):
        scores = play(seed)
        rates = (f"{np.mean(scores[name]):.1%} of {len(scores[name])}".rjust(14) for name in RATES)
        figures = f"{seed:<6}{100 * np.median(scores['error']):10.1f}{np.median(scores['aim']):7.1f}"
        print(figures, *rates, f"{scores['cpu'][0]:10.2f}{scores['cameras'][0]:8}", flush=True)


if __name__ == "__main__":
    real_footage() if sys.argv[1:] == ["real"] else simulated()
