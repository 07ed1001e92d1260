"""The installed `cotejo` program, run as a user would: one command, or the whole app."""

import json
import os
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.databases import free_port

PROGRAM = str(Path(sys.executable).parent / "cotejo")


def until(condition, seconds=120):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return value


class Program:
    def __init__(self, data_dir, program=PROGRAM, **settings):
        self.data_dir, self.program = Path(data_dir), program
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.env = os.environ | {"COTEJO_DATA_DIR": str(data_dir)} | settings

    def start(self, *arguments, **options):
        command = [self.program, *map(str, arguments)]
        return subprocess.Popen(command, env=self.env, cwd=self.data_dir, text=True, **options)

    def run(self, *arguments, stdin=""):
        command = [self.program, *map(str, arguments)]
        return subprocess.run(command, env=self.env, cwd=self.data_dir, text=True, input=stdin, capture_output=True)

    def rows(self, *arguments, stdin=""):
        done = self.run(*arguments, "--json", stdin=stdin)
        assert done.stdout or not done.returncode, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    @contextmanager
    def working(self, core=None):
        """A worker's process, once it is ready. With `core`, it and its children run on that one alone."""
        pin = None if core is None else lambda: os.sched_setaffinity(0, [sorted(os.sched_getaffinity(0))[core]])
        with (log := self.data_dir / "worker.log").open("w") as output:
            process = self.start("worker", stdout=subprocess.DEVNULL, stderr=output, preexec_fn=pin)
        try:
            until(lambda: "ready" in log.read_text() or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            yield process
        finally:
            process.kill()
            process.wait()

    @contextmanager
    def serving(self, port=None):
        """The app's URL. It is killed at the end, as by a crash; its output is in `server.log`."""
        port, log = port or free_port(), self.data_dir / "server.log"
        url = f"http://127.0.0.1:{port}"

        def answers():
            assert server.poll() is None, log.read_text()
            with suppress(OSError), urllib.request.urlopen(f"{url}/api/health", timeout=5):
                return True

        with log.open("a") as output:
            server = self.server = self.start("serve", "--port", port, stdout=output, stderr=output)
        try:
            until(answers)
            yield url
        finally:
            server.kill()
            server.wait()
