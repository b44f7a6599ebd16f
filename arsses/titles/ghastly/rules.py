"""Ghastly's matches: a capture, a battle, and a shot at a Balloon."""

import msgspec

from arsses.engine.body import apart
from arsses.engine.bots import Actor
from arsses.engine.game import Game, Outcome, Viewer, phase
from arsses.engine.setup import Button, Setup
from arsses.engine.tick import Tick
from arsses.signals.inputs import Seat
from arsses.titles.ghastly.bot import Boothkaros
from arsses.titles.ghastly.bout import Board, Bout, Deed
from arsses.titles.ghastly.bout_scene import DEED_S, MOVE_S, bout_view
from arsses.titles.ghastly.chase import BALLOONS, SECONDS, Chase
from arsses.titles.ghastly.chase_scene import chase_view
from arsses.titles.ghastly.duel import Duel
from arsses.titles.ghastly.kinds import COMMON, KINDS, RARE, TEAM, Brief, Member, of_tier
from arsses.titles.ghastly.tactics import Order, advice, carry_out
from arsses.view.view import Cue, View

SEALING_S = 1.8
_PONDER_S, _CLUE_S = 0.5, 1.5


def brief_of(setup: Setup) -> Brief:
    return msgspec.json.decode(setup.brief or b"{}", type=Brief)


class Ghastly(Game):
    name = "ghastly"
    summary = "Track down spirits, capture them, and lead a team of six in battle."
    players = (1, 2)
    modes = ("capture", "battle", "balloon")
    needs = ("head", "room", "wand")
    models = (*(kind.model for kind in KINDS.values()), "ghastly_board", "ghastly_balloon", "ring", "orb", "arrow")
    turn_based = True
    equipment = "A phone, or a camera and a Joy-Con or mouse"
    rules = (
        "Follow the sparks to find a Ghastly, then hit all its focal points.",
        "In battle a Ghastly may Move, then use a Technique or Interchange.",
        "Energy is both its life and the price of its Techniques.",
    )
    buttons = (Button("trigger", "Fire / OK"), Button("up", ""), Button("down", ""), Button("b", "Back"))

    chase: Chase | None = None
    bout: Bout | None = None
    scores: dict[Seat, int] = msgspec.field(default_factory=dict)

    def before_phase(self, tick: Tick) -> None:
        heads = (head for seat in tick.seats if (head := tick.player(seat).head))
        if self.chase and (head := next(heads, None)):
            self.chase.eye = head.pose.position

    @phase()
    def prepare(self, tick: Tick) -> None:
        brief = brief_of(tick.setup)
        if tick.mode == "battle":
            teams = brief.teams or [self._drawn_team(tick) for _ in range(2)]
            self.bout = Bout(Duel.between(teams, tick.dice))
            tick.go(self.lay_the_board)
        elif head := next(filter(None, (tick.player(seat).head for seat in tick.seats)), None):
            wild = [kind.name for kind in of_tier(COMMON) + of_tier(RARE)]
            quarry = brief.quarry or tick.dice.choice(BALLOONS if tick.mode == "balloon" else wild)
            self.chase = Chase.of(quarry, brief.charms, brief.lenses, head.pose, tick)
            tick.go(self.hunt)

    @phase()
    def hunt(self, tick: Tick) -> None:
        """The nearer it is, the more pulses."""
        chase = self.chase
        assert chase
        if tick.entering or tick.time - chase.since >= _CLUE_S:
            chase.since = tick.time
            chase.lay_clue(tick)
            tick.cue(Cue("select", rumble=f"pulses:{max(1, 3 - int(apart(chase.eye, chase.goal) / 3))}"))
        if any(head and chase.spotted_by(head.pose) for head in (tick.player(seat).head for seat in tick.seats)):
            chase.since, chase.darts = tick.time, 1
            tick.cue(Cue("wail" if chase.wild else "chime", rumble="phase"))
            tick.go(self.pursue)

    @phase(seconds=SECONDS)
    def pursue(self, tick: Tick) -> Outcome | None:
        chase = self.chase
        assert chase
        for seat in tick.seats:
            for pull in tick.pulls(seat):
                if pull.wand and chase.shoot(tick, seat, pull.wand, pull.time):
                    self._score(seat, 100)
        if not chase.points:
            tick.cue(Cue("seal" if chase.wild else "blast", rumble="phase"))
            tick.go(self.seal)
            return None
        chase.haunt(tick)
        if chase.hearts and not tick.time_is_up:
            return None
        tick.cue(Cue("defeat", rumble="defeated"))
        return Outcome("It got away")

    @phase(seconds=SEALING_S)
    def seal(self, tick: Tick) -> Outcome | None:
        chase = self.chase
        assert chase
        if not tick.time_is_up:
            return None
        for seat in tick.seats:
            self._score(seat, 50 * chase.hearts)
        tick.cue(Cue("victory"))
        return Outcome(f"{chase.quarry} is yours!" if chase.wild else "Pop!", tick.seats)

    @phase()
    def lay_the_board(self, tick: Tick) -> None:
        """In a room the first to pull the trigger lays it for both."""
        bout = self.bout
        assert bout
        for seat in tick.seats:
            if seat not in bout.laid and (wand := tick.player(seat).wand):
                bout.boards[seat] = Board.aimed_at(wand.pose, tick.room, seat)
                if tick.pressed(seat, "trigger"):
                    sharing = tick.seats if tick.room.outline else (seat,)
                    bout.boards |= dict.fromkeys(sharing, bout.boards[seat])
                    bout.laid += sharing
                    tick.cue(Cue("summon", rumble="tap"), to=sharing)
        if len(bout.laid) == len(tick.seats):
            tick.go(self.choose)

    @phase()
    def choose(self, tick: Tick) -> None:
        """Side 1 is the computer's when there is no second seat."""
        bout = self.bout
        assert bout
        side = bout.duel.actor.side
        if tick.entering:
            bout.open_menu()
            bout.deed, bout.turn_began = None, tick.time
            if side in tick.seats and not bout.duel.moved:
                tick.cue(Cue("chime", rumble="tap"), to=[side])
        if side in tick.seats and not tick.player(side).left:
            order = bout.follow(tick, side)
        else:
            order = advice(bout.duel, tick.dice) if tick.time - bout.turn_began >= _PONDER_S else None
        if order:
            self._obey(tick, bout, order)

    @phase()
    def show(self, tick: Tick) -> Outcome | None:
        assert self.bout and self.bout.deed
        bout, deed = self.bout, self.bout.deed
        if tick.time - deed.time < (DEED_S if deed.order.technique else MOVE_S):
            return None
        bout.aftermath = () if deed.order.is_move else tuple(bout.duel.end_turn(tick.dice))
        if not (sides := bout.duel.winners):
            tick.go(self.choose)
            return None
        winners = tuple(seat for seat in tick.seats if seat in sides)
        for seat in tick.seats:
            tick.cue(Cue("victory", rumble="phase") if seat in winners else Cue("defeat", rumble="defeated"), to=[seat])
        names = [tick.setup.name_of(side) if side in tick.seats else brief_of(tick.setup).rival for side in sides]
        return Outcome("A draw" if len(sides) == 2 else f"{names[0]} wins", winners)

    def view(self, viewer: Viewer) -> View:
        if self.bout:
            return bout_view(self.bout, viewer, brief_of(viewer.setup).rival)
        return chase_view(self.chase, viewer) if self.chase else View()

    def buttons_of(self, seat: Seat, phase: str, setup: Setup) -> tuple[Button, ...]:
        if phase not in ("choose", "show"):
            return (Button("trigger", "Lay it" if self.bout else "Fire"),)
        back = (Button("b", "Back"),) if self.bout and self.bout.picking and self.bout.duel.actor.side == seat else ()
        return Button("trigger", "OK"), Button("up", ""), Button("down", ""), *back

    def score_of(self, seat: Seat) -> int:
        return self.scores.get(seat, 0)

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return Boothkaros(seed + seat, skill)

    def _obey(self, tick: Tick, bout: Bout, order: Order) -> None:
        actor = bout.duel.actor
        start = actor.cell
        assert start
        blows = carry_out(bout.duel, order)
        bout.deed, bout.menu, bout.picking = Deed(tick.time, actor.id, start, order, tuple(blows)), None, ""
        damage = sum(blow.damage for blow in blows)
        self._score(actor.side, damage)
        tick.cue(Cue("hit" if damage else "spell" if blows else "summon" if order.reserve is not None else "swing"))
        if damage:
            tick.cue(Cue(rumble="hurt"), to=[seat for seat in tick.seats if seat != actor.side])
        tick.go(self.show)

    def _score(self, seat: Seat, points: int) -> None:
        self.scores[seat] = self.score_of(seat) + points

    @staticmethod
    def _drawn_team(tick: Tick) -> list[Member]:
        drawn = [kind for tier in (COMMON, RARE) for kind in tick.dice.shuffled(of_tier(tier))[: TEAM // 2]]
        return [Member(kind.name) for kind in drawn]
