"""Recall over 100,000 memories, beside embedding the query alone, and against scoring every memory.

Run as `python -m benchmarks.recall_speed [--memories N]`. Embedding that many texts would take most of an hour, so
each memory joins a vendor, a statement and a remark, and its vector is the normalised sum of the real model's vectors
for those three. The queries are embedded for real.
"""

import argparse
import json
import random
import resource
import tempfile
import time
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from itertools import product
from pathlib import Path
from statistics import mean, median

import numpy as np
import yaml

from agent.people import Actor
from memory.embeddings import Embedder
from memory.store import MemoryStore
from memory.vectors import Scores
from workspace.workspace import Workspace

ASKER = Actor("asker")
TRADES = ["Aceros", "Frutas", "Talleres", "Grúas", "Envases", "Logistics", "Foods", "Metals", "Labs", "Textiles"]
SYLLABLES = ["ba", "ce", "di", "fo", "gu", "la", "mer", "nor", "sol", "tar"]


class Composed(Embedder):
    def __init__(self, parts: Sequence[str]) -> None:
        super().__init__()
        self._parts = dict(zip(parts, super().embed(parts), strict=True))

    def embed(self, texts: Sequence[str]) -> Scores:
        sums = np.array([sum(self._parts[part] for part in text.split(" | ")[:3]) for text in texts])
        return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True))


def fill(workspace: Workspace, count: int, chance: random.Random) -> list[str]:
    """Store the memories, and return questions about them."""
    cases = yaml.safe_load(Path(__file__).with_name("recall_bilingual.yaml").read_text(encoding="utf-8"))
    facts, remarks = ([case["fact"] for case in cases[part]] for part in ("tuning", "held_out"))
    vendors = [f"{trade} {a.title()}{b}" for trade, a, b in product(TRADES, SYLLABLES, SYLLABLES)]
    lines = [
        {
            "content": " | ".join([*map(chance.choice, (vendors, facts, remarks)), f"REF-{number:06}"]),
            "created_at": str(date(2023, 1, 1) + timedelta(number * 1000 // count)),
        }
        for number in range(count)
    ]
    workspace.memories.import_lines(ASKER, ASKER.name, "many.jsonl", "\n".join(map(json.dumps, lines)).encode())
    composed = Composed(vendors + facts + remarks)
    MemoryStore(workspace.engine, workspace.data_dir / "index", composed).recall.catch_up()
    questions = [text for case in cases["tuning"] for key, text in case.items() if key != "fact"]
    endings = (lambda: "", lambda: chance.choice(vendors), lambda: f"REF-{chance.randrange(count):06}")
    return [f"{question} {endings[i % 3]()}".strip() for i, question in enumerate(questions)]


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def measure(count: int = 100_000) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(data_dir=folder, database_url=None)
        questions = fill(workspace, count, random.Random(0))
        memories, embedder = workspace.memories, workspace.embedder
        first = milliseconds(memories.search, ASKER, "warm up")
        pairs = [(milliseconds(embedder.embed, [q]), milliseconds(memories.search, ASKER, q, 10)) for q in questions]
        found = []
        for question in questions:
            exact = memories.store.recall.search(question, [ASKER.name], 10, exhaustive=True)
            quick = memories.search(ASKER, question, 10)
            found.append(len({hit.rank.id for hit in exact} & {hit.rank.id for hit in quick}) / len(exact))
    embedding, recall = map(median, zip(*pairs, strict=True))
    return {
        "embedding ms": embedding,
        "recall ms": recall,
        "ratio": recall / embedding,
        "share of exact top 10": mean(found),
        "first search ms": first,
        "peak MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memories", type=int, default=100_000)
    for name, value in measure(parser.parse_args().memories).items():
        print(f"{name:24} {value:.3f}")
