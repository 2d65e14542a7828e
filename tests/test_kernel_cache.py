import os
import shutil
import subprocess
import sys
import time

from genewire.kernel_cache import kernel_cache, use
from tests.support.shared import ROOT


def test_a_folder_follows_the_sources_that_a_kernel_reaches_and_not_their_place(tmp_path):
    package = shutil.copytree(
        ROOT / "core/genewire",
        tmp_path / "genewire",
        ignore=shutil.ignore_patterns("__pycache__", "*.tsv"),
    )

    def folder_of_the_copy():
        code = "from genewire.kernel_cache import *; "
        code += "print(kernel_cache(Path('genewire/network/paths.py').resolve()))"
        return subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)

    ours = f"{kernel_cache(ROOT / 'core/genewire/network/paths.py')}\n"
    assert folder_of_the_copy() == ours
    with (package / "compiled.py").open("a") as file:
        file.write("# edited\n")
    assert folder_of_the_copy() != ours


def test_a_new_folder_clears_away_only_those_that_long_went_unused(tmp_path):
    unused, used_again, recent, foreign = (
        tmp_path / name for name in ("a" * 16, "b" * 16, "c" * 16, "notebooks_0123")
    )
    for folder, days in ((unused, 31), (used_again, 31), (recent, 29), (foreign, 400)):
        folder.mkdir()
        (folder / "kernel.nbc").touch()
        os.utime(folder, (time.time() - days * 24 * 3600,) * 2)
    use(used_again)
    assert unused.exists()
    use(tmp_path / ("d" * 16))
    assert set(tmp_path.iterdir()) == {used_again, recent, foreign, tmp_path / ("d" * 16)}
