"""A list to choose from with buttons, drawn on the HUD."""

from msgspec import Struct

from arsses.engine.tick import Effects
from arsses.signals.inputs import Seat
from arsses.view.hud import Text
from arsses.view.scene import Colour
from arsses.view.view import Cue

GOLD: Colour = (1.0, 0.82, 0.25, 1.0)
GREY: Colour = (0.78, 0.8, 0.85, 1.0)
_CONFIRM = frozenset({"trigger", "a"})


class Menu(Struct):
    items: tuple[str, ...]
    cursor: int = 0

    def choose(self, pressed: frozenset[str], effects: Effects, seats: tuple[Seat, ...]) -> str | None:
        """Follow one tick's presses, audibly for `seats`, and return the item if one was chosen."""
        if step := ("down" in pressed) - ("up" in pressed):
            self.cursor = (self.cursor + step) % len(self.items)
            effects.cues.append((Cue("select"), seats))
        if pressed & _CONFIRM:
            effects.cues.append((Cue("confirm"), seats))
            return self.items[self.cursor]
        return None

    def rows(self) -> tuple[Text, ...]:
        return tuple(
            Text(f"> {item} <", 0.055, GOLD) if index == self.cursor else Text(item, 0.055, GREY)
            for index, item in enumerate(self.items)
        )
