"""The FAISS index of the memories' vectors, and the file that it is cached in."""

import json
from pathlib import Path
from typing import Any
from zlib import crc32

import faiss
import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

Ids = NDArray[np.int64]
Mask = NDArray[np.bool_]
Scores = NDArray[np.floating[Any]]


class Vectors:
    """Half-precision vectors, scanned in full: exact, and at 100,000 still quicker than embedding the query."""

    def __init__(self, index: "faiss.IndexIDMap2 | None" = None) -> None:
        self._index = index

    def ids(self) -> Ids:
        return np.asarray(faiss.vector_to_array(self._index.id_map) if self._index else [], np.int64)

    def add(self, ids: Ids, vectors: Scores) -> None:
        if self._index is None:
            self._index = faiss.index_factory(vectors.shape[1], "IDMap2,SQfp16", faiss.METRIC_INNER_PRODUCT)
        self._index.add_with_ids(vectors, ids)

    def remove(self, ids: Ids) -> None:
        if self._index and len(ids):
            self._index.remove_ids(ids)

    def get(self, ids: Ids) -> Scores:
        return np.asarray(self._index.reconstruct_batch(ids) if self._index else np.empty((0, 0)), np.float32)

    def nearest(self, vector: Scores, among: Mask, limit: int) -> tuple[Ids, Scores]:
        """The filter acts inside the scan, so other people's closer vectors cannot crowd out the results."""
        if self._index is None:
            return np.empty(0, np.int64), np.empty(0, np.float32)
        bits = np.packbits(among, bitorder="little")
        selector = faiss.IDSelectorBitmap(bits)
        scores, ids = self._index.search(vector[None], limit, params=faiss.SearchParameters(sel=selector))
        return ids[ids >= 0], scores[ids >= 0]

    def save(self, file: Path, stamp: list[str | int]) -> None:
        """Replace the file in one step. `stamp` says which state of the database this is."""
        file.parent.mkdir(parents=True, exist_ok=True)
        body = faiss.serialize_index(self._index) if self._index else b""
        draft = file.with_suffix(".draft")
        with FileLock(file.with_suffix(".lock")):
            with draft.open("wb") as out:
                out.write(json.dumps([stamp, crc32(body)]).encode() + b"\n")
                out.write(body)
            draft.replace(file)

    @classmethod
    def load(cls, file: Path) -> "tuple[Vectors, list[str | int]]":
        """Raises `OSError` if it cannot be read and `ValueError` if it is damaged; FAISS sees only checked bytes."""
        with file.open("rb") as source:
            header, body = json.loads(source.readline(2000)), np.fromfile(source, np.uint8)
        match header:
            case [list(stamp), checksum] if checksum == crc32(body.data):
                try:
                    return cls(faiss.deserialize_index(body) if len(body) else None), stamp
                except RuntimeError as error:  # written by another version of FAISS
                    raise ValueError(file) from error
        raise ValueError(file)
