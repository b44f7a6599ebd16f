"""What is saved: each player's profile, and the map that they share. Times are seconds since 1970."""

from typing import Literal

from msgspec import Struct

from arsses.titles.ghastly.kinds import TEAM, TOP_LEVEL, Member
from arsses.town.town import Place, Position

HOUR = 3600
PAY_S = 4 * HOUR


class Quest(Struct):
    kind: Literal["fight", "balloons", "lone"]
    ghastly: str
    goal: int
    reward: int
    times: list[float] = []  # of each step towards it

    @property
    def words(self) -> str:
        return {
            "fight": f"Find and fight {self.goal} {self.ghastly}",
            "balloons": f"Hit {self.goal} Balloons within 1 hour",
            "lone": f"Defeat {self.ghastly} with only one Ghastly in the team",
        }[self.kind]

    def steps(self, now: float) -> list[float]:
        """Those that still count."""
        return [time for time in self.times if self.kind != "balloons" or now - time <= HOUR]


class Profile(Struct):
    name: str
    tokens: int = 0
    boothable: dict[str, int] = {}  # the level of each Ghastly that has been captured
    team: list[str] = []
    quests: list[Quest] = []
    charms: int = 0
    lenses: int = 0
    incense_until: float = 0.0
    serial: int = 0  # how many acts it has had, so that one sent twice counts once
    day: int = 0
    claims: list[str] = []  # what it has had today: sorted hashes, which say neither where nor when

    @property
    def members(self) -> tuple[Member, ...]:
        return tuple(Member(name, self.boothable[name]) for name in self.team)

    def welcome(self, name: str) -> str:
        """A second of the same kind makes the first a level stronger."""
        level = self.boothable[name] = min(self.boothable.get(name, 0) + 1, TOP_LEVEL)
        if level > 1:
            return f"{name} is at level {level}."
        if len(self.team) < TEAM:
            self.team.append(name)
        return f"{name} is in your Boothable!"


class Station(Struct):
    holder: int
    place: Place
    guard: Member
    since: float


class Balloon(Struct):
    """A Yellow one."""

    owner: int
    place: Place
    stake: int
    pays_at: float
    down_until: float = 0.0


class Realm(Struct):
    time: float = 0.0  # never goes back
    stations: dict[str, Station] = {}
    paydays: dict[int, float] = {}  # of each player who holds any
    balloons: dict[str, Balloon] = {}
    hidden: int = 0  # how many Yellow Balloons there have ever been
    popped: list[str] = []  # Red Balloons, which never return
    owed: dict[int, int] = {}  # income that its player has not yet collected
    blocked: list[tuple[Position, float]] = []  # circles in which the host wants nothing, with radii in metres

    def advance(self, clock: float) -> None:
        """Pay all that has fallen due. Under a clock that was set back, time waits for it to catch up."""
        self.time = max(self.time, clock)
        for player in self.paydays:
            held = [station.since for station in self.stations.values() if station.holder == player]
            while (payday := self.paydays[player]) <= self.time:
                self._owe(player, len(held) + sum(int((payday - since) // HOUR) for since in held))
                self.paydays[player] += PAY_S
        for balloon in self.balloons.values():
            due = int((self.time - balloon.pays_at) // PAY_S) + 1
            if due > 0:
                self._owe(balloon.owner, due * (balloon.stake // 4))
                balloon.pays_at += due * PAY_S

    def hand_over(self, site: str, station: Station | None) -> None:
        """With none, it goes back to its own guard."""
        if station:
            self.stations[site] = station
        else:
            del self.stations[site]
        holders = sorted({each.holder for each in self.stations.values()})
        self.paydays = {player: self.paydays.get(player, self.time + PAY_S) for player in holders}

    def _owe(self, player: int, tokens: int) -> None:
        self.owed[player] = self.owed.get(player, 0) + tokens
