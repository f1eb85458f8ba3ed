import gc

import pytest

import taquin
from taquin import _host


@pytest.fixture(scope="session")
def eight():
    return taquin.Table.build((3, 3))


@pytest.fixture(scope="session")
def fifteen():
    return taquin.Table.build((4, 4), memory=512 << 10)


class Cache:
    def __init__(self, folder):
        self.folder = folder

    def files(self):
        """The cache's files, once all are written. The process then knows no more than a new one."""
        self.restart()
        return sorted(self.folder.glob("*"))

    def restart(self):
        gc.collect()
        _host.free_hosts()


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    """Every test starts without tables, and has a cache of its own, as have the processes that it starts."""
    cache = Cache(tmp_path_factory.mktemp("cache") / "taquin")
    monkeypatch.setenv("TAQUIN_CACHE_DIR", str(cache.folder))
    monkeypatch.delenv("TAQUIN_CACHE_LIMIT", raising=False)
    _host.free_hosts()
    yield cache
    _host.free_hosts()
