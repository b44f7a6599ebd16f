"""Seeded randomness whose whole state is one integer, so it snapshots exactly and is the same on every Python."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")
_WORD = 2**64


class Dice(Struct):
    """The SplitMix64 generator."""

    state: int

    @classmethod
    def seeded(cls, seed: int) -> "Dice":
        return cls(seed % _WORD)

    def random(self) -> float:
        """From 0 up to, but never, 1."""
        mixed = self.state = (self.state + 0x9E3779B97F4A7C15) % _WORD
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 % _WORD
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % _WORD
        return ((mixed ^ mixed >> 31) >> 11) / (1 << 53)

    def choice(self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())
