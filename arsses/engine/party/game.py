"""The base of a title played on foot. Its own rules are left with little but the rulebook to say."""

from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar

from msgspec import field

from arsses.codes.payload import BIBS
from arsses.codes.printables import Bib, Printable
from arsses.engine.game import Game, Need, Outcome, Viewer, phase
from arsses.engine.menu import GREY
from arsses.engine.party import hud, overlay
from arsses.engine.party.figures import ANDROID
from arsses.engine.party.judge import OUT_SECONDS, STILL, Judge
from arsses.engine.party.ranges import RANGE, Grab, Ranges, Touch
from arsses.engine.party.shots import Gun, Shooting, Shot
from arsses.engine.party.trails import Trails
from arsses.engine.party.zones import VirtualZone
from arsses.engine.plan import SEAT_COLOURS, Area, Pin, Plan
from arsses.engine.setup import Button, Option, Setup, furnished
from arsses.engine.tick import Tick, player_in
from arsses.room.room import Point, circle
from arsses.signals.inputs import Seat
from arsses.view.hud import Meter, Panel, Text
from arsses.view.view import Cue, View

ROUNDS = Option("rounds", "Rounds", 3, 1, 9)  # a title that does not list it has one round
TIME_LIMIT = Option("time", "Time limit", 300, 30, 3600, 30, "s")
LIVES = Option("lives", "Lives", 3, 1, 10)
HEAD_START = Option("head-start", "Time to scatter", 60, 5, 600, 5, "s")
HIDING = Option("head-start", "Time to hide, for each player", 10, 2, 60, unit="s")
AWAY_S = 60.0
OUT, RESTING = "Out", "Resting"  # on the scoreboard
NAG = Cue("select", rumble="buzz")
TOUCH, HIT = Cue("chime", rumble="tap"), Cue("hit", rumble="hit")
HURT, DEFEATED = Cue("hurt", rumble="hurt"), Cue("defeat", rumble="defeated")
_TIME_CALLS = {60.0: Cue("chime", "One minute left"), 10.0: Cue("warn", "Ten seconds")}
_TIME_CALLS |= dict.fromkeys((3.0, 2.0, 1.0), Cue("countdown"))
CALL_YOUR_SHOTS = "Unseen by cameras: call your shots, and own up to hits"
_PLAIN_GUN = Gun()
_CALL_S = 6.0  # after which a phase's call leaves the top of the screen, if a status says what to do


def time_to_hide(setup: Setup) -> float:
    return HIDING(setup) * len(setup.lobby)


class Party(Game):
    needs: ClassVar[tuple[Need, ...]] = ("room",)
    options: ClassVar[tuple[Option, ...]] = (RANGE, STILL, OUT_SECONDS)
    buttons: ClassVar[tuple[Button, ...]] = (Button("trigger", "Touch"),)
    runs: ClassVar[bool] = True
    models: ClassVar[tuple[str, ...]] = (ANDROID, overlay.BEACON)
    printables: ClassVar[tuple[Printable, ...]] = tuple(Bib(number + 1) for number in range(BIBS))
    away_s: ClassVar[float] = AWAY_S  # a controller that has been silent this long has left
    calls: ClassVar[dict[str, str]] = {}  # by phase: what is said and shown as it begins
    aiming_phase: ClassVar[str] = ""  # the one that begins with Joy-Cons being pointed at the base
    when_unseen: ClassVar[str] = "Unseen by cameras: to touch, both press the trigger"

    round: int = 0
    news: str = ""  # how the previous round ended
    points: dict[Seat, int] = field(default_factory=dict)
    present: set[Seat] = field(default_factory=set)  # everyone who has not left
    excluded: set[Seat] = field(default_factory=set)  # from this round
    benched: dict[Seat, tuple[float, float, bool]] = field(
        default_factory=dict
    )  # until when, for how long, and whether standing still
    dropped: dict[Seat, float] = field(default_factory=dict)  # since when a controller has been silent
    trails: Trails = field(default_factory=Trails)
    judge: Judge = field(default_factory=Judge)
    ranges: Ranges = field(default_factory=Ranges)
    shooting: Shooting = field(default_factory=Shooting)
    felt: dict[Seat, overlay.Felt] = field(default_factory=dict)  # each seat's latest

    # What a title may fill in

    def start_round(self, tick: Tick) -> None:
        """Deal the roles and reset whatever lasts one round."""

    def on_leave(self, tick: Tick, seat: Seat) -> Outcome | None:
        """Someone has gone for good: hand on any role that the round cannot do without."""
        return None

    def on_return(self, tick: Tick, seat: Seat) -> None:
        """Someone's time on the bench is over."""

    def penalise(self, tick: Tick, seat: Seat) -> None:
        """For staying out of bounds, on top of the suspension."""
        self.award([seat], -1)

    def status(self, viewer: Viewer) -> str:
        """A line for this viewer alone, such as their role."""
        return ""

    def shown(self, viewer: Viewer) -> Iterable[Seat]:
        """Whose places a console may show."""
        return ()

    def hiding(self) -> Iterable[Seat]:
        """Whose phones must stay silent."""
        return ()

    def muted(self, tick: Tick) -> Iterable[Seat]:
        """Whose controllers must not even rumble."""
        return ()

    def opening(self, setup: Setup) -> str:
        """Said to everyone once the round's roles are dealt."""
        return ""

    def roles(self, viewer: Viewer) -> dict[Seat, str]:
        """What this viewer may know of each player, in a word for the scoreboard."""
        return {}

    def gauges(self, viewer: Viewer, seat: Seat) -> tuple[Text | Meter, ...]:
        """Rows in the corner of this player's screen."""
        return ()

    def legend(self, viewer: Viewer) -> tuple[Text, ...]:
        """What a Joy-Con's buttons do, where that cannot be guessed."""
        return ()

    def goal(self, viewer: Viewer) -> Pin | None:
        """Where this player should go, if they may know."""
        return None

    def areas(self, viewer: Viewer) -> list[Area]:
        """Drawn on this viewer's floor; a spectator's go on the plan too."""
        return []

    def armed(self, viewer: Viewer) -> bool:
        """Whether to draw a sight."""
        return False

    def blindfolded(self, viewer: Viewer) -> bool:
        return False

    # Who is in play

    @property
    def playing(self) -> set[Seat]:
        return self.present - self.excluded

    def in_play(self, seats: Iterable[Seat]) -> list[Seat]:
        """Those who can be touched or shot, in order."""
        away = self.excluded, self.benched, self.dropped
        return sorted(self.present.intersection(seats).difference(*away))

    def able(self, tick: Tick, seats: Iterable[Seat]) -> list[Seat]:
        """Those who can touch or shoot. Being suspended by the Judge shelters nobody."""
        return [seat for seat in self.in_play(seats) if not self.judge.suspends(seat, tick.time)]

    def hold_still(self, seats: Iterable[Seat]) -> None:
        """Call it on every tick for as long as they can not move."""
        self.judge.held.update(seats)

    def bench(self, tick: Tick, seat: Seat, seconds: float, still: bool = False) -> None:
        """Take someone out of play until `on_return`. If they must stand `still`, moving restarts the time."""
        self.benched[seat] = (tick.time + seconds, seconds, still)

    def by_lot(self, tick: Tick, seats: Iterable[Seat]) -> Seat:
        return tick.dice.choice(sorted(seats))

    # Touches and shots

    def touches(self, tick: Tick, takers: Iterable[Seat], targets: Iterable[Seat]) -> list[Touch]:
        """Ranges that meet, each reported once a contact, and felt by both."""
        found = self.ranges.touches(tick, self.trails, self.able(tick, takers), self.in_play(targets))
        for touch in found:
            self.tell(tick, TOUCH, touch)
        return found

    def touched(self, tick: Tick, takers: Iterable[Seat], targets: Iterable[Seat]) -> set[Seat]:
        return {touch.target for touch in self.touches(tick, takers, targets)}

    def grabs(self, tick: Tick, may_take: Callable[[Seat, Seat], bool]) -> list[Grab]:
        """Presses of the trigger, each with whom it took, if anyone. Of two who press, the earlier wins."""
        able = self.able(tick, self.present)
        found = self.ranges.grabs(
            tick, self.trails, self.in_play(self.present), lambda a, b: a in able and may_take(a, b)
        )
        for taker, target in found:
            self.tell(tick, TOUCH, () if target is None else (taker, target))
        return found

    def reached(self, tick: Tick, seat: Seat, place: Point, radius: float) -> bool:
        """Whether someone is there or, out of every camera's sight, presses Confirm to say so."""
        fix = self.trails.now(seat)
        return VirtualZone(place, radius).holds(fix) if fix else tick.pressed(seat, self.confirm.name)

    def at_base(self, tick: Tick, seats: Iterable[Seat]) -> list[Seat]:
        reach = 2 * tick.option(RANGE)
        return [seat for seat in self.able(tick, seats) if self.reached(tick, seat, tick.setup.base, reach)]

    def base_area(self, viewer: Viewer) -> Area:
        return Area(circle(viewer.setup.base, 2 * RANGE(viewer.setup), 20), "Base", hud.GREEN)

    def shots(self, tick: Tick, shooters: Iterable[Seat], targets: Iterable[Seat], gun: Gun = _PLAIN_GUN) -> list[Shot]:
        """This tick's hits, earliest first. Nothing is felt until the title calls `feel`."""
        able, targets = self.able(tick, shooters), self.in_play(targets)
        fired: list[Shot | None] = [*self.shooting.confirmed(tick, able, self.confirm)]
        for seat in able:
            for pull in tick.pulls(seat):
                room, others = furnished(tick.room, self.cover()), [other for other in targets if other != seat]
                fired.append(self.shooting.fire(tick, self.trails, room, seat, pull, others, gun))
        return sorted((shot for shot in fired if shot and shot.target in targets), key=lambda shot: shot.time)

    def call_to_aim(self, tick: Tick, seats: Iterable[Seat]) -> None:
        """A Joy-Con that fixed cameras place must be told which way it points."""
        players = (tick.player(seat) for seat in seats)
        if any(player.head and (player.wand is None or player.wand.doubt) for player in players):
            tick.cue(Cue(speech="Point your Joy-Con at the base, and press Home."), [None])

    def feel(self, tick: Tick, shooter: Seat, target: Seat, defeated: bool = False) -> None:
        self.tell(tick, HIT, [shooter])
        self.tell(tick, DEFEATED if defeated else HURT, [target])

    def tell(self, tick: Tick, cue: Cue, to: Iterable[Seat | None] | None = None) -> None:
        """As `tick.cue`, but those who are hiding only feel it."""
        audience, hiding = [*tick.seats, None] if to is None else list(to), set(self.hiding())
        muted = set(self.muted(tick))
        audience = [seat for seat in audience if seat not in muted]
        tick.cue(cue, [seat for seat in audience if seat not in hiding])
        if cue.rumble:
            self.felt |= {seat: (tick.time, cue.rumble) for seat in audience if seat is not None}
            tick.cue(Cue(rumble=cue.rumble), [seat for seat in audience if seat in hiding])

    # Points and rounds

    def award(self, seats: Iterable[Seat], points: int) -> None:
        for seat in sorted(seats):
            self.points[seat] = self.score_of(seat) + points

    def score_of(self, seat: Seat) -> int:
        return self.points.get(seat, 0)

    def leaders(self) -> tuple[Seat, ...]:
        """Ties share the win."""
        best = max(map(self.score_of, self.present), default=0)
        return tuple(seat for seat in sorted(self.present) if self.score_of(seat) == best)

    def end_round(self, tick: Tick, reason: str, best_of: bool = False) -> Outcome | None:
        """Return this from a phase. With `best_of`, a round is worth one point and an unbeatable lead ends it."""
        to_come = tick.setup.options.get(ROUNDS.name, 1) - self.round
        leaders = self.leaders()
        rest = [self.score_of(seat) for seat in self.present if seat not in leaders]
        decided = best_of and rest and len({tick.setup.team_of(seat) for seat in leaders}) == 1
        if to_come <= 0 or (decided and self.score_of(leaders[0]) - max(rest) > to_come):
            return self.finish(tick, reason, leaders)
        self.news = reason
        tick.go(self.briefing)
        return None

    def restart_round(self, tick: Tick, reason: str) -> None:
        """Deal the roles afresh, as when someone leaves with one that cannot be handed on."""
        self.round, self.news = self.round - 1, reason
        tick.go(self.briefing)

    def finish(self, tick: Tick, reason: str, winners: Iterable[Seat]) -> Outcome:
        outcome = Outcome(reason, tuple(sorted(winners)))
        names = " and ".join(map(tick.setup.name_of, outcome.winners)) or "Nobody"
        tick.cue(Cue("victory", f"{reason}. {names} won.", "phase"))
        return outcome

    @phase(seconds=5)
    def briefing(self, tick: Tick) -> None:
        """Comes before each round, with the scoreboard."""
        if tick.entering:
            self.round += 1
            self.excluded, self.benched = set(), {}
            self.start_round(tick)
            roles = self.opening(tick.setup)  # before the summary, which the first call may cut short
            words = f"{self.news}. Round {self.round}. {roles}" if self.news else f"{roles} {self.summary}"
            tick.cue(Cue("wave", words.strip(), "phase"))

    def before_phase(self, tick: Tick) -> Outcome | None:
        gone = self._call_the_roll(tick)
        if gone and len(self.present) < 2:
            return self.finish(tick, "Too few players are left", self.present)
        self.trails.follow(tick)
        self.ranges.follow(tick)
        self._watch_the_bench(tick)
        for seat in self.judge.look(tick, self.trails, sorted(self.playing), self.tell):
            self.tell(tick, Cue("warn", "Out of bounds", "defeated"), [seat])
            self.penalise(tick, seat)
        if tick.entering and tick.phase != "briefing":
            self.ranges.presses, self.shooting.claims = {}, []
            self.tell(tick, Cue("go", self.calls.get(tick.phase, ""), "phase"))
            self.call_to_aim(tick, self.playing if tick.phase == self.aiming_phase else ())
        elif tick.time_left in _TIME_CALLS and tick.phase != "briefing":
            self.tell(tick, _TIME_CALLS[tick.time_left])
        return next(filter(None, (self.on_leave(tick, seat) for seat in gone)), None)

    def _call_the_roll(self, tick: Tick) -> list[Seat]:
        """Who has just left. Anyone who comes back sits out the rest of the round."""
        silent = [seat for seat in tick.seats if not tick.player(seat).connected or tick.player(seat).left]
        self.dropped = {seat: self.dropped.get(seat, tick.time) for seat in silent}
        away = {seat for seat in silent if tick.player(seat).left or tick.time - self.dropped[seat] >= self.away_s}
        gone = sorted(self.present & away)
        self.present = set(tick.seats) - away
        self.excluded |= away
        return gone

    def _watch_the_bench(self, tick: Tick) -> None:
        for seat, (until, seconds, still) in list(self.benched.items()):
            if still:
                self.hold_still([seat])
            if still and self.judge.has_moved(seat):
                self.bench(tick, seat, seconds, still)
                self.judge.move_spot(seat)
            elif tick.time >= until:
                del self.benched[seat]
                self.tell(tick, Cue("summon", rumble="phase"), [seat])
                self.on_return(tick, seat)

    # What is seen

    def view(self, viewer: Viewer) -> View:
        roles, goal = self.roles(viewer), self.goal(viewer) if self.round and viewer.seat in self.playing else None
        panels = tuple(panel for panel in self._panels(viewer, roles, goal) if panel.rows)
        if self.blindfolded(viewer):
            return View(hud=panels, vignette=overlay.BLINDFOLD)
        areas, rumble = self.areas(viewer), self._feeling(viewer)
        bodies = overlay.androids(viewer, sorted(self.playing), self.trails, self.felt)
        return View(
            nodes=(*bodies.values(), *([overlay.beacon(goal)] if goal else [])),
            labels=(*overlay.name_tags(viewer, bodies, roles), *overlay.names(areas)),
            prisms=overlay.floor(areas),
            hud=panels,
            vignette=overlay.twin(rumble) if rumble else None,
        )

    def _panels(self, viewer: Viewer, roles: dict[Seat, str], goal: Pin | None) -> Iterator[Panel]:
        seat = viewer.seat
        status = self.status(viewer) if self.round and seat in self.playing else ""
        call = "" if status and viewer.time - viewer.phase_start > _CALL_S else self.calls.get(viewer.phase, "")
        yield hud.clock(viewer, self.news or self.summary if viewer.phase == "briefing" else call)
        yield hud.scoreboard(viewer, {each: self.score_of(each) for each in sorted(self.present)}, roles=roles)
        if seat is None or not self.round:
            return
        player = player_in(viewer.inputs, seat)
        yield hud.notices(status, self.warning(viewer))
        if self.when_unseen and self.in_play([seat]) and not (self.trails.now(seat) or player.virtual):
            yield Panel("bottom", (Text(self.when_unseen, 0.036, GREY),))
        yield Panel("top-left", self.gauges(viewer, seat))
        yield Panel("bottom-left", self.legend(viewer), legend=True)
        if self.armed(viewer) and self.in_play([seat]):
            yield hud.sight(struck=self._feeling(viewer) == HIT.rumble)
        if goal and player.head:
            yield from hud.signpost(player.head.pose, goal)

    def _feeling(self, viewer: Viewer) -> str:
        """The rumble that this viewer has just had."""
        felt = None if viewer.seat is None else self.felt.get(viewer.seat)
        return felt[1] if felt and viewer.time - felt[0] < overlay.TWIN_S else ""

    def sidelined(self) -> dict[Seat, str]:
        """For `roles`, in a title where everyone may know who is out of play."""
        return dict.fromkeys(self.benched, RESTING) | dict.fromkeys(self.excluded, OUT)

    def warning(self, viewer: Viewer) -> str:
        """What the Judge has to say to this viewer."""
        if (seat := viewer.seat) is None:
            return ""
        if seat in self.excluded:
            return "You are out"
        waiting = f"Back in {hud.minutes(self.benched[seat][0] - viewer.time)}" if seat in self.benched else ""
        return self.judge.warning(seat, viewer.time) or waiting

    def plan(self, viewer: Viewer) -> Plan:
        fixes = {seat: fix for seat in sorted(self.shown(viewer)) if (fix := self.trails.now(seat))}
        name_of = viewer.setup.name_of
        pins = (Pin(fix.place, name_of(seat), SEAT_COLOURS[seat], seat, fix.doubt) for seat, fix in fixes.items())
        return Plan(tuple(pins), tuple(self.areas(viewer)))
