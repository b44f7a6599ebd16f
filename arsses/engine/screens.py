"""The panels that the engine lays over every title: pauses and results."""

from arsses.engine.menu import GOLD, GREY
from arsses.engine.state import G, Hold, Results, State
from arsses.engine.tick import player_in
from arsses.view.hud import Panel, Text

_PAUSED = Text("Paused", 0.09)


def screen(state: State[G]) -> Panel | None:
    choices = state.menu.rows() if state.menu else ()
    if state.results:
        return Panel("centre", (*_results(state, state.results), *choices))
    if state.menu:
        return Panel("centre", (_PAUSED, *choices))
    return Panel("centre", _hold(state, state.hold)) if state.hold else None


def _hold(state: State[G], hold: Hold) -> tuple[Text, ...]:
    if hold.cause == "ready":
        return (Text("Ready...", 0.09, GOLD),)
    sights = "your cards" if "cards" in state.game.needs else "an anchor"
    advice = Text(_reconnect(state) if hold.cause == "controller" else f"Point the camera at {sights}", 0.06)
    return (_PAUSED, advice) if state.ticks else (advice,)


def _reconnect(state: State[G]) -> str:
    """Those who are still here are told for whom they wait."""
    players = {seat: player_in(state.inputs, seat) for seat in state.seats}
    people = {seat: player for seat, player in players.items() if not (player.virtual or player.left)}
    away = [state.setup.name_of(seat) for seat, player in people.items() if not player.connected]
    return f"Waiting for {' and '.join(away)} to reconnect" if len(away) < len(people) else "Reconnect your controller"


def _results(state: State[G], results: Results) -> list[Text]:
    scores = {seat: state.game.score_of(seat) for seat in state.seats}
    rows = [Text(results.outcome.reason, 0.1, GOLD if results.outcome.winners else GREY)]
    winners = results.outcome.winners
    if 0 < len(winners) < len(state.seats):
        rows.append(Text(f"{' and '.join(map(state.setup.name_of, winners))} won", 0.055, GOLD))
    if len(set(scores.values())) == 1:
        rows.append(Text(f"Score {scores[state.seats[0]]:,}", 0.065))
    else:
        ranked = sorted(scores.items(), key=lambda entry: -entry[1])
        rows += [Text(f"{state.setup.name_of(seat)}   {score:,}") for seat, score in ranked]
    if best := results.best:
        if best.problem:
            rows.append(Text(f"Not saved. {best.problem}", 0.03, GREY))
        elif best.place == 0:
            rows.append(Text("New best score!", colour=GOLD))
        rows += [
            Text(f"{place + 1}.  {score:,}", 0.038, GOLD if place == best.place else GREY)
            for place, score in enumerate(best.scores)
        ]
    return rows
