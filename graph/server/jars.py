"""Downloading Neo4j's jars. None enters the library folder before its SHA-256 has matched."""

import csv
import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from urllib.parse import urlsplit

import requests
from filelock import FileLock, Timeout

from crossfoot.core.errors import DatabaseError
from crossfoot.core.files import sha256_of
from crossfoot.core.progress import Advance, Reporter
from crossfoot.graph.server.folders import cache_folder
from crossfoot.graph.server.mirrors import find_repository

NEO4J_VERSION = "5.26.30"
_PARALLEL_DOWNLOADS = 6
_RETRIES = 3
_SILENCE_LIMIT = 60  # seconds
_ABOUT_CREDENTIALS = (
    " (check the user name and password; in Maven's settings.xml they can't be encrypted, and "
    "their variables must be set)"
)


@dataclass(frozen=True, slots=True)
class Jar:
    group: str
    artifact: str
    version: str
    classifier: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return "-".join(filter(None, (self.artifact, self.version, self.classifier))) + ".jar"

    @property
    def repository_path(self) -> str:
        return f"{self.group.replace('.', '/')}/{self.artifact}/{self.version}/{self.name}"


def neo4j_jars() -> list[Jar]:
    listing = resources.files(__package__).joinpath("jars.tsv").read_text("utf-8")
    _, *rows = csv.reader(listing.splitlines(), delimiter="\t")
    return [Jar(row[0], row[1], row[2], row[3], int(row[4]), row[5]) for row in rows]


def neo4j_library(reporter: Reporter) -> Path:
    """The folder that holds all of Neo4j, after downloading what it lacks."""
    folder = cache_folder() / f"neo4j-{NEO4J_VERSION}"
    fill_library(folder, neo4j_jars(), reporter)
    return folder


def fill_library(folder: Path, jars: Sequence[Jar], reporter: Reporter) -> None:
    if not _lacking(folder, jars):
        return
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / "download.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        reporter.say("Waiting for another crossfoot command, which is downloading Neo4j.")
        lock.acquire()
    try:
        if lacking := _lacking(folder, jars):
            size = sum(jar.size for jar in lacking)
            reporter.say(f"Downloading Neo4j {NEO4J_VERSION} ({size / 1e6:.0f} MB) to {folder}.")
            with reporter.progress("Downloading Neo4j", size, in_bytes=True) as advance:
                _download(folder, lacking, advance)
    finally:
        lock.release()


def _lacking(folder: Path, jars: Sequence[Jar]) -> list[Jar]:
    return [jar for jar in jars if not _is_whole(folder / jar.name, jar)]


def _is_whole(file: Path, jar: Jar) -> bool:
    return file.is_file() and sha256_of(file) == jar.sha256


def _download(folder: Path, jars: Sequence[Jar], advance: Advance) -> None:
    import pooch  # not at every start

    pooch.get_logger().setLevel(logging.WARNING)  # It tells addresses, which may hold a password.
    repository = find_repository()
    library = pooch.Pooch(
        folder,
        repository.url,
        registry={jar.name: f"sha256:{jar.sha256}" for jar in jars},
        urls={jar.name: f"{repository.url}/{jar.repository_path}" for jar in jars},
        retry_if_failed=_RETRIES,
    )
    # requests drops the credentials on a redirect to another host or port.
    downloader = pooch.HTTPDownloader(
        auth=repository.credentials, timeout=_SILENCE_LIMIT, chunk_size=1 << 16
    )

    def fetch(jar: Jar) -> int:
        with _explaining_failure(jar, folder, repository.url):
            # pooch leaves a file to its owner alone, and other users may share the cache.
            Path(library.fetch(jar.name, downloader=downloader)).chmod(0o644)
        return jar.size

    with ThreadPoolExecutor(_PARALLEL_DOWNLOADS) as pool:
        for size in pool.map(fetch, jars):
            advance(size)


@contextmanager
def _explaining_failure(jar: Jar, folder: Path, repository: str) -> Iterator[None]:
    try:
        yield
    except (requests.RequestException, ValueError) as error:
        raise DatabaseError(
            f"Neo4j's {jar.name} can't be downloaded from {urlsplit(repository).hostname}: "
            f"{_cause(error)}; run the command again to go on, or set CROSSFOOT_MAVEN_URL to a "
            "mirror or NEO4J_URI to your own server."
        ) from None  # A traceback would show the whole address.
    except OSError as error:
        raise DatabaseError(
            f"Neo4j's {jar.name} can't be saved in {folder}: {error.strerror}; mend that "
            "and run the command again, or set CROSSFOOT_CACHE to another folder."
        ) from error


def _cause(error: Exception) -> str:
    if isinstance(error, requests.HTTPError):
        status = error.response.status_code
        return f"it answered {status}{_ABOUT_CREDENTIALS if status in (401, 403) else ''}"
    if isinstance(error, requests.exceptions.SSLError):
        return "its certificate isn't trusted (REQUESTS_CA_BUNDLE names your own authority)"
    if isinstance(error, requests.RequestException):
        return "the connection failed"
    return "what arrived doesn't have the expected SHA-256"
