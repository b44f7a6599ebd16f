"""The Aggracar, and the stages of the campaign. Places on Gress are in ninths of the picture's height."""

from typing import Literal, NamedTuple

from arsses.room.room import Point
from arsses.view.scene import Colour

HP, HP_A_DEED, HP_A_STAGE = 100, 5, 40
ARRIVAL: Point = (0.0, -3.0)  # of the shadow
HOME: Point = (-4.4, -1.2)  # the well, the sage or the shrine
CAMP: Point = (6.6, 0.8)
RIFT: Point = (1.6, 0.7)

Way = Literal["walk", "lurk", "perch", "fly"]


class Kind(NamedTuple):
    model: str
    way: Way
    height: float
    speed: float
    lives: int
    damage: int
    throws: bool
    points: int
    lesson: str


KINDS = {
    "Trooper": Kind("aggracar_trooper", "walk", 0.8, 0.5, 3, 8, False, 100, "It marches straight at you"),
    "Stinger": Kind("aggracar_stinger", "fly", 0.5, 0.9, 2, 6, True, 150, "Shoot its darts, or step aside"),
    "Skulker": Kind(
        "aggracar_skulker", "lurk", 0.7, 1.4, 3, 8, True, 200, "It hides behind furniture: hit it as it peeps"
    ),
    "Leaper": Kind("aggracar_leaper", "perch", 0.5, 1.8, 2, 12, False, 200, "It climbs the furniture, then pounces"),
    "Bulwark": Kind("aggracar_bulwark", "walk", 1.05, 0.35, 4, 18, False, 400, "Its shield drops only as it strikes"),
    "Warlord": Kind(
        "aggracar_warlord", "fly", 1.3, 0.6, 16, 12, True, 3000, "The artifact shields him: seal it on Gress"
    ),
}
BOSS = "Warlord"
SENTENCE_S = 4.5  # for which each of a story's is shown

# "free": stand by each. "carry": take something from HOME to each. "lead": touch each, and bring it HOME.
# "order": touch them in the order shown. "chase": catch each as it drifts.
Trouble = Literal["free", "carry", "lead", "order", "chase"]


class Stage(NamedTuple):
    name: str
    story: str
    task: str
    thanks: str
    trouble: Trouble
    thing: str  # the model of what is in trouble
    places: tuple[Point, ...]
    patrols: tuple[tuple[Point, Point], ...]
    invaders: tuple[str, ...]
    light: Colour

    @property
    def sentences(self) -> list[str]:
        return self.story.replace(". ", ".\n").splitlines()


STAGES = (
    Stage(
        "The Call",
        "Gress was at peace until the Aggracar militia came. Its sages opened a passage to beg your help. "
        "They sent a weapon, and glasses that cast your shadow there. "
        "But the Aggracar stole their artifact, and can reach you now.",
        "Stand by each cage to open it", "You came! The sages were right.",
        "free", "gress_cage", ((-3.2, 0.6), (3.8, -2.4), (-1.0, -1.0)), (),
        ("Trooper",) * 3, (1.0, 1.0, 1.0, 1.0),
    ),
    Stage(
        "Embers", "In revenge the militia has set the village alight.",
        "Carry water from the well to each fire", "Our homes still stand. Thank you!",
        "carry", "gress_hut", ((-1.4, 1.0), (4.2, -2.6), (2.0, -1.2)), (((-2.2, -3.2), (-2.2, 0.0)),),
        ("Stinger", "Trooper", "Stinger", "Trooper"), (1.0, 0.8, 0.62, 1.0),
    ),
    Stage(
        "The Lost Ones", "The children fled the fire into the night, and patrols are out.",
        "Find each child, and lead them to the sage", "All safe, and all counted twice.",
        "lead", "gress_villager", ((4.6, -3.0), (3.8, 0.2), (-0.6, 1.4)),
        (((-2.0, -3.4), (-2.0, 1.4)), ((2.6, 0.0), (2.6, -3.4))),
        ("Skulker", "Trooper", "Skulker", "Stinger", "Trooper"), (0.55, 0.62, 1.0, 1.0),
    ),
    Stage(
        "The Singing Stones", "The old stones know where the artifact is kept, if they are woken in their order.",
        "Watch the stones light up, then touch them in that order", "They sing of the Warlord's camp.",
        "order", "gress_stone", ((-2.6, 0.8), (3.8, -0.6), (-2.2, -2.2), (2.4, -2.8)), (((-1.0, -0.6), (2.0, -0.6)),),
        ("Leaper", "Stinger", "Leaper", "Skulker", "Trooper", "Leaper"), (0.9, 0.75, 1.0, 1.0),
    ),
    Stage(
        "Sparks on the Wind", "To bind the artifact the sages need four sparks, which the wind has scattered.",
        "Catch the drifting sparks", "The seals are forged. Be ready.",
        "chase", "gress_spark", ((-3.0, 0.0), (3.0, -2.0), (0.0, -0.6), (3.2, 0.2)),
        (((-4.0, -2.0), (4.0, -1.4)), ((-1.6, 1.4), (-1.6, -3.2))),
        ("Bulwark", "Stinger", "Leaper", "Skulker", "Bulwark", "Stinger"), (0.7, 1.0, 0.95, 1.0),
    ),
    Stage(
        "The Warlord", "The Warlord himself is coming through, with the artifact for a shield.",
        "Carry a seal from the well to each stone", "The artifact is home. Gress will remember you.",
        "carry", "gress_stone", ((-0.6, 1.2), (3.8, 0.6), (1.6, -1.0)),
        (((-2.4, -3.2), (-2.4, 1.4)), ((0.0, -2.2), (4.4, -2.2))),
        (BOSS, "Trooper", "Leaper", "Stinger"), (1.0, 0.6, 0.62, 1.0),
    ),
)  # fmt: skip
