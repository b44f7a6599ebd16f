from types import SimpleNamespace

import pytest

from tests.web.hosting import hosted


@pytest.fixture
def no_trackers():
    """Outdoors no picture is tracked, so these have no `track`."""
    return SimpleNamespace(ready=True, forget=lambda phone: None)


@pytest.fixture
def hub(no_trackers):
    with hosted(no_trackers) as hub:
        yield hub
