"""What a match of Super Lasercon remembers."""

from typing import Literal

from msgspec import Struct

from arsses.engine.dice import Dice
from arsses.geometry.pose import Vec3
from arsses.signals.inputs import Seat
from arsses.titles.super_lasercon import content
from arsses.titles.super_lasercon.content import FULL_HP, ITEMS, SIDEARM, WEAPONS
from arsses.titles.super_lasercon.locks import Lock


class Fighter(Struct):
    bound_for: int | None = None  # a spawn zone; the gun is dead until it is reached
    hp: int = FULL_HP
    shield: int = 0
    weapon: str = SIDEARM
    fired: str = SIDEARM  # the weapon of their latest shot
    ammunition: dict[str, int] = {}  # of the weapons found
    items: dict[str, int] = {}
    lock: Lock | None = None  # of the Box that they are near
    in_cover: bool = False  # standing inside a piece of it
    defeats: int = 0
    safe_until: float = 0.0
    scanning_until: float = 0.0
    hurt_at: float = -9.0
    struck_at: float = -9.0  # when they last hit someone
    info: tuple[tuple[float, str], ...] = ()

    @property
    def picking(self) -> bool:
        return bool(self.lock and self.lock.shot)

    def open_box(self, dice: Dice) -> str:
        """Take what is inside, and name it. It is never something that would be of no use."""
        kinds = ["Weapon", "Weapon", "Object"]
        kinds += ["Medikit"] * (self.hp < FULL_HP) + ["Armor"] * (self.shield < content.FULL_SHIELD)
        prize = dice.choice(kinds)
        if prize == "Medikit":
            self.hp = min(self.hp + content.MEDIKIT_HP, FULL_HP)
        elif prize == "Armor":
            self.shield = min(self.shield + content.ARMOR_SHIELD, content.FULL_SHIELD)
        elif prize == "Weapon":
            prize = self.weapon = dice.choice([name for name in WEAPONS if name != SIDEARM])
            self.ammunition[prize] = self.ammunition.get(prize, 0) + (WEAPONS[prize].ammunition or 0)
        else:
            prize = dice.choice(list(ITEMS))
            self.items[prize] = min(self.items.get(prize, 0) + ITEMS[prize].in_a_box, content.MOST_OF_AN_ITEM)
        return prize


class Charge(Struct):
    kind: str  # "Grenade" or "Mine"
    owner: Seat
    start: Vec3
    place: Vec3
    time: float


class Flash(Struct, frozen=True):
    """Something brief to draw."""

    kind: Literal["miss", "hit", "blast", "opened"]
    time: float
    seat: Seat
    start: Vec3
    end: Vec3
    weapon: str = SIDEARM
