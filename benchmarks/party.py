"""Bots play the games on foot at their fewest and most players, with all, half and none of the field watched.

python benchmarks/party.py [TITLE...] [--seeds N] [--brief] [--cameras all half none]
"""

import argparse
import time
from collections import Counter

from arsses.engine.match import Match
from arsses.engine.party.game import Party
from arsses.engine.simulation import simulate
from arsses.titles.registry import all_titles, find_title

CAMERAS = {"all": None, "half": lambda place: place[0] < 0, "none": lambda _: False}
BRIEF = {"head-start": 10, "time": 60, "rounds": 1, "downtime": 5, "suspension": 10}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("titles", nargs="*")
parser.add_argument("--seeds", type=int, default=5)
parser.add_argument("--brief", action="store_true", help="one round, short waits and a minute's play")
parser.add_argument("--cameras", nargs="+", choices=CAMERAS, default=list(CAMERAS))
asked = parser.parse_args()


def ending(match):
    """Which role won, as far as the reason does not say."""
    game, outcome = match.game, match.outcome
    if game.name == "hide-and-shoot":
        return "Seeker" if len(game.captured) > len(game.free) else "Hiders"
    if game.name == "black-list":
        return outcome.reason if len(game.playing) > 1 else "took the Spy" if game.marked is None else "won as the Spy"
    if game.name in ("lasercon", "spy-behind", "high-tower"):
        return "tie" if len(outcome.winners) > 1 else f"seat {outcome.winners[0] + 1}" if outcome.winners else "nobody"
    return outcome.reason


print(f"{'title':16}{'mode':10}{'players':>8}{'watched':>9}{'finished':>10}{'match s':>9}{'CPU s':>7}  endings")
for title in map(find_title, asked.titles) if asked.titles else all_titles():
    if not issubclass(title, Party) or "place" in title.needs:
        continue
    brief = {each.name: max(BRIEF[each.name], each.least) for each in title.options if each.name in BRIEF}
    cameras = [name for name in asked.cameras if name == "all" or title.name != "spy-behind"]  # bots wear no codes
    for mode, players, watched in ((m, p, w) for m in title.modes for p in sorted(set(title.players)) for w in cameras):
        start, seconds, endings = time.process_time(), 0.0, Counter()
        for seed in range(asked.seeds):
            match = Match.start(title, mode, players, seed, options=brief if asked.brief else {})
            summary = simulate(match, seed, 600 if asked.brief else 3600, watched=CAMERAS[watched])
            seconds += summary.seconds
            endings.update([ending(match)] if summary.finished else [])
        cpu, finished = (time.process_time() - start) / asked.seeds, f"{endings.total()}/{asked.seeds}"
        tally = "; ".join(f"{name} {count}" for name, count in endings.most_common())
        figures = f"{players:8}{watched:>9}{finished:>10}{seconds / asked.seeds:9.0f}{cpu:7.1f}"
        print(f"{title.name:16}{mode:10}{figures}  {tally}", flush=True)
