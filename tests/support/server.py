"""A real `genewire serve`, with its workers, on a free loopback port."""

import http.client
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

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


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, data_dir, command=(sys.executable, "-m", "genewire"), log=None, **settings):
        self.port, self.log = free_port(), log
        self.url, self.data_dir, self.command = f"http://127.0.0.1:{self.port}", data_dir, command
        self.settings = {
            f"GENEWIRE_{key.upper()}": str(value)
            for key, value in {"token": TOKEN, **settings}.items()
        }
        self.client, self.stranger = self.client_with(TOKEN), self.client_with(None)

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *error):
        self.stop()

    def client_with(self, token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx2.Client(base_url=self.url, headers=headers, timeout=300, trust_env=False)

    def environment(self):
        return os.environ | self.settings | {"GENEWIRE_DATA_DIR": str(self.data_dir)}

    def launch(self):
        command = [*self.command, "serve", "--no-browser", f"--port={self.port}"]
        options = {"cwd": self.data_dir, "stdout": self.log, "stderr": self.log}
        return [subprocess.Popen(command, env=self.environment(), **options)]

    def start(self):
        self.data_dir.mkdir(exist_ok=True)
        self.processes = self.launch()
        self.process = self.processes[0]
        wait_for(self._is_ready, 600, 0.1)

    def _is_ready(self):
        assert all(process.poll() is None for process in self.processes), "the server stopped"
        try:
            return self.stranger.get("/api/health").status_code == 200
        except httpx2.TransportError:
            return False

    def stop(self):
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            process.wait(20)

    def children(self, module=""):
        found = [child for top in self.processes for child in psutil.Process(top.pid).children()]
        return [p for p in found if p.status() != "zombie" and module in " ".join(p.cmdline())]

    def family(self):
        tops = [psutil.Process(process.pid) for process in self.processes]
        return tops + [child for top in tops for child in top.children(recursive=True)]

    def cli(self, *arguments):
        """A command of the operator's, with the server's settings."""
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(command, env=self.environment(), capture_output=True, text=True)

    def invite(self, name, **limits):
        """A new member's id, and a client that is signed in as them."""
        invitation = self.client.post("/api/members", json={"name": name, **limits}).json()
        return invitation["id"], self.client_with(invitation["token"])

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

    def submit(self, dataset, method="auto", **options):
        wish = {"dataset": dataset, "method": method, "options": options}
        response = self.client.post("/api/jobs", json=wish)
        assert response.status_code == 200, response.text
        return response.json()["id"]

    def job(self, job):
        """Asks again while the API or its database is restarting."""

        def answer():
            with suppress(httpx2.TransportError):
                response = self.client.get(f"/api/jobs/{job}")
                return response.status_code != 503 and response.json()

        return wait_for(answer, 120, 0.1)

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
