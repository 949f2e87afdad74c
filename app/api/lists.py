"""The user's CSV files of corrections and of seed names."""

from pathlib import Path
from typing import cast

from crossfoot.core.corrections import CONCEPT_ROLES, Correction, Seeds
from crossfoot.core.errors import RefusedFileError, UsageError
from crossfoot.core.results import Role


def read_corrections(path: Path) -> list[Correction]:
    from crossfoot.ingest.formats.lists import read_list

    corrections = []
    for line, row in read_list(path, ("kind", "role", "name", "value"), optional=("source",)):
        kind = row["kind"].lower()
        role = row["role"].lower() or ("metric" if kind == "direction" else "")
        value = row["value"].lower() if kind == "direction" else row["value"]
        try:
            corrections.append(
                Correction(kind, cast(Role, role), row["name"], value, row["source"])
            )
        except UsageError as error:
            raise RefusedFileError(path.name, f"line {line}: {error}") from None
    if not corrections:
        raise RefusedFileError(path.name, "the file is empty: it has no correction")
    return corrections


def read_seeds(path: Path) -> Seeds:
    """A file with a header and no names gives no seeds, which stands for the shipped ones."""
    from crossfoot.ingest.formats.lists import read_list

    names: dict[str, set[str]] = {role: set() for role in CONCEPT_ROLES}
    for line, row in read_list(path, ("role", "name")):
        if row["role"].lower() not in names or not row["name"]:
            cause = f"line {line} needs a name and one of the roles {', '.join(CONCEPT_ROLES)}"
            raise RefusedFileError(path.name, cause)
        names[row["role"].lower()].add(row["name"])
    return {role: sorted(names[role]) for role in CONCEPT_ROLES if names[role]}
