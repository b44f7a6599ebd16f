"""Surveys a room, from a recording or live with guidance on the screen, and saves it."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cache
from itertools import count
from pathlib import Path

from arsses.devices.addresses import is_live
from arsses.devices.imu_file import read_imu, with_imu
from arsses.devices.saved_cameras import camera_for
from arsses.devices.sources import open_source
from arsses.errors import UserError
from arsses.hub.compiling import on_compiling
from arsses.hub.feed import SIMULATOR, open_feed
from arsses.hub.loop import COMPILING, Say
from arsses.hub.setting import Setting
from arsses.hub.survey_guide import SurveyGuide
from arsses.render.output import check_writable, write_errors
from arsses.room.room import Room
from arsses.signals.frames import Frame, ImuSample
from arsses.store.printers import code_sizes
from arsses.store.rooms import write_room
from arsses.vision.survey import passes
from arsses.vision.survey.survey import Survey, Surveyed, is_card
from arsses.vision.warm_up import warm_up

UNWATCHED_SECONDS = 90.0
LOWEST_EYE_M, HIGHEST_EYE_M = 0.1, 5.0


def calibrate_room(setting: Setting, imu: Path | None, eye_height: float | None, out: Path, say: Say) -> Room:
    live = setting.source == SIMULATOR or is_live(setting.source)
    _check(setting, imu, eye_height, out, live)
    survey = _walk_live(setting, say) if live else survey_recording(setting, read_imu(imu) if imu else None, say)
    surveyed = survey.finish(eye_height)
    for note in surveyed.notes:
        say(note)
    save_survey(surveyed, out, say)
    return surveyed.room


def survey_recording(setting: Setting, samples: Sequence[ImuSample] | None, say: Say) -> Survey:
    def frames() -> Iterator[Frame]:
        with closing(open_source(setting.source)) as source:
            yield from with_imu(source, samples) if samples else source

    lens = camera_for(setting.source, next(frames()).size, setting.camera)
    with on_compiling(cache(lambda: say(COMPILING))):
        warm_up()
    return passes.survey_recording(frames, lens, _sizes(setting), say)


def _walk_live(setting: Setting, say: Say) -> Survey:
    with open_feed(setting.source, setting.camera, (), setting.windowed, standing=True) as feed:
        survey = Survey(feed.camera, _sizes(setting), feed.source.live)
        guide = SurveyGuide(survey)
        if not setting.windowed:
            say("Walk slowly round the room, facing each anchor as you pass it. Ctrl+C finishes.")
        setting.run(feed, guide, "ARsses: survey", UNWATCHED_SECONDS, say, survey.tracker)
    if guide.abandoned:
        raise UserError("The survey was abandoned, and nothing was saved: press Enter to finish one.")
    survey.adjust()
    return survey


def _sizes(setting: Setting) -> Callable[[str], float | None]:
    """`--marker-size` is that of the anchors, whatever cards are lying about."""
    of_anchors, of_cards = code_sizes(setting.marker_size), code_sizes(None)
    return lambda text: (of_cards if is_card(text) else of_anchors)(text)


def _check(setting: Setting, imu: Path | None, eye_height: float | None, out: Path, live: bool) -> None:
    if imu and live:
        raise UserError("--imu goes with a recorded video: leave it out to survey live.")
    if setting.seconds and not live:
        raise UserError("--seconds is for a live survey: leave it out, and the whole video is used.")
    if eye_height is not None and not LOWEST_EYE_M <= eye_height <= HIGHEST_EYE_M:
        raise UserError(
            f"--eye-height cannot be {eye_height:g}: give it in metres, from {LOWEST_EYE_M:g} to {HIGHEST_EYE_M:g}."
        )
    if any(Path(name).resolve() == out.resolve() for name in (setting.source, setting.camera, imu) if name):
        raise UserError(f"--out would replace {out}, which the survey reads: choose another name.")
    check_writable(out, out.suffix.lower())


def save_survey(surveyed: Surveyed, out: Path, say: Say) -> None:
    """A survey has a frame of its own, so the old room's edits cannot be carried over. They are kept beside it."""
    with write_errors(out):
        if out.exists() and out.stat().st_size:
            names = (out.with_name(f"{out.stem}-old-{number}{out.suffix}") for number in count(1))
            say(f"What was in {out} is kept as {shutil.copy2(out, next(name for name in names if not name.exists()))}.")
        write_room(out, surveyed.room, surveyed.feature_map)
