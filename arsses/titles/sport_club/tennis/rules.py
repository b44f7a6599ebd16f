"""Tennis: a serve, a rally and a point."""

import math

from msgspec.structs import replace

from arsses.engine.body import apart, bearing
from arsses.engine.bots import Actor
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.setup import Button, Option
from arsses.engine.tick import Tick
from arsses.signals.inputs import Seat
from arsses.titles.sport_club import posters
from arsses.titles.sport_club.club import LEVEL, TOURNAMENT, Sport
from arsses.titles.sport_club.flight import Flight, clamp
from arsses.titles.sport_club.stage import KIT, Stage
from arsses.titles.sport_club.strokes import Stroke, Timing
from arsses.titles.sport_club.tennis import scene, shots
from arsses.titles.sport_club.tennis.bot import TennisBot
from arsses.titles.sport_club.tennis.score import Score
from arsses.titles.sport_club.tennis.shots import GRAVITY, REACH_M, STRIKE_M, TOSS_HEIGHT_M, Shot, sign
from arsses.titles.sport_club.venue import Stand, Venue
from arsses.view.view import Cue

GAMES = Option("rounds", "Games in a set", 3, 1, 6)
_TOSS_S, _TOSS_WINDOW_S = 0.65, 0.3
_WINDOW_S = 0.34  # for a slow ball that comes straight to the player
_SMALLEST = 0.6  # scale
_SHARED_FROM_M, _SHARED_REACH_M = 4.0, 0.9  # two people this far apart have the court laid between them


class Tennis(Sport):
    name = "tennis"
    summary = "Time your forehands and backhands to send the ball into the corners."
    players = (1, 8)
    modes = ("match", TOURNAMENT)
    rules = (
        "Swing as the ring closes on the ball.",
        "Early sends it across your body, and late the other way.",
        "Swing faster for pace, and roll your wrist over for topspin.",
    )
    options = (GAMES, LEVEL)
    buttons = (Button("trigger", "Toss"),)
    poster = posters.TENNIS
    models = ("ring", KIT, "tennis_player", "racket", "tennis_ball", "tennis_court")
    head_to_head = True

    score: Score | None = None
    shot: Shot = Shot()
    after: Flight = Flight()  # the ball once its shot has ended, or in the server's hand
    timing: Timing | None = None
    hitter: int = 0
    wing: int = 1  # the side of the receiver that the ball is coming to: 1 is their right
    strokes: int = 0  # in this rally
    faults: int = 0
    serve_at: float = 0.0  # when the computer will toss
    remark: str = ""  # on the last stroke
    shared: Venue | None = None

    @property
    def set(self) -> Score:
        assert self.score
        return self.score

    def begin(self, tick: Tick) -> None:
        """Ruling: so that nobody sits out for long, a knockout is tie-breaks until the final."""
        self.score, self.faults, self.shared = Score(0 if self.waiting else int(tick.option(GAMES))), 0, None
        seats = [seat for side in (0, 1) if (seat := self.athlete(side).seat) is not None and tick.place(seat)]
        if len(seats) == 2:
            near, far = (self.stands[seat].place for seat in seats)
            if apart(near, far) >= _SHARED_FROM_M:
                middle = ((near[0] + far[0]) / 2, (near[1] + far[1]) / 2)
                scale = (apart(near, far) / 2 - _SHARED_REACH_M) / STRIKE_M
                self.shared = Venue(middle, bearing(near, far) - math.pi / 2, scale)
        self._hand_ball(tick)

    def total(self, place: int) -> int:
        return self.set.games[place]

    def venue(self, side: int, stand: Stand) -> Venue:
        """However small the court, the ball is met at the same height and distance."""
        scale = stand.fitted(2 * STRIKE_M, _SMALLEST, start=REACH_M)
        spot = (0.0, -sign(side) * (STRIKE_M + REACH_M / scale))
        return self.shared or replace(stand.venue(spot, sign(side) * math.pi / 2, scale), rise=1.0)

    @phase()
    def serve(self, tick: Tick) -> None:
        seat = self.athlete(self.hitter).seat
        if tick.time >= self.serve_at if seat is None else tick.pressed(seat, "trigger"):
            x, y, _ = hand = self.after.origin
            self.after = Flight.between(tick.time, hand, (x, y, TOSS_HEIGHT_M), _TOSS_S, (0.0, 0.0, -GRAVITY / 2))
            self.timing = Timing(tick.time + _TOSS_S, _TOSS_WINDOW_S)
            if seat is None:
                self.timing.offer(self.attempt(tick, Stroke(self.timing.due, 8.0 - 3 * self.faults)))
            tick.go(self.toss)

    @phase()
    def toss(self, tick: Tick) -> None:
        assert self.timing
        if stroke := self._stroke(tick, self.hitter):
            origin, lateness = self.after.at(self.timing.due), self.timing.lateness(stroke)
            self.remark = "Second serve" if self.faults else "Serve"
            self._play(tick, self.hitter, shots.serve(tick.time, origin, self.hitter, self.set.court, stroke, lateness))
            tick.go(self.rally)
        elif self.timing.missed(tick.time):  # Ruling: a toss that is not hit is taken again.
            self._hand_ball(tick)

    @phase()
    def rally(self, tick: Tick) -> None:
        receiver = 1 - self.hitter
        if tick.reached(self.shot.ends):
            tick.cue(Cue("bounce"))
        if self.timing is None:
            if tick.time >= self.shot.ends:
                self._fault(tick)
        elif stroke := self._stroke(tick, receiver):
            self._return(tick, receiver, self.timing, stroke)
        elif self.timing.missed(tick.time):
            self._point(tick, self.hitter, "Ace!" if self.strokes == 1 else "")

    @phase(seconds=1.5)
    def between_points(self, tick: Tick) -> Outcome | None:
        if tick.time_is_up and self.set.over:
            return self.conclude(tick)
        if tick.time_is_up:
            self._hand_ball(tick)
        return None

    def buttons_in_play(self, seat: Seat, phase: str) -> tuple[Button, ...]:
        return self.buttons if phase == "serve" and self.athlete(self.hitter).seat == seat else ()

    def draw(self, viewer: Viewer, stand: Stand) -> Stage:
        return scene.draw(self, viewer, stand)

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return TennisBot(seat, seed, skill)

    def _hand_ball(self, tick: Tick) -> None:
        self.hitter, self.strokes, self.timing, self.shot = self.set.server, 0, None, Shot()
        way = sign(self.hitter)
        self.after, self.serve_at = Flight(origin=(way * self.set.court * 0.35, -way * STRIKE_M, 1.15)), tick.time + 1
        tick.go(self.serve)

    def _stroke(self, tick: Tick, side: int) -> Stroke | None:
        assert self.timing
        if (seat := self.athlete(side).seat) is not None:
            self.timing.watch(tick, seat, self.venue(side, self.stands[seat]).yaw + sign(side) * math.pi / 2)
        return self.timing.struck(tick.time)

    def _return(self, tick: Tick, side: int, timing: Timing, stroke: Stroke) -> None:
        seat, lateness = self.athlete(side).seat, timing.lateness(stroke)
        hand = 1 if seat is None else self.stands[seat].hand
        shot = shots.drive(tick.time, self.after.at(timing.due), side, self.wing, hand, stroke, lateness)
        kind = "Topspin " if shot.spin > 0.4 else "Sliced " if shot.spin < -0.4 else ""
        wing = "forehand" if (stroke.wing or self.wing * hand) > 0 else "backhand"
        when = "early" if lateness < -0.25 else "late" if lateness > 0.25 else "on time"
        self.remark = f"{kind}{wing}, {when}".capitalize()
        self._play(tick, side, shot)

    def _play(self, tick: Tick, side: int, shot: Shot) -> None:
        self.hitter, self.shot, self.strokes, self.timing = side, shot, self.strokes + 1, None
        self.feel(tick, self.athlete(side).seat, "pock", shot.power)
        if shot.fault == "Net":
            self.after = Flight(
                shot.ends, shot.flight.at(shot.ends), (0.0, -0.4 * sign(side), 0.0), (0.0, 0.0, -GRAVITY)
            )
        elif shot.fault:
            self.after = shot.flight.bounced(0.6)
        else:
            self._send_to(tick, 1 - side)

    def _send_to(self, tick: Tick, side: int) -> None:
        seat, player_x = self.athlete(side).seat, None
        if seat is not None:
            place = tick.place(seat) or self.stands[seat].place
            player_x = clamp(self.venue(side, self.stands[seat]).local(place)[0], -2.0, 2.0)
        self.after, due, away = shots.rebound(self.shot, player_x)
        self.wing = 1 if away * sign(side) >= 0 else -1
        # Width, pace and a long rally each leave less time to get it right.
        self.timing = Timing(due, _WINDOW_S / (1 + 0.25 * abs(away) + 0.5 * self.shot.power + 0.06 * self.strokes))
        if seat is None:
            meant = shots.meant_drive(due, self.wing, tick.dice.random(), self.skill(tick))
            self.timing.offer(self.attempt(tick, meant))

    def _fault(self, tick: Tick) -> None:
        if self.strokes == 1 and not self.faults:
            self.faults = 1
            self.announce(tick, "Fault", "miss")
            tick.go(self.between_points)
        else:
            self._point(tick, 1 - self.hitter, "Double fault." if self.strokes == 1 else f"{self.shot.fault}.")

    def _point(self, tick: Tick, side: int, why: str) -> None:
        names, won_game = [self.athlete(place).name for place in (0, 1)], self.set.award(side)
        call = f"Game, {names[side]}" if won_game else self.set.called(names)
        call += ". Tie-break" if won_game and self.set.tie_break else ""
        self.announce(tick, f"{why} {call}".strip(), "chime", cheer=won_game and self.athlete(side).seat is not None)
        self.faults, self.timing = 0, None
        tick.go(self.between_points)
