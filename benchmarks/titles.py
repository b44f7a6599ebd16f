"""Bots play every mode of the named titles, or of all, at the fewest and most players."""

import sys
import time

from arsses.engine.match import Match
from arsses.engine.simulation import simulate
from arsses.signals.inputs import Inputs
from arsses.titles.registry import all_titles, find_title


class Tape(list[Inputs]):
    record = list.append


print(f"{'title':16}{'mode':12}{'players':>8}{'finished':>10}{'match s':>9}{'CPU s':>7}{'ms a tick':>11}")
for title in map(find_title, sys.argv[1:]) if sys.argv[1:] else all_titles():
    for mode in title.modes:
        for players in sorted(set(title.players)):
            tape, start = Tape(), time.process_time()
            summary = simulate(Match.start(title, mode, players), journal=tape)  # type: ignore[arg-type]
            played, again = time.process_time(), Match.start(title, mode, players)
            for inputs in tape:
                again.step(inputs)
            tick_ms = 1000 * (time.process_time() - played) / len(tape)
            figures = f"{summary.finished!s:>10}{summary.seconds:9.0f}{played - start:7.1f}{tick_ms:11.3f}"
            print(f"{title.name:16}{mode:12}{players:8}{figures}")
