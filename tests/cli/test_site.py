import gzip
import json
import shutil
import subprocess
import sys

import pytest

from ludo.page.site import OWN_NAMES
from tests.cli.running import assert_refused, ludo
from tests.support.file_server import PYODIDE, needs_pyodide

pytestmark = needs_pyodide


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_a_second_run_replaces_the_sites_own_files_and_leaves_the_publishers(tmp_path):
    site = tmp_path / "new" / "site"
    assert ludo("site", site).returncode == 0  # through npm
    first = files_in(site)
    assert {name for name in first if not OWN_NAMES.match(name)} == {"index.html", "service-worker.js"}

    (site / "CNAME").write_text("ludo.test")
    (site / "ludo-page-0123456789ab").mkdir()
    (site / "ludo-part-duel-0123456789ab.bin").touch()
    assert ludo("site", site, "--pyodide", PYODIDE).returncode == 0
    assert files_in(site) == first | {"CNAME": b"ludo.test"}
    assert not (site / "ludo-page-0123456789ab").exists()

    # What is shipped of the package must run with nothing but the standard library.
    (listing,) = site.glob("ludo-page-*/parts.json")
    part = json.loads(listing.read_bytes())["runtime"]["ludo"]
    sources = b"".join(first[f"{part['folder']}/{piece}.bin"] for piece in part["pieces"])
    for name, source in json.loads(gzip.decompress(sources)).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source, encoding="utf-8")
    assert not (tmp_path / "ludo" / "clubs").exists()  # so a game outside any club loads none of their code
    program = "import ludo.device.routes, ludo.device.games_file, ludo.bots.strong"
    subprocess.run([sys.executable, "-E", "-S", "-c", program], cwd=tmp_path, check=True)


def test_without_npm_or_a_folder_it_says_what_to_install(tmp_path):
    assert_refused(ludo("site", tmp_path / "site", PATH=str(tmp_path)), "install Node.js")
    assert not (tmp_path / "site").exists()


def test_a_pyodide_that_is_not_the_pinned_one_is_refused(tmp_path):
    other = shutil.copytree(PYODIDE, tmp_path / "pyodide")
    with (other / "pyodide.asm.wasm").open("ab") as file:
        file.write(b"\0")
    assert_refused(ludo("site", tmp_path / "site", "--pyodide", other), "pyodide.asm.wasm")
    assert_refused(ludo("site", tmp_path / "site", "--pyodide", tmp_path), "has no pyodide.mjs")
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("folder", "cause"), [(".", "another site's index.html"), ("index.html", "is a file")]
)
def test_what_is_not_a_site_of_ours_is_never_written_over(tmp_path, folder, cause):
    (tmp_path / "index.html").write_text("mine")
    assert_refused(ludo("site", tmp_path / folder, "--pyodide", PYODIDE), cause)
    assert files_in(tmp_path) == {"index.html": b"mine"}


def test_only_a_web_address_is_linked_to(tmp_path):
    assert_refused(ludo("site", tmp_path, "--server", "javascript:alert(1)"), "https://")
