import pytest

from arsses.hub.web.workers import Workers
from tests.web.hosting import hosted, until


@pytest.fixture(scope="session")
def workers(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ARSSES_HOME", str(tmp_path_factory.mktemp("workers")))
        workers = Workers(1)
    until(lambda: workers.ready, seconds=400)  # the kernels may have to be compiled
    yield workers
    workers.close()


@pytest.fixture
def hub(workers):
    with hosted(workers) as hub:
        yield hub
