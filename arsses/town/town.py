"""A town in tiles, so that a look-up costs the same however large it is. Places are metres east and north."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

Place = tuple[float, float]
Ink = Literal["green", "water", "closed", "building", "path", "street", "road", "rail", "stream", "cliff"]
Habitat = Literal["street", "park", "water", "landmark"]

AREAS: tuple[Ink, ...] = ("green", "water", "closed", "building")
TILE_M = 250
_DEGREE_M = 111_195.0


class Position(Struct, frozen=True, array_like=True):
    latitude: float
    longitude: float

    def place_of(self, other: "Position") -> Place:
        """With this as the origin. Within a town the error is far below a phone's own."""
        east = math.remainder(other.longitude - self.longitude, 360) * math.cos(math.radians(self.latitude))
        return east * _DEGREE_M, (other.latitude - self.latitude) * _DEGREE_M

    def moved(self, place: Place) -> "Position":
        east = place[0] / _DEGREE_M / math.cos(math.radians(self.latitude))
        return Position(self.latitude + place[1] / _DEGREE_M, math.remainder(self.longitude + east, 360))


class Feature(NamedTuple):
    """Something on the ground, as a map's source gives it."""

    ink: Ink
    rings: list[list[Place]]  # a line, or an outline and its holes
    keep_off_m: float | None = None  # nothing is put on it, or this near it
    walkable: bool = False


class Landmark(NamedTuple):
    name: str
    place: Place


class Haunt(Struct, frozen=True, array_like=True):
    """A safe place to stand."""

    place: Place
    habitat: Habitat
    site: int | None = None  # from 0 to SITE_KINDS - 1 on one haunt in each neighbourhood; neighbours differ
    name: str = ""


class Tile(Struct, array_like=True):
    shapes: list[tuple[Ink, list[list[int]]]] = []  # rings of x, y, x, y... in decimetres from the tile's corner
    haunts: list[Haunt] = []


class Town(Struct):
    origin: Position
    tiles: dict[tuple[int, int], Tile]
    centre: Place  # a haunt near the middle
    real: bool = True  # false for a generated one, which knows nothing of the ground under a player

    def haunts_near(self, place: Place, metres: float) -> Iterator[Haunt]:
        (west, south), (east, north) = (tile_of((place[0] + d, place[1] + d)) for d in (-metres, metres))
        for key in ((x, y) for x in range(west, east + 1) for y in range(south, north + 1)):
            if tile := self.tiles.get(key):
                yield from (haunt for haunt in tile.haunts if math.dist(haunt.place, place) <= metres)


def tile_of(place: Place) -> tuple[int, int]:
    return math.floor(place[0] / TILE_M), math.floor(place[1] / TILE_M)
