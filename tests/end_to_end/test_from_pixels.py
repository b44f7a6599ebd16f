"""Whole runs, in which the rules learn of the table only through pictures."""

import json
from contextlib import closing
from pathlib import Path

import av
import numpy as np
import pypdfium2
from PIL import Image

from arsses.engine.driver import Driver
from arsses.engine.journal import replay
from arsses.engine.match import Match
from arsses.hub.contest import Contest
from arsses.hub.controllers import Bots
from arsses.hub.demo import SAMPLE
from arsses.hub.feed import Feed
from arsses.hub.loop import FrameLoop
from arsses.hub.outputs import Outputs
from arsses.paper.layout import placements
from arsses.sim import paths
from arsses.sim.rig import Rig, webcam
from arsses.sim.rooms import build_room
from arsses.sim.scene import Scene, on_table
from arsses.sim.sheets import Face, Sheet
from arsses.sim.source import SimSource
from arsses.titles.cardfighter.cards import CARDS
from arsses.titles.cardfighter.rules import Cardfighter
from arsses.titles.registry import find_title

PIXELS_PER_MM = 8


def cut_and_fold(pdf, card, place):
    faces = {}
    for placed in placements(CARDS, "a4"):
        if placed.printable == card:
            page = pypdfium2.PdfDocument(pdf)[placed.page].render(scale=PIXELS_PER_MM * 25.4 / 72).to_pil()
            left, top, (width, height, _) = placed.left_mm, placed.top_mm, placed.face
            cut = page.crop([PIXELS_PER_MM * mm for mm in (left, top, left + width, top + height)]).convert("RGB")
            faces[placed.side] = Face(np.array(cut.rotate(180 * placed.upside_down)), (width / 1000, height / 1000))
    return Sheet(faces["front"], place, faces["back"])


def pictures_of(video):
    with av.open(str(video)) as file:
        return [frame.to_ndarray(format="rgb24") for frame in file.decode(video=0)]


class Player:
    """Covers the card of the first fighter that is stunned, and flips it only after the hand has left again."""

    def __init__(self, contest, scene, sheet):
        self.contest, self.scene, self.sheet, self.models = contest, scene, sheet, ()
        self.flip_at, self.over, self.history = None, False, []

    def step(self, tracking, controls):
        overlay, time, match = self.contest.step(tracking, controls), tracking.frame.time, self.contest.match
        for card, foe in match.game.foes.items():
            if foe.kind == "bramble":
                if foe.stance == "stunned" and self.flip_at is None:
                    self.flip_at = time + 2.2
                    self.scene.cover(self.sheet, time + 0.05, 1.3)
                    self.scene.flip(self.sheet, self.flip_at)
                self.history.append((time, foe.stance, match.state.inputs.cards[card].seen))
                self.over = foe.stance == "sealed"
        return overlay


def test_a_printed_card_is_sealed_by_flipping_it_and_not_by_covering_it(arsses, tmp_path):
    assert arsses("print", "cardfighter", "--out", "cards.pdf").returncode == 0
    bramble = cut_and_fold(tmp_path / "cards.pdf", CARDS[0], on_table(0.06, -0.12, 0.1))
    boss = cut_and_fold(tmp_path / "cards.pdf", CARDS[6], on_table(-0.1, -0.1, -0.1))
    scene, match = Scene(build_room("home", 1), [bramble, boss]), Match.start(Cardfighter, "quick")
    gaze = paths.gaze_at((0.0, -0.4, 1.08), paths.PLAY_AREA)
    presser = Bots(match, [0], seed=0, skill=1.0, playground=None)
    player = Player(Contest(Driver(match), [presser], attended=False), scene, bramble)

    with closing(SimSource(scene, Rig(webcam(640, 360), paths.head(lambda _: gaze, seed=1)), seconds=12)) as source:
        FrameLoop(Feed.of(source), Outputs(), print).run(player)

    covered = [stance for time, stance, seen in player.history if not seen and time < player.flip_at]
    assert len(covered) > 20
    assert set(covered) == {"stunned"}
    sealed_at, stance, _ = player.history[-1]
    assert stance == "sealed"
    assert player.flip_at + 0.4 < sealed_at < player.flip_at + 1.6
    assert match.game.wounds == 0


def test_the_demo_ends_in_victory_with_sound_and_saves_no_score(arsses, home):
    result = arsses("demo")
    assert result.stdout.startswith("Victory"), result.stdout + result.stderr
    video, sheet = (Path(line.removeprefix("Saved ")) for line in result.stdout.splitlines()[1:])
    with av.open(str(video)) as file:
        assert max(np.abs(frame.to_ndarray()).max() for frame in file.decode(audio=0)) > 0.1
    with Image.open(sheet) as image:
        assert image.width > 1000
    assert sorted(home.iterdir()) == [sheet, video]
    assert SAMPLE.stat().st_size < 4_500_000


def test_a_recording_plays_back_with_its_presses_and_its_journal_replays(arsses, tmp_path):
    seconds = ("--seconds", 1.5)
    first = arsses("play", "cardfighter", "--source", SAMPLE, *seconds, "--record", "a.mp4", "--journal", "a.journal")
    assert first.returncode == 0, first.stderr
    assert arsses("replay", "a.journal").stdout.splitlines() == first.stdout.splitlines()[:1]
    assert arsses("play", "cardfighter", "--source", "a.mp4", "--journal", "b.journal").returncode == 0
    again = replay(tmp_path / "b.journal", find_title).match
    assert (again.state.mode, again.game.begun) == ("quick", True)


def test_a_creature_stands_on_a_real_webcams_code(arsses, shared_data, tmp_path):
    clip = shared_data / "clips" / "real_qr_webcam" / "video.mp4"
    result = arsses("view", "--source", clip, "--out", "seen.mp4")
    assert result.stdout.startswith("Saw 1 code"), result.stderr
    # The clip is black, white and grey, so colour below the HUD is the overlay's.
    colourful = [(np.ptp(rgb[100:400], axis=2) > 100).sum() > 1000 for rgb in pictures_of(tmp_path / "seen.mp4")]
    assert np.mean(colourful) > 0.8


def test_filming_a_simulation_does_not_change_it(arsses, tmp_path):
    command = ("simulate", "cardfighter", "--seconds", 1, "--json")
    filmed = arsses(*command, "--out", "match.mp4")
    assert json.loads(filmed.stdout) == json.loads(arsses(*command).stdout)
    pictures = pictures_of(tmp_path / "match.mp4")
    assert len(pictures) == 30
    assert (np.abs(pictures[-1].astype(int) - pictures[0]).max(axis=2) > 60).mean() > 0.02
