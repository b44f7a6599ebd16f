"""Films a match that bots play on a virtual table or field. The picture illustrates it: nothing is tracked."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path

from arsses.engine.game import Game
from arsses.engine.match import Match
from arsses.engine.simulation import FRAME_RATE
from arsses.engine.table import seated_head, text_of
from arsses.geometry.camera import Camera
from arsses.geometry.pose import Pose
from arsses.hub.contest import RESULTS_SECONDS
from arsses.hub.field_film import FieldCamera
from arsses.hub.outputs import open_outputs
from arsses.render.context import headless_context
from arsses.render.renderer import Renderer
from arsses.signals.frames import Frame
from arsses.signals.inputs import Inputs
from arsses.sim.artwork import printed_face, printed_sheet
from arsses.sim.rig import Flaws, Rig
from arsses.sim.rooms import build_room
from arsses.sim.scene import Scene, on_table
from arsses.sim.sheets import Sheet
from arsses.sim.source import SimSource
from arsses.view.view import View
from arsses.world.fusion import CAMERA_SEAT, mounts_of

_CAMERA = Camera.typical(1280, 720)
_WORLD_FROM_CAMERA = seated_head(CAMERA_SEAT)
_ROOM_FROM_WORLD = on_table(0.0, -0.05)
_HAND_SECONDS = 1.1  # in which a hand comes, turns a card and goes


@contextmanager
def filming(match: Match[Game], video: Path) -> Iterator[Callable[[Inputs], None]]:
    """Gives the `on_frame` of `simulate`. The film ends on the results."""
    with open_outputs(None, video, live=False) as outputs, ExitStack() as stack:
        renderer, frames = Renderer(headless_context()), count()
        camera = FieldCamera(match) if "room" in match.game.needs else stack.enter_context(closing(_Studio(match)))

        def shoot(inputs: Inputs, seconds_after_match: float = 0.0) -> None:
            view = camera.draw(renderer, inputs, seconds_after_match)
            outputs.show(renderer.read(), next(frames) / FRAME_RATE, view.cues)

        yield shoot
        if match.outcome:
            for frame in range(round(RESULTS_SECONDS * FRAME_RATE)):
                shoot(match.state.inputs, frame / FRAME_RATE)


class _Studio:
    """The simulator's table, with a sheet of paper for each virtual card."""

    def __init__(self, match: Match[Game]) -> None:
        self._match = match
        self._scene = Scene(build_room("home", 0))
        self._sheets: dict[str, Sheet] = {}
        self._source: SimSource | None = None
        self._picture: Frame | None = None
        self._frames, self._still_from = 0, 0.0

    def draw(self, renderer: Renderer, inputs: Inputs, seconds_after_match: float) -> View:
        time = self._frames / FRAME_RATE
        self._frames += 1
        if self._source is None:
            self._source = self._set_up(inputs)
        for text, sheet in self._sheets.items():
            card = inputs.cards[text]
            if not card.resting and sheet.face_up == card.face_up:
                self._scene.flip(sheet, time)
                self._still_from = time + _HAND_SECONDS
        if self._picture is None or time < self._still_from:
            self._picture = self._source.frame(time)
        view = self._match.view(CAMERA_SEAT)
        shown_at = view.time + seconds_after_match
        renderer.draw(view, self._picture, _CAMERA, _WORLD_FROM_CAMERA, mounts_of(inputs), shown_at)
        return view

    def close(self) -> None:
        if self._source:
            self._source.close()

    def _set_up(self, inputs: Inputs) -> SimSource:
        for card in self._match.game.printables:
            if (code := printed_face(card).code) and (laid := inputs.cards.get(text_of(card))):
                code_from_sheet = Pose((-code.centre[0], -code.centre[1], 0.0))
                self._sheets[text_of(card)] = printed_sheet(card, _ROOM_FROM_WORLD @ laid.place.pose @ code_from_sheet)
        self._scene.sheets += self._sheets.values()
        steady = Flaws(noise=0.0, drift=0.0, flicker=0.0)  # so that one picture serves while nothing moves
        return SimSource(self._scene, Rig(_CAMERA, lambda _: _ROOM_FROM_WORLD @ _WORLD_FROM_CAMERA, steady))
