"""Where the user's own files go. The bots import this in a browser too, which has no platformdirs."""

import os
from pathlib import Path

_APP = "fair-ludo"


def data_folder() -> Path:
    """Saved games. The folder may not exist yet."""
    from platformdirs import user_data_dir

    return Path(os.environ.get("LUDO_DATA_DIR") or user_data_dir(_APP, appauthor=False))


def cache_folder() -> Path:
    """What can be made again, and so is safe to delete. The folder may not exist yet."""
    from platformdirs import user_cache_dir

    return Path(os.environ.get("LUDO_CACHE_DIR") or user_cache_dir(_APP, appauthor=False))
