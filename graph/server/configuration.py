"""The managed server's files: its settings, its port and its password."""

import hashlib
import re
import secrets
import shutil
import socket
from pathlib import Path

from crossfoot.core.files import replacing
from crossfoot.core.resources import memory_limit

USERNAME = "neo4j"
_HASH_ROUNDS = 1024

_SETTINGS = """\
# crossfoot writes this file anew at each start.
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
dbms.usage_report.enabled=false
client.allow_telemetry=false
# LOAD CSV can reach neither files nor the network, whichever client asks.
dbms.security.allow_csv_import_from_file_urls=false
internal.dbms.cypher_ip_blocklist=0.0.0.0/0,::/0
server.memory.pagecache.size={cache_megabytes}m
# With the default logs, an empty store would take half a gigabyte.
db.tx_log.preallocate=false
db.tx_log.rotation.size=16m
db.tx_log.rotation.retention_policy=keep_none
"""


def write_settings(folder: Path) -> int:
    """Returns the port: the last one if it is free, so that other clients' settings stay good."""
    file = folder / "conf" / "neo4j.conf"
    last = re.search(rb"listen_address=[\d.]+:(\d+)", file.read_bytes()) if file.exists() else None
    port = _free_port(int(last[1]) if last else 0)
    file.parent.mkdir(exist_ok=True)
    cache_megabytes = min(256, memory_limit() // 16 // 2**20)
    file.write_text(_SETTINGS.format(port=port, cache_megabytes=cache_megabytes), encoding="utf-8")
    return port


def _free_port(preferred: int) -> int:
    try:
        # It binds as Neo4j does, so connections that are still closing don't count as taken.
        with socket.create_server(("127.0.0.1", preferred)) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError):
        if not preferred:
            raise
        return _free_port(0)


def read_password(file: Path) -> str | None:
    return file.read_text("utf-8", "replace").strip() or None if file.exists() else None


def has_password(file: Path, folder: Path) -> bool:
    """Without its data, Neo4j would start afresh with the password that everyone knows."""
    return read_password(file) is not None and (folder / "data").exists()


def set_password(file: Path, folder: Path) -> None:
    """Give a stopped server the password in the file, or a new one where that is lost."""
    # Neo4j reads auth.ini only into a new system database. That holds users, and no document.
    for kind in ("databases", "transactions"):
        if (system := folder / "data" / kind / "system").exists():
            shutil.rmtree(system)
    password = read_password(file) or secrets.token_hex(16)
    _write_private(folder / "data" / "dbms" / "auth.ini", _credentials(password))
    _write_private(file, password + "\n")


def _credentials(password: str) -> str:
    """A user in the form that `neo4j-admin dbms set-initial-password` writes."""
    salt = secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(_HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    return f"{USERNAME}:SHA-256,{digest.hex()},{salt.hex()},{_HASH_ROUNDS}:\n"


def _write_private(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with replacing(file, private=True) as output:
        output.write(text.encode())
