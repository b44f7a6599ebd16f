"""Sport Club: what skill is worth, how the computer's levels differ, and what a match costs.

Usage: python benchmarks/sports.py [skill] [levels] [SPORT...]
"""

import sys
import time

from arsses.engine.match import Match
from arsses.engine.simulation import simulate
from arsses.titles.registry import find_title

SPORTS = ("tennis", "bowling", "baseball", "golf", "hockey", "archery")
SEEDS = range(3)


def played(name, seed, skill, **options):
    """The bot's total and the computer's, the match's seconds, and the CPU's."""
    title = find_title(name)
    options |= {"rivals": 1} if "level" in options and title.turn_based else {}
    match, began = Match.start(title, seed=seed, options=options), time.process_time()
    assert simulate(match, seed, skill=skill).finished
    totals = [match.game.total(place) for place in range(len(match.game.field))]
    return totals, match.time, time.process_time() - began


def scoreline(games):
    return " ".join("-".join(map(str, totals)) for totals, _, _ in games)


def skill(sports):
    print(f"{'Bot v level 1':14}{'sloppy (0.1)':>20}{'precise (0.95)':>20}{'match':>9}{'CPU':>8}{'a tick':>10}")
    for name in sports:
        sloppy, precise = ([played(name, seed, level) for seed in SEEDS] for level in (0.1, 0.95))
        seconds, cpu_s = (sum(game[part] for game in sloppy + precise) / (2 * len(SEEDS)) for part in (1, 2))
        cost = f"{seconds:7.0f} s{cpu_s:6.1f} s{cpu_s / seconds / 60 * 1000:7.2f} ms"
        print(f"{name:14}{scoreline(sloppy):>20}{scoreline(precise):>20}{cost}", flush=True)


def levels(sports):
    print(f"{'Bot (0.6) v':14}" + "".join(f"{f'level {level}':>26}" for level in (1, 2, 3)))
    for name in sports:
        lines = (scoreline([played(name, seed, 0.6, level=level) for seed in SEEDS[:2]]) for level in (1, 2, 3))
        print(f"{name:14}" + "".join(f"{line:>26}" for line in lines), flush=True)


if __name__ == "__main__":
    tables = [table for table in (skill, levels) if table.__name__ in sys.argv] or (skill, levels)
    for table in tables:
        table([name for name in SPORTS if name in sys.argv] or SPORTS)
