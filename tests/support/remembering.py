"""A memory store with the real embedding model, and short ways to use it."""

import json

import pytest

from memory import transfer
from memory.embeddings import Embedder, Unavailable
from memory.tables import Memory


def real_embedder():
    embedder = Embedder()
    try:
        embedder.load()
    except Unavailable as why:
        pytest.skip(f"the embedding model cannot be had: {why}")
    return embedder


def jsonl(*lines):
    return "\n".join(json.dumps({"content": line} if isinstance(line, str) else line) for line in lines).encode()


def tell(store, content, owner="ana", **fields):
    return store.add(Memory(owner=owner, content=content, **fields))


def load(store, *lines, owner="ana"):
    store.add_all(owner, transfer.read(jsonl(*lines)))


def found(store, query, owner="ana", limit=5, **options):
    return [hit.memory.content for hit in store.recall.search(query, [owner, ""], limit, **options)]
