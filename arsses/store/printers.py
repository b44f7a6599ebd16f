"""How much the printer shrank or enlarged each batch."""

from collections.abc import Callable
from functools import cache

from arsses.codes.payload import Kind, Payload, parse
from arsses.errors import UserError
from arsses.store.database import transaction

RULER_MM = 100.0
SMALLEST_CODE_M, LARGEST_CODE_M = 0.005, 5.0
_SHORTEST_MM, _LONGEST_MM = 40.0, 210.0  # from four pages on a sheet to A4 enlarged to A2


def save_ruler(batch: str, millimetres: float) -> float:
    """Note the measured length of a batch's ruler, and return the batch's scale."""
    if not parse(Payload(Kind.ANCHOR, 0, batch.upper()).text):
        raise UserError(f"{batch!r} is not a print batch: give the four characters printed beside the ruler.")
    if not _SHORTEST_MM <= millimetres <= _LONGEST_MM:
        raise UserError(
            f"The ruler cannot be {millimetres:g} mm long: measure it in millimetres, "
            f"from {_SHORTEST_MM:g} to {_LONGEST_MM:g}."
        )
    scale = millimetres / RULER_MM
    with transaction(writing=True) as saves:
        saves.execute("INSERT OR REPLACE INTO print_batches VALUES (?, ?)", (batch.upper(), scale))
    return scale


def printed_size(payload: Payload) -> float:
    """The side of a code as it really came out, in metres. It reads the disk: ask once a code, not once a frame."""
    with transaction(writing=False) as saves:
        row = saves.execute("SELECT scale FROM print_batches WHERE batch = ?", (payload.batch,)).fetchone()
    return payload.size * (float(row[0]) if row else 1.0)


def code_sizes(marker_size: float | None) -> Callable[[str], float | None]:
    """Every code is `marker_size`, if that is given. Otherwise our own are as large as their batch was printed."""
    if marker_size is not None and not SMALLEST_CODE_M <= marker_size <= LARGEST_CODE_M:
        raise UserError(
            f"--marker-size cannot be {marker_size:g}: "
            f"give the code's side in metres, from {SMALLEST_CODE_M:g} to {LARGEST_CODE_M:g}."
        )
    return cache(lambda text: marker_size or (printed_size(payload) if (payload := parse(text)) else None))
