"""What every benchmark shares: a row of the report, fair timing, and the memory of a family of processes."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Event, Thread

import psutil


@dataclass(frozen=True)
class Row:
    work: str
    figure: float
    baseline: str
    against: float
    unit: str
    limit: float | None = None
    """For the ratio of `figure` to `against`."""
    at_least: bool = False

    @property
    def ratio(self) -> float:
        return self.figure / self.against

    @property
    def met(self) -> bool:
        return self.limit is None or (self.ratio >= self.limit if self.at_least else self.ratio <= self.limit)


def rows_of(benchmark: str) -> list[Row]:
    """Run the module's `rows` in a scratch folder, away from any `.env`."""
    with TemporaryDirectory() as folder, chdir(folder):
        return list(import_module(f"benchmarks.{benchmark}").rows(Path(folder)))


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def in_turns(contenders: dict[str, Callable[[int], float]], rounds: int, warm_up: int = 1) -> dict[str, float]:
    """The median of each one's figures. They alternate, so that a slow spell of the machine falls on all."""
    figures = [[measure(number) for measure in contenders.values()] for number in range(warm_up + rounds)]
    return dict(zip(contenders, map(median, zip(*figures[warm_up:], strict=True)), strict=True))


def p95(figures: Sequence[float]) -> float:
    return quantiles(figures, n=20, method="inclusive")[-1]


@dataclass
class Peak:
    megabytes: float = 0


@contextmanager
def peak_memory(pid: int) -> Iterator[Peak]:
    """The resident memory of a process and its children together, sampled five times a second."""
    peak, done, root = Peak(), Event(), psutil.Process(pid)

    def sample() -> None:
        while not done.wait(0.2):
            with suppress(psutil.Error):
                resident = sum(process.memory_info().rss for process in [root, *root.children(recursive=True)])
                peak.megabytes = max(peak.megabytes, resident / 2**20)

    (sampler := Thread(target=sample)).start()
    try:
        yield peak
    finally:
        done.set()
        sampler.join()
