"""A battle's rules, with no clock or screen: teams of six, three a side on a board of 8 by 8."""

from collections.abc import Sequence

from msgspec import Struct

from arsses.engine.dice import Dice
from arsses.titles.ghastly.kinds import Member
from arsses.titles.ghastly.techniques import BOOST, BURN, EFFECTS, MENDED, PUSHED, Cell, Technique, steps

SIDE, ON_BOARD = 8, 3
SWIFT = 12  # the Speed from which a Move is three steps instead of two
MIST_ROUND, MIST = 20, 5  # from this round every turn costs Energy, so that no battle lasts for ever


class Fighter(Struct):
    id: int
    side: int
    member: Member
    energy: int
    cell: Cell | None = None  # none while in reserve, or defeated
    effects: dict[str, int] = {}  # the turns that each has left

    @property
    def attack(self) -> int:
        return self.member.attack + self._boost("fury", "weaken")

    @property
    def defense(self) -> int:
        return self.member.kind.defense + self._boost("guard", "expose")

    @property
    def speed(self) -> int:
        return self.member.kind.speed + self._boost("haste", "slow")

    def damage_to(self, target: "Fighter", technique: Technique) -> int:
        return 0 if technique.boon else max(self.attack + technique.power - target.defense, 1)

    def suffers(self, technique: Technique) -> bool:
        """Whether its Effect lands. One that is still running is not renewed, so nobody is stunned for ever."""
        fresh = bool(technique.effect) and technique.effect not in self.effects
        return fresh and (technique.boon or technique.number > self.member.kind.resilience)

    def gain(self, energy: int) -> None:
        self.energy = min(max(self.energy + energy, 0), self.member.energy)

    def _boost(self, up: str, down: str) -> int:
        return BOOST * ((up in self.effects) - (down in self.effects))


class Blow(Struct, frozen=True):
    """What happened to one Ghastly, for showing."""

    fighter: int
    cell: Cell
    damage: int
    effect: str = ""


class Duel(Struct):
    fighters: list[Fighter]
    queue: list[int] = []  # who has yet to act in this round; the first is acting
    round: int = 0
    moved: bool = False

    @classmethod
    def between(cls, teams: Sequence[Sequence[Member]], dice: Dice) -> "Duel":
        members = [(side, member) for side, team in enumerate(teams) for member in team]
        duel = cls([Fighter(index, side, member, member.energy) for index, (side, member) in enumerate(members)])
        duel._call_reserves(dice)
        duel._open_round(dice)
        return duel

    @property
    def actor(self) -> Fighter:
        return self.fighters[self.queue[0]]

    @property
    def winners(self) -> tuple[int, ...]:
        """The side left standing, once there is only one. If the last two fall together, both."""
        standing = sorted({fighter.side for fighter in self.fighters if fighter.energy})
        return () if len(standing) == 2 else tuple(standing) or (0, 1)

    def board(self) -> dict[Cell, Fighter]:
        return {fighter.cell: fighter for fighter in self.fighters if fighter.cell}

    def reserves(self, side: int) -> list[Fighter]:
        return [each for each in self.fighters if each.side == side and each.energy and not each.cell]

    def moves(self) -> list[Cell]:
        """Where the actor can go, by orthogonal steps over empty cells."""
        actor, taken = self.actor, self.board()
        if self.moved or "bind" in actor.effects or not actor.cell:
            return []
        reached = {actor.cell}
        for _ in range(3 if actor.speed >= SWIFT else 2):
            beside = {cell for x, y in reached for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))}
            reached |= {cell for cell in beside if _on_board(cell) and cell not in taken}
        return sorted(reached - {actor.cell})

    def targets(self, technique: Technique) -> list[Cell]:
        """The cells on which the actor can use it. A Technique cannot spend the last Energy."""
        actor = self.actor
        if technique.cost >= actor.energy or not actor.cell:
            return []
        fitting = (cell for cell, each in self.board().items() if (each.side == actor.side) == technique.boon)
        return sorted(cell for cell in fitting if technique.reaches(actor.cell, cell))

    def touched(self, technique: Technique, target: Cell) -> dict[Cell, Fighter]:
        board = self.board()
        near = ((cell, each) for cell, each in board.items() if steps(cell, target) <= technique.splash)
        return {cell: each for cell, each in near if each.side == board[target].side}

    def move(self, cell: Cell) -> None:
        self.actor.cell, self.moved = cell, True

    def use(self, technique: Technique, target: Cell) -> list[Blow]:
        actor, blows = self.actor, []
        actor.energy -= technique.cost
        for cell, other in self.touched(technique, target).items():
            damage, lands = actor.damage_to(other, technique), other.suffers(technique)
            other.gain(-damage)
            if lands:
                self._affect(other, technique.effect, damage)
            blows.append(Blow(other.id, cell, damage, technique.effect if lands else ""))
        return blows

    def interchange(self, reserve: Fighter) -> None:
        """The one who leaves sheds its Effects."""
        actor = self.actor
        reserve.cell, actor.cell, actor.effects = actor.cell, None, {}

    def end_turn(self, dice: Dice) -> list[Blow]:
        """Effects wear on, reserves replace the fallen, and the next who can act is up."""
        blows = self._wear(self.actor)
        self.moved = False
        for fighter in self.fighters:
            fighter.cell = fighter.cell if fighter.energy else None
        if self.winners:
            return blows
        self.queue = [index for index in self.queue[1:] if self.fighters[index].cell]
        self._call_reserves(dice)
        if not self.queue:
            self._open_round(dice)
        stunned = self.actor.effects.get("stun") == EFFECTS["stun"].turns
        return blows + self.end_turn(dice) if stunned else blows

    def _wear(self, fighter: Fighter) -> list[Blow]:
        loss = BURN * ("burn" in fighter.effects) + MIST * (self.round >= MIST_ROUND)
        fighter.gain(-loss)
        fighter.effects = {name: turns - 1 for name, turns in fighter.effects.items() if turns > 1}
        return [Blow(fighter.id, fighter.cell, loss)] if loss and fighter.cell else []

    def _affect(self, other: Fighter, effect: str, damage: int) -> None:
        if effect == "mend":
            other.gain(MENDED)
        elif effect == "drain":
            self.actor.gain(damage // 2)
        elif effect == "push":
            self._push(other)
        else:
            other.effects[effect] = EFFECTS[effect].turns

    def _push(self, other: Fighter) -> None:
        assert self.actor.cell and other.cell
        across, along = other.cell[0] - self.actor.cell[0], other.cell[1] - self.actor.cell[1]
        dx, dy = (across // abs(across), 0) if abs(across) > abs(along) else (0, along // abs(along))
        for _ in range(PUSHED):
            if _on_board(behind := (other.cell[0] + dx, other.cell[1] + dy)) and behind not in self.board():
                other.cell = behind

    def _call_reserves(self, dice: Dice) -> None:
        for side, row in enumerate((1, SIDE - 2)):
            board = self.board()
            wanted = self.reserves(side)[: ON_BOARD - sum(each.side == side for each in board.values())]
            free = [(column, row) for column in range(1, SIDE - 1) if (column, row) not in board] if wanted else []
            for fighter, cell in zip(wanted, dice.shuffled(free), strict=False):
                fighter.cell = cell

    def _open_round(self, dice: Dice) -> None:
        self.round += 1
        self.queue = [each.id for each in sorted(dice.shuffled(self.board().values()), key=lambda each: -each.speed)]


def _on_board(cell: Cell) -> bool:
    return 0 <= cell[0] < SIDE and 0 <= cell[1] < SIDE
