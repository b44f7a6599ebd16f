"""A moment of each sport, for the console's gallery."""

from msgspec.structs import replace

from arsses.engine.party.tableau import BLUE, LEFT, RED, RIGHT, prop, tableau
from arsses.geometry.pose import Vec3
from arsses.titles.sport_club.bowling.lane import HEAD_PIN_M, SPOTS
from arsses.titles.sport_club.stage import GOLD, dressed
from arsses.view.scene import Colour, Line, Node


def _athlete(model: str, colour: Colour, at: Vec3, turn: float, clip: str, seconds_in: float) -> tuple[Node, Node]:
    return dressed(replace(prop(model, at, 1.15, turn), clip=clip, clip_start=-seconds_in), colour)


TENNIS = tableau(
    *_athlete("tennis_player", BLUE, (-0.8, -0.3, 0), 50, "swing", 0.08),
    *_athlete("tennis_player", RED, (0.9, 0.3, 0), -30, "move", 0.12),
    prop("tennis_ball", (0.05, -0.4, 0.95), 0.18),
)
BOWLING = tableau(
    prop("bowling_ball", (-0.75, -0.6, 0.25), 0.5, tint=BLUE),
    *(prop("bowling_pin", (0.35 + 1.5 * x, 1.2 * (y - HEAD_PIN_M) - 0.4, 0), 0.95) for x, y in SPOTS),
)
BASEBALL = tableau(
    *_athlete("batter", BLUE, (-0.85, -0.3, 0), 30, "idle", 0),
    *_athlete("fielder", RED, (0.9, 0.1, 0), LEFT + 20, "throw", 1.0),
    prop("baseball_ball", (0, -0.3, 0.85), 0.16),
)
GOLF = tableau(
    prop("putting_green", (0, -0.05, 0.005), 2.3),
    prop("pennant", (0.35, 0, 0), 1.3),
    prop("golf_ball", (-0.3, -0.7, 0.08), 0.16),
    *(prop("fir_tree", (x, 0.5, 0), size) for x, size in ((-1.15, 1.2), (1.15, 1.0))),
)
HOCKEY = tableau(
    *_athlete("skater", BLUE, (-0.95, -0.4, 0), RIGHT, "move", 0.12),
    *_athlete("skater", RED, (0.55, 0, 0), -40, "idle", 0),
    prop("hockey_goal", (0.85, 0.4, 0), 1.3, -30),
    prop("hockey_puck", (-0.1, -0.6, 0), 0.22),
)
ARCHERY = tableau(
    prop("archery_target", (0.45, 0.2, 0.72), 1.3, -25),
    prop("archery_arrow", (0.45, 0.18, 0.72), 0.9, -65, GOLD),
    prop("archery_bow", (-0.8, -0.4, 0.65), 1.0, -90),
    Line("string", ((-0.975, -0.4, 0.1), (-0.975, -0.4, 1.2))),
)
