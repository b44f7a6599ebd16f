"""The bundled recording, played through the tracker and the rules."""

from dataclasses import replace
from pathlib import Path

from arsses import folders
from arsses.engine.game import Game
from arsses.engine.match import Match
from arsses.hub.loop import Say
from arsses.hub.playing import Order, play
from arsses.hub.setting import Setting
from arsses.titles.cardfighter.rules import Cardfighter

SAMPLE = folders.bundled("samples", "cardfighter.mp4")


def demo_setting(out: Path | None) -> Setting:
    """A window if there can be one and no video was asked for; otherwise a video and its contact sheet."""
    setting = Setting(str(SAMPLE), out)
    if setting.windowed:
        return setting
    out = out or folders.home() / "demo.mp4"
    return replace(setting, out=out, sheet=out.with_name(f"{out.stem}-sheet.jpg"))


def play_demo(setting: Setting, say: Say) -> Match[Game]:
    return play(Order(Cardfighter), setting, say)
