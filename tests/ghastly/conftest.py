import pytest

from benchmarks.ghastly import MORNING, NO_TRACKERS
from tests.web.hosting import hosted


@pytest.fixture
def hub():
    """Place and time decide what appears, so its map's clock stands still."""
    with hosted(NO_TRACKERS) as hub:
        hub.ghastly.league.clock = lambda: MORNING
        yield hub
