"""Hunter Race: hide your Joy-Con, find your opponent's, and be first back to the base."""

import math
from typing import ClassVar

from msgspec import structs

from arsses.codes.payload import Kind, parse
from arsses.codes.printables import Bib, FoldCard
from arsses.engine.body import apart
from arsses.engine.bots import Actor, Move, Senses
from arsses.engine.deeds import Carry, Press, Regain
from arsses.engine.game import JoyConUse, Outcome, Viewer, phase
from arsses.engine.party.game import HEAD_START, ROUNDS, Party
from arsses.engine.party.ground import halves, middle
from arsses.engine.party.judge import OUT_SECONDS
from arsses.engine.party.ranges import RANGE
from arsses.engine.party.shots import CONFIRM
from arsses.engine.party.tableau import BLUE, LEFT, RED, figure, prop, sign, tableau
from arsses.engine.party.wits import JOG, WAIT, Wits
from arsses.engine.plan import SEAT_COLOURS, Area, Pin
from arsses.engine.setup import Button, Option, Setup
from arsses.engine.tick import Tick
from arsses.room.room import Point
from arsses.signals.inputs import Seat
from arsses.view.view import Cue, View

STASHING = structs.replace(HEAD_START, label="Time to hide it", default=180, least=15)
HINT = Option("hint", "Search before both Joy-Cons buzz", 300, 30, 1800, 30, "s")
ARRIVED = Button(CONFIRM.name, "I'm there")
TOKENS = tuple(
    FoldCard(
        Kind.PRIZE, number, f"Token {number}", "supply_box", f"Player {number} hides it.", "Show it at the base.", 5
    )
    for number in (1, 2)
)
_BUZZ_EVERY_S = 3.0
_SHOWN_WITHIN_M = 1.0  # beyond the base's Range
_NOTICED_M = 1.1


def _poster() -> View:
    seeker = figure(RED, (1.0, -0.2, 0), LEFT, "move", 1.15)
    prize = prop("controller", (-0.55, -0.55, 0), 1.0, 20, BLUE)
    bushes = prop("hedge", (-0.95, -0.8, 0), 0.7), prop("hedge", (-0.6, 0.1, 0), 1.3, 10)
    return tableau(seeker, prize, *bushes, sign("?", seeker), prop("stars", (-0.55, -0.55, 1.05), 0.6, glow=1))


class HunterRace(Party):
    name = "hunter-race"
    summary = "Hide your Joy-Con, find your opponent's, and race it to the base."
    players = (2, 2)
    modes = ("classic",)
    equipment = "Two people with a Joy-Con each, or with a phone and a printed token each."
    rules = (
        "Go to your own Zone. You have three minutes to hide your Joy-Con there.",
        "Then swap Zones, and search for your opponent's.",
        "Bring it to the base and press its A button to win the round. The best of three wins.",
        "A printed token can be hidden instead: show it to a camera at the base.",
    )
    poster = _poster()
    options = (ROUNDS, STASHING, HINT, RANGE, OUT_SECONDS)
    buttons = (ARRIVED,)
    when_unseen = ""
    printables = (*TOKENS, Bib(1), Bib(2))
    away_s = math.inf  # a hidden Joy-Con may lose its link until someone presses it
    calls: ClassVar[dict[str, str]] = {
        "muster": "Go to your own Zone",
        "stash": "Hide your Joy-Con, or your token",
        "search": "Swap Zones, and search",
    }

    arrived: frozenset[Seat] = frozenset()
    hint_at: float = math.inf

    @phase(seconds=30)
    def muster(self, tick: Tick) -> None:
        self.arrived = frozenset() if tick.entering else self.arrived
        for seat, zone in enumerate(halves(tick.room, tick.setup.base)):
            fix = self.trails.now(seat)
            if zone.space.inside(fix.place) if fix else tick.pressed(seat, CONFIRM.name):
                self.arrived |= {seat}
        if self.arrived >= self.playing:
            tick.go(self.stash)

    @phase(STASHING)
    def stash(self, tick: Tick) -> None:
        if tick.time_is_up:
            self.hint_at = tick.time + tick.option(HINT)

    @phase()
    def search(self, tick: Tick) -> Outcome | None:
        if tick.time >= self.hint_at and tick.every(_BUZZ_EVERY_S):
            tick.cue(Cue("select", rumble="buzz"), tick.seats)
        if not (finders := [seat for seat in tick.seats if self._has_returned(tick, seat)]):
            return None
        self.award(finders, 1)
        return self.end_round(tick, f"{' and '.join(map(tick.setup.name_of, finders))} found it", best_of=True)

    def _has_returned(self, tick: Tick, finder: Seat) -> bool:
        """The finder's own controller is hidden, so only the opponent's can say so."""
        owner, fix, reach = 1 - finder, self.trails.now(finder), 2 * tick.option(RANGE)
        tokens = [
            card.place.pose.position
            for text, card in tick.inputs.cards.items()
            if card.seen and (code := parse(text)) and code[:2] == (Kind.PRIZE, owner + 1)
        ]
        if fix is None:
            return bool(tokens) or tick.pressed(owner, CONFIRM.name)
        shown = any(apart(token, tick.setup.base) <= reach + _SHOWN_WITHIN_M for token in tokens)
        home = (shown or tick.pressed(owner, CONFIRM.name)) and self.reached(tick, finder, tick.setup.base, reach)
        return home and not self.judge.suspends(finder, tick.time)

    def muted(self, tick: Tick) -> tuple[Seat, ...]:
        """From once the call to hide them has been felt."""
        return tick.seats if tick.phase == "search" or (tick.phase == "stash" and not tick.entering) else ()

    def joycon(self, viewer: Viewer) -> JoyConUse:
        return JoyConUse(dark=viewer.phase in ("stash", "search"))

    def penalise(self, tick: Tick, seat: Seat) -> None:
        """A hidden Joy-Con cannot warn anyone, so the suspension is all."""

    def status(self, viewer: Viewer) -> str:
        return "Bring your opponent's to the base" if viewer.phase == "search" else ""

    def buttons_of(self, seat: Seat, phase: str, setup: Setup) -> tuple[Button, ...]:
        """During the search, a press on one's own phone would say that the opponent had won."""
        return self.buttons if phase == "muster" else ()

    def goal(self, viewer: Viewer) -> Pin | None:
        if viewer.phase != "muster" or viewer.seat is None or viewer.seat in self.arrived:
            return None
        zone = halves(viewer.setup.room, viewer.setup.base)[viewer.seat]
        return Pin(middle(zone), "Your Zone", SEAT_COLOURS[viewer.seat])

    def areas(self, viewer: Viewer) -> list[Area]:
        zones = enumerate(halves(viewer.setup.room, viewer.setup.base))
        named = (Area(zone.outline, f"{viewer.setup.name_of(seat)}'s Zone", SEAT_COLOURS[seat]) for seat, zone in zones)
        return [*named, self.base_area(viewer)]

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return Forager(seat, seed, skill)


class Forager(Wits):
    """It hides its Joy-Con against something, and combs the other Zone until it comes within a step of theirs."""

    _stash: Point | None = None
    _unsearched: tuple[Point, ...] = ()

    def act(self, senses: Senses) -> Move:
        zones, seat = halves(senses.setup.room, senses.setup.base), senses.seat
        if senses.phase in ("briefing", "muster"):
            self._stash, self._unsearched = None, ()
            return structs.replace(self.report(senses, middle(zones[seat])), deeds=(Regain(),))
        if senses.phase == "search":
            return self._search(senses, 1 - seat)
        if seat in senses.hands.lying:
            return WAIT
        if self._stash is None:
            spots = zones[seat].space.free_spots(6, 0.4, self.dice.getrandbits(32)) or [senses.place]
            self._stash = min(spots, key=senses.room.space.object_distance)
        return Move(go=self._stash, pace=JOG, deeds=(Carry(seat, False),) * (apart(senses.eye, self._stash) < 0.3))

    def _search(self, senses: Senses, owner: Seat) -> Move:
        base, place = senses.setup.base, senses.hands.lying.get(owner)
        if senses.hands.carriers.get(owner) == senses.seat:
            press = Press(owner, frozenset({CONFIRM.name}))
            return structs.replace(self.chase(base), deeds=(press,) * (apart(senses.eye, base) < 0.6))
        if place and apart(senses.eye, place) <= _NOTICED_M:
            return Move(deeds=(Carry(owner),), seconds=1.0)
        if not (spots := [spot for spot in self._unsearched if apart(senses.eye, spot) > 0.5]):
            zone = halves(senses.setup.room, base)[owner]
            spots = zone.space.free_spots(24, 0.4, self.dice.getrandbits(32)) or [senses.place]
        self._unsearched = tuple(spots)
        return Move(go=min(spots, key=lambda spot: apart(senses.eye, spot)), seconds=0.4)
