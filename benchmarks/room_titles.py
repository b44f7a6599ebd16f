"""Generates Jump Zone, Robot Arena and From Inside in random rooms, checks what they made, and has bots play it.

python benchmarks/room_titles.py [ROOMS] [PLAYED]
"""

import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from arsses.engine.match import Match
from arsses.engine.simulation import simulate
from arsses.titles.registry import find_title
from tests.titles.rooms import SHAPES, check_from_inside, check_jump_zone, check_robot_arena, random_room

CHECKS = {"jump-zone": check_jump_zone, "robot-arena": check_robot_arena, "from-inside": check_from_inside}


def generate(rooms: int) -> None:
    print(f"{'title':12} {'room':10} {'built':>6} {'too small':>10} {'CPU ms a room':>14}")
    for name, check in CHECKS.items():
        for shape in SHAPES:
            start = time.process_time()
            built = [check(random_room(seed)) for seed in range(rooms) if SHAPES[seed % len(SHAPES)] == shape]
            each_ms = 1000 * (time.process_time() - start) / len(built)
            print(f"{name:12} {shape:10} {sum(built):6} {built.count(False):10} {each_ms:14.0f}")


def play(rooms: int) -> None:
    print(f"\n{'title':12} {'mode':9} {'finished':>9} {'won':>4} {'too small':>10} {'mean s':>7} {'CPU s':>6}")
    for title in map(find_title, CHECKS):
        for mode in title.modes:
            start, tally, seconds = time.process_time(), Counter[str](), 0.0
            for seed in range(rooms):
                match = Match.start(title, mode, seed=seed, room=random_room(seed))
                summary = simulate(match, seed, 900)
                small = "too small" in (summary.reason or "")
                tally.update(finished=int(summary.finished), won=int(bool(summary.winners)), small=int(small))
                seconds += summary.seconds
                if not summary.finished:
                    print(f"Unfinished in room {seed}", file=sys.stderr)
            print(
                f"{title.name:12} {mode:9} {tally['finished']:5}/{rooms:<3} {tally['won']:4} {tally['small']:10}"
                f" {seconds / max(rooms - tally['small'], 1):7.0f} {(time.process_time() - start) / rooms:6.2f}",
                flush=True,
            )


if __name__ == "__main__":
    generated, played = [*map(int, sys.argv[1:]), *(200, 20)[len(sys.argv) - 1 :]]
    generate(generated)
    play(played)
