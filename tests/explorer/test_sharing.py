import base64
import gzip
import json
import re

import pandas as pd

from tests.support.data import chain


def unpacked(page):
    return gzip.decompress(base64.b64decode(re.search(r'octet-stream">([^<]*)', page)[1])).decode()


def test_a_link_without_values_reveals_no_sample_by_any_route(server, tmp_path):
    values = chain(40).rename(columns=lambda name: f"patient-{name}")
    values.to_csv(tmp_path / "values.csv")
    sheet = pd.DataFrame({"sample": values.columns, "ward": ["secret-a"] * 30 + ["secret-b"] * 10})
    sheet.to_csv(tmp_path / "sheet.csv", index=False)
    dataset = server.upload(tmp_path / "values.csv", samples=tmp_path / "sheet.csv").json()["id"]
    job = server.submit(dataset, resamples=20, where="ward=secret-a")
    server.finish(job)
    link = "/api/shared/" + server.client.post(f"/api/jobs/{job}/shares").json()["id"]
    get, post = server.stranger.get, server.stranger.post

    refused = [
        *(get(f"{link}/{path}") for path in ("samples", "evidence?row=0", "profile?gene=A")),
        get(f"{link}/network.html?with_values=true"),
        post(f"{link}/values", json={"genes": ["A"]}),
        post(f"{link}/export", json={"format": "html", "with_values": True}),
    ]
    assert {answer.status_code for answer in refused} == {403}
    answers = [get(f"{link}/{path}") for path in ("about", "network", "methods", "modules")]
    for suffix in ("tsv", "graphml", "sif", "cx2", "cyjs"):
        answers.append(post(f"{link}/export", json={"format": suffix}))
    assert {answer.status_code for answer in answers} == {200}
    owners = server.client.get(f"/api/jobs/{job}/network.html").text
    pages = [unpacked(get(f"{link}/network.html").text), unpacked(owners)]
    assert not re.search("patient|secret", " ".join([*(answer.text for answer in answers), *pages]))
    assert not any("values" in json.loads(page) for page in pages)
    full = server.client.get(f"/api/jobs/{job}/network.html?with_values=true").text
    assert "patient-sample3" in unpacked(full)
    assert post(f"{link}/export", json={"format": "tsv", "rows": [999]}).status_code == 422
