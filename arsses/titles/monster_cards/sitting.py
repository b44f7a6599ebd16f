"""A duel as people play it: what has been pointed at so far, what can be undone, and what there is to show."""

from msgspec import Struct, field, structs

from arsses.engine.game import Game
from arsses.engine.tick import Tick
from arsses.geometry.pose import Pose
from arsses.titles.monster_cards import choices
from arsses.titles.monster_cards.choices import BACK, UNDO, Held, Offer, Path, Step
from arsses.titles.monster_cards.duel import NONE, SLOTS, Duel, Move, MoveKind
from arsses.titles.monster_cards.reading import Board, Watch
from arsses.titles.monster_cards.resolve import Event, play
from arsses.titles.monster_cards.wording import LESSONS, move_words
from arsses.view.view import Cue

STRIKE_LANDS_S, SHOWN_S = 0.3, 1.6
_BEAT_S = {"strike": STRIKE_LANDS_S, "damage": 0.3}  # from an event to the next
_BREATH_S = 0.6  # after a move, before the computer's or an automatic pass
_NOTICE_S, _DRAW_NOTICE_S = 6.0, 30.0
_UNDO_DEPTH, _LOG_LINES = 12, 2
_SOUNDS = {"arrive": "summon", "strike": "hit", "heal": "chime", "fall": "stun", "negate": "parry", "turn": "go"}

Spot = tuple[float, float]  # on the board's plane


class Shown(Struct, frozen=True, array_like=True):
    event: Event
    start: float


class Person(Struct):
    """One seat's own state."""

    computer_until: float = -1.0
    real_tokens: bool = False
    real_cards: bool = False
    world_from_board: Pose | None = None  # of a virtual board
    looked_at: float = 0.0  # when that board last was
    spot: Spot | None = None  # where the wand points
    parked: Spot | None = None  # where it pointed when a touch or a key took the focus from it
    focus: Step | None = None  # what the trigger would choose
    notice: str = ""
    told_until: float = 0.0
    done: list[MoveKind] = []  # what the guide need not teach again

    def tell(self, notice: str, until: float) -> None:
        self.notice, self.told_until = notice, until


class Sitting(Game):
    state: Duel | None = None  # until the cards are dealt
    people: tuple[Person, Person] = field(default_factory=lambda: (Person(), Person()))
    path: Path = ()
    offers: list[Offer] = field(default_factory=list)
    possible: list[MoveKind] = field(default_factory=list)  # the kinds of move that are legal now
    playable: list[str] = field(default_factory=list)  # the names of the cards that could be summoned or cast
    laid: int = NONE  # a real card on the mat, which is being played
    laid_for: int = NONE  # the unit that its Creature Zone stands for
    waiting: bool = False  # for an answer, with no time limit
    ready_at: float = 0.0
    history: list[Duel] = field(default_factory=list)
    shown: list[Shown] = field(default_factory=list)
    log: list[tuple[int, str]] = field(default_factory=list)
    board: Board | None = None
    tokens: Watch = field(default_factory=Watch)
    cards: Watch = field(default_factory=Watch)

    @property
    def duel(self) -> Duel:
        assert self.state
        return self.state

    @property
    def known(self) -> Duel:
        """The duel with the card that has been laid."""
        return self.duel if self.laid == NONE else self.duel.revealing(self.laid)

    def is_computer(self, seat: int, time: float) -> bool:
        return time < self.people[seat].computer_until

    def must_choose(self, seat: int) -> bool:
        """Not in a window that the game will pass for them, knowing that they hold no answer."""
        return self.duel.actor == seat and (self.possible != ["pass"] or self.people[seat].real_cards)

    def is_offered(self, step: Step) -> bool:
        return any(offer.step == step for offer in self.offers)

    def lesson(self) -> MoveKind | None:
        """The first thing that whoever must decide could do now, and has neither done nor been shown and declined."""
        done = self.people[self.duel.actor].done
        return next((kind for kind in LESSONS if kind in self.possible and kind not in done), None)

    def refuse(self, tick: Tick, seat: int, why: str) -> None:
        self.people[seat].tell(why, tick.time + _NOTICE_S)
        tick.cue(Cue("miss"), to=(seat,))

    def begin(self, path: Path = (), laid: int = NONE, laid_for: int = NONE) -> None:
        """Start choosing afresh."""
        self.laid, self.laid_for = laid, laid_for
        self._follow(path)

    def choose(self, tick: Tick, step: Step) -> None:
        """Take a step that is on offer."""
        if step == BACK:
            self.begin()
        elif step == UNDO:
            self.state, self.shown = self.history.pop(), []
            self.log = [*self.log, (self.duel.actor, "Takes that back")][-_LOG_LINES:]
            self.begin()
        elif move := choices.moves_by_path(self.known, self.path).get((*self.path, step)):
            placed = move.kind == "summon" and self.laid_for != NONE
            self.make(tick, structs.replace(move, unit=self.laid_for) if placed else move)
        else:
            self._follow((*self.path, step))

    def make(self, tick: Tick, move: Move) -> None:
        before, duel = self.duel, self.known.copy() if move.card == self.laid else self.duel.copy()
        seat, words = before.actor, move_words(duel, move)
        events = play(duel, move)
        self._remember(before, move, events)
        self.state, self.waiting = duel, False
        person = self.people[seat]
        person.notice, person.focus = "", None
        declined = self.lesson() if move.kind in ("end", "pass") else None
        person.done += [kind for kind in (move.kind, declined) if kind and kind not in person.done]
        self.log = [*self.log, (seat, words)][-_LOG_LINES:] if words else self.log
        self._show(tick, events)
        self.begin()

    def _follow(self, path: Path) -> None:
        known = self.known
        self.path = choices.hastened(known, path)
        moves = choices.moves_by_path(known, self.path)
        self.offers = choices.offers(moves, len(self.path))
        self.possible = sorted({move.kind for move in moves.values()})
        if not self.path:
            self.playable = sorted({known.card(m.card).name for m in moves.values() if m.kind in ("summon", "spell")})
        if self.path:
            self.offers.append(Offer(BACK))
        elif self.history and self.history[-1].actor == known.actor:
            self.offers.append(Offer(UNDO))

    def _remember(self, before: Duel, move: Move, events: list[Event]) -> None:
        """A draw, an opponent's answer and the end of a turn cannot be taken back."""
        answered = before.actor != before.side and move.kind != "pass"
        if answered or move.kind == "place" or any(event.kind in ("draw", "turn") for event in events):
            self.history = []
        elif before.window is None:
            self.history = [*self.history, before][-_UNDO_DEPTH:]

    def _show(self, tick: Tick, events: list[Event]) -> None:
        start = tick.time
        self.shown = [shown for shown in self.shown if start - shown.start < SHOWN_S]
        fighting = any(event.kind == "strike" for event in events)
        for event in events:
            self.shown.append(Shown(event, start))
            start += _BEAT_S.get(event.kind, 0.0) * fighting
            owner = event.unit // SLOTS
            if event.kind == "damage" and event.amount and event.unit % SLOTS == 0:
                tick.cue(Cue("hurt", rumble="hurt"), to=(owner,))
            elif event.kind == "draw" and self.people[owner].real_cards:
                self.people[owner].tell(f"Draw {event.amount} from your deck.", tick.time + _DRAW_NOTICE_S)
        for sound in dict.fromkeys(_SOUNDS[event.kind] for event in events if event.kind in _SOUNDS):
            tick.cue(Cue(sound))
        self.ready_at = start + _BREATH_S

    def hand_of(self, seat: int) -> list[Held]:
        """Its known cards, and the Spells with an effect left, each name once."""
        side = self.duel.sides[seat]
        cards = [card for card in side.hand if card != NONE] + [card for card, _ in side.unspent]
        return list(dict.fromkeys(Held(self.duel.card(card).name) for card in cards))
