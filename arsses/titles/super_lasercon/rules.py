"""The rules of Super Lasercon."""

import math
from collections.abc import Iterable
from typing import ClassVar

from msgspec import field

from arsses.engine.body import apart, direction_of
from arsses.engine.bots import Actor
from arsses.engine.game import Outcome, Viewer, phase
from arsses.engine.party.game import LIVES, TIME_LIMIT, Party
from arsses.engine.party.judge import OUT_SECONDS
from arsses.engine.party.shots import OWN_UP, Shot, along
from arsses.engine.setup import Button, Setup, furnished
from arsses.engine.tick import TICK_RATE, Tick, presses
from arsses.geometry.pose import Vec3
from arsses.room.room import Object, Point
from arsses.signals.inputs import Pull, Seat
from arsses.titles.super_lasercon import arena, content, scene
from arsses.titles.super_lasercon.bot import Trooper
from arsses.titles.super_lasercon.content import ITEMS, SIDEARM, WEAPONS
from arsses.titles.super_lasercon.locks import NEAR_M, Lock
from arsses.titles.super_lasercon.state import Charge, Fighter, Flash
from arsses.view.view import Cue, View

_FLASH_S, _INFO_LINES = 1.0, 3
_SURVEY_TICKS = TICK_RATE // 10  # between looks at who stands where


class SuperLasercon(Party):
    name = "super-lasercon"
    summary = "A shooter played on foot, with virtual cover, weapons and Boxes to crack."
    players = (2, 8)
    modes = ("frag", "survival")
    needs = ("room", "head", "wand", "place")
    equipment = "A phone or a headset each, and printed anchors. Bots fill empty seats."
    rules = (
        "Walk to your spawn zone. After the countdown, point and shoot.",
        "At 0 Hp your gun is dead until you reach the spawn zone that you are shown.",
        "Open a Box by shooting its circles and following its lines. Near one, you show on every radar.",
        "In Frag, a defeat dealt wins a point and one suffered loses it. In Survival, three defeats put you out.",
    )
    options = (TIME_LIMIT, LIVES, content.COVER, OUT_SECONDS)
    buttons = (
        Button("trigger", "Fire"),
        Button(content.SWITCH, "Weapon"),
        *(Button(item.button, name) for name, item in ITEMS.items()),
        OWN_UP,
    )
    models, poster = scene.MODELS, scene.poster()
    calls: ClassVar[dict[str, str]] = {"muster": "Go to your spawn zone", "countdown": "Get ready", "battle": "Fight!"}

    fighters: dict[Seat, Fighter] = field(default_factory=dict)
    spawns: tuple[Point, ...] = ()
    pieces: tuple[Object, ...] = ()
    boxes: tuple[Point, ...] = ()
    next_box: float = 0.0
    charges: tuple[Charge, ...] = ()
    flashes: tuple[Flash, ...] = ()

    def start_round(self, tick: Tick) -> None:
        self.spawns = arena.spawn_zones(tick.setup)
        self.pieces = arena.generated_cover(tick.setup, self.spawns, tick.dice)
        zones = tick.dice.shuffled(range(len(self.spawns)))
        self.fighters = {seat: Fighter(bound_for=zones[seat]) for seat in tick.seats}
        self.award(tick.seats, int(tick.option(LIVES)) if tick.mode == "survival" else 0)

    @phase(seconds=45)  # whoever is not there by then joins on arrival
    def muster(self, tick: Tick) -> None:
        self._spawn(tick)
        if len(self._armed()) == len(self.playing):
            tick.go(self.countdown)

    @phase(seconds=4)
    def countdown(self, tick: Tick) -> None:
        self._spawn(tick)

    @phase(lambda setup: TIME_LIMIT(setup) if setup.mode == "frag" else None)
    def battle(self, tick: Tick) -> Outcome | None:
        if round(tick.time * TICK_RATE) % _SURVEY_TICKS == 0:
            self.flashes = tuple(flash for flash in self.flashes if tick.time - flash.time < _FLASH_S)
            self._spawn(tick)
            self._place_a_box(tick)
            for seat in self._armed():
                self._survey(tick, seat)
        able = self.able(tick, self._armed())
        # Everyone fires before anyone falls, so that neither of two shots on one tick is favoured.
        shots = [shot for seat in able for shot in self._use_hands(tick, seat)]
        for shot in sorted(shots, key=lambda shot: shot.time) + self.shooting.confirmed(tick, able):
            self._land(tick, shot)
        self._set_off_charges(tick)
        if tick.mode == "survival" and len(self.playing) <= 1:
            return self.finish(tick, "Last one standing", self.playing)
        return self.finish(tick, "Time is up", self.leaders()) if tick.time_is_up else None

    def cover(self) -> tuple[Object, ...]:
        return self.pieces

    def shown(self, viewer: Viewer) -> Iterable[Seat]:
        """Those whom every radar shows."""
        return [seat for seat, fighter in self.fighters.items() if fighter.lock or fighter.in_cover]

    def view(self, viewer: Viewer) -> View:
        return scene.view(self, viewer)

    def buttons_of(self, seat: Seat, phase: str, setup: Setup) -> tuple[Button, ...]:
        """Only what is carried, and owning up only while a shot is waiting for it."""
        fire, switch, *_ = self.buttons
        me = self.fighters.get(seat, Fighter())
        items = (Button(ITEMS[name].button, f"{name} {count}") for name, count in me.items.items() if count)
        claimed = any(seat in claim.targets for claim in self.shooting.claims)
        return fire, *[switch] * bool(me.ammunition), *items, *[OWN_UP] * claimed

    @classmethod
    def actor(cls, seat: Seat, seed: int, skill: float = 0.5) -> Actor:
        return Trooper(seat, seed, skill)

    def _armed(self) -> list[Seat]:
        return self.in_play(seat for seat, fighter in self.fighters.items() if fighter.bound_for is None)

    def _inform(self, tick: Tick, seats: Iterable[Seat], line: str) -> None:
        for fighter in map(self.fighters.__getitem__, seats):
            fighter.info = (*fighter.info, (tick.time, line))[-_INFO_LINES:]

    def _spawn(self, tick: Tick) -> None:
        for seat in self.in_play(tick.seats):
            fighter = self.fighters[seat]
            zone = fighter.bound_for
            if zone is not None and self.reached(tick, seat, self.spawns[zone], content.SPAWN_RADIUS_M):
                fighter.bound_for, fighter.hp = None, content.FULL_HP
                fighter.safe_until = tick.time + content.SPAWN_SAFETY_S
                tick.cue(Cue("summon", rumble="phase"), [seat])

    def _place_a_box(self, tick: Tick) -> None:
        if tick.time >= self.next_box and len(self.boxes) < 1 + len(tick.seats) // 2:
            space, seed = furnished(tick.room, self.pieces).space, int(tick.dice.random() * 2**32)
            found = space.free_spots(1, 0.6, seed, away_from=self.boxes + self.spawns, apart=0.5)
            self.boxes += tuple(found)
            self.next_box = tick.time + content.BOX_EVERY_S / math.sqrt(len(tick.seats) / 2)

    def _survey(self, tick: Tick, seat: Seat) -> None:
        fighter, fix = self.fighters[seat], self.trails.now(seat)
        near = [box for box in self.boxes if fix and apart(box, fix.place) <= NEAR_M]
        if not (fighter.lock and fighter.lock.box in near):
            fighter.lock = Lock.facing(near[0], fix.place, tick.dice) if near and fix else None
        fighter.in_cover = bool(fix and any(arena.is_within(piece, fix.place, fix.doubt) for piece in self.pieces))
        if fighter.in_cover:  # nothing real stops anyone from sheltering inside it
            fighter.hp = max(fighter.hp - 1, 1)

    def _use_hands(self, tick: Tick, seat: Seat) -> list[Shot]:
        fighter, player = self.fighters[seat], tick.player(seat)
        if fighter.lock and player.wand:
            fighter.lock.follow(player.wand.pose)
        if not (player.buttons or player.taps or player.pulls):
            return []
        pressed = presses(tick.previous, tick.inputs, seat)
        if content.SWITCH in pressed:
            carried = [name for name in WEAPONS if name == SIDEARM or name in fighter.ammunition]
            fighter.weapon = carried[(carried.index(fighter.weapon) + 1) % len(carried)]
            tick.cue(Cue("select"), [seat])
        for name, item in ITEMS.items():
            if item.button in pressed and fighter.items.get(name):
                self._use(tick, seat, name)
        pulls = [pull for pull in tick.pulls(seat) if not self._pick_lock(tick, seat, pull)]
        if "trigger" in player.buttons - pressed and WEAPONS[fighter.weapon].automatic and not fighter.picking:
            pulls.append(Pull(tick.time, player.wand, player.sighted))
        return [shot for pull in pulls if (shot := self._fire(tick, seat, pull))]

    def _fire(self, tick: Tick, seat: Seat, pull: Pull) -> Shot | None:
        fighter, others = self.fighters[seat], [other for other in self._armed() if other != seat]
        weapon = WEAPONS[fighter.weapon]
        room = furnished(tick.room, () if weapon.pierces else self.pieces)
        if shot := self.shooting.fire(tick, self.trails, room, seat, pull, others, weapon.gun):
            fighter.fired = fighter.weapon
            tick.cue(Cue("laser", rumble="tap"), [seat])
            if weapon.ammunition:
                fighter.ammunition[fighter.weapon] -= 1
                if not fighter.ammunition[fighter.weapon]:
                    self._inform(tick, [seat], f"{fighter.weapon} is empty")
                    del fighter.ammunition[fighter.weapon]
                    fighter.weapon = SIDEARM
        return shot

    def _land(self, tick: Tick, shot: Shot) -> None:
        name = self.fighters[shot.shooter].fired
        if shot.start and shot.end:
            self.flashes += (
                Flash("miss" if shot.target is None else "hit", tick.time, shot.shooter, shot.start, shot.end, name),
            )
        if shot.target is not None:
            self._damage(tick, shot.shooter, shot.target, WEAPONS[name].damage)
        if WEAPONS[name].explodes and shot.start and shot.end:
            # Just short of whatever it struck, so that the blast is on the near side of a wall.
            x, y, z = (end + 0.02 * (start - end) for start, end in zip(shot.start, shot.end, strict=True))
            self._explode(tick, shot.shooter, (x, y, z), content.BLAST_DAMAGE["Rocket"])

    def _damage(self, tick: Tick, attacker: Seat, seat: Seat, damage: int) -> None:
        fighter = self.fighters[seat]
        if seat not in self._armed() or tick.time < fighter.safe_until:
            return
        absorbed = min(fighter.shield, damage)
        fighter.shield, fighter.hp = fighter.shield - absorbed, max(fighter.hp - (damage - absorbed), 0)
        fighter.hurt_at = self.fighters[attacker].struck_at = tick.time
        self.feel(tick, attacker, seat, defeated=not fighter.hp)
        if not fighter.hp:
            self._defeat(tick, attacker, seat)

    def _defeat(self, tick: Tick, attacker: Seat, seat: Seat) -> None:
        self._inform(tick, tick.seats, f"{tick.setup.name_of(attacker)} defeated {tick.setup.name_of(seat)}")
        self.award([attacker], int(tick.mode == "frag"))
        self.award([seat], -1)
        fallen = self.fighters[seat]
        fighter = Fighter(
            self._safest_zone(tick), hp=0, defeats=fallen.defeats + 1, hurt_at=tick.time, info=fallen.info
        )
        self.fighters[seat], fighter.fired = fighter, fallen.fired
        if tick.mode == "survival" and fighter.defeats >= tick.option(LIVES):
            self.excluded.add(seat)
        else:
            tick.cue(Cue(speech=f"Go to zone {(fighter.bound_for or 0) + 1}"), [seat])

    def _safest_zone(self, tick: Tick) -> int:
        """The farthest from everyone armed, the one just defeated included, of those that nobody is walking to."""
        taken = {fighter.bound_for for fighter in self.fighters.values()}
        places = [place for seat in self._armed() if (place := tick.place(seat))]
        free = [zone for zone in range(len(self.spawns)) if zone not in taken]
        return max(free, key=lambda zone: min((apart(self.spawns[zone], place) for place in places), default=0))

    def _pick_lock(self, tick: Tick, seat: Seat, pull: Pull) -> bool:
        """Whether the pull broke a circle, which costs no ammunition."""
        lock = self.fighters[seat].lock
        if not (lock and pull.wand and lock.shoot(pull.wand.pose)):
            return False
        tick.cue(Cue("seal" if lock.is_open else "confirm", rumble="tap"), [seat])
        if lock.is_open:
            self.boxes = tuple(box for box in self.boxes if box != lock.box)
            self.flashes += (Flash("opened", tick.time, seat, (*lock.box, 0.0), (*lock.box, 0.4)),)
            for fighter in self.fighters.values():
                fighter.lock = None if fighter.lock and fighter.lock.box == lock.box else fighter.lock
            prize = self.fighters[seat].open_box(tick.dice)
            self._inform(tick, [seat], f"Found: {prize}")
            tick.cue(Cue(speech=prize), [seat])
        return True

    def _use(self, tick: Tick, seat: Seat, name: str) -> None:
        fighter, wand = self.fighters[seat], tick.player(seat).wand
        if name == "Scanner":
            fighter.scanning_until = tick.time + content.SCANNER_S
        elif name == "Barrier":
            fighter.safe_until = tick.time + content.BARRIER_S
        elif wand:
            start, direction = wand.pose.position, direction_of(wand.pose)
            hit = furnished(tick.room, self.pieces).space.first_hit(start, direction, content.THROW_M)
            metres = 0.0 if name == "Mine" else hit.distance - 0.1 if hit else content.THROW_M
            x, y, _ = along(start, direction, metres)
            self.charges += (Charge(name, seat, start, (x, y, 0.1), tick.time),)
        else:
            return
        fighter.items[name] -= 1
        tick.cue(Cue("confirm", rumble="tap"), [seat])

    def _set_off_charges(self, tick: Tick) -> None:
        for charge in self.charges:
            age = tick.time - charge.time
            if charge.kind == "Grenade":
                goes_off = age >= content.FUSE_S
            else:
                goes_off = age >= content.ARMING_S and bool(
                    self._caught(tick, charge.owner, charge.place, content.TRIP_M)
                )
            if goes_off:
                self.charges = tuple(other for other in self.charges if other is not charge)
                self._explode(tick, charge.owner, charge.place, content.BLAST_DAMAGE[charge.kind])

    def _explode(self, tick: Tick, owner: Seat, place: Vec3, damage: int) -> None:
        self.flashes += (Flash("blast", tick.time, owner, place, place),)
        tick.cue(Cue("blast"))
        for seat in self._caught(tick, owner, place, content.BLAST_M):
            self._damage(tick, owner, seat, damage)

    def _caught(self, tick: Tick, owner: Seat, place: Vec3, radius: float) -> list[Seat]:
        """The owner's opponents who are surely this near, with nothing in between."""
        near = [(seat, fix) for seat, fix in self.trails.latest() if apart(place, fix.place) + fix.doubt <= radius]
        return [
            seat
            for seat, fix in near
            if seat != owner
            and seat in self._armed()
            and furnished(tick.room, self.pieces).space.sees(place, (*fix.place, fix.z / 2))
        ]
