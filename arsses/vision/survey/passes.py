"""Go through a recording several times, each time knowing more of its codes and its lens."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from arsses.geometry.camera import Camera
from arsses.signals.frames import Frame
from arsses.vision.survey.survey import Survey

MOST_PASSES = 8
SETTLED = 0.004  # the change in focal length over a pass, as a share of it
# Until a loop closes, a wrong focal length can fit as well as the right one. So a pass that fails tries others.
OTHER_FOCALS = (0.93, 1.07, 0.86)


def survey_recording(
    frames: Callable[[], Iterable[Frame]],
    camera: Camera | None,
    size_of: Callable[[str], float | None],
    say: Callable[[str], None],
) -> Survey:
    """The first pass finds which codes there are. Later ones recognise them from their first, blurred moment."""

    def go_through(survey: Survey) -> Survey:
        for frame in frames():
            survey.see(survey.tracker.track(frame))
        survey.adjust(lens_too=camera is None)
        return survey

    best = first = go_through(Survey(camera, size_of))
    if not any(map(size_of, first.read)):
        return first
    say(f"Found {len(first.read)} code{'s' * (len(first.read) != 1)}. Going through the video again, to place them.")
    if camera:
        return max(go_through(Survey(camera, size_of, expected=first.read)), first, key=lambda survey: survey.merit)
    lens, others = first.lens, iter(OTHER_FOCALS)
    for number in range(2, MOST_PASSES + 1):
        say(f"Measuring the lens, pass {number}. A camera file from `arsses calibrate camera` saves this.")
        latest = go_through(Survey(lens, size_of, expected=first.read))
        best = max(latest, best, key=lambda survey: survey.merit)
        steady = abs(latest.lens.fx / lens.fx - 1) < SETTLED
        if best.whole and (steady or best is not latest):
            break
        if best is latest and not steady and (latest.whole or latest.best.loops.mended):
            lens = latest.lens
        elif scale := next(others, None):
            lens = replace(first.lens, fx=first.lens.fx * scale, fy=first.lens.fy * scale)
        else:
            break
    return best
