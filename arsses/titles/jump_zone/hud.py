"""The measuring, lives and times, and what to do next."""

import math

from arsses.engine.game import Viewer
from arsses.engine.menu import GOLD, GREY
from arsses.engine.party.hud import ALARM, GREEN
from arsses.engine.staging import arrows
from arsses.engine.tick import TICK_RATE, player_in
from arsses.titles.jump_zone.levels import Station
from arsses.titles.jump_zone.obstacles import APPROACH_M, STEPS_A_GATE
from arsses.titles.jump_zone.runner import RUNNER
from arsses.titles.jump_zone.scene import is_safe
from arsses.titles.jump_zone.state import LEVELS, Run, is_open
from arsses.view.hud import Drawing, Mark, Meter, Panel, Text
from arsses.view.scene import WHITE, Colour

_BUTTONS = "Can't jump or duck? The Duck button (B) lets buttons do both"
_STRIP, _TALL_M, _STRIP_M, _BEHIND_M = 0.24, 1.9, 3.0, 0.5  # the side view's height; its metres, up and along
_WARNED_M = 0.35
_MEASURING = {
    "stand": ("Stand tall and still", "Joy-Cons are optional: the right one in a pocket, the left on an ankle"),
    "duck": ("Duck low, then stand up", _BUTTONS),
    "leap": ("Jump on the spot", _BUTTONS),
}


def hud(run: Run, viewer: Viewer) -> tuple[Panel, ...]:
    if not run.legs:
        return (_measuring(run, viewer.phase),) if viewer.phase in _MEASURING and not viewer.outcome else ()
    best = run.ledger.values.get(run.record_name(viewer.setup))
    clock = [Text(f"{run.ticks / TICK_RATE:.1f} s", 0.06, GOLD), Text(f"{run.score:,}", 0.04)]
    clock += [] if best is None else [Text(f"Best {best:.1f} s", 0.034, GREY)]
    lives = tuple(Mark(0.045 * (n - (run.lives - 1) / 2), 0, 0.035, 0.035, ALARM) for n in range(run.lives))
    done = sum(len(leg.stations) for leg in run.legs[: run.leg]) + run.passed
    level = Meter(
        done / sum(len(leg.stations) for leg in run.legs), f"Level {run.level} of {LEVELS[viewer.mode]}", GREEN
    )
    panels = (
        Panel("top-left", (level, Drawing(0.045 * max(run.lives, 1), 0.045, lives))),
        Panel("top-right", tuple(clock)),
    )
    return (*panels, *run.flourishes.panels(viewer.time), *_coaching(run, viewer))


def _measuring(run: Run, phase: str) -> Panel:
    order, note = _MEASURING[phase]
    if run.runner.by_buttons:
        order, note = "Press the trigger to jump", "Hold B to duck"
    height = "" if phase == "stand" else f": eyes at {run.runner.hitbox.standing:.2f} m"
    step = f"Your Hitbox, {list(_MEASURING).index(phase) + 1} of 3{height}"
    return Panel("centre", (Text(step, 0.04), Text(order, 0.07, GOLD), Text(note, 0.034, GREY)))


def _coaching(run: Run, viewer: Viewer) -> tuple[Panel, ...]:
    if viewer.outcome:
        return ()
    if viewer.phase == "cleared":
        rows = [Text(f"Level {run.level} cleared", 0.09, GOLD)]
        rows += [Text("New best time!", colour=GREEN)] if run.new_best else []
        rows += [Text(f"Not saved. {run.ledger.problem}", 0.03, GREY)] if run.ledger.problem else []
        return (Panel("centre", tuple(rows)),)
    leg, station, head = run.legs[run.leg], run.ahead, player_in(viewer.inputs, RUNNER).head
    advice: list[Text | Meter] = [Text("Walk to the gold ring")]
    if run.armed and station:
        advice = [Text(station.obstacle.sort, 0.05, GOLD), Text(station.obstacle.kind.advice, 0.04)]
        advice += [Meter(min(station.steps / STEPS_A_GATE, 1.0), "", GREEN)] if station.obstacle.sort == "Gate" else []
        advice += _call(run, station, viewer)
    panels = [Panel("top", tuple(advice))]
    if run.armed and run.along is not None:
        panels.append(
            Panel("bottom-left", (Text("You, from the side", 0.034, GREY), _from_the_side(run, run.along, viewer)))
        )
    goal = (*(leg.end if run.armed else leg.start), 0.0)
    return (*panels, *arrows(head, [(goal, "This way", GOLD)]))


def _call(run: Run, station: Station, viewer: Viewer) -> list[Text]:
    """What to do at this very moment, since by then the obstacle is out of the picture."""
    obstacle, gap = station.obstacle, math.inf if run.along is None else station.along - run.along
    technique = obstacle.kind.technique
    if is_open(station) or not -0.25 < gap <= APPROACH_M + (0.0 if technique in ("jump", "lift") else _WARNED_M):
        return []
    if technique == "wait" and gap > APPROACH_M - 0.2 and not is_safe(station, run.runner.hitbox, viewer.time):
        return [Text("Wait", 0.11, ALARM)]
    dodge = "← Left!" if obstacle.side > 0 else "Right! →"
    words = {"jump": "Jump!", "lift": "Jump!", "duck": "Duck!", "wait": "Go!", "march": "March!", "dodge": dodge}
    return [Text(words[technique], 0.11, GREEN)]


def _from_the_side(run: Run, along: float, viewer: Viewer) -> Drawing:
    """A camera cannot see what is at the feet, or just overhead."""
    runner, time, scale = run.runner, viewer.time, _STRIP / _TALL_M

    def block(ahead: float, depth: float, low: float, high: float, colour: Colour) -> Mark:
        x, y = (ahead + _BEHIND_M - _STRIP_M / 2) * scale, _STRIP / 2 - (low + high) / 2 * scale
        return Mark(x, y, depth * scale, (high - low) * scale, colour, 0.5)

    marks = [block(_STRIP_M / 2 - _BEHIND_M, _STRIP_M, 0.0, 0.04, GREY)]
    for station in run.legs[run.leg].stations:
        obstacle, ahead = station.obstacle, station.along - along
        if -_BEHIND_M < ahead < _STRIP_M - _BEHIND_M and not is_open(station):
            headroom = obstacle.headroom(runner.hitbox)
            spans = dict.fromkeys(("Hurdle", "Lava", "Spikes"), (0.0, 0.22))
            spans |= dict.fromkeys(("Beam", "Flames"), (headroom, headroom + 0.25))
            safe = obstacle.kind.technique == "wait" and is_safe(station, runner.hitbox, time)
            marks.append(block(ahead, 0.2, *spans.get(obstacle.sort, (0.0, 1.3)), GREEN if safe else ALARM))
    feet, eyes = runner.feet(time), runner.height(player_in(viewer.inputs, RUNNER).buttons)
    marks += [block(0.0, 0.26, feet, max(eyes - 0.26, feet + 0.1), WHITE), block(0.0, 0.24, eyes - 0.24, eyes, WHITE)]
    return Drawing(_STRIP_M * scale, _STRIP, tuple(marks))
