"""Legal moves as a few things to point at in turn: a cell, a card in the hand, or a button."""

from msgspec import Struct

from arsses.titles.monster_cards.duel import NONE, Duel, Move, MoveKind
from arsses.titles.monster_cards.grid import NOWHERE, Cell
from arsses.titles.monster_cards.moves import cost_of, legal_moves


class Held(Struct, frozen=True):
    """Any copy of a card in the hand."""

    name: str


Step = Cell | Held | str  # a string is a button's label
Path = tuple[Step, ...]
UNDO, BACK, WAIT, END_TURN, PASS, DISCARD = "Undo", "Back", "Wait", "End turn", "Pass", "To Graveyard"


class Offer(Struct, frozen=True, array_like=True):
    step: Step
    kind: MoveKind | None = None  # of the move that it completes


def path_of(duel: Duel, move: Move) -> Path:
    cost = cost_of(duel, move)
    aim = () if move.cell == NOWHERE else (move.cell,)
    match move.kind:
        case "place":
            return aim
        case "move" | "swap" | "attack":
            return duel.units[move.unit].cell, *aim
        case "skill":
            return duel.units[move.unit].cell, f"Skill ({cost})", *aim
        case "discard":
            return Held(duel.card(move.card).name) if move.unit == NONE else duel.units[move.unit].cell, DISCARD
        case "summon":
            tribute = () if move.tribute == NONE else (duel.units[move.tribute].cell,)
            return Held(duel.card(move.card).name), f"{'Special' if move.option else 'Summon'} ({cost})", *tribute, *aim
        case "spell":
            label = f"{move.option + 1}: {duel.effect(move).do.capitalize()} ({cost})"
            return Held(duel.card(move.card).name), label, *aim
        case "support" | "sacrifice":
            return f"{move.kind.capitalize()} ({cost})", duel.units[move.unit].cell
        case "draw":
            return (f"Draw ({cost})",)
    return (END_TURN if move.kind == "end" else PASS,)


def moves_by_path(duel: Duel, path: Path) -> dict[Path, Move]:
    """The legal moves that begin with these steps. Of equal ones the last is kept: a Spell already cast this turn."""
    paths = {path_of(duel, move): move for move in legal_moves(duel)}
    return {whole: move for whole, move in paths.items() if whole[: len(path)] == path}


def offers(moves: dict[Path, Move], depth: int) -> list[Offer]:
    following = {whole[depth]: move.kind if len(whole) == depth + 1 else None for whole, move in moves.items()}
    return [Offer(step, kind) for step, kind in following.items()]


def hastened(duel: Duel, path: Path) -> Path:
    """The path past its next button, if that is the only way to play the card and is not the last step."""
    if len(path) != 1 or not isinstance(path[0], Held):
        return path
    ways = [whole for whole in moves_by_path(duel, path) if whole[1] != DISCARD]
    only_one = len({whole[1] for whole in ways}) == 1 and len(ways[0]) > 2
    return ways[0][:2] if only_one else path
