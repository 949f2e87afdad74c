"""The caller's own neo4j driver, for the packages that may not import the driver themselves."""

from typing import TypeAlias

import neo4j

from crossfoot.core.errors import UsageError

Driver: TypeAlias = neo4j.Driver


def as_driver(given: object) -> Driver:
    if not isinstance(given, neo4j.Driver):
        raise UsageError(
            "Give a URI, or what neo4j.GraphDatabase.driver returns, "
            f"not a {type(given).__module__}.{type(given).__name__}."
        )
    return given
