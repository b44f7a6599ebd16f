"""The park, from the plate or from the mound."""

import math
from typing import TYPE_CHECKING

from arsses.engine.body import along, apart, bearing
from arsses.engine.game import Viewer
from arsses.titles.sport_club.baseball.park import BASES, FENCE_M, FIELDERS, KINDS, MOUND_M, ZONE_HALF_M, ZONE_HEIGHT_M
from arsses.titles.sport_club.baseball.score import Tally
from arsses.titles.sport_club.stage import AIM, GOLD, GREEN, GREY, Stage
from arsses.titles.sport_club.venue import Stand
from arsses.view.hud import Drawing, Mark, Text

if TYPE_CHECKING:
    from arsses.titles.sport_club.baseball.rules import Baseball

ZONE, NEXT_BASE, MITT = "zone", "next base", "baseball_mitt"
_NORTH = math.pi / 2
_BEHIND_PLATE_M, _WIND_UP_S = 1.6, 0.9


def draw(game: "Baseball", viewer: Viewer, stand: Stand) -> Stage:
    seat = viewer.seat
    pitching, batting, catching = (
        seat is not None and seat == role for role in (game.pitcher, game.batter, game.catcher)
    )
    stage = Stage(
        viewer, stand.venue((0.0, MOUND_M + 0.4), -_NORTH) if pitching else stand.venue((0.0, -_BEHIND_PLATE_M))
    )
    stage.put("park", "ballpark", (0.0, 0.0, 0.0), 30.0)
    for side in (-1, 1):
        stage.line(
            f"foul:{side}", [(0.0, 0.0, 0.0), (*along((0.0, 0.0), _NORTH + side * math.pi / 4, FENCE_M), 0.0)], 0.04
        )
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
    if not game.hit:
        box = [(x * ZONE_HALF_M, 0.0, ZONE_HEIGHT_M + z * ZONE_HALF_M) for x, z in corners]
        stage.line(ZONE, box, 0.025 if pitching else 0.008, (1.0, 1.0, 1.0, 0.7))
    _players(game, stage, pitching)
    if game.hit:
        stage.ball("baseball_ball", game.hit.flight, viewer.time, 0.1, GOLD)
        stage.sparks(game.hit.flight.origin, game.hit.flight.start)
    elif viewer.phase == "delivered":
        stage.ball("baseball_ball", game.pitch.flight, game.timing.shown(viewer.time), 0.1)
        if batting or catching:
            stage.timing(game.timing, game.pitch.flight.at(game.pitch.due))
    if batting or catching:
        stage.hold(*(("baseball_bat", 0.8) if batting else (MITT, 0.3)), game.swung_at(viewer))
    if viewer.phase == "wind_up":
        _advise(game, stage, pitching, batting, catching)
    elif viewer.phase == "in_play" and batting and game.hit and game.diamond and game.touched <= game.hit.bases:
        x, y = game.diamond[game.touched]
        stage.put(NEXT_BASE, "ring", (*stage.venue.local((x, y)), 0.02), 0.9, GREEN, glow=1.0)
        stage.label("run", ("First", "Second", "Third", "Home")[game.touched], (*stage.venue.local((x, y)), 0.9), GREEN)
        stage.hint("Go round the green rings for an extra base, or stay where you are")
        stage.point_at((x, y), "Next base", GREEN)
    _board(game, stage)
    return stage


def _players(game: "Baseball", stage: Stage, from_mound: bool) -> None:
    bats, fields = game.colour(game.tally.batting), game.colour(1 - game.tally.batting)
    if from_mound:
        stage.figure("batter", "batter", (-0.75, 0.0), 0.6, bats, since=game.timing.due - 0.1 if game.offered else -9.0)
        stage.figure("catcher", "fielder", (0.0, -1.0), _NORTH, fields, height=1.0)
    else:
        winding = stage.viewer.phase == "wind_up" and game.pitcher is None
        since = (game.pitch_at if winding else game.pitch.flight.start) - _WIND_UP_S
        stage.figure("pitcher", "fielder", (0.0, MOUND_M + 0.2), -_NORTH, fields, clip="throw", since=since)
    for number, place in enumerate(FIELDERS):
        running = False
        if game.hit and game.hit.fielder == number:
            flight = game.hit.flight
            spot, share = flight.at(flight.lands), (stage.time - flight.start) / (flight.lands - flight.start)
            share *= 0.55 if game.hit.bases else 1.0
            place, running = along(place, bearing(place, spot), apart(place, spot) * min(share, 1.0)), share < 1
        stage.figure(f"fielder:{number}", "fielder", place, bearing(place, (0.0, 0.0)), fields, moving=running)
    for base in game.tally.runners:
        x, y = BASES[base - 1]
        stage.figure(f"runner:{base}", "fielder", (x - 0.8 * (base == 2), y), -_NORTH, bats)  # clear of the pitcher


def _advise(game: "Baseball", stage: Stage, pitching: bool, batting: bool, catching: bool) -> None:
    if pitching:
        stage.line(AIM, [(0.0, MOUND_M - 1, 0.0), (0.0, 0.5, 0.0)], 0.01, (1.0, 1.0, 1.0, 0.3))
        stage.hint("Hold the trigger, throw and let go", Text(f"{KINDS[game.grip]}  ↑↓", colour=GOLD))
    elif batting or catching:
        stage.hint("Swing as the ring closes" if batting else "Press the trigger as the ring closes")


def _board(game: "Baseball", stage: Stage) -> None:
    tally = game.tally
    stage.board(
        Text(f"{'Bottom' if tally.batting else 'Top'} of inning {tally.inning}", 0.036, GREY),
        *(Text(f"{game.athlete(side).name}   {tally.runs[side]}", colour=game.colour(side)) for side in (0, 1)),
    )
    last = (Text(KINDS[game.pitch.kind], 0.034, GREY),) if stage.viewer.phase == "between_pitches" else ()
    stage.aside(_lamps(tally), *last)


def _lamps(tally: Tally) -> Drawing:
    """Balls, strikes and outs, and the bases."""
    off, marks = (1.0, 1.0, 1.0, 0.2), []
    rows = (("B", tally.balls, 3, GREEN), ("S", tally.strikes, 2, GOLD), ("O", tally.outs, 2, (1.0, 0.35, 0.3, 1.0)))
    for row, (letter, count, most, colour) in enumerate(rows):
        y = 0.045 * (row - 1)
        marks.append(Mark(-0.14, y, 0.04, 0.04, GREY, 0.3, letter))
        marks += [Mark(-0.09 + 0.04 * lamp, y, 0.03, 0.03, colour if lamp < count else off) for lamp in range(most)]
    for base, (x, y) in enumerate(BASES, 1):
        marks.append(
            Mark(0.095 + 0.009 * x, 0.07 - 0.009 * y, 0.038, 0.038, GOLD if base in tally.runners else off, 0.2)
        )
    return Drawing(0.33, 0.135, tuple(marks))
