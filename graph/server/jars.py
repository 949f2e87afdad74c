"""Downloading Neo4j's jars. None enters the library folder before its SHA-256 has matched."""

import csv
import hashlib
import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from urllib.parse import urlsplit
from xml.etree import ElementTree

import requests
from filelock import FileLock, Timeout
from requests.adapters import HTTPAdapter, Retry

from crossfoot.core.errors import DatabaseError
from crossfoot.core.progress import Advance, Reporter
from crossfoot.graph.server.folders import cache_folder

NEO4J_VERSION = "5.26.30"
_PARALLEL_DOWNLOADS = 6
_SILENCE_LIMIT = 60  # seconds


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
                _Download(folder, advance).fetch_all(lacking)
    finally:
        lock.release()


def repository_url() -> str:
    if mirror := os.environ.get("CROSSFOOT_MAVEN_URL") or _mirror_in_maven_settings():
        return mirror.strip().rstrip("/")
    from jgo.constants import MAVEN_CENTRAL_URL

    return str(MAVEN_CENTRAL_URL)


def _mirror_in_maven_settings() -> str | None:
    try:
        settings = ElementTree.parse(Path.home() / ".m2" / "settings.xml")
    except (OSError, ElementTree.ParseError):
        return None
    for mirror in settings.iterfind(".//{*}mirror"):
        mirrored = {name.strip() for name in mirror.findtext("{*}mirrorOf", "").split(",")}
        if mirrored & {"*", "external:*", "central"} and "!central" not in mirrored:
            return mirror.findtext("{*}url")
    return None


def _lacking(folder: Path, jars: Sequence[Jar]) -> list[Jar]:
    return [jar for jar in jars if not _is_whole(folder / jar.name, jar)]


def _is_whole(file: Path, jar: Jar) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest() == jar.sha256


class _Download:
    def __init__(self, folder: Path, advance: Advance) -> None:
        self.folder = folder
        self.advance = advance
        self.repository = repository_url()
        self.abandoned = threading.Event()
        self.session = requests.Session()
        retries = Retry(total=3, backoff_factor=0.5, status_forcelist=(429, 500, 502, 503, 504))
        for scheme in ("http://", "https://"):
            self.session.mount(scheme, HTTPAdapter(max_retries=retries))

    def fetch_all(self, jars: Sequence[Jar]) -> None:
        with self.session, ThreadPoolExecutor(_PARALLEL_DOWNLOADS) as pool:
            try:
                for done in as_completed([pool.submit(self._fetch, jar) for jar in jars]):
                    done.result()
            finally:
                self.abandoned.set()
                pool.shutdown(cancel_futures=True)

    def _fetch(self, jar: Jar) -> None:
        partial = self.folder / f"{jar.name}.partial"
        try:
            self._save(jar, partial)
            if not _is_whole(partial, jar):
                raise self._failure(jar, "what arrived doesn't have the expected SHA-256")
            partial.replace(self.folder / jar.name)
        except requests.HTTPError as error:
            raise self._failure(jar, f"it answered {error.response.status_code}") from error
        except requests.exceptions.SSLError as error:
            cause = "its certificate isn't trusted (REQUESTS_CA_BUNDLE names your own authority)"
            raise self._failure(jar, cause) from error
        except requests.RequestException as error:
            raise self._failure(jar, "the connection failed") from error
        except OSError as error:
            raise DatabaseError(
                f"Neo4j's {jar.name} can't be saved in {self.folder}: {error.strerror}; mend that "
                "and run the command again, or set CROSSFOOT_CACHE to another folder."
            ) from error
        finally:
            partial.unlink(missing_ok=True)

    def _save(self, jar: Jar, file: Path) -> None:
        url = f"{self.repository}/{jar.repository_path}"
        with self.session.get(url, stream=True, timeout=_SILENCE_LIMIT) as response:
            response.raise_for_status()
            with file.open("wb") as output:
                for chunk in response.iter_content(1 << 16):
                    if self.abandoned.is_set() or output.tell() > jar.size:
                        return
                    output.write(chunk)
                    self.advance(len(chunk))

    def _failure(self, jar: Jar, cause: str) -> DatabaseError:
        host = urlsplit(self.repository).hostname  # The whole address may hold a password.
        return DatabaseError(
            f"Neo4j's {jar.name} can't be downloaded from {host}: {cause}; run the command again "
            "to go on, or set CROSSFOOT_MAVEN_URL to a mirror or NEO4J_URI to your own server."
        )
