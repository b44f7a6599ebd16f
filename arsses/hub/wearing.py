"""Looks after whoever wears the camera: menus from a stick, the eyes' alignment, and the safety rules."""

import math

from msgspec import structs

from arsses.engine.body import apart
from arsses.engine.game import Game
from arsses.geometry.history import PoseHistory
from arsses.hub.aligning import GLASSES, Aligning
from arsses.hub.headsets import Headset
from arsses.hub.loop import AMBER, Overlay
from arsses.signals.inputs import PlayerInput, second
from arsses.signals.tracking import Tracking
from arsses.view.hud import Panel, Text

STRAP = "Put on the wrist strap, and clear room to swing"
WALK = "Walk, never run: the picture in a headset is late and narrow"
REALIGN = "Y or Left: align the eyes"
WALKING_M_S = 2.0
_PACE_OVER_S, _REMINDER_S = 0.5, 6.0
_PUSHED, _RELEASED = 0.6, 0.3


class Wearer:
    """`headset` is None at a desk."""

    def __init__(self, headset: Headset | None = None) -> None:
        self._headset = headset
        self.can_align = bool(headset and headset.see_through)
        self._aligning = Aligning(headset) if headset and headset.see_through and headset.turn is None else None
        self._pushed = False
        self._path = PoseHistory()
        self._reminded_at: float | None = None
        self._ran_at = -math.inf

    def in_a_menu(self, player: PlayerInput) -> PlayerInput:
        """A right Joy-Con has no arrows, so either stick gives them; and the second Joy-Con's buttons count too."""
        x, y = max(player.stick, player.second_stick, key=lambda stick: math.hypot(*stick))
        taps = {name for name in ("up", "down", "left", "right", "trigger") if second(name) in player.taps}
        if math.hypot(x, y) > _PUSHED and not self._pushed:
            taps.add(("up" if y > 0 else "down") if abs(y) >= abs(x) else "right" if x > 0 else "left")
        self._pushed = math.hypot(x, y) > (_RELEASED if self._pushed else _PUSHED)
        return structs.replace(player, taps=player.taps | taps)

    def align(self) -> None:
        if self._headset and self.can_align:
            self._aligning = Aligning(self._headset)

    def aligning(self, tracking: Tracking, player: PlayerInput) -> Overlay | None:
        """What to show in place of all else, while the eyes are being aligned."""
        if not (self._aligning and self._headset):
            return None
        view = self._aligning.step(tracking, player.taps)
        if self._aligning.over:
            self._aligning = None
        pose = tracking.world_from_camera
        return Overlay(view, {GLASSES: pose @ self._headset.glasses_from_camera.inverse()} if pose else {})

    def runs(self, game: Game, tracking: Tracking) -> bool:
        """Whether they are going faster than is safe with a camera's picture for eyes."""
        time, pose = tracking.frame.time, tracking.world_from_camera
        self._path.add(time, pose)
        before = self._path.at(time - _PACE_OVER_S) if self._must_walk(game) else None
        if pose and before and apart(pose.position, before.position) > WALKING_M_S * _PACE_OVER_S:
            self._ran_at = time
        return self._ran_at == time

    def reminders(self, game: Game, time: float, swings: bool, in_menu: bool) -> tuple[Panel, ...]:
        self._reminded_at = time if self._reminded_at is None else self._reminded_at
        starting = time - self._reminded_at < _REMINDER_S
        due = {
            STRAP: starting and swings,
            WALK: self._must_walk(game) and (starting or time - self._ran_at < _REMINDER_S),
            REALIGN: in_menu and self.can_align,
        }
        rows = tuple(Text(line, 0.045, AMBER) for line, shown in due.items() if shown)
        return (Panel("bottom", rows),) if rows else ()

    def _must_walk(self, game: Game) -> bool:
        return game.runs and self._headset is not None and not self._headset.see_through
