"""Write this release's data directory: `python -m tests.server.releases.make`.

A real server makes it, through its API. Beside its files, the zip holds the edge table that every
later release must give for the run, and a backup that every later release must restore.
"""

import shutil
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from genewire.simulate import simulate
from tests.support.server import Server
from tests.support.shared import ROOT


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with tempfile.TemporaryDirectory() as temporary:
        made, folder = Path(temporary, "made"), Path(temporary, "data")
        simulate(genes=6, samples=40, knockouts=10, seed=0).save(made)
        with Server(folder, workers=1) as server:
            server.client = server.invite("A member", max_jobs=3)[1]
            dataset = server.upload(made / "expression.tsv", samples=made / "samples.tsv").json()
            job = server.submit(dataset["id"], resamples=10, shuffles=1)
            (folder / "edges.tsv").write_bytes(server.edges(job))
            server.client.patch(f"/api/jobs/{job}", json={"name": "A run", "note": "A note"})
            wish = {"view": {"threshold": 0.7}, "expires_in": 10**10}
            server.client.post(f"/api/jobs/{job}/shares", json=wish).raise_for_status()
            (folder / "member-token").write_text(server.client.headers["Authorization"].split()[1])
        server.cli("backup", folder / "backup.zip").check_returncode()
        with closing(sqlite3.connect(folder / "genewire.sqlite")) as tables:
            tables.execute("VACUUM")
        for path in (folder / "reserve", folder / "address", *folder.glob("broker.*")):
            path.unlink()
        shutil.make_archive(str(Path(__file__).with_name(version)), "zip", folder)


if __name__ == "__main__":
    main()
