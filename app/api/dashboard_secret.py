"""What keeps a browser signed in to the dashboard from one start to the next."""

import secrets
from pathlib import Path

from crossfoot.core.files import replacing, reporting_write_errors
from crossfoot.graph.server.folders import home_folder

_BYTES = 32


def private_folder() -> Path:
    folder = home_folder() / "dashboard"
    with reporting_write_errors(folder):
        folder.parent.mkdir(0o700, parents=True, exist_ok=True)
        folder.mkdir(0o700, exist_ok=True)
        folder.chmod(0o700)  # A copy of the store may have lost its permissions.
    return folder


def lasting_secret() -> bytes:
    path = private_folder() / "secret"
    with reporting_write_errors(path):
        if not path.exists() or path.stat().st_size != _BYTES:
            with replacing(path, private=True) as file:
                file.write(secrets.token_bytes(_BYTES))
        return path.read_bytes()
