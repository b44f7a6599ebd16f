"""What is settled before a match: the mode, the room, who is playing, and the numbers that the host chose."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct, structs

from arsses.errors import UserError
from arsses.room.room import Object, Point, Polygon, Room, circle
from arsses.signals.inputs import Seat

LONGEST_NAME = 24


class Entrant(Struct, frozen=True):
    """A seat in the lobby. The engine fills in what is left out."""

    name: str = ""
    team: int | None = None  # from 0


class Setup(Struct, frozen=True):
    room: Room = Room()
    lobby: tuple[Entrant, ...] = ()  # by seat
    options: dict[str, float] = {}  # every one that the title declares
    mode: str = ""
    brief: bytes = b""  # whatever else the host tells the title, in the title's own format

    @property
    def base(self) -> Point:
        """Where the hub stands; in a room that does not say, the middle of the free floor."""
        if self.room.base:
            return self.room.base
        widest = self.room.space.widest_circle
        return widest.centre if widest else (0.0, 0.0)

    def name_of(self, seat: Seat) -> str:
        return self.lobby[seat].name

    def team_of(self, seat: Seat) -> int:
        """In a title without teams, everyone is a team of one."""
        team = self.lobby[seat].team
        return seat if team is None else team

    def team(self, team: int) -> tuple[Seat, ...]:
        return tuple(seat for seat in range(len(self.lobby)) if self.team_of(seat) == team)


class Option(Struct, frozen=True):
    """A number that the host can change. Calling it on a match's set-up gives its value there."""

    name: str
    label: str
    default: float
    least: float
    most: float
    step: float = 1  # a whole step allows only whole numbers
    unit: Literal["", "s", "m"] = ""

    def __call__(self, setup: Setup) -> float:
        return setup.options.get(self.name, self.default)


class Button(Struct, frozen=True):
    """A button that a title uses, so that a phone can draw it and a lobby explain it."""

    name: str
    label: str


def settled_options(declared: Sequence[Option], chosen: Mapping[str, float]) -> dict[str, float]:
    known = {option.name: option for option in declared}
    for name, value in chosen.items():
        if name not in known:
            cure = f"choose from {', '.join(known)}" if known else "this title has none"
            raise UserError(f"There is no option called {name!r}: {cure}.")
        option = known[name]
        whole = option.step % 1 == 0
        if not option.least <= value <= option.most or (whole and value % 1):
            kind = "a whole number" if whole else "a number"
            raise UserError(
                f"{option.label} cannot be {value:g}: give {kind} from {option.least:g} to {option.most:g}."
            )
    return {name: float(chosen.get(name, option.default)) for name, option in known.items()}


def settled_lobby(lobby: Sequence[Entrant], players: int, teams: Sequence[str]) -> tuple[Entrant, ...]:
    """Everyone named and, if the title has teams, those without one put in the smallest."""
    if len(lobby) > players:
        raise UserError(f"The lobby has {len(lobby)} people for {players} seats: add seats.")
    entrants = [*lobby, *[Entrant()] * (players - len(lobby))]
    sides = [entrant.team if teams else None for entrant in entrants]
    for seat, entrant in enumerate(entrants):
        if len(entrant.name) > LONGEST_NAME or not entrant.name.isprintable():
            raise UserError(f"Player {seat + 1}'s name does not fit: give up to {LONGEST_NAME} printable characters.")
        if teams and sides[seat] is None:
            sides[seat] = min(range(len(teams)), key=sides.count)
        if teams and sides[seat] not in range(len(teams)):
            raise UserError(f"Player {seat + 1} is in no such team: choose from {', '.join(teams)}.")
    if teams and len(set(sides)) < min(players, 2):
        raise UserError("Everyone is in the same team: move someone to another.")
    return tuple(Entrant(each.name.strip() or f"Player {seat + 1}", sides[seat]) for seat, each in enumerate(entrants))


def rectangle(centre: Point, width: float, depth: float) -> Polygon:
    left, right, near, far = centre[0] - width / 2, centre[0] + width / 2, centre[1] - depth / 2, centre[1] + depth / 2
    return (left, near), (right, near), (right, far), (left, far)


@lru_cache(maxsize=8)
def furnished(room: Room, cover: tuple[Object, ...]) -> Room:
    """A room with virtual Objects among its real ones."""
    return structs.replace(room, objects=room.objects + cover) if cover else room


# Where a match is played when no room is given: 14 by 10 m, with things to hide behind and a clear middle.
FIELD = Room(
    outline=rectangle((0.0, 0.0), 14, 10),
    objects=(
        Object("Shed", rectangle((-4.4, 2.8), 2.0, 1.4)),
        Object("Hedge", rectangle((4.2, -2.6), 2.4, 0.6)),
        Object("Tree", circle((3.8, 2.6), 0.45, 8)),
        Object("Pillar", rectangle((-3.6, -2.8), 0.7, 0.7)),
        Object("Table", rectangle((0.0, 3.7), 1.6, 0.8), 0.75),
        Object("Sofa", rectangle((0.2, -3.9), 2.0, 0.8), 0.85),
    ),
    base=(0.0, 0.0),
)
