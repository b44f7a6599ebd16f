"""CPU time of each room query, in an L-shaped room with eight Objects: python benchmarks/room_queries.py"""

import time

import numpy as np

from arsses.room.drawing import with_room
from arsses.room.room import Object, Room, circle
from arsses.view.view import View

PLACES = (1, 1), (3, 1), (5.5, 1), (7, 2.4), (1, 3.2), (3, 3), (1, 5.2), (3.2, 5)
ROOM = Room(
    outline=((0, 0), (8, 0), (8, 3.5), (4.5, 3.5), (4.5, 6), (0, 6)),
    objects=tuple(Object(str(place), circle(place, 0.5, 4), 0.8 if place[1] > 2 else None) for place in PLACES),
)


def main() -> None:
    space = ROOM.space
    heads = [(x, y, 1.6) for x, y in space.free_spots(300, 0.3)]
    pairs = [(heads[first], heads[second]) for first, second in np.random.default_rng(0).integers(300, size=(2000, 2))]
    queries = {
        "inside": lambda a, b: ROOM.space.inside(a),
        "boundary_distance": lambda a, b: ROOM.space.boundary_distance(a),
        "clearance": lambda a, b: ROOM.space.clearance(a),
        "sees": lambda a, b: ROOM.space.sees(a, b),
        "first_hit": lambda a, b: ROOM.space.first_hit(a, (b[0] - a[0], b[1] - a[1], -0.5)),
        "free_spots(8)": lambda a, b: ROOM.space.free_spots(8),
        "path": lambda a, b: ROOM.space.path(a, b),
        "with_room": lambda a, b: with_room(View(), ROOM, a),
    }
    print(f"{'query':<20}{'first, µs':>10}{'then, µs':>10}")
    for name, query in queries.items():
        start = time.process_time()
        query(*pairs[0])
        warm = time.process_time()
        for pair in pairs:
            query(*pair)
        print(f"{name:<20}{(warm - start) * 1e6:>10.0f}{(time.process_time() - warm) / len(pairs) * 1e6:>10.1f}")


if __name__ == "__main__":
    main()
