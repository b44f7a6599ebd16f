"""Bots play every mode of the named titles, or of all, at the fewest and most players.

The match is then replayed, to time the rules and the first seat's view in CPU milliseconds.
"""

import sys
import time
from statistics import fmean, quantiles

from arsses.engine.match import Match
from arsses.engine.simulation import simulate
from arsses.signals.inputs import Inputs
from arsses.titles.registry import all_titles, find_title


class Tape(list[Inputs]):
    record = list.append


def cost_ms(work, argument):
    start = time.process_time()
    work(argument)
    return 1000 * (time.process_time() - start)


print("title           mode         players  finished  match s  CPU s  a tick  at 99%  a view")
for title in map(find_title, sys.argv[1:]) if sys.argv[1:] else all_titles():
    for mode in title.modes:
        for players in sorted(set(title.players)):
            tape, start = Tape(), time.process_time()
            summary = simulate(Match.start(title, mode, players), journal=tape)  # type: ignore[arg-type]
            played, again = time.process_time(), Match.start(title, mode, players)
            ticks, views = [], []
            for inputs in tape:
                ticks.append(cost_ms(again.step, inputs))
                if len(ticks) % 30 == 0:
                    views.append(cost_ms(again.peek, 0))
            costs = "".join(f"{ms:8.3f}" for ms in (fmean(ticks), quantiles(ticks, n=100)[-1], fmean(views)))
            figures = f"{summary.finished!s:>10}{summary.seconds:9.0f}{played - start:7.1f}{costs}"
            print(f"{title.name:16}{mode:12}{players:8}{figures}", flush=True)
