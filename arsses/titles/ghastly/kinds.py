"""The Ghastlys. `python benchmarks/ghastly.py balance` shows how each fares within its tier."""

from typing import Literal, NamedTuple

from msgspec import Struct

from arsses.titles.ghastly.techniques import NUDGE, TECHNIQUES, Technique

COMMON, RARE, GREAT = 1, 2, 3
TIERS = {COMMON: "Common", RARE: "Rare", GREAT: "Great Spirit"}
TEAM, TOP_LEVEL = 6, 10
ENERGY_A_LEVEL = 3


class Kind(NamedTuple):
    name: str
    tier: int
    energy: int
    attack: int
    defense: int
    resilience: int
    speed: int
    habitat: str  # "street", "park", "water", "landmark" or "home"
    hours: Literal["day", "night", "any"]
    moves: str  # its Techniques, with commas between
    lore: str

    @property
    def model(self) -> str:
        return "ghastly_" + self.name.lower().replace(" ", "_")

    @property
    def techniques(self) -> tuple[Technique, ...]:
        return (*(TECHNIQUES[name] for name in self.moves.split(", ")), NUDGE)


# fmt: off
_ALL = (
    Kind("Rejkna", COMMON, 52, 11, 6, 5, 13, "street", "any", "Pounce, Ember, Howl",
         "A fox of leftover sunset. It follows whoever looks lost."),
    Kind("Boolet", COMMON, 61, 10, 6, 7, 10, "home", "any", "Boo, Dream Sip, Spark",
         "Practises its one word all night."),
    Kind("Wickit", COMMON, 45, 12, 5, 6, 11, "home", "night", "Ember, Flare, Boo",
         "What is left when a birthday wish comes true."),
    Kind("Drizzlo", COMMON, 46, 10, 6, 8, 8, "water", "any", "Drizzle, Water Jet, Spark",
         "Rains on one person at a time."),
    Kind("Pidgeist", COMMON, 55, 10, 5, 5, 14, "street", "day", "Peck, Swoop, Tailwind",
         "Still waiting for a crumb from 1911."),
    Kind("Flittern", COMMON, 47, 10, 5, 6, 15, "street", "night", "Leech, Screech, Nip",
         "Hangs from the last echo in an underpass."),
    Kind("Morrel", COMMON, 46, 9, 8, 9, 5, "park", "any", "Spore Cloud, Root Snare, Headbutt",
         "Stands in rings, and denies it."),
    Kind("Thistlepig", COMMON, 44, 10, 8, 6, 7, "park", "day", "Needle Rain, Headbutt, Harden",
         "Wants a hug. Has never had a second one."),
    Kind("Jellume", COMMON, 55, 10, 6, 8, 9, "water", "any", "Sting, Undertow, Spark",
         "Swims through fog as if it were the sea."),
    Kind("Kettlin", COMMON, 50, 10, 8, 7, 6, "landmark", "any", "Scald, Warm Brew, Headbutt",
         "Boils only when nobody is watching."),
    Kind("Vargrim", RARE, 73, 15, 8, 6, 14, "park", "night", "Maul, Frostbite, Howl",
         "Its paw prints are frost, even in July."),
    Kind("Cervane", RARE, 70, 13, 9, 9, 12, "park", "day", "Moonbeam, Headbutt, Root Snare",
         "Spring starts wherever it shakes its antlers."),
    Kind("Strixa", RARE, 65, 14, 8, 10, 11, "landmark", "night", "Hex, Swoop, Gale",
         "Has read every book, over somebody's shoulder."),
    Kind("Lunamoth", RARE, 79, 13, 7, 8, 13, "home", "night", "Moonbeam, Dream Sip, Tailwind",
         "Mistook the moon for a lamp, and got there."),
    Kind("Voltail", RARE, 84, 14, 7, 7, 15, "street", "any", "Thunderclap, Spark, Rend",
         "Sleeps in tram wires. The sparks are its snores."),
    Kind("Koiru", RARE, 70, 14, 9, 8, 10, "water", "day", "Water Jet, Undertow, Drizzle",
         "One waterfall short of being a dragon."),
    Kind("Bellgrim", RARE, 58, 13, 11, 9, 5, "landmark", "any", "Toll, Quake, Harden",
         "Strikes thirteen."),
    Kind("Tickerjack", RARE, 72, 13, 9, 8, 9, "home", "any", "Stop the Clock, Pounce, Hex",
         "Keeps all the minutes that you were late."),
    Kind("Gourdo", RARE, 69, 14, 9, 7, 7, "street", "night", "Flare, Root Snare, Leech",
         "Nobody carved that grin."),
    Kind("Cairnox", RARE, 57, 14, 11, 7, 4, "water", "any", "Rockfall, Maul, Harden",
         "Every walker adds a stone. It is getting heavy."),
    Kind("Khan Barona", GREAT, 121, 17, 10, 10, 10, "landmark", "any", "Khan's Decree, Maul, Howl",
         "Lord of all the roads that are no longer on the map."),
    Kind("Umbrasol", GREAT, 109, 17, 9, 11, 14, "street", "any", "Eclipse, Flare, Swoop",
         "Noon and midnight, on one pair of wings."),
    Kind("Ondrassa", GREAT, 134, 16, 10, 11, 11, "water", "any", "Maelstrom, Water Jet, Frostbite",
         "Every river under the town is a part of her tail."),
    Kind("Old Yggra", GREAT, 115, 15, 12, 12, 4, "park", "any", "Wildwood, Quake, Needle Rain",
         "Remembers when all this was forest, and is patient."),
)
# fmt: on
KINDS = {kind.name: kind for kind in _ALL}


def of_tier(tier: int) -> list[Kind]:
    return [kind for kind in _ALL if kind.tier == tier]


class Member(Struct, frozen=True, array_like=True):
    """A Ghastly in a team. Each level adds Energy, and every second one adds Attack."""

    name: str
    level: int = 1
    vigour: float = 1.0  # the share of its Energy with which it fights

    @property
    def kind(self) -> Kind:
        return KINDS[self.name]

    @property
    def energy(self) -> int:
        return round(self.vigour * (self.kind.energy + ENERGY_A_LEVEL * (self.level - 1)))

    @property
    def attack(self) -> int:
        return self.kind.attack + self.level // 2


class Brief(Struct, frozen=True):
    """What the map tells a match. Whatever it leaves out is drawn by lot."""

    quarry: str = ""  # a Ghastly, or a Balloon's colour
    teams: tuple[tuple[Member, ...], ...] = ()
    rival: str = "Matteo"
    charms: int = 0
    lenses: int = 0
