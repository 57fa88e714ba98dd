"""Puts the site in a folder, which may hold an earlier version and files of the publisher's own."""

import shutil
from pathlib import Path

from ludo.core.errors import LudoError
from ludo.page.site import INDEX, INDEX_MARK, OWN_NAMES, SERVICE_WORKER


def check_folder(folder: Path) -> None:
    index = folder / INDEX
    if folder.exists() and not folder.is_dir():
        raise LudoError(f"{folder} is a file: name a folder for the site")
    is_ours = index.is_file() and INDEX_MARK in index.read_bytes()
    if not is_ours and (taken := [name for name in (INDEX, SERVICE_WORKER) if (folder / name).exists()]):
        raise LudoError(f"{folder} has another site's {taken[0]}: name a folder of its own for this one")


def write_site(folder: Path, contents: dict[str, bytes]) -> None:
    """Stopped at any point, it leaves a site that works."""
    for address, content in contents.items():
        path, draft = folder / address, folder / ".ludo-draft"
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        draft.replace(path)
    current = {address.partition("/")[0] for address in contents}
    for path in folder.iterdir():
        if OWN_NAMES.fullmatch(path.name) and path.name not in current:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
