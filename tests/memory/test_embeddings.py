from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np

from memory.embeddings import Embedder
from tests.support.program import until


def test_threads_share_one_model_and_get_unit_vectors_in_order(embedder):
    texts = ["A rather longer sentence about invoices.", "Hola", "Hello", "Hola"]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: Embedder("paraphrase-multilingual-MiniLM-L12-v2").embed(texts), range(4)))
    alone = np.concatenate([embedder.embed([text]) for text in texts])
    assert all(np.allclose(vectors, alone, atol=1e-4) for vectors in results)
    assert np.allclose(np.linalg.norm(alone, axis=1), 1)


def test_nobody_waits_for_a_download(monkeypatch):
    arrived = Event()
    monkeypatch.setattr(Embedder, "_open", lambda self: arrived.wait(60))
    slow = Embedder("tests/slow-to-download")
    assert not slow.usable()
    assert slow.state.code == "downloading"
    assert not slow.usable()
    arrived.set()
    until(slow.usable)
