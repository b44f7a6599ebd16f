"""The Rite: draw the circle, clear each verse to light its candle, and destroy the Hollow King."""

import math

from arsses.engine.body import apart, bearing
from arsses.engine.bots import Actor
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.setup import Button, Setup
from arsses.engine.tick import TICK_RATE, Tick
from arsses.geometry.pose import Vec3
from arsses.signals.inputs import Seat, second
from arsses.titles.specters import content
from arsses.titles.specters.battle import Battle, Notice, Spark
from arsses.titles.specters.blade import BLADE_M, SUNBLADE_M, Blade, Slash
from arsses.titles.specters.bot import Squire
from arsses.titles.specters.content import HALT, KINDS, MEND, MODES, MOST_HP, MOST_MP, SPELLS, SUNBLADE, WARD, Spell
from arsses.titles.specters.haunting import DEFEAT_S, IN_SIGHT_RAD, REEL_S, Deed, Foe, Knight
from arsses.titles.specters.hud import hud
from arsses.titles.specters.scene import MODELS, scene
from arsses.view.view import Cue, View

KNIGHT: Seat = 0
_BETWEEN_S, _LESSON_S, _SPARK_S = 1.6, 5.0, 1.2
_UPRIGHT_FROM, _LEVEL_UP_TO = 0.6, 0.8  # of steepness; a diagonal passes either slit
_POINTS_AN_HP = 20


class Specters(Battle):
    name = "specters"
    summary = "Hold your circle against ghosts from every side, with a sword and four spells."
    players = (1, 1)
    modes = tuple(MODES)
    needs = ("head", "room", "wand")
    models = MODELS
    keeps_best_scores = True
    equipment = "A camera on the head or in the hand, and a Joy-Con, a bare hand or a mouse"
    rules = (
        "Stay in the circle, and turn to face the Specters as they come.",
        "Only a slash through the golden nucleus hurts them.",
        "Spells cost Mp. Light every candle to complete the Rite.",
    )
    buttons = (
        Button("trigger", "Begin"),
        *(Button(spell.keys[0], f"{spell.name}\n{spell.cost} Mp") for spell in SPELLS),
    )

    def before_phase(self, tick: Tick) -> Outcome | None:
        player = tick.player(KNIGHT)
        if player.head:
            self.knight = Knight.at(player.head.pose)
        self.sparks = [spark for spark in self.sparks if tick.time - spark.time < _SPARK_S]
        self.blade = self.blade or Blade()
        resting = not self.blade.trail
        if slash := self.blade.follow(player, tick.time, SUNBLADE_M if self.under(SUNBLADE, tick.time) else BLADE_M):
            if resting:
                tick.cue(Cue("swing"))
            for foe in list(self.foes):
                self._slash(tick, slash, foe)
        return None

    @phase()
    def gather(self, tick: Tick) -> None:
        """The circle follows the Knight until they take their stand."""
        if knight := self.knight:
            self.centre, self.front = knight.eye[:2], knight.yaw
            self.radius = max(tick.room.space.free_radius(self.centre, content.CIRCLE_M), content.SMALLEST_CIRCLE_M)
            if tick.pressed(KNIGHT, "trigger"):
                tick.go(self.chant)

    @phase(seconds=2.5)
    def chant(self, tick: Tick) -> None:
        if tick.entering:
            self.waiting, self.foes, self.notice = list(MODES[tick.mode].verses[self.candles].foes), [], None
            tick.cue(Cue("wave", rumble="phase"))
        self._cast_spells(tick)

    @phase()
    def fight(self, tick: Tick) -> Outcome | None:
        head = tick.player(KNIGHT).head
        # Ruling: while the Knight is untracked or outside the circle, the Rite and the Specters wait.
        if not (head and self.knight and self._in_circle(tick, self.knight, head.doubt)):
            return None
        self.mp = min(self.mp + content.MP_A_SECOND / TICK_RATE, MOST_MP)
        self._cast_spells(tick)
        self._call_the_next(tick, self.knight)
        self._haunt(tick, self.knight)
        if self.hp <= 0:
            tick.cue(Cue("defeat", rumble="defeated"))
            return Outcome("The light goes out")
        return None if self.foes or self.waiting else self._light_a_candle(tick)

    def view(self, viewer: Viewer) -> View:
        return scene(self, viewer, hud(self, viewer))

    def buttons_of(self, seat: Seat, phase: str, setup: Setup) -> tuple[Button, ...]:
        return self.buttons[:1] if phase == "gather" else self.buttons[1:]

    def score_of(self, seat: Seat) -> int:
        return self.score

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return Squire(seed, skill)

    def _in_circle(self, tick: Tick, knight: Knight, doubt: float) -> bool:
        was_outside = self.outside
        self.outside = apart(knight.eye, self.centre) > self.radius + 2 * doubt - 0.1 * was_outside
        if self.outside and not was_outside:
            tick.cue(Cue("back", "Step back into the circle", "boundary"))
        return not self.outside

    def _light_a_candle(self, tick: Tick) -> Outcome | None:
        self.candles += 1
        if self.candles == len(MODES[tick.mode].verses):
            self.score += _POINTS_AN_HP * self.hp
            tick.cue(Cue("victory", rumble="phase"))
            return Outcome("The Rite is complete", (KNIGHT,))
        self.hp = min(self.hp + content.HP_A_CANDLE, MOST_HP)
        tick.cue(Cue("chime"))
        tick.go(self.chant)
        return None

    def _cast_spells(self, tick: Tick) -> None:
        thrust = tick.gestures(KNIGHT, second("thrust")) or tick.pressed(KNIGHT, second("trigger"))
        for spell in SPELLS:
            if (spell is HALT and thrust) or any(tick.pressed(KNIGHT, button) for button in spell.buttons):
                self._cast(tick, spell)

    def _cast(self, tick: Tick, spell: Spell) -> None:
        if self.under(spell, tick.time) or (spell is MEND and self.hp == MOST_HP):
            return
        if self.mp < spell.cost:
            self.notice = Notice("Not enough Mp", f"{spell.name} takes {spell.cost}", tick.time + 1.5)
            tick.cue(Cue("miss"))
            return
        self.mp -= spell.cost
        self.spells[spell.name] = tick.time + spell.seconds
        self.notice = Notice(spell.name, spell.effect, tick.time + 1.5)
        if spell is MEND:
            self.hp = min(self.hp + content.MENDED_HP, MOST_HP)
        tick.cue(Cue("spell", rumble="phase"))

    def _call_the_next(self, tick: Tick, knight: Knight) -> None:
        mode = MODES[tick.mode]
        present = sum(foe.alive and foe.sort != "bolt" for foe in self.foes)
        if not self.waiting or present >= mode.verses[self.candles].at_once or tick.time < self.next_at:
            return
        sort = self.waiting.pop(0)
        # The first of each kind comes from ahead, to be seen and learnt.
        angle = self._open_side(tick, knight, None if sort in self.met else knight.yaw)
        foe = self._summon(tick, sort, knight.around(angle, content.RISE_M, 0.0), knight)
        self.next_at = tick.time + _BETWEEN_S / mode.pace
        behind = abs(knight.turn_to(foe.nucleus)) > IN_SIGHT_RAD
        tick.cue(Cue("roar" if sort == "king" else "wail" if behind else "summon", rumble="buzz" if behind else ""))
        if sort not in self.met:
            self.met.append(sort)
            self.notice = Notice(foe.kind.name, foe.kind.lesson, tick.time + _LESSON_S)

    def _open_side(self, tick: Tick, knight: Knight, wanted: float | None) -> float:
        """A bearing within the mode's spread, in which a swing meets no wall or furniture if there is any such."""
        spread = MODES[tick.mode].spread
        turns = [(2 * tick.dice.random() - 1) * spread for _ in range(12)]
        if wanted is not None:
            turn = min(max(math.remainder(wanted - self.front, math.tau), -spread), spread)
            turns = sorted([turn, *turns], key=lambda other: abs(math.remainder(other - turn, math.tau)))
        space, angles = tick.room.space, [self.front + turn for turn in turns]
        clear = (a for a in angles if all(space.is_free(knight.around(a, far, 0)[:2]) for far in (0.5, 1.0)))
        return next(clear, angles[0])

    def _summon(self, tick: Tick, sort: str, place: Vec3, knight: Knight) -> Foe:
        kind, drop = KINDS[sort], 0.1 + 0.12 * tick.dice.random()
        side, upright = tick.dice.choice((-1, 1)), tick.dice.random() < 0.5
        nucleus = (place[0], place[1], knight.eye[2] - drop)
        self.summoned += 1
        self.foes.append(Foe(self.summoned, sort, nucleus, drop, side, kind.lives, kind.bolts, kind.blinks, upright))
        return self.foes[-1]

    def _haunt(self, tick: Tick, knight: Knight) -> None:
        mode, halted = MODES[tick.mode], self.under(HALT, tick.time)
        for foe in list(self.foes):
            if not (halted and foe.act not in ("rise", "defeat")):
                others = [other for other in self.foes if other is not foe]
                if deed := foe.step(knight, others, mode.pace, mode.spread):
                    self._carry_out(tick, foe, deed, knight)
        self.foes = [foe for foe in self.foes if foe.alive or foe.age < DEFEAT_S]

    def _carry_out(self, tick: Tick, foe: Foe, deed: Deed, knight: Knight) -> None:
        match deed:
            case "warn":
                tick.cue(Cue("warn", rumble="pulses:2" if abs(knight.turn_to(foe.nucleus)) > IN_SIGHT_RAD else ""))
            case "hurl":
                self._summon(tick, "bolt", foe.nucleus, knight).begin("close")
                tick.cue(Cue("wail"))
            case "blink":
                self._blink(tick, foe, knight, 0.7)
            case "strike" if self.under(WARD, tick.time):
                self.sparks.append(Spark(tick.time, foe.nucleus, WARD.colour, "Warded"))
                tick.cue(Cue("parry", rumble="tap"))
            case "strike":
                self.hp, self.streak, self.hurt_at = max(self.hp - foe.kind.damage, 0), 0, tick.time
                tick.cue(Cue("hurt", rumble="hurt"))

    def _blink(self, tick: Tick, foe: Foe, knight: Knight, turn: float) -> None:
        self.sparks.append(Spark(tick.time, foe.nucleus, foe.kind.colour))
        angle = self._open_side(tick, knight, bearing(knight.eye, foe.nucleus) + foe.side * turn)
        foe.nucleus = knight.around(angle, content.HOVER_M, foe.nucleus[2])
        foe.begin("rise")
        tick.cue(Cue("stun"))

    def _slash(self, tick: Tick, slash: Slash, foe: Foe) -> None:
        if foe.act in ("rise", "defeat") or tick.time - foe.touched_at < REEL_S or not self.knight or self.outside:
            return
        if not slash.cuts(foe.nucleus, content.NUCLEUS_M):
            return
        along = slash.steepness >= _UPRIGHT_FROM if foe.upright else slash.steepness <= _LEVEL_UP_TO
        if foe.kind.guarded and not along and not self.under(SUNBLADE, tick.time):
            foe.touched_at = tick.time - REEL_S / 2  # the next stroke may follow quickly
            self.sparks.append(
                Spark(tick.time, foe.nucleus, (1, 1, 1, 1), "Cut down!" if foe.upright else "Cut across!")
            )
            tick.cue(Cue("parry", rumble="tap"))
            return
        foe.lives, foe.touched_at, foe.upright = foe.lives - 1, tick.time, not foe.upright
        if foe.lives:
            self._wound(tick, foe, self.knight)
        else:
            self._destroy(tick, foe, self.knight)

    def _wound(self, tick: Tick, foe: Foe, knight: Knight) -> None:
        foe.begin("hit")
        self.sparks.append(Spark(tick.time, foe.nucleus, foe.kind.colour, grand=True))
        tick.cue(Cue("hit", rumble="hit"))
        if foe.sort == "king" and foe.lives % 2 == 0:
            foe.bolts = foe.kind.bolts
            self.waiting += ["wisp", "stalker"] if foe.lives > 2 else ["phantom", "banshee"]
            self._blink(tick, foe, knight, 2.0)
            tick.cue(Cue("roar"))

    def _destroy(self, tick: Tick, foe: Foe, knight: Knight) -> None:
        foe.begin("defeat")
        points = foe.kind.points * self.multiplier
        self.score, self.streak = self.score + points, self.streak + 1
        self.mp = min(self.mp + content.MP_A_KILL, MOST_MP)
        self.sparks.append(Spark(tick.time, foe.nucleus, foe.kind.colour, f"+{points}", grand=True))
        tick.cue(Cue("hit" if foe.sort == "bolt" else "seal", rumble="hit"))
        for index in range(foe.kind.brood):
            angle = bearing(knight.eye, foe.nucleus) + 0.4 * (index - 1)
            self._summon(tick, "spawn", knight.around(angle, 1.6, 0.0), knight)
        if foe.sort == "king":  # his court falls with him
            self.waiting = []
            for other in self.foes:
                other.begin("defeat")
