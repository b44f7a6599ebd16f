"""The seven printed cards."""

from arsses.codes.payload import Kind
from arsses.codes.printables import FoldCard

CARDS: tuple[FoldCard, ...] = (
    FoldCard(Kind.FIGHTER, 1, "Bramble", "bramble", "All thorn, no rose", "One big swing. Meet the ring.", 1),
    FoldCard(
        Kind.FIGHTER, 2, "Cinder", "cinder", "Never plays with just one match", "Wait for the flame to arrive.", 1
    ),
    FoldCard(Kind.FIGHTER, 3, "Gloom", "gloom", "Half of it is a lie", "Let the false rings go.", 2),
    FoldCard(Kind.FIGHTER, 4, "Boulder", "boulder", "Late, and very heavy", "Three stomps. Hit on four.", 2),
    FoldCard(Kind.FIGHTER, 5, "Volt", "volt", "Always strikes twice", "Two quick counters.", 3),
    FoldCard(Kind.FIGHTER, 6, "Frost", "frost", "Winter keeps perfect time", "Three even beats.", 3),
    FoldCard(Kind.FIGHTER, 7, "Sovereign", "sovereign", "One seal will not hold it", "It knows all their tricks.", 5),
)
