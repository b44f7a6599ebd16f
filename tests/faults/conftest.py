import pytest


@pytest.fixture
def disk():
    """`disk.fill()` makes every write to a file fail in this process, until `disk.free()` or the end of the test."""
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)

    class Disk:
        def fill(self):
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))

        def free(self):
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)

        def __enter__(self):
            return self

        def __exit__(self, *_):
            self.free()

    with Disk() as disk:
        yield disk
