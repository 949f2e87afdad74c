"""Where the user's store and the shared downloads are kept."""

import os
from pathlib import Path

import platformdirs


def home_folder() -> Path:
    return _from_variable("CROSSFOOT_HOME", platformdirs.user_data_path("crossfoot", False))


def cache_folder() -> Path:
    return _from_variable("CROSSFOOT_CACHE", platformdirs.user_cache_path("crossfoot", False))


def _from_variable(name: str, default: Path) -> Path:
    return Path(os.environ.get(name) or default).expanduser().resolve()
