import pytest

import taquin
from taquin import _ladder


@pytest.fixture(scope="session")
def eight():
    return taquin.Table.build((3, 3))


@pytest.fixture(scope="session")
def fifteen():
    return taquin.Table.build((4, 4), memory=512 << 10)


@pytest.fixture
def ladders(monkeypatch):
    """The process's automatic tables, emptied for one test."""
    monkeypatch.setattr(_ladder, "_ladders", {})
    return _ladder._ladders
