"""The package, built and installed away from the checkout."""

import shutil
import subprocess
import sys
import sysconfig

from genewire.kernel_cache import kernel_cache
from tests.browser.steps import run, upload, wait_until_drawn
from tests.support.server import Server, chromium, signed_in
from tests.support.shared import ROOT


def test_a_wheel_built_from_git_serves_the_application(tmp_path, simulated, monkeypatch):
    def call(*command, cwd=tmp_path):
        return subprocess.run(
            command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True
        ).stdout

    monkeypatch.delenv("PYTHONPATH", raising=False)
    repository = tmp_path / "repository"
    for name in call(
        "git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT
    ).splitlines():
        if (ROOT / name).exists():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
    call("git", "init", "--quiet", cwd=repository)
    call("git", "add", ".", cwd=repository)
    call(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "commit",
        "-qm",
        "All",
        cwd=repository,
    )
    call(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", f"git+file://{repository}")
    shutil.rmtree(repository)

    call(sys.executable, "-m", "venv", "--without-pip", "venv")
    python = tmp_path / "venv/bin/python"
    call(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--quiet",
        "--no-deps",
        *tmp_path.glob("*.whl"),
    )
    # The dependencies are borrowed. A folder named this way brings no editable install with it.
    packages = next((tmp_path / "venv").glob("lib/*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert call(python, "-c", "import genewire; print(genewire.__file__)").startswith(str(packages))

    # Without the mark that all is compiled, serve goes through its first start, and finds each
    # kernel that this checkout has compiled.
    for source in (ROOT / "core/genewire").rglob("*.py"):
        if (folder := kernel_cache(source)).exists():
            shutil.copytree(folder, tmp_path / "kernels" / folder.name, dirs_exist_ok=True)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))

    with (
        Server(tmp_path / "data", [tmp_path / "venv/bin/genewire"]) as server,
        chromium() as browser,
    ):
        assert server.client.post("/api/examples/yeast").json()["genes"] == 800
        page = signed_in(browser, server)
        upload(page, simulated / "expression.tsv")
        run(page)
        wait_until_drawn(page)
