"""Records the demo's sample: `python -m arsses.hub.sample samples/cardfighter.mp4`."""

import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from arsses.devices.recording import Details, Recorder, sidecar_of
from arsses.engine.driver import Driver
from arsses.engine.game import Game
from arsses.engine.match import Match
from arsses.hub.contest import Contest
from arsses.hub.controllers import Bots
from arsses.hub.feed import Feed, simulated_table
from arsses.hub.loop import FrameLoop
from arsses.hub.outputs import Outputs
from arsses.render.video import VideoWriter
from arsses.titles.cardfighter.cards import CARDS
from arsses.titles.cardfighter.rules import Cardfighter

# Three guards and the boss keep the match near half a minute, and fill the picture.
_CAST = tuple(card for name in ("bramble", "cinder", "sovereign", "frost") for card in CARDS if card.model == name)
_DETAILS = Details(Cardfighter.name, "quick", seed=0)
_LONGEST_SECONDS = 60.0


def record_sample(video: Path) -> None:
    """Film the best bot's match in the simulator. The files at `video` are replaced only if it wins."""
    match: Match[Game] = Match.start(Cardfighter, _DETAILS.mode, seed=_DETAILS.seed)
    with TemporaryDirectory(dir=video.parent) as folder:
        scratch = Path(folder, video.name)
        recorder = Recorder(scratch, VideoWriter(scratch, crf=25, preset="medium"), _DETAILS, live=False)
        with closing(recorder), closing(simulated_table(_CAST, live=False, distance=0.46)) as playground:
            bots = Bots(match, match.state.seats, _DETAILS.seed, 1.0, playground)
            contest = Contest(Driver(match), [bots], attended=False, recorder=recorder)
            frames = (replace(frame, imu=()) for frame in playground)  # a webcam has no motion sensor
            # The bot's own camera is calibrated. The recording leaves the lens out, for the demo's tracker to find.
            feed = Feed(playground, next(frames), frames, playground.rig.camera)
            FrameLoop(feed, Outputs(), print).run(contest, _LONGEST_SECONDS)
        if not (match.outcome and match.outcome.winners):
            sys.exit(f"The bot did not win, so {video} is left as it was.")
        scratch.replace(video)
        sidecar_of(scratch).replace(sidecar_of(video))


if __name__ == "__main__":
    record_sample(Path(sys.argv[1]))
