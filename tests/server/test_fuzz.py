"""Schemathesis on every operation, with real ids so that it reaches past "not found"."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.lab import Lab
from tests.support.server import TOKEN


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """PostgreSQL refuses more values than SQLite does."""
    with Lab(tmp_path_factory.mktemp("fuzzed"), workers=1, log_level="error") as running:
        yield running


def test_no_request_gives_a_server_error(lab, simulated, tmp_path):
    dataset = lab.upload(simulated / "expression.tsv").json()["id"]
    job = lab.finish(lab.submit(dataset, resamples=5, shuffles=1))["id"]
    link = lab.client.post(f"/api/jobs/{job}/shares", json={"with_values": True}).json()["id"]
    ids = {"datasets": dataset, "jobs": job, "shared": link, "members": lab.invite("fuzzed")[0]}
    schema = lab.client.get("/api/openapi.json").json()
    genes = {"gene": "G01", "source": "G01", "target": "G02"}
    for path, methods in list(schema["paths"].items()):
        kind = path.split("/")[2]
        # The same code stands under both prefixes, so it is tried under one.
        if kind == "jobs" and path.replace("/jobs/", "/shared/") in schema["paths"]:
            del schema["paths"][path]
        for method, operation in methods.items():
            for parameter in operation.get("parameters", []):
                name = parameter["name"]
                if name == "id" and kind in ids and method != "delete":
                    parameter["schema"] = {"type": "string", "enum": [ids[kind]]}
                elif name in genes:
                    parameter["schema"] = {"anyOf": [{"enum": [genes[name]]}, parameter["schema"]]}
    (tmp_path / "schema.json").write_text(json.dumps(schema))
    options = {
        "url": lab.url,
        "header": f"Authorization: Bearer {TOKEN}",
        "checks": "not_a_server_error",
        "phases": "fuzzing",
        "max-examples": 12,
        "seed": 0,
        "generation-database": "none",
        "suppress-health-check": "all",
        "request-timeout": 120,
    }
    command = [Path(sys.executable).with_name("schemathesis"), "run", "schema.json"]
    command += [f"--{key}={value}" for key, value in options.items()]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert report.returncode == 0, report.stdout + report.stderr
