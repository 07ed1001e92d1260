"""Start a local Tryton with sample data. Run it with .venv-tryton/bin/python.

The database is built once, kept in the user's cache, and copied into `--folder`. Delete that folder to start afresh.
"""

import argparse
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parent
DATABASE, USER, PASSWORD = "erp", "admin", "local-tryton"


def environment(folder: Path) -> dict[str, str]:
    return {"TRYTOND_DATABASE__URI": "sqlite://", "TRYTOND_DATABASE__PATH": str(folder)}


def built() -> Path:
    """The folder with the sample database, which takes about a minute to build."""
    sample = SCRIPTS / "tryton_sample.py"
    digest = hashlib.sha256(sample.read_bytes() + version("trytond").encode()).hexdigest()[:12]
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cotejo"
    cache.mkdir(parents=True, exist_ok=True)
    ready, building = cache / f"tryton-{digest}", cache / "tryton-building"
    with open(cache / "tryton.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not ready.exists():
            print("Building the sample database, once…", flush=True)
            shutil.rmtree(building, ignore_errors=True)
            building.mkdir()
            (building / f"{DATABASE}.sqlite").touch()
            (building / "password").write_text(PASSWORD)
            env = os.environ | environment(building) | {"TRYTONPASSFILE": str(building / "password")}
            admin = [sys.executable, "-c", "from trytond.cli.admin import main; main()", "-d", DATABASE]
            modules = ["-u", "purchase", "bank", "--activate-dependencies"]
            subprocess.run([*admin, *modules], env=env, input=b"\n", stdout=subprocess.DEVNULL, check=True)
            subprocess.run([sys.executable, sample, DATABASE, building / "invoices"], env=env, check=True)
            building.rename(ready)
    return ready


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--folder", type=Path, default=Path(".tryton"))
    parser.add_argument("--build", action="store_true", help="only build the database")
    options = parser.parse_args()
    if options.build:
        built()
        return
    folder = options.folder.resolve()
    if not (folder / f"{DATABASE}.sqlite").exists():
        shutil.copytree(built(), folder, dirs_exist_ok=True)
    os.environ.update(environment(folder), TRYTOND_DATABASE_NAMES=DATABASE)

    from trytond.application import app
    from werkzeug.serving import make_server

    server = make_server("127.0.0.1", options.port, app)  # one thread: on SQLite, Tryton's writers starve each other
    print(f"COTEJO_TRYTON_URL=http://127.0.0.1:{server.port}")
    print(f"COTEJO_TRYTON_DATABASE={DATABASE}\nCOTEJO_TRYTON_USER={USER}\nCOTEJO_TRYTON_PASSWORD={PASSWORD}")
    print(f"# Put these in .env, run `cotejo erp pull`, then review the files in {folder / 'invoices'}", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
