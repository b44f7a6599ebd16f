"""Go through a recording several times, each time knowing more of its codes and its lens."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from arsses.geometry.camera import Camera
from arsses.signals.frames import Frame
from arsses.vision.survey.survey import Survey

MOST_PASSES = 8
SETTLED = 0.004  # the change in focal length over a pass, as a share of it
# Until a loop closes, a wrong focal length can fit as well as the right one. So others are tried in turn.
OTHER_FOCALS = (0.93, 1.04, 0.83, 1.16, 0.73)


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
    typical = Camera.typical(first.lens.width, first.lens.height)
    others = [replace(typical, fx=typical.fx * scale, fy=typical.fy * scale) for scale in OTHER_FOCALS]
    lens = first.lens if first.sound else others.pop(0)
    for number in range(2, MOST_PASSES + 1):
        say(f"Measuring the lens, pass {number}. A camera file from `arsses calibrate camera` saves this.")
        latest = go_through(Survey(lens, size_of, expected=first.read))
        best = max(latest, best, key=lambda survey: survey.merit)
        if best.sound and (best is not latest or abs(latest.lens.fx / lens.fx - 1) < SETTLED):
            break
        lens = others.pop(0) if others and not best.sound else best.lens
    return best
