"""The Techniques, and the Effects that they carry."""

from typing import NamedTuple

from arsses.view.scene import Colour

Cell = tuple[int, int]

BOOST = 4  # what an Effect adds to a statistic, or takes from it
BURN, MENDED, PUSHED = 4, 14, 2


class Effect(NamedTuple):
    turns: int  # of the Ghastly under it; 0 acts at once
    words: str
    colour: Colour
    boon: bool = False  # for a friend, who never resists it


EFFECTS = {
    "burn": Effect(3, f"loses {BURN} Energy a turn", (1.0, 0.5, 0.15, 1.0)),
    "stun": Effect(2, "misses a turn", (1.0, 0.92, 0.3, 1.0)),
    "bind": Effect(2, "cannot Move", (0.45, 0.85, 0.35, 1.0)),
    "weaken": Effect(3, f"loses {BOOST} Attack", (0.75, 0.5, 1.0, 1.0)),
    "expose": Effect(3, f"loses {BOOST} Defense", (1.0, 0.45, 0.7, 1.0)),
    "slow": Effect(3, f"loses {BOOST} Speed", (0.55, 0.85, 1.0, 1.0)),
    "push": Effect(0, f"is pushed {PUSHED} cells", (0.4, 0.75, 1.0, 1.0)),
    "drain": Effect(0, "gives up half the damage as Energy", (0.85, 0.3, 0.55, 1.0)),
    "mend": Effect(0, f"regains {MENDED} Energy", (0.5, 1.0, 0.7, 1.0), boon=True),
    "guard": Effect(4, f"gains {BOOST} Defense", (0.7, 0.8, 1.0, 1.0), boon=True),
    "fury": Effect(4, f"gains {BOOST} Attack", (1.0, 0.35, 0.3, 1.0), boon=True),
    "haste": Effect(4, f"gains {BOOST} Speed", (0.5, 1.0, 1.0, 1.0), boon=True),
}


def steps(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


class Technique(NamedTuple):
    name: str
    cost: int  # Energy
    power: int  # the sub-Attack
    nearest: int
    farthest: int
    effect: str = ""
    number: int = 0  # the Effect Number
    straight: bool = False  # only along a row or a column
    splash: int = 0  # reaches the target's team-mates within this many steps of it

    @property
    def boon(self) -> bool:
        return bool(self.effect) and EFFECTS[self.effect].boon

    @property
    def colour(self) -> Colour:
        return EFFECTS[self.effect].colour if self.effect else (1.0, 1.0, 1.0, 1.0)

    @property
    def words(self) -> str:
        reach = f"{self.nearest} to {self.farthest}" if self.nearest < self.farthest else self.farthest
        parts = [f"Power {self.power}"] * (not self.boon) + [f"Range {reach}{' in a line' * self.straight}"]
        parts += ["Spreads"] * bool(self.splash)
        if self.effect:
            parts.append(f"{'A friend' if self.boon else f'Effect {self.number}:'} {EFFECTS[self.effect].words}")
        return " · ".join(parts)

    def reaches(self, start: Cell, target: Cell) -> bool:
        in_line = start[0] == target[0] or start[1] == target[1]
        return self.nearest <= steps(start, target) <= self.farthest and (in_line or not self.straight)


NUDGE = Technique("Nudge", 0, 2, 1, 1)  # every Ghastly has it, so that none is ever helpless
_ALL = (
    NUDGE,
    Technique("Nip", 1, 8, 1, 1),
    Technique("Pounce", 2, 9, 1, 2),
    Technique("Maul", 4, 15, 1, 1),
    Technique("Headbutt", 2, 9, 1, 1, "push", 9),
    Technique("Rend", 3, 9, 1, 1, "expose", 8),
    Technique("Peck", 1, 6, 1, 2),
    Technique("Swoop", 3, 12, 1, 3, straight=True),
    Technique("Gale", 3, 6, 1, 3, "push", 8, splash=1),
    Technique("Screech", 3, 5, 1, 3, "weaken", 8, splash=1),
    Technique("Ember", 2, 5, 1, 3, "burn", 7),
    Technique("Flare", 5, 10, 2, 3, "burn", 8, splash=1),
    Technique("Scald", 3, 8, 1, 2, "burn", 8),
    Technique("Spark", 2, 8, 1, 3),
    Technique("Thunderclap", 6, 7, 1, 2, "stun", 7),
    Technique("Moonbeam", 4, 12, 2, 5, straight=True),
    Technique("Drizzle", 2, 5, 1, 3, "slow", 9, splash=1),
    Technique("Water Jet", 3, 10, 1, 4, "push", 7, straight=True),
    Technique("Undertow", 3, 9, 1, 2, "bind", 8),
    Technique("Frostbite", 3, 10, 1, 2, "slow", 10),
    Technique("Sting", 2, 6, 1, 1, "burn", 10),
    Technique("Spore Cloud", 3, 5, 1, 2, "weaken", 9, splash=1),
    Technique("Root Snare", 2, 7, 1, 3, "bind", 9),
    Technique("Needle Rain", 4, 8, 2, 4, splash=1),
    Technique("Leech", 3, 7, 1, 1, "drain", 9),
    Technique("Dream Sip", 4, 6, 1, 3, "drain", 8),
    Technique("Boo", 1, 5, 1, 2, "expose", 7),
    Technique("Hex", 3, 7, 2, 4, "expose", 9),
    Technique("Toll", 5, 6, 1, 2, "stun", 8),
    Technique("Stop the Clock", 6, 4, 1, 4, "stun", 9),
    Technique("Rockfall", 5, 12, 2, 3, splash=1),
    Technique("Quake", 5, 10, 1, 1, "slow", 9, splash=2),
    Technique("Khan's Decree", 6, 13, 1, 3, "weaken", 12, splash=1),
    Technique("Eclipse", 6, 11, 1, 4, "expose", 12, splash=1),
    Technique("Maelstrom", 6, 12, 1, 3, "bind", 12, splash=1),
    Technique("Wildwood", 5, 11, 1, 3, "drain", 11),
    Technique("Warm Brew", 6, 0, 1, 3, "mend"),
    Technique("Harden", 1, 0, 0, 1, "guard", splash=1),
    Technique("Howl", 1, 0, 0, 2, "fury", splash=1),
    Technique("Tailwind", 1, 0, 0, 3, "haste", splash=2),
)
TECHNIQUES = {technique.name: technique for technique in _ALL}
