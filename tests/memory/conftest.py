import pytest

from memory.store import MemoryStore
from tests.support.remembering import real_embedder


@pytest.fixture(scope="session")
def embedder():
    return real_embedder()


@pytest.fixture
def store(engine, tmp_path, embedder):
    return MemoryStore(engine, tmp_path / "index", embedder)
