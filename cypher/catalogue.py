"""Reading the .cypher files. Those beside this module are the named queries.

A named query opens with a comment: its purpose, a line for each parameter, and its columns.

    // The best methods.
    // $dataset: a dataset's name
    // $k = 10: how many
    // Columns: method, score
"""

import json
import re
from dataclasses import dataclass
from functools import cache
from importlib import resources
from itertools import takewhile
from typing import Any

_PARAMETER = re.compile(r"\$(?P<name>\w+)(?: = (?P<default>[^:]+))?: (?P<meaning>.+)")


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    meaning: str
    required: bool
    default: Any = None


@dataclass(frozen=True, slots=True)
class NamedQuery:
    name: str
    purpose: str
    parameters: tuple[Parameter, ...]
    columns: tuple[str, ...]


@cache
def statement(name: str) -> str:
    """The text of a file, named as `documents` or `store/create_cells`."""
    return resources.files(__package__).joinpath(f"{name}.cypher").read_text("utf-8")


@cache
def named_queries() -> dict[str, NamedQuery]:
    files = sorted(file.name for file in resources.files(__package__).iterdir())
    names = [file.removesuffix(".cypher") for file in files if file.endswith(".cypher")]
    return {name: _describe(name) for name in names}


def _describe(name: str) -> NamedQuery:
    comment = takewhile(lambda line: line.startswith("//"), statement(name).splitlines())
    head, columns = "\n".join(line[2:].strip() for line in comment).split("\nColumns:")
    purpose = " ".join(line for line in head.splitlines() if not line.startswith("$"))
    parameters = tuple(
        Parameter(it["name"], it["meaning"], not it["default"], json.loads(it["default"] or "null"))
        for it in _PARAMETER.finditer(head)
    )
    return NamedQuery(name, purpose, parameters, tuple(re.findall(r"\w+", columns)))
