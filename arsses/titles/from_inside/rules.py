"""Two worlds at once: the stick mends Gress, and the pointer defends the room."""

import math

from arsses.codes.tv import TV
from arsses.engine.body import apart, direction_of
from arsses.engine.bots import Actor
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.menu import GOLD
from arsses.engine.party.figures import heading
from arsses.engine.setup import Button, Option
from arsses.engine.stick import STICK, lean
from arsses.engine.tick import TICK_RATE, Tick
from arsses.geometry.pose import Vec3
from arsses.signals.inputs import Located, Seat
from arsses.titles.from_inside import content, picture, scene
from arsses.titles.from_inside.aggracar import REACH_M, Dart, Invader, between
from arsses.titles.from_inside.bot import Defender
from arsses.titles.from_inside.content import BOSS, CAMP, HP, KINDS, STAGES
from arsses.titles.from_inside.gress import Gress
from arsses.titles.from_inside.screen import Screen, on_a_wall
from arsses.titles.from_inside.state import CLEARED, HERO, Campaign
from arsses.view.view import Broadcast, Cue, View

AT_ONCE = Option("at-once", "Aggracar in the room at once", 3, 1, 6)
RELOAD_S = 0.25
_BETWEEN_S, _REINFORCED_S = 4.0, 9.0
_CONE_RAD, _RANGE_M = math.radians(2), 12.0
_DART_M, _DART_M_S, _HEAD_M = 0.09, 1.3, 0.3
_DEED_POINTS, _POINTS_AN_HP = 150, 10


class FromInside(Campaign):
    name = "from-inside"
    summary = "Save the planet in your TV, while its invaders climb out into your room."
    players = (1, 1)
    modes = ("campaign",)
    needs = ("head", "room")
    models = (*scene.MODELS, *picture.MODELS)
    keeps_best_scores = True
    options = (AT_ONCE,)
    buttons = (STICK, Button("trigger", "Shoot"))
    equipment = "A phone, or a headset and a Joy-Con. A TV is optional"
    rules = (
        "The stick moves your shadow on Gress, in the TV. Solve each stage's trouble.",
        "Aggracar climb out of the picture: point and shoot.",
        "They keep coming until the trouble is solved.",
    )

    def before_phase(self, tick: Tick) -> None:
        self.ledger.follow(tick, self.name)
        if tv := tick.inputs.cards.get(TV):
            self.screen = Screen.of(tv)
        elif (head := tick.player(HERO).head) and (self.screen is None or self._looked_away(tick, head)):
            self.screen = on_a_wall(tick.room, head.pose.position, heading(head.pose))

    @phase()
    def tune_in(self, tick: Tick) -> None:
        """Find the TV, and choose among the stages reached."""
        if step := tick.pressed(HERO, "right") - tick.pressed(HERO, "left") or self._flick(tick):
            self.chosen = (self.first_stage + step) % (self.farthest + 1)
            tick.cue(Cue("select"))
        self.gress.number = self.first_stage
        if tick.pressed(HERO, "trigger") and self.screen:
            tick.go(self.story)

    @phase()
    def story(self, tick: Tick) -> None:
        if tick.entering:
            self.gress = Gress.at_stage(self.gress.number, tick.dice)
            self.waiting = list(self.gress.stage.invaders)
            self.told_at = tick.time
            tick.cue(Cue("wave", rumble="phase"))
        elif tick.pressed(HERO, "trigger"):
            self.next_at = tick.time + 2
            tick.cue(Cue("go", self.gress.stage.task))
            tick.go(self.struggle)
        for number, sentence in enumerate(self.gress.stage.sentences):
            if tick.reached(self.told_at + number * content.SENTENCE_S):
                tick.cue(Cue(speech=sentence))

    @phase()
    def struggle(self, tick: Tick) -> Outcome | None:
        head, screen = tick.player(HERO).head, self.screen
        if head is None or screen is None:
            return None
        self._mend_gress(tick, screen)
        self._send_the_next(tick, screen)
        for pull in tick.pulls(HERO):
            if pull.wand and not (self.shot and tick.time - self.shot[0] < RELOAD_S):
                self._shoot(tick, pull.wand, pull.time)
        self._invade(tick, screen, head)
        self._fly_darts(tick, head)
        if self.hp <= 0:
            tick.cue(Cue("defeat", rumble="defeated"))
            return Outcome("The Aggracar have won, for now")
        return None if self.gress.left or self.waiting or self.invaders else self._clear_stage(tick)

    @phase(seconds=4)
    def thanks(self, tick: Tick) -> None:
        if tick.time_is_up:
            self.gress = Gress(self.gress.number + 1)
            tick.go(self.story)

    def view(self, viewer: Viewer) -> View:
        return scene.scene(self, viewer)

    def broadcast(self, viewer: Viewer) -> Broadcast:
        return picture.broadcast(self, viewer)

    def score_of(self, seat: Seat) -> int:
        return self.score

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return Defender(seed, skill)

    def _looked_away(self, tick: Tick, head: Located) -> bool:
        """Until play begins, a virtual screen comes round to where the player faces."""
        if tick.phase != "tune_in" or not tick.every(1.0) or self.screen is None or self.screen.real:
            return False
        return head.pose.inverse().apply(self.screen.centre)[2] < 0.6 * math.dist(
            head.pose.position, self.screen.centre
        )

    def _flick(self, tick: Tick) -> int:
        """A phone's stick presses no buttons."""
        before = tick.previous.players.get(HERO)
        now, then = tick.player(HERO).stick[0], before.stick[0] if before else 0.0
        return int(math.copysign(1, now)) if abs(then) <= 0.6 < abs(now) and not tick.player(HERO).buttons else 0

    def _mend_gress(self, tick: Tick, screen: Screen) -> None:
        match self.gress.step(lean(tick.player(HERO))):
            case "took":
                tick.cue(Cue("select", rumble="tap"))
            case "solved" if self.gress.stage.trouble == "order" and self.gress.left:
                tick.cue(Cue("chime", rumble="tap"))  # no reward for a stone that may go out again
            case "solved":
                self.score, self.hp = self.score + _DEED_POINTS, min(self.hp + content.HP_A_DEED, HP)
                self.flourishes.spark(tick.time, screen.at(self.gress.shadow, 0.05), GOLD, 2 * screen.unit)
                tick.cue(Cue("chime" if self.gress.left else "seal", rumble="tap"))
            case "wrong":
                self.flourishes.announce(tick.time, "The wrong stone", "Watch them again", 2.5)
                tick.cue(Cue("miss", rumble="buzz"))
            case "caught":
                self.flourishes.announce(tick.time, "A patrol scattered your shadow", seconds=2.5)
                tick.cue(Cue("stun", rumble="buzz"))

    def _send_the_next(self, tick: Tick, screen: Screen) -> None:
        if tick.time < self.next_at or len(self.invaders) >= tick.option(AT_ONCE):
            return
        if self.waiting:
            sort = self.waiting.pop(0)
        elif self.gress.left:
            sort = tick.dice.choice([sort for sort in self.gress.stage.invaders if sort != BOSS])
        else:
            return
        self.made, self.next_at = self.made + 1, tick.time + (_BETWEEN_S if self.waiting else _REINFORCED_S)
        self.invaders.append(Invader(self.made, sort, KINDS[sort].lives, screen.at(CAMP)))

    def _invade(self, tick: Tick, screen: Screen, head: Located) -> None:
        eye = head.pose.position
        for invader in self.invaders:
            kind = invader.kind
            match invader.step(tick.room, screen, eye, tick.dice):
                case "emerge":
                    tick.cue(Cue("roar" if invader.sort == BOSS else "summon", rumble="buzz"))
                    if invader.sort not in self.met:
                        self.met.append(invader.sort)
                        self.flourishes.announce(tick.time, invader.sort, kind.lesson, 5.0)
                case "windup":
                    tick.cue(Cue("warn"))
                case "attack" if kind.throws:
                    self._throw(tick, invader, eye)
                case "attack" if apart(invader.place, eye) + head.doubt <= REACH_M + 0.1:
                    self._hurt(tick, kind.damage)
        self.invaders = [invader for invader in self.invaders if invader.lives or invader.age < 1]

    def _throw(self, tick: Tick, invader: Invader, eye: Vec3) -> None:
        """The Warlord throws three abreast once his shield is down."""
        (x, y, z), far = invader.chest, max(math.dist(invader.chest, eye), 0.01)
        for side in (-0.4, 0.0, 0.4) if invader.sort == BOSS and not self.gress.left else (0.0,):
            start = x - side * math.sin(invader.yaw), y + side * math.cos(invader.yaw), z
            vx, vy, vz = ((to - at) * _DART_M_S / far for at, to in zip(start, eye, strict=True))
            self.made += 1
            self.darts.append(
                Dart(self.made, invader.kind.damage, start, (vx, vy, vz), tick.time + far / _DART_M_S + 0.5)
            )

    def _fly_darts(self, tick: Tick, head: Located) -> None:
        for dart in list(self.darts):
            dart.place = _moved(dart.place, dart.velocity, 1 / TICK_RATE)
            struck = math.dist(dart.place, head.pose.position) + head.doubt < _HEAD_M
            if struck:
                self._hurt(tick, dart.damage)
            if struck or tick.time >= dart.until:
                self.darts.remove(dart)

    def _hurt(self, tick: Tick, damage: int) -> None:
        if tick.time - self.hurt_at > 0.5:  # a volley hurts once
            self.hp, self.hurt_at = max(self.hp - damage, 0), tick.time
            tick.cue(Cue("hurt", rumble="hurt"))

    def _shoot(self, tick: Tick, wand: Located, time: float) -> None:
        """Against where things were at the press. Furniture stops it, and so does the TV's glass."""
        origin, direction, back = wand.pose.position, direction_of(wand.pose), max(time - tick.time, -0.5)
        wall = tick.room.space.first_hit(origin, direction, _RANGE_M)
        reach, struck = wall.distance if wall else _RANGE_M, None
        targets: list[Invader | Dart] = [*(each for each in self.invaders if each.in_the_room), *self.darts]
        nearest = math.inf
        for target in targets:
            centre, radius = (
                (target.place, _DART_M) if isinstance(target, Dart) else (target.chest, 0.4 * target.height)
            )
            centre = _moved(centre, target.velocity, back)
            far = sum((at - start) * along for at, start, along in zip(centre, origin, direction, strict=True))
            miss = math.dist(centre, _moved(origin, direction, far)) - radius - wand.doubt - far * _CONE_RAD
            if 0 < far < nearest and miss <= 0 and (far <= reach or tick.room.space.sees(origin, centre)):
                nearest, struck = far, target
        end = _moved(origin, direction, nearest if struck else reach)
        self.shot = tick.time, origin, end
        tick.cue(Cue("laser"))
        if isinstance(struck, Dart):
            self.darts.remove(struck)
            self.flourishes.spark(tick.time, struck.place, scene.VENOM, 0.15)
            tick.cue(Cue("hit", rumble="hit"))
        elif struck:
            self._wound(tick, struck, between(end, struck.chest, 0.5))

    def _wound(self, tick: Tick, invader: Invader, place: Vec3) -> None:
        if self.shields(invader):
            self.flourishes.spark(tick.time, place, picture.RIFT_LIGHT, 0.12, "Shielded")
            return tick.cue(Cue("parry", rumble="tap"))
        invader.lives, invader.hurt_at = invader.lives - 1, tick.time
        if invader.lives:
            self.flourishes.spark(tick.time, place, GOLD, 0.18)
            return tick.cue(Cue("hit", rumble="hit"))
        invader.begin("defeat")
        self.score += invader.kind.points
        self.flourishes.spark(tick.time, invader.chest, GOLD, 0.7 * invader.height, f"+{invader.kind.points}")
        return tick.cue(Cue("blast", rumble="hit"))

    def _clear_stage(self, tick: Tick) -> Outcome | None:
        self.darts, cleared = [], self.gress.number + 1
        self.ledger.keep(tick, self.name, CLEARED, cleared)
        tick.cue(Cue("victory", self.gress.stage.thanks, "phase"))
        if cleared == len(STAGES):
            self.score += _POINTS_AN_HP * self.hp
            return Outcome("Gress is free", (HERO,))
        self.hp = min(self.hp + content.HP_A_STAGE, HP)
        tick.go(self.thanks)
        return None


def _moved(place: Vec3, velocity: Vec3, seconds: float) -> Vec3:
    return place[0] + velocity[0] * seconds, place[1] + velocity[1] * seconds, place[2] + velocity[2] * seconds
