"""What stands on the cards. Everything here follows from the state and the time."""

import math
from dataclasses import dataclass, field
from typing import Literal

from arsses.engine.game import Viewer
from arsses.engine.menu import GOLD
from arsses.geometry.pose import ORIGIN, UP, Pose, compose, turn_about
from arsses.titles.cardfighter.battle import FEINT_FADES, Attack, Battle, Event, Foe, Notice
from arsses.titles.cardfighter.content import Blow
from arsses.view.hud import Panel
from arsses.view.scene import WHITE, Burst, Colour, Label, Mount, Node, facing, on_card, on_node, on_wand
from arsses.view.view import View

PROPS = ("ring", "orb", "slash", "stars", "seal", "arrow", "light_sword")
RED: Colour = (1.0, 0.25, 0.2, 1.0)
MINT: Colour = (0.45, 1.0, 0.75, 1.0)
HURT_SECONDS = 0.6

TARGET_RING, WIDEST_RING = 0.1, 0.27  # diameters in metres
_SEAL, _DAGGER = 0.075, 0.22
_RISE_SECONDS, _SINK_SECONDS, _NOTICE_SECONDS, _SLASH_SECONDS = 0.35, 0.9, 0.9, 0.25
_HIT_SECONDS, _STRIKE_LEAD = 0.3, 0.12  # of the clips: the flinch, and how far in the strike lands
_LUNGE, _FLAME_REACH = 0.025, 0.14  # metres towards the viewer
_BLUSH: Colour = (1.0, 0.72, 0.65, 1.0)  # red words would vanish on a red creature
_Particles = Literal["sparks", "smoke", "rise", "implode"]
_NOTICES: dict[Event, tuple[str, Colour]] = {
    "parry": ("Counter", WHITE),
    "perfect": ("Perfect!", GOLD),
    "seal": ("Sealed!", MINT),
    "early": ("Too early", _BLUSH),
    "late": ("Too late", _BLUSH),
    "upset": ("Not stunned!", _BLUSH),
}


def draw(battle: Battle, viewer: Viewer, hud: tuple[Panel, ...]) -> View:
    picture = _Picture()
    to_turn_up = battle.cards_to_turn_up() if viewer.phase == "muster" else battle.upset_cards()
    for card in sorted(battle.cards):
        spot = _Spot(picture, card, viewer.time, _facing(viewer, card))
        if foe := battle.foes.get(card):
            spot.foe(foe, battle.attack if battle.attack and battle.attack.card == card else None, battle, viewer)
        elif battle.begun and not battle.cards[card].face_up and card not in to_turn_up:
            spot.seal_mark()
        if card in to_turn_up and not viewer.outcome:
            spot.arrow("turn-up", 0.02, RED if foe else GOLD)
        if battle.notice and battle.notice.card == card and foe:
            spot.notice(battle.notice, foe.fighter.height)
        if viewer.outcome and viewer.outcome.winners:
            picture.bursts.append(
                Burst(f"confetti:{card}", 0.0, "confetti", spot.mount, radius=0.16, seconds=2.0, count=35, repeat=True)
            )
    for seat, player in viewer.inputs.players.items():
        if player.wand and player.wand.doubt:  # a pointer has no doubt, and no hand to hold a blade
            picture.nodes.append(Node(f"dagger:{seat}", "light_sword", on_wand(seat), scale=_DAGGER, shadow=False))
    hurt = 1 - (viewer.time - battle.hurt_at) / HURT_SECONDS
    vignette = _faded(RED, 0.75 * hurt) if hurt > 0 else None
    return View(viewer.time, tuple(picture.nodes), tuple(picture.labels), tuple(picture.bursts), hud, vignette)


def _facing(viewer: Viewer, card: str) -> Pose:
    """Towards the viewer, or for a spectator towards any player."""
    players, sighting = viewer.inputs.players, viewer.inputs.cards.get(card)
    seats = sorted(players, key=lambda seat: seat != viewer.seat)
    head = next((head for seat in seats if (head := players[seat].head)), None)
    if head is None or sighting is None:
        return Pose()
    return facing(sighting.place.pose.inverse() @ head.pose)


def _faded(colour: Colour, opacity: float) -> Colour:
    return (colour[0], colour[1], colour[2], _unit(opacity))


def _unit(value: float) -> float:
    return min(1.0, max(0.0, value))


@dataclass
class _Picture:
    nodes: list[Node] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    bursts: list[Burst] = field(default_factory=list)


@dataclass
class _Spot:
    """Draws on one card."""

    picture: _Picture
    card: str
    time: float
    facing: Pose

    @property
    def mount(self) -> Mount:
        return on_card(self.card)

    def at(self, height: float, forward: float = 0.0, spin: float = 0.0) -> Pose:
        return self.facing @ Pose((0.0, -forward, height), turn_about(UP, spin))

    def prop(self, name: str, model: str, pose: Pose, scale: float, tint: Colour) -> None:
        node = Node(f"{name}:{self.card}", model, self.mount, pose, scale, tint=tint, glow=1.0, shadow=False)
        self.picture.nodes.append(node)

    def burst(self, name: str, start: float, style: _Particles, height: float, colour: Colour, radius: float) -> None:
        burst = Burst(f"{name}:{self.card}", start, style, self.mount, (0.0, 0.0, height), colour, radius)
        if 0 <= self.time - start < burst.seconds:
            self.picture.bursts.append(burst)

    def label(self, name: str, text: str, height: float, colour: Colour, meter: float | None = None) -> None:
        """A caption just in front of the card if `height` is 0, and otherwise above it."""
        position = self.at(height, 0.0 if height else 0.04).position
        size = 0.021 if height else 0.013
        self.picture.labels.append(Label(f"{name}:{self.card}", text, self.mount, position, size, colour, meter))

    def arrow(self, name: str, height: float, colour: Colour) -> None:
        self.prop(name, "arrow", self.at(height + 0.006 * math.sin(6 * self.time)), 0.04, colour)

    def seal_mark(self, diameter: float = _SEAL) -> None:
        self.prop("seal", "seal", self.at(0.002), diameter, WHITE)

    def foe(self, foe: Foe, attack: Attack | None, battle: Battle, viewer: Viewer) -> None:
        fighter = foe.fighter
        self.burst("rise", foe.risen_at, "rise", 0.0, fighter.colour, 0.06)
        if foe.stance == "sealed":
            self._seal(foe)
            return
        self._body(foe, attack)
        if viewer.outcome:
            return
        if foe.stance == "stunned":
            self.prop("stars", "stars", self.at(fighter.height), 0.06, GOLD)
            self.arrow("turn-down", fighter.height + 0.02, MINT)
            self.label("stun", "FLIP!", 0.0, MINT, _unit((foe.stunned_until - self.time) / battle.wave.stun_seconds))
        elif foe.stance == "asleep":
            self.label("name", "z z z", 0.6 * fighter.height, WHITE)
        elif attack:
            self._telegraph(attack, foe)
        elif battle.wave.guard > 1 or viewer.phase != "fight":
            guard = foe.guard / battle.wave.guard if battle.wave.guard > 1 else None
            self.label("name", fighter.card.name, 0.0, fighter.colour, guard)

    def notice(self, notice: Notice, height: float) -> None:
        age = self.time - notice.time
        if age >= _NOTICE_SECONDS:
            return
        words, colour = _NOTICES[notice.event]
        text = f"{words} +{notice.points}" if notice.points else words
        self.label("notice", text, 0.6 * height + 0.03 * age, _faded(colour, 3 * (1 - age / _NOTICE_SECONDS)))
        if notice.event in ("parry", "perfect"):
            self.burst("sparks", notice.time, "sparks", height / 2, colour, 0.09)
            if age < _SLASH_SECONDS:
                share = age / _SLASH_SECONDS
                pose = self.at(height / 2, 0.04)
                pose = Pose(pose.position, compose(pose.rotation, turn_about((0.0, 1.0, 0.0), 1.2 * share - 0.6)))
                self.prop("slash", "slash", pose, 0.1 + 0.05 * share, _faded(colour, 1 - share))

    def _body(self, foe: Foe, attack: Attack | None) -> None:
        clip, start, speed = self._clip(foe, attack)
        grown = _unit((self.time - foe.risen_at) / _RISE_SECONDS)
        scale = foe.fighter.height * max(0.02, grown + 0.35 * math.sin(math.pi * grown))
        tint, lunge = WHITE, 0.0
        if foe.stance == "asleep":
            scale, tint = 0.55 * scale, (0.6, 0.6, 0.75, 1.0)
        if foe.upset:
            tint = (1.0, 0.45, 0.4, 1.0)
        if attack and attack.real_blow.style != "flame":
            lunge = _LUNGE * _unit(1 - abs(self.time - attack.real_blow.lands) / 0.25)
        flash = 0.7 * _unit(1 - (self.time - foe.parried_at) / _HIT_SECONDS) if attack is None else 0.0
        self.picture.nodes.append(
            Node(
                f"foe:{self.card}", foe.fighter.card.model, self.mount, self.at(0.0, lunge), scale,
                clip=clip, clip_start=start, clip_speed=speed, once=clip not in ("idle", "move", "stunned"),
                tint=tint, flash=flash,
            )
        )  # fmt: skip

    def _clip(self, foe: Foe, attack: Attack | None) -> tuple[str, float, float]:
        """The animation, when it began and how fast it plays."""
        flinch_ends = foe.parried_at + _HIT_SECONDS
        if attack:
            blow = attack.real_blow
            strikes = (blow.shows if blow.style == "flame" else blow.lands) - _STRIKE_LEAD
            if self.time >= strikes:
                return "attack", strikes, 1.0
            if self.time >= flinch_ends:
                winds = max(attack.since, flinch_ends)
                return "windup", winds, max(1.0, 1 / max(strikes - winds, 0.1))
        if self.time < flinch_ends:
            return "hit", foe.parried_at, 1.0
        if foe.stance == "stunned":
            return "stunned", flinch_ends, 1.0
        return "move" if foe.upset else "idle", foe.risen_at, 0.4 if foe.stance == "asleep" else 1.0

    def _telegraph(self, attack: Attack, foe: Foe) -> None:
        colour = foe.fighter.colour
        self.prop("target", "ring", self.at(0.001), TARGET_RING, RED if attack.spoiled else WHITE)
        for blow in attack.blows:
            if self.time < blow.shows:
                continue
            closed = _unit((self.time - blow.shows) / (blow.lands - blow.shows))
            diameter = WIDEST_RING + (TARGET_RING - WIDEST_RING) * closed
            name = f"{blow.shows:.2f}"
            self.prop(f"blow:{name}", "ring", self.at(0.002), diameter, _faded(colour, self._opacity(blow, closed)))
            if blow.style == "flame":
                height = foe.fighter.height * (0.7 + 1.2 * closed * (1 - closed))
                self.prop(f"flame:{name}", "orb", self.at(height, _FLAME_REACH * closed), 0.02 + 0.03 * closed, colour)
                orb = on_node(f"flame:{name}:{self.card}")
                embers = Burst(f"embers:{orb}", blow.shows, "rise", orb, ORIGIN, GOLD, 0.03, 0.5, 24, repeat=True)
                self.picture.bursts.append(embers)
            elif blow.style == "stomps":
                stomp = max(beat for beat in blow.beats if beat <= self.time)
                self.burst("stomp", stomp, "smoke", 0.0, colour, 0.08)
                self.label("count", str(blow.beats.index(stomp) + 1), foe.fighter.height + 0.02, colour)

    def _opacity(self, blow: Blow, closed: float) -> float:
        if blow.style == "feint":
            return (blow.lands - FEINT_FADES - self.time) / 0.1
        if blow.style == "stomps":  # the ring fades, and leaves the last beat to the ear
            return max(0.15, 2.5 - 3 * closed)
        return 0.4 + 3 * closed

    def _seal(self, foe: Foe) -> None:
        age, fighter = self.time - foe.sealed_at, foe.fighter
        size = _SEAL + 0.08 * _unit(1 - age / 0.3)
        self.seal_mark(size)
        self.burst("sealing", foe.sealed_at, "implode", 0.02, fighter.colour, 0.13)
        if age < _SINK_SECONDS:
            scale = fighter.height * (1 - (age / _SINK_SECONDS) ** 2)
            self.picture.nodes.append(
                Node(
                    f"foe:{self.card}", fighter.card.model, self.mount, self.at(0.0, spin=8 * age**2), scale,
                    clip="defeat", clip_start=foe.sealed_at, once=True, glow=age / _SINK_SECONDS,
                )
            )  # fmt: skip
