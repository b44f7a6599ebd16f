"""Go through a recording several times, each time knowing more of its codes and its lens."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from arsses.geometry.camera import Camera
from arsses.signals.frames import Frame
from arsses.vision.survey.survey import BENT, Survey

MOST_PASSES = 8
SETTLED = 0.004  # the change in focal length over a pass, as a share of it
# Until a loop closes, a wrong focal length can fit as well as the right one. So others are tried in turn.
OTHER_FOCALS = (0.93, 1.04, 0.83, 1.16, 0.73)

Frames = Callable[[], Iterable[Frame]]
Sizes = Callable[[str], float | None]


def survey_recording(frames: Frames, camera: Camera | None, size_of: Sizes, say: Callable[[str], None]) -> Survey:
    """The first pass finds which codes there are. Later ones recognise them from their first, blurred moment."""
    first = _go_through(Survey(camera, size_of), frames, camera is None)
    if not any(map(size_of, first.read)):
        return first
    say(f"Found {len(first.read)} code{'s' * (len(first.read) != 1)}. Going through the video again, to place them.")
    return max(with_hindsight(first, frames, camera, size_of, say), first, key=lambda survey: survey.merit)


def with_hindsight(
    first: Survey, frames: Frames, camera: Camera | None, size_of: Sizes, say: Callable[[str], None]
) -> Survey:
    """The best of the later passes. With no `camera`, they go on until the lens has settled."""
    if camera:
        return _go_through(Survey(camera, size_of, expected=first.read), frames, False)
    typical = Camera.typical(first.lens.width, first.lens.height)
    others = [replace(typical, fx=typical.fx * scale, fy=typical.fy * scale) for scale in OTHER_FOCALS]
    lens, best = first.lens if first.sound else others.pop(0), None
    for number in range(2, MOST_PASSES + 1):
        say(f"Measuring the lens, pass {number}. A camera file from `arsses calibrate camera` saves this.")
        latest = _go_through(Survey(lens, size_of, expected=first.read), frames, True)
        best = max(latest, best or latest, key=lambda survey: survey.merit)
        settled, loops = abs(latest.lens.fx / lens.fx - 1) < SETTLED, latest.best.loops
        if best.sound and (settled or best is not latest) and best.best.closed == best.best.came_back:
            break
        hopeful = latest.sound or (not settled and not loops.torn and loops.strain < BENT)
        lens = latest.lens if hopeful or not others else others.pop(0)
    assert best
    return best


def _go_through(survey: Survey, frames: Frames, lens_too: bool) -> Survey:
    for frame in frames():
        survey.see(survey.tracker.track(frame))
    survey.adjust(lens_too)
    return survey
