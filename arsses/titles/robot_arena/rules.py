"""Robots, hitboxes, and the four ways to win."""

import math
from typing import NamedTuple

from arsses.engine.body import apart, bearing
from arsses.engine.bots import Actor
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.party.figures import heading
from arsses.engine.party.game import DEFEATED, HIT, HURT, TIME_LIMIT, Party
from arsses.engine.plan import SEAT_COLOURS, Pin, Plan
from arsses.engine.setup import Button, Setup
from arsses.engine.stick import STICK, along_the_floor, lean
from arsses.engine.tick import TICK_RATE, Tick
from arsses.geometry.pose import Vec3
from arsses.signals.inputs import Seat
from arsses.titles.robot_arena import robots, scene
from arsses.titles.robot_arena.bot import Pilot
from arsses.titles.robot_arena.field import (
    PAD_M,
    RING_M,
    ROBOT_M,
    SAW_M,
    ZONE_M,
    Field,
    awkwardness,
    lay_out,
    solid_top,
    way_round,
)
from arsses.titles.robot_arena.robots import HITBOX_HEIGHT_M, HITBOX_M, KINDS, WAVES, Bolt, Robot
from arsses.titles.robot_arena.state import Arena
from arsses.view.view import Cue, View

TOO_SMALL = "The room is too small: clear a circle 1.4 m across"
_SAW_DAMAGE, _WINDUP_S, _SHOOTS_FROM_M, _AIM_RAD = 20, 0.6, 1.6, 0.5


class Target(NamedTuple):
    """A robot, an enemy, or with no robot the hitbox of the player in seat `id`."""

    id: int
    place: Vec3
    radius: float
    height: float
    robot: Robot | None = None

    def within(self, point: Vec3, reach: float) -> bool:
        level = -0.05 <= point[2] - self.place[2] <= self.height
        return level and apart(point, self.place) <= self.radius + reach


def _length(setup: Setup) -> float | None:
    return TIME_LIMIT(setup) if setup.mode == "zone" else None


class RobotArena(Arena):
    name = "robot-arena"
    summary = "Drive a robot over your furniture, and keep theirs off you."
    players = (2, 8)
    modes = ("battle", "zone", "arena", "run")
    needs = ("head", "room", "place")
    models, poster = scene.MODELS, scene.POSTER
    printables = ()
    options = (*Party.options, TIME_LIMIT)
    buttons = (STICK, Button("trigger", "Punch"), Button("a", "Jump"), Button("b", "Bolt"))
    equipment = "A phone each, or a headset and a Joy-Con"
    rules = (
        "The stick drives your robot, which punches, shoots, and jumps on platforms and furniture.",
        "A robot with no Life Points is dazzled for five seconds.",
        "Your own body is a target too: at 0 Hp you are out.",
    )

    def start_round(self, tick: Tick) -> None:
        self.layout = layout = lay_out(tick.setup, tick.dice)
        if layout is None:
            return
        self.possession = [{} for _ in layout.zones]
        spots = [spot for spot in layout.spots if all(apart(spot, pad) > 2 * PAD_M for pad in layout.pads)]
        for seat in tick.seats:
            stands = tick.place(seat) or layout.middle
            spot = min(spots or layout.spots, key=lambda at: awkwardness(tick.room, stands, (at[0], at[1], 0.0)))
            spots = [other for other in spots if other != spot]
            place = layout.lanes[seat % 2][0] if layout.lanes else (*spot, 0.0)
            self.robots[seat] = Robot(seat, "Robot", place, bearing(place, layout.middle), robots.LIFE)
            self.hp[seat], self.rings[seat] = robots.HP, 1

    def before_phase(self, tick: Tick) -> Outcome | None:
        return Outcome(TOO_SMALL) if self.round and self.layout is None else super().before_phase(tick)

    @phase(_length)
    def contest(self, tick: Tick) -> Outcome | None:
        assert self.layout
        for seat in self.in_play(tick.seats):
            self._drive(tick, self.robots[seat], self.layout)
        self._fly_bolts(tick)
        if tick.mode == "zone":
            return self._hold_zones(tick, self.layout)
        if tick.mode == "arena":
            return self._send_waves(tick, self.layout)
        if tick.mode == "run":
            return self._race(tick, self.layout)
        return self.finish(tick, "Last one standing", self.playing) if len(self.playing) < 2 else None

    def on_return(self, tick: Tick, seat: Seat) -> None:
        self.hp[seat], self.robots[seat].life, self.robots[seat].dazzled_until = robots.HP, robots.LIFE, None

    def view(self, viewer: Viewer) -> View:
        return scene.scene(self, viewer, super().view(viewer))

    def plan(self, viewer: Viewer) -> Plan:
        pins = (Pin(self.robots[seat].place[:2], "Robot", SEAT_COLOURS[seat]) for seat in self.in_play(self.robots))
        people = super().plan(viewer)
        return Plan((*people.pins, *pins, *(Pin(foe.place[:2], foe.sort) for foe in self.enemies)), people.areas)

    def shown(self, viewer: Viewer) -> set[Seat]:
        return self.present

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return Pilot(seat, seed, skill)

    def _drive(self, tick: Tick, robot: Robot, layout: Field) -> None:
        seat, player = robot.id, tick.player(robot.id)
        if player.head:
            self.facing[seat] = heading(player.head.pose)
        if robot.dazzled_until is not None and tick.time >= robot.dazzled_until:
            robot.life, robot.dazzled_until = robots.RECOVERED, None
            self.tell(tick, Cue("summon", rumble="phase"), [seat])
        if robot.dazzled_until is not None or self.judge.suspends(seat, tick.time):
            robot.run((0.0, 0.0), tick.room, layout.pads)
            return
        robot.run(along_the_floor(lean(player), self.facing.get(seat, math.pi / 2)), tick.room, layout.pads)
        if tick.pressed(seat, "a") and robot.jump():
            tick.cue(Cue("select"), [seat])
        if tick.pressed(seat, "trigger") and tick.time - robot.punched_at >= robots.PUNCH_S:
            self._punch(tick, robot)
        if tick.pressed(seat, "b") and tick.time - robot.fired_at >= robots.BOLT_S:
            self._fire(tick, robot)

    def _targets(self, tick: Tick, attacker: int) -> list[Target]:
        """Robots come first, so that one can stand guard. Ruling: the tracker's doubt shrinks a hitbox."""
        friends = tick.mode == "arena" and attacker in tick.seats
        seats = [] if friends else [seat for seat in self.in_play(tick.seats) if seat != attacker]
        machines = self.enemies if friends else [self.robots[seat] for seat in seats]
        targets = [
            Target(each.id, each.place, 0.3 * each.kind.height, each.kind.height, each)
            for each in machines
            if each.dazzled_until is None
        ]
        for seat in seats:
            if fix := self.trails.now(seat):
                targets.append(Target(seat, (*fix.place, 0.0), HITBOX_M - fix.doubt, HITBOX_HEIGHT_M))
        return targets

    def _punch(self, tick: Tick, robot: Robot) -> None:
        """It turns to whatever is in reach."""
        robot.punched_at, chest = tick.time, robot.chest
        near = (each for each in self._targets(tick, robot.id) if each.within(chest, robots.PUNCH_M))
        if target := next((each for each in near if tick.room.space.sees(chest, (*each.place[:2], chest[2]))), None):
            robot.yaw = bearing(robot.place, target.place)
            self._strike(tick, robot.id, target, robot.kind.punch, robot.yaw)
        elif robot.id in tick.seats:
            tick.cue(Cue("swing"), [robot.id])

    def _fire(self, tick: Tick, robot: Robot) -> None:
        """Level, at the nearest target that is nearly ahead."""
        targets = sorted(self._targets(tick, robot.id), key=lambda target: apart(robot.place, target.place))
        yaws = (bearing(robot.place, target.place) for target in targets)
        robot.yaw = next((yaw for yaw in yaws if abs(math.remainder(yaw - robot.yaw, math.tau)) < _AIM_RAD), robot.yaw)
        velocity = robots.BOLT_M_S * math.cos(robot.yaw), robots.BOLT_M_S * math.sin(robot.yaw), 0.0
        robot.fired_at, self.made = tick.time, self.made + 1
        self.bolts.append(Bolt(self.made, robot.id, robot.kind.bolt, robot.chest, velocity, tick.time + 0.9))
        tick.cue(Cue("laser"))

    def _fly_bolts(self, tick: Tick) -> None:
        for bolt in list(self.bolts):
            (x, y, z), (vx, vy, _) = bolt.place, bolt.velocity
            bolt.place = x + vx / TICK_RATE, y + vy / TICK_RATE, z
            target = next((each for each in self._targets(tick, bolt.owner) if each.within(bolt.place, 0.04)), None)
            if target:
                self._strike(tick, bolt.owner, target, bolt.damage, math.atan2(vy, vx))
            if target or tick.time >= bolt.until or solid_top(tick.room, bolt.place[:2]) > z:
                self.bolts.remove(bolt)

    def _strike(self, tick: Tick, attacker: int, target: Target, damage: int, yaw: float) -> None:
        if attacker in tick.seats:
            self.tell(tick, HIT, [attacker])
            self.award([attacker], damage if tick.mode in ("battle", "arena") else 0)
        if target.robot:
            self._damage(tick, target.robot, damage, yaw)
        else:
            self._wound(tick, target, math.ceil(damage / 3))

    def _damage(self, tick: Tick, robot: Robot, damage: int, yaw: float) -> None:
        robot.life, robot.hurt_at = max(robot.life - damage, 0), tick.time
        robot.shove(yaw, damage / 4)
        self.flourishes.spark(tick.time, robot.chest, scene.SPARKS, 0.15 if robot.life else 0.45)
        if robot.id in tick.seats:
            robot.dazzled_until = None if robot.life else tick.time + robots.DAZZLE_S
            self.tell(tick, Cue("parry", rumble="tap") if robot.life else Cue("stun", rumble="buzz"), [robot.id])
        elif not robot.life:
            self.enemies.remove(robot)
            self.wrecks = [*self.wrecks[-3:], robot]
            tick.cue(Cue("blast"))

    def _wound(self, tick: Tick, hitbox: Target, damage: int) -> None:
        seat = hitbox.id
        self.hp[seat] = max(self.hp[seat] - damage, 0)
        self.flourishes.spark(tick.time, (*hitbox.place[:2], 0.4), SEAT_COLOURS[seat], 0.35, f"-{damage}")
        self.tell(tick, HURT if self.hp[seat] else DEFEATED, [seat])
        if self.hp[seat]:
            return
        self.flourishes.announce(tick.time, f"{tick.setup.name_of(seat)} is down")
        if tick.mode == "zone":
            self.bench(tick, seat, robots.RETURN_S)
        else:
            self.excluded.add(seat)

    def _hold_zones(self, tick: Tick, layout: Field) -> Outcome | None:
        awake = [self.robots[seat] for seat in self.in_play(tick.seats) if self.robots[seat].dazzled_until is None]
        for index, zone in enumerate(layout.zones):
            before, ticks = self.holder(index), self.possession[index]
            for robot in awake:
                if apart(robot.place, zone) <= ZONE_M and robot.place[2] >= zone[2]:
                    ticks[robot.id] = ticks.get(robot.id, 0) + 1
            if (holder := self.holder(index)) not in (before, None):
                self.tell(tick, Cue("chime", rumble="tap"), [holder])
        holders = [self.holder(index) for index in range(len(layout.zones))]
        self.points = {seat: holders.count(seat) for seat in tick.seats}
        return self.finish(tick, "Most Zones held", self.leaders()) if tick.time_is_up else None

    def _race(self, tick: Tick, layout: Field) -> Outcome | None:
        saws, home = [saw.at(tick.time) for saw in layout.saws], []
        for seat in self.in_play(tick.seats):
            robot, lane = self.robots[seat], layout.lanes[seat % 2]
            if robot.dazzled_until is not None:
                continue
            saw = next((saw for saw in saws if apart(saw, robot.place) < SAW_M + ROBOT_M / 2), None)
            if saw and robot.place[2] < SAW_M and tick.time - robot.hurt_at > 1:
                self._damage(tick, robot, _SAW_DAMAGE, bearing(saw, robot.place))
            ring = lane[self.rings[seat]]
            if apart(robot.place, ring) <= RING_M and 0 <= robot.place[2] - ring[2] < 0.35:
                self.rings[seat] += 1
                self.award([seat], 1)
                self.tell(tick, Cue("confirm", rumble="tap"), [seat])
                home += [seat] * (self.rings[seat] == len(lane))
        if home or len(self.playing) < 2:
            return self.finish(tick, "First to the base" if home else "Last one standing", home or self.playing)
        return None

    def _send_waves(self, tick: Tick, layout: Field) -> Outcome | None:
        if not self.playing:
            return self.finish(tick, "The scrap wins", ())
        if not self.enemies:
            if self.wave == len(WAVES):
                return self.finish(tick, "The Arena is clear", self.present)
            self._open_wave(tick, layout)
        prey = self._targets(tick, self.made)
        for enemy in self.enemies:
            enemy.run(self._hunt(tick, enemy, prey), tick.room, layout.pads)
        return None

    def _open_wave(self, tick: Tick, layout: Field) -> None:
        """They drop in away from everyone, and there are more for more players."""
        sorts, taken = WAVES[self.wave], [target.place for target in self._targets(tick, self.made)]
        spots = sorted(layout.spots, key=lambda spot: -min((apart(spot, place) for place in taken), default=0))
        for index in range(len(sorts) + len(self.playing) - 1):
            sort, self.made = sorts[index % len(sorts)], self.made + 1
            place = (*spots[index % len(spots)], 1.5)
            self.enemies.append(Robot(self.made, sort, place, 0.0, KINDS[sort].life, punched_at=tick.time))
        new = [sort for sort in sorts if not any(sort in earlier for earlier in WAVES[: self.wave])]
        self.wave += 1
        lesson = f"{new[0]}. {KINDS[new[0]].lesson}" if new else ""
        self.flourishes.announce(tick.time, f"Wave {self.wave} of {len(WAVES)}", lesson)
        tick.cue(Cue("wave", rumble="phase"))

    def _hunt(self, tick: Tick, enemy: Robot, prey: list[Target]) -> tuple[float, float]:
        """Where an enemy wishes to go. It stands and rears up before each attack."""
        target = min(prey, key=lambda each: apart(each.place, enemy.place) + 2 * each.place[2], default=None)
        if enemy.winding_since is not None and tick.time - enemy.winding_since >= _WINDUP_S:
            enemy.winding_since = None
            (self._fire if enemy.kind.bolt else self._punch)(tick, enemy)
        if target is None or enemy.winding_since is not None:
            return 0.0, 0.0
        if enemy.via is None or tick.every(0.4):
            enemy.via = way_round(tick.room, enemy.place, target.place)
            if target.place[2] > enemy.place[2] + 0.1 and apart(enemy.place, target.place) < 0.8:
                enemy.jump()
        enemy.yaw = bearing(enemy.place, enemy.via)
        shoots = enemy.kind.bolt and apart(enemy.via, target.place) < 0.8
        if not target.within(enemy.chest, _SHOOTS_FROM_M if shoots else 0.2):
            return math.cos(enemy.yaw), math.sin(enemy.yaw)
        if tick.time - max(enemy.punched_at, enemy.fired_at) >= enemy.kind.rest_s:
            enemy.winding_since = tick.time
        return 0.0, 0.0
