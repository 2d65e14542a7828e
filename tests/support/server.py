"""A real `genewire serve`, with its workers, on a free loopback port."""

import http.client
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx2
import psutil
from playwright.sync_api import sync_playwright

TOKEN = "a-token-for-tests"


def wait_for(condition, seconds=60, pause=0.05):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"not within {seconds} s"
        time.sleep(pause)
    return result


class Server:
    def __init__(self, data_dir, command=(sys.executable, "-m", "genewire"), **settings):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url, self.data_dir, self.command = f"http://127.0.0.1:{self.port}", data_dir, command
        self.settings = {
            f"GENEWIRE_{key.upper()}": str(value)
            for key, value in {"token": TOKEN, **settings}.items()
        }
        options = {"base_url": self.url, "timeout": 300, "trust_env": False}
        self.client = httpx2.Client(headers={"Authorization": f"Bearer {TOKEN}"}, **options)
        self.stranger = httpx2.Client(**options)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        self.data_dir.mkdir(exist_ok=True)
        self.process = subprocess.Popen(
            [
                *self.command,
                "serve",
                "--no-browser",
                f"--port={self.port}",
                f"--data-dir={self.data_dir}",
            ],
            env=os.environ | self.settings,
            cwd=self.data_dir,
        )
        wait_for(self._is_ready, 300)

    def _is_ready(self):
        assert self.process.poll() is None, "the server stopped"
        try:
            return self.stranger.get("/api/health").status_code == 200
        except httpx2.TransportError:
            return False

    def stop(self):
        self.process.terminate()
        self.process.wait(20)

    def children(self, module=""):
        processes = psutil.Process(self.process.pid).children()
        return [p for p in processes if p.status() != "zombie" and module in " ".join(p.cmdline())]

    def upload(self, file, **companions):
        files = {
            key: (path.name, path.read_bytes())
            for key, path in {"file": file, **companions}.items()
        }
        return self.client.post("/api/datasets", files=files)

    def announce(self, path, size):
        """Begin an upload of `size` bytes, and send none of them."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=10)
        headers = {"Content-Length": size, "Content-Type": "multipart/form-data; boundary=x"}
        connection.request("POST", path, headers={**self.client.headers, **headers})
        return connection.getresponse()

    def submit(self, dataset, **options):
        response = self.client.post("/api/jobs", json={"dataset": dataset, "options": options})
        assert response.status_code == 200, response.text
        return response.json()["id"]

    def job(self, job):
        return self.client.get(f"/api/jobs/{job}").json()

    def finish(self, job, seconds=120):
        wait_for(lambda: self.job(job)["state"] not in {"queued", "running"}, seconds)
        return self.job(job)

    def edges(self, job):
        assert self.finish(job)["state"] == "done", self.job(job)
        return self.client.get(f"/api/jobs/{job}/edges.tsv").content


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


def signed_in(browser, server, width=1280, height=800):
    context = browser.new_context(
        viewport={"width": width, "height": height},
        permissions=["clipboard-read", "clipboard-write"],
    )
    page = context.new_page()
    page.goto(f"{server.url}/login?token={TOKEN}")
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def in_drawing(page, expression):
    """Evaluate JavaScript in which `cy` is the Cytoscape.js instance."""
    return page.evaluate(
        "() => "
        f"{{ const cy = document.querySelector('.canvas')?._cyreg?.cy; "
        f"return cy && ({expression}); }}"
    )
