"""Where the user's own files go."""

import os
from pathlib import Path

import platformdirs

_APP = "fair-ludo"


def data_folder() -> Path:
    """Saved games. The folder may not exist yet."""
    return Path(os.environ.get("LUDO_DATA_DIR") or platformdirs.user_data_dir(_APP, appauthor=False))


def cache_folder() -> Path:
    """What can be made again, and so is safe to delete. The folder may not exist yet."""
    return Path(os.environ.get("LUDO_CACHE_DIR") or platformdirs.user_cache_dir(_APP, appauthor=False))
