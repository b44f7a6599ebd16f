"""Hp and Mp, the spells, the lessons, and the arrows to Specters out of sight."""

import math

from arsses.engine.body import apart
from arsses.engine.game import Viewer
from arsses.titles.specters.battle import Battle
from arsses.titles.specters.content import ELBOW_ROOM_M, MODES, MOST_HP, MOST_MP, SPELLS
from arsses.titles.specters.haunting import IN_SIGHT_RAD
from arsses.titles.specters.scene import DANGER, GOLD
from arsses.view.hud import Corner, Meter, Panel, Text
from arsses.view.scene import Colour

_DIM: Colour = (0.6, 0.62, 0.7, 1.0)
_HP: Colour = (1.0, 0.36, 0.42, 1.0)
_MP: Colour = (0.35, 0.65, 1.0, 1.0)
_SIDES: tuple[tuple[Corner, int, str], ...] = (("left", 1, "←"), ("right", -1, "→"))


def hud(battle: Battle, viewer: Viewer) -> tuple[Panel, ...]:
    meters = (
        Meter(battle.hp / MOST_HP, f"Hp {battle.hp}", _HP, 0.26),
        Meter(battle.mp / MOST_MP, f"Mp {int(battle.mp)}", _MP, 0.26),
    )
    times = f"  ×{battle.multiplier}" if battle.multiplier > 1 else ""  # noqa: RUF001
    candles = Text(f"Candles {battle.candles} of {len(MODES[viewer.mode].verses)}", 0.036)
    spells = tuple(
        Text(f"{spell.sign} {spell.name} {spell.cost}", 0.036, spell.colour if battle.mp >= spell.cost else _DIM)
        for spell in SPELLS
    )
    return (
        Panel("top-left", meters),
        Panel("top-right", (Text(f"{battle.score:,}{times}", 0.055, GOLD), candles)),
        Panel("bottom-left", spells, legend=True),
        *(
            Panel("top", (Meter(f.lives / f.kind.lives, f.kind.name, f.kind.colour),))
            for f in battle.foes
            if f.sort == "king"
        ),
        *_words(battle, viewer),
        *(() if viewer.outcome else _arrows(battle)),
    )


def _words(battle: Battle, viewer: Viewer) -> list[Panel]:
    if viewer.phase == "gather":
        rows = [Text("The Rite of the Order", 0.08, GOLD), Text("Stand on open floor, and press the trigger")]
        if battle.radius < ELBOW_ROOM_M:
            rows.append(Text("There is little room to swing here", colour=DANGER))
        rows.append(Text("To slash, swing your Joy-Con, phone or hand, or drag the mouse", 0.036))
        return [Panel("centre", tuple(rows))]
    if viewer.phase == "chant":
        verse = MODES[viewer.mode].verses[battle.candles]
        rows = [Text(f"Verse {battle.candles + 1}"), Text(verse.name, 0.1, GOLD)]
        if battle.candles == 1:
            rows.append(Text("Cast spells with the four buttons, or the arrow keys", 0.04))
        return [Panel("centre", tuple(rows))]
    if battle.outside:
        return [Panel("centre", (Text("Step back into the circle", 0.07, DANGER),))]
    if (notice := battle.notice) and viewer.time < notice.until:
        return [Panel("bottom", (Text(notice.headline, 0.05, GOLD), Text(notice.detail, 0.04)))]
    return []


def _arrows(battle: Battle) -> list[Panel]:
    """On each side, the most pressing Specter that is nearer that way round."""
    if (knight := battle.knight) is None:
        return []
    foes = sorted((f for f in battle.foes if f.alive), key=lambda f: (not f.threatens, apart(knight.eye, f.nucleus)))
    panels = []
    for corner, sign, arrow in _SIDES:
        if foe := next((foe for foe in foes if sign * knight.turn_to(foe.nucleus) > IN_SIGHT_RAD), None):
            colour = DANGER if foe.threatens else foe.kind.colour
            behind = abs(knight.turn_to(foe.nucleus)) > 0.6 * math.pi
            rows = (
                Text(arrow, 0.16 if foe.threatens else 0.11, colour),
                Text("Behind!" if behind else foe.kind.name, 0.04),
            )
            panels.append(Panel(corner, rows, backdrop=False))
    return panels
