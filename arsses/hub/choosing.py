"""The menu of titles, drawn over the camera's picture so that it can be worked from inside a headset."""

from collections.abc import Sequence
from dataclasses import replace

from arsses.devices.addresses import is_live
from arsses.engine.game import Game
from arsses.engine.menu import GOLD, GREY, Menu
from arsses.engine.tick import Effects
from arsses.errors import UserError
from arsses.hub.feed import SIMULATOR
from arsses.hub.loop import AMBER, Overlay, Say
from arsses.hub.player import LocalPlayer, local_player
from arsses.hub.playing import Order, play
from arsses.hub.setting import Setting
from arsses.hub.wearing import Wearer
from arsses.render.window import Controls
from arsses.signals.tracking import Tracking
from arsses.titles.registry import all_titles
from arsses.view.hud import Panel, Text
from arsses.view.view import View
from arsses.world.fusion import CAMERA_SEAT

ALIGN, QUIT = "Align the eyes", "Quit"
_ROWS = 5


class Chooser:
    """The frame loop's activity. It ends with an `order`, or with none if the player quits."""

    models = ()

    def __init__(self, titles: Sequence[type[Game]], player: LocalPlayer, wearer: Wearer, problem: str = "") -> None:
        self._titles = {title.name.replace("-", " ").title(): title for title in titles}
        self._player, self._wearer, self._problem = player, wearer, problem
        self._menu = Menu((*self._titles, *[ALIGN] * wearer.can_align, QUIT))
        self._mode = 0
        self.order: Order | None = None
        self.over = False

    def step(self, tracking: Tracking, controls: Controls) -> Overlay:
        player = self._wearer.in_a_menu(self._player.read(tracking, controls)[CAMERA_SEAT])
        if aligning := self._wearer.aligning(tracking, player):
            return aligning
        effects, pressed = Effects(), player.taps
        choice = self._menu.choose(pressed, effects, (CAMERA_SEAT,))
        self._mode = 0 if pressed & {"up", "down"} else self._mode + ("right" in pressed) - ("left" in pressed)
        if choice == ALIGN:
            self._wearer.align()
        elif choice in self._titles:
            self.order = Order(self._titles[choice], self._mode_of(self._titles[choice]))
        self.over = self.order is not None or choice == QUIT or "escape" in controls.pressed
        return Overlay(View(hud=self._hud(), cues=tuple(cue for cue, _ in effects.cues)), {})

    def _mode_of(self, title: type[Game]) -> str:
        return title.modes[self._mode % len(title.modes)]

    def _hud(self) -> tuple[Panel, ...]:
        rows, cursor = self._menu.rows(), self._menu.cursor
        first = max(min(cursor - _ROWS // 2, len(rows) - _ROWS), 0)
        about = [Text(self._problem, 0.04, AMBER)] if self._problem else []
        if title := self._titles.get(self._menu.items[cursor]):
            about += [Text(title.summary, 0.04), Text(f"← {self._mode_of(title)} →", 0.045, GOLD)]
        about.append(
            Text(f"{cursor + 1} of {len(rows)}. Choose with the stick or arrows, then the trigger", 0.034, GREY)
        )
        return Panel("top", (Text("ARsses", 0.08), *rows[first : first + _ROWS])), Panel("bottom", tuple(about))


def play_from_menu(setting: Setting, say: Say) -> None:
    """Come back to the menu after each title, in one window, until the player quits."""
    if setting.out or not setting.windowed or not (setting.source == SIMULATOR or is_live(setting.source)):
        raise UserError("The menu needs a screen and a camera or `sim`, and no --out: name one of `arsses titles`.")
    titles, problem = all_titles(), ""
    with setting.outputs("ARsses", live=True) as outputs:
        setting = replace(setting, opened=outputs)
        while not outputs.dismissed:
            with (
                setting.feed(titles[0].printables) as feed,
                local_player(CAMERA_SEAT, True, setting.stance, hands=False) as player,
            ):
                chooser = Chooser(titles, player, Wearer(setting.headset), problem)
                setting.run(feed, chooser, "ARsses", 0.0, say)
            if chooser.order is None:
                return
            try:
                play(chooser.order, setting, say)
                problem = ""
            except UserError as error:  # said where the player is looking, as well as on the terminal
                say(problem := str(error))
