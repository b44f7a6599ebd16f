"""What every sport shares: taking a stand, who plays, the computer's levels, turns, tournaments and endings."""

import math
from typing import ClassVar

import msgspec
from msgspec import Struct

from arsses.engine.game import Game, Outcome, Viewer, phase
from arsses.engine.plan import SEAT_COLOURS
from arsses.engine.setup import Button, Option, Setup
from arsses.engine.tick import Tick, player_in
from arsses.signals.inputs import Seat
from arsses.titles.sport_club.stage import GOLD, GREEN, STAND, Stage
from arsses.titles.sport_club.strokes import Stroke, fumbled
from arsses.titles.sport_club.venue import SWING_ROOM_M, Stand, Venue, better_spot, stand_of
from arsses.view.hud import Panel, Text
from arsses.view.scene import Burst, Colour
from arsses.view.view import Cue, View

LEVEL = Option("level", "Computer's level", 1, 1, 3)
RIVALS = Option("rivals", "Computer players", 0, 0, 3)
SHARING = Option("sharing", "People taking turns on the first headset", 1, 1, 8)
TOURNAMENT = "tournament"
_SKILLS = (0.2, 0.6, 0.9)
_COMPUTERS = ("Bolt", "Cog", "Dynamo")
_SMALLEST_DRAW = 4
_LATECOMERS_S = 10.0
_CALL_S = 1.6


class Athlete(Struct):
    name: str
    seat: Seat | None  # none for the computer
    best: int = 0  # of the games that they have finished


class Sport(Game):
    """A sport fills in `begin`, `total` and `draw`, and calls `conclude` when a game is over."""

    needs = ("room", "head", "wand")
    equipment = "A headset or phone, and a Joy-Con, a bare hand or the mouse."
    blink_s: ClassVar[float] = 3.0  # a phone sees nothing while it is swung
    head_to_head: ClassVar[bool] = False  # every game is between two, so more than two play a knockout

    athletes: list[Athlete] = msgspec.field(default_factory=list)
    field: list[int] = msgspec.field(default_factory=list)  # the athletes in this game
    waiting: list[int] = msgspec.field(default_factory=list)  # in a knockout, those yet to play or already through
    stands: dict[Seat, Stand] = msgspec.field(default_factory=dict)
    warned: list[Seat] = msgspec.field(default_factory=list)  # that they stand too near something
    swung: dict[Seat, float] = msgspec.field(default_factory=dict)  # when each last did, hit or miss
    gathered_by: float | None = None
    call: str = ""
    called_at: float = -_CALL_S
    cheered: bool = False

    def begin(self, tick: Tick) -> None:
        """Set up a game among the `field`, and go to its first phase."""
        raise NotImplementedError

    def total(self, place: int) -> int:
        """The score of that member of the field. Higher is better."""
        raise NotImplementedError

    def draw(self, viewer: Viewer, stand: Stand) -> Stage:
        raise NotImplementedError

    def buttons_in_play(self, seat: Seat, phase: str) -> tuple[Button, ...]:
        return ()

    def buttons_of(self, seat: Seat, phase: str, setup: Setup) -> tuple[Button, ...]:
        return (Button("trigger", "Start"),) if phase in ("gather", "handover") else self.buttons_in_play(seat, phase)

    def before_phase(self, tick: Tick) -> None:
        self.swung |= {seat: tick.time for seat in tick.seats if tick.gestures(seat, "swing")}
        for athlete in self.athletes:
            if athlete.seat is not None and tick.player(athlete.seat).left:
                athlete.seat = None  # the computer plays on for them

    @phase()
    def gather(self, tick: Tick) -> None:
        for seat in tick.seats:
            if seat not in self.stands and tick.pressed(seat, "trigger"):
                place = tick.place(seat)
                if place and seat not in self.warned and better_spot(tick.room, place):
                    self.warned.append(seat)
                    tick.cue(Cue("warn", rumble="boundary"), to=[seat])
                else:
                    self.stands[seat] = stand_of(tick.player(seat), tick.setup)
                    self.gathered_by = self.gathered_by or tick.time + _LATECOMERS_S
                    tick.cue(Cue("confirm", rumble="tap"), to=[seat])
        if len(self.stands) == len(tick.seats) or tick.time >= (self.gathered_by or math.inf):
            self.stands = {
                seat: self.stands.get(seat) or stand_of(tick.player(seat), tick.setup) for seat in tick.seats
            }
            self.athletes = self.entrants(tick)
            everyone = list(range(len(self.athletes)))
            knockout = tick.mode == TOURNAMENT or (self.head_to_head and len(everyone) > 2)
            self.waiting = tick.dice.shuffled(everyone) if knockout else everyone
            self._next_game(tick, 2 if knockout else len(everyone))

    def entrants(self, tick: Tick) -> list[Athlete]:
        people = [Athlete(tick.setup.name_of(seat), seat) for seat in tick.seats]
        people += [Athlete(f"Guest {number}", 0) for number in range(1, int(tick.option(SHARING)))]
        fewest = _SMALLEST_DRAW if tick.mode == TOURNAMENT else 2 if self.head_to_head else 1
        computers = max(int(tick.option(RIVALS)), fewest - len(people))
        return people + [Athlete(name, None) for name in _COMPUTERS[:computers]]

    def athlete(self, place: int) -> Athlete:
        return self.athletes[self.field[place]]

    def seats_of(self, number: int) -> list[Seat]:
        """Those who share in an athlete's result."""
        seat = self.athletes[number].seat
        return [] if seat is None else [seat]

    def swung_at(self, viewer: Viewer) -> float:
        return -9.0 if viewer.seat is None else self.swung.get(viewer.seat, -9.0)

    def colour(self, place: int) -> Colour:
        return SEAT_COLOURS[self.field[place] % len(SEAT_COLOURS)]

    def skill(self, tick: Tick) -> float:
        return _SKILLS[int(tick.option(LEVEL)) - 1]

    def attempt(self, tick: Tick, meant: Stroke) -> Stroke:
        """The computer's try at a stroke."""
        return fumbled(meant, tick.dice.random, self.skill(tick))

    def announce(self, tick: Tick, call: str, sound: str = "", cheer: bool = False) -> None:
        self.call, self.called_at, self.cheered = call, tick.time, cheer
        tick.cue(Cue("cheer" if cheer else sound, call))

    def feel(self, tick: Tick, seat: Seat | None, sound: str, strength: float = 1.0) -> None:
        """A blow that everyone hears and its maker feels."""
        tick.cue(Cue(sound))
        if seat is not None:
            tick.cue(Cue(rumble=f"hit:{0.4 + 0.6 * strength:.1f}"), to=[seat])

    def conclude(self, tick: Tick) -> Outcome | None:
        """End the match or, in a knockout, start its next game."""
        totals = [self.total(place) for place in range(len(self.field))]
        for place, total in enumerate(totals):
            self.athlete(place).best = max(self.athlete(place).best, total)
        leaders = [number for number, total in zip(self.field, totals, strict=True) if total == max(totals)]
        if self.waiting:
            self.waiting.append(through := tick.dice.choice(leaders))  # Ruling: lots settle a tie in a knockout.
            if any(map(self.seats_of, self.waiting)):
                self._next_game(tick, 2)
                return None
            tick.cue(Cue("defeat"))
            return Outcome(f"Knocked out by {self.athletes[through].name}")
        winners = sorted({seat for number in leaders for seat in self.seats_of(number)})
        tick.cue(Cue("victory" if winners else "defeat"))
        return Outcome(self.headline([self.athletes[number].name for number in leaders], totals), tuple(winners))

    def headline(self, leaders: list[str], totals: list[int]) -> str:
        if len(totals) == 1:
            return f"{totals[0]} points"
        line = "-".join(map(str, sorted(totals, reverse=True)[:2]))
        return f"{leaders[0]} wins {line}" if len(leaders) == 1 else f"A tie, {line}"

    def score_of(self, seat: Seat) -> int:
        playing = [self.total(place) for place, number in enumerate(self.field) if seat in self.seats_of(number)]
        return max([0, *playing, *(athlete.best for athlete in self.athletes if athlete.seat == seat)])

    def view(self, viewer: Viewer) -> View:
        if not self.athletes:
            return self._invitation(viewer)
        stand = self.stands[viewer.seat or 0]
        stage = self.draw(viewer, stand)
        if viewer.time - self.called_at < _CALL_S:
            stage.hud.append(Panel("top", (Text(self.call, 0.085, GOLD),)))
            if self.cheered:
                above = stand.venue().point((0.0, 3.5, 1.2))
                stage.bursts.append(
                    Burst("cheer", self.called_at, "confetti", position=above, radius=1.4, seconds=_CALL_S, count=160)
                )
        return stage.view()

    def _invitation(self, viewer: Viewer) -> View:
        stage, head = Stage(viewer, Venue()), player_in(viewer.inputs, viewer.seat or 0).head
        advice = "Wrist strap on? Face the way you want to play, and press the trigger."
        if viewer.seat in self.stands:
            advice = "Waiting for the others..."
        elif head and (spot := better_spot(viewer.setup.room, head.pose.position[:2])):
            stage.put(STAND, "ring", (*spot, 0.0), 2 * SWING_ROOM_M, GREEN, glow=1.0)
            if viewer.seat in self.warned:
                advice = "There is little room to swing here. Step into the green ring, or press again to stay."
        rows = (
            Text(self.name.title(), 0.09, GOLD),
            *(Text(rule, 0.038) for rule in self.rules),
            Text(advice, 0.04, GREEN),
        )
        stage.hud.append(Panel("centre", rows))
        return stage.view()

    def _next_game(self, tick: Tick, size: int) -> None:
        """Ruling: nobody waits while the computer plays itself. Lots settle that game."""
        while len(self.waiting) > size and not any(map(self.seats_of, pair := self.waiting[:size])):
            self.waiting = [*self.waiting[size:], tick.dice.choice(pair)]
        self.field, self.waiting = self.waiting[:size], self.waiting[size:]
        if len(self.field) < len(self.athletes):
            names = " v ".join(self.athlete(place).name for place in range(size))
            self.announce(tick, names if self.waiting else f"The final: {names}", "go")
        self.begin(tick)


class TurnSport(Sport):
    """One athlete is up at a time, so several can share a headset."""

    turn_based = True
    keeps_best_scores = True

    up: int = 0  # a place in the field
    wearer: int = 0  # the athlete who has the first headset

    def address(self, tick: Tick) -> None:
        """The phase in which a turn starts."""
        raise NotImplementedError

    @property
    def seat_up(self) -> Seat | None:
        return self.athlete(self.up).seat

    def buttons_in_play(self, seat: Seat, phase: str) -> tuple[Button, ...]:
        return self.buttons if seat == self.seat_up else ()

    def give_turn(self, tick: Tick, place: int) -> None:
        self.up = place
        tick.go(self.handover if self.seat_up == 0 and self.field[place] != self.wearer else self.address)

    @phase()
    def handover(self, tick: Tick) -> None:
        if tick.entering:
            tick.cue(Cue("chime", f"Pass the headset to {self.athlete(self.up).name}"))
        elif self.seat_up is None or tick.pressed(0, "trigger"):
            self.wearer = self.field[self.up]
            tick.go(self.address)

    def prompt(self, stage: Stage, how: str) -> bool:
        """Say whose turn it is, or how to play it. True if this viewer may play now."""
        viewer, name = stage.viewer, self.athlete(self.up).name
        mine = viewer.seat is not None and viewer.seat == self.seat_up
        if viewer.phase == "handover":
            stage.hud.append(
                Panel("centre", (Text(f"Pass the headset to {name}", 0.07, GOLD), Text("Then press the trigger")))
            )
        elif viewer.phase == "address":
            stage.hint(how if mine else f"{name} is up")
        return mine and viewer.phase == "address"


class TeamSport(Sport):
    """Two sides, each one athlete to the scoreboard. The computer takes every position that no person fills."""

    teams = ("Blues", "Reds")
    team_mate_skill: ClassVar[float]

    sides: list[list[Seat]] = msgspec.field(default_factory=list)

    def entrants(self, tick: Tick) -> list[Athlete]:
        self.sides = [list(tick.setup.team(side)) for side in (0, 1)]
        return [Athlete(name, None) for name in self.teams]

    def before_phase(self, tick: Tick) -> None:
        super().before_phase(tick)
        self.sides = [[seat for seat in side if not tick.player(seat).left] for side in self.sides]

    def seats_of(self, number: int) -> list[Seat]:
        return self.sides[number]

    def skill_of(self, tick: Tick, side: int) -> float:
        """The level is that of the opposition: it does not make a lone player's own team better."""
        return self.team_mate_skill if self.sides[side] and not self.sides[1 - side] else self.skill(tick)

    def headline(self, leaders: list[str], totals: list[int]) -> str:
        return super().headline(leaders, totals).replace(" wins ", " win ")
