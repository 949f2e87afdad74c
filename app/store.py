"""The Python API for the graph. Rows are DataFrames, with their notes in `attrs["notes"]`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from crossfoot import correcting, library, questions
from crossfoot.api import FilePath, Paths, as_list, findings_frame, raise_refusals
from crossfoot.checking import check_graph
from crossfoot.connection import open_database
from crossfoot.core.corrections import Correction, Seeds
from crossfoot.core.errors import UsageError
from crossfoot.core.results import Role
from crossfoot.files import list_files
from crossfoot.flat_rows import to_frame
from crossfoot.graph import user_cypher
from crossfoot.graph.database import Address, Database
from crossfoot.pipeline import Options
from crossfoot.reading import Reading

if TYPE_CHECKING:
    import pandas as pd


def connect(
    uri: str | None = None,
    *,
    username: str = "neo4j",
    password: str | None = None,
    database: str | None = None,
) -> "Store":
    """The graph at `uri`, else at NEO4J_URI, else on the managed server, started if need be."""
    if uri is None and (password or database or username != "neo4j"):
        raise UsageError("A username, password or database needs the uri that it belongs to.")
    return Store(open_database(Address(uri, username, password, database) if uri else None))


class Store:
    """An open graph, as `connect` gives it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. A managed server stays up."""
        self._database.close()

    def ingest(
        self,
        paths: Paths,
        *,
        password: str | None = None,
        pdf_reader: str = "auto",
        workers: int = 1,
        learn: bool = True,
        seeds: FilePath | None = None,
    ) -> "pd.DataFrame":
        """What became of each document. Refusals are raised as in `extract`, after the rest."""
        reading = Reading(Options(password, pdf_reader), workers)
        files = list_files(as_list(paths))
        rows = library.ingest(self._database, files, reading, learn, _read_seeds(seeds))
        raise_refusals(reading)
        return to_frame(rows)

    def documents(self) -> "pd.DataFrame":
        return to_frame(self._database.rows("documents"))

    def remove(self, source: FilePath) -> None:
        """Delete the document with this name, path or id."""
        library.remove(self._database, os.fspath(source))

    def refresh(self, *, seeds: FilePath | None = None) -> None:
        """Run the models again on the stored tables."""
        library.refresh(self._database, _read_seeds(seeds))

    def check(self) -> "pd.DataFrame":
        """The stored findings. `attrs["coverage"]` says how much was and wasn't checked."""
        return findings_frame(check_graph(self._database))

    def top(
        self, dataset: str, metric: str, *, k: int = 10, setting: str | None = None
    ) -> "pd.DataFrame":
        return to_frame(questions.top(self._database, dataset, metric, k, setting))

    def conflicts(self, *, all: bool = False) -> "pd.DataFrame":
        return to_frame(questions.conflicts(self._database, all))

    def correct(self, kind: str, role: Role, name: str, value: str = "", source: str = "") -> int:
        """Store a correction, given as a row of a corrections file. Returns its number."""
        return correcting.correct(self._database, Correction(kind, role, name, value, source))

    def undo(self, number: int) -> None:
        """Take a correction back. The query `corrections` lists them."""
        correcting.undo(self._database, number)

    def query(
        self,
        name: str | None = None,
        *,
        cypher: str | None = None,
        params: dict[str, Any] | None = None,
        timeout: float = user_cypher.DEFAULT_SECONDS,
        max_rows: int = user_cypher.DEFAULT_MAX_ROWS,
    ) -> "pd.DataFrame":
        """A named query, or your own `cypher`, which is read-only and bounded by the two limits."""
        if name is not None and cypher is None:
            return to_frame(questions.ask(self._database, name, params or {}))
        if cypher is not None and name is None:
            return to_frame(
                user_cypher.run(self._database, cypher, params or {}, timeout, max_rows)
            )
        raise UsageError("Give either a query's name or cypher.")


def _read_seeds(file: FilePath | None) -> Seeds | None:
    return None if file is None else correcting.read_seeds(Path(file))
