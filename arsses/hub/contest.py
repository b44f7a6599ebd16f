"""A match as the frame loop's activity."""

from collections.abc import Sequence

from msgspec import structs

from arsses.devices.recording import Recorder
from arsses.engine.driver import Driver
from arsses.engine.game import Game
from arsses.hub.controllers import Controller
from arsses.hub.keeper import Keeper
from arsses.hub.loop import AMBER, Overlay, in_room
from arsses.hub.player import LocalPlayer
from arsses.hub.wearing import Wearer
from arsses.render.window import Controls
from arsses.signals.inputs import PlayerInput, Seat
from arsses.signals.tracking import Tracking
from arsses.view.hud import Panel, Text
from arsses.world.fusion import CAMERA_SEAT, World, mounts_of

RESULTS_SECONDS = 1.9  # for which the results show when nobody is there to answer their menu


class Contest:
    """An `attended` match goes on until someone quits. Any other ends at its results, or on Escape."""

    def __init__(
        self,
        driver: Driver[Game],
        controllers: Sequence[Controller],
        attended: bool,
        recorder: Recorder | None = None,
        person: LocalPlayer | None = None,
        wearer: Wearer | None = None,
        keeper: Keeper | None = None,
    ) -> None:
        self.match = driver.match
        self.models = self.match.game.models
        self.over = False
        self._driver, self._controllers, self._attended, self._recorder = driver, controllers, attended, recorder
        self._person, self._wearer, self._keeper = person, wearer or Wearer(), keeper
        self._world = World()
        self._undecided_at = 0.0

    def step(self, tracking: Tracking, controls: Controls) -> Overlay:
        players: dict[Seat, PlayerInput] = {}
        for controller in self._controllers:
            players |= controller.read(tracking, controls)
        if self._person:
            player = self._person.read(tracking, controls)[CAMERA_SEAT]
            if aligning := self._wearer.aligning(tracking, player):
                return aligning
            players[CAMERA_SEAT] = self._minded(player, tracking)
        if self._recorder:
            self._recorder.add(tracking.frame.mirrored() if tracking.mirrored else tracking.frame, players)
        inputs = self._world.fuse(tracking, players)
        self._driver.advance(tracking.frame.time, inputs)
        if self._keeper:
            self._keeper.poll(tracking.frame.time, self.match.milestone)
        if not self.match.outcome:
            self._undecided_at = self.match.time
        watched_out = "escape" in controls.pressed or self.match.time - self._undecided_at > RESULTS_SECONDS
        self.over = self.match.quit or (watched_out and not self._attended)
        view = in_room(self.match.view(CAMERA_SEAT), self.match.state.setup.room, tracking)
        if self._person:
            game, wand = self.match.game, players[CAMERA_SEAT].wand
            swings = "wand" in game.needs or bool(wand and wand.doubt)  # a pointer has no doubt, and is not swung
            panels = self._wearer.reminders(game, tracking.frame.time, swings, bool(self.match.state.menu))
            view = self._person.present(
                structs.replace(view, hud=view.hud + panels + self._unsaved()), self.match.paused
            )
        return Overlay(view, mounts_of(inputs))

    def _unsaved(self) -> tuple[Panel, ...]:
        """Briefly, since the terminal gets the whole reason at the end."""
        writers = {"match": self._keeper, "journal": self._driver.journal, "recording": self._recorder}
        failing = [name for name, writer in writers.items() if writer and writer.problem]
        words = f"Not saving the {' or '.join(failing)}: is the disk full?"
        return (Panel("bottom-right", (Text(words, 0.035, AMBER),)),) if failing else ()

    def _minded(self, player: PlayerInput, tracking: Tracking) -> PlayerInput:
        running = self._wearer.runs(self.match.game, tracking)
        if self.match.state.menu:
            if player.taps & {"y", "left"}:
                self._wearer.align()
            return self._wearer.in_a_menu(player)
        pausing = running or tracking.frame.after_a_break
        return structs.replace(player, taps=player.taps | {"pause"}) if pausing else player
