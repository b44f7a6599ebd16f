"""Named numbers that only ever improve: best times, and how far a campaign has come."""

from arsses.errors import UserError
from arsses.signals.inputs import KeepRecords, Records
from arsses.store.database import transaction


def keep_records(request: KeepRecords) -> Records:
    better = "min" if request.lowest else "max"
    try:
        with transaction(writing=bool(request.values)) as saves:
            saves.executemany(
                "INSERT INTO records VALUES (?, ?, ?) "
                f"ON CONFLICT (title, name) DO UPDATE SET value = {better}(value, excluded.value)",
                [(request.title, name, value) for name, value in request.values.items()],
            )
            return Records(
                dict(saves.execute("SELECT name, value FROM records WHERE title = ? ORDER BY name", (request.title,)))
            )
    except UserError as error:
        return Records(problem=str(error))
