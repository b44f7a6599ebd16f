"""Records the demo's sample: `python -m arsses.hub.sample samples/cardfighter.mp4`."""

import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from arsses.devices.recording import Details, Recorder, sidecar_of
from arsses.engine.driver import Driver
from arsses.engine.game import Game
from arsses.engine.match import Match
from arsses.hub.contest import Contest
from arsses.hub.controllers import Bots
from arsses.hub.feed import Feed
from arsses.hub.loop import FrameLoop
from arsses.hub.outputs import Outputs
from arsses.render.video import VideoWriter
from arsses.sim.furniture import TABLE_HEIGHT
from arsses.sim.playground import Playground
from arsses.titles.cardfighter.cards import CARDS
from arsses.titles.cardfighter.rules import Cardfighter

# Three guards and the boss keep the match near half a minute, and fill the picture.
_CAST = tuple(card for name in ("bramble", "cinder", "sovereign", "frost") for card in CARDS if card.model == name)
_EYE, _TARGET = (0.03, -0.47, TABLE_HEIGHT + 0.29), (0.0, -0.11, TABLE_HEIGHT + 0.03)
_DETAILS = Details(Cardfighter.name, "quick", seed=0)
_LONGEST_SECONDS = 60.0


def record_sample(video: Path) -> None:
    """Film the best bot's match in the simulator. The files at `video` are replaced only if it wins."""
    match: Match[Game] = Match.start(Cardfighter, _DETAILS.mode, seed=_DETAILS.seed)
    with TemporaryDirectory(dir=video.parent) as folder:
        scratch = Path(folder, video.name)
        recorder = Recorder(scratch, VideoWriter(scratch, crf=25, preset="medium"), _DETAILS, live=False)
        with closing(recorder), closing(Playground(_CAST, live=False, eye=_EYE, target=_TARGET)) as playground:
            bots = Bots(match, match.state.seats, _DETAILS.seed, 1.0, playground)
            contest = Contest(Driver(match), [bots], attended=False, recorder=recorder)
            FrameLoop(Feed.of(playground), Outputs(), print).run(contest, _LONGEST_SECONDS)
        if not (match.outcome and match.outcome.winners):
            sys.exit(f"The bot did not win, so {video} is left as it was.")
        scratch.replace(video)
        sidecar_of(scratch).replace(sidecar_of(video))


if __name__ == "__main__":
    record_sample(Path(sys.argv[1]))
