"""Finding where the plan of a .cypher file scans what an index could find."""

import re
from importlib import resources
from pathlib import Path

from crossfoot.cypher.catalogue import statement

FOLDER = Path(str(resources.files("crossfoot.cypher")))
# Nodes of these kinds are many to a document, so no statement may go through all of one.
MANY = {"Crossfoot", "Cell", "Header", "Score"}
FEW_EDGES = (
    *("ABOUT", "HAS_FINDING", "HAS_QUERY", "HAS_TABLE", "SUSPECTS"),
    *("DRAFT_AFTER", "RESEMBLES"),
)
INDEXED = "id|path|sha256|source|name|key"


def statements():
    """All but those that define an index, and those whose job is the whole graph."""
    names = (it.relative_to(FOLDER).with_suffix("").as_posix() for it in FOLDER.rglob("*.cypher"))
    return sorted(
        name
        for name in names
        if not name.startswith("backup/")
        and not re.search(r"^(CREATE|DROP) (INDEX|CONSTRAINT)", statement(name), re.MULTILINE)
    )


def needless_scans(database, cypher):
    with database.session("WRITE") as session:
        plan = session.run(f"CYPHER replan=force EXPLAIN {cypher}").consume().plan
    steps = list(_steps(plan))
    filters = " ".join(details for kind, details in steps if kind == "Filter")
    return [
        f"{kind} {details}"
        for kind, details in steps
        if "Scan" in kind and not _lists_a_small_label(kind, details, filters)
    ]


def _lists_a_small_label(kind, details, filters):
    """As `documents` does. Picking from such a list by an indexed property is no listing."""
    if kind.endswith(("RelationshipTypeScan", "RelationshipTypesScan")):
        types = re.search(r":([\w|]+)\]", details)[1].split("|")
        return set(types) <= set(FEW_EDGES) and not re.search(
            rf"\.(?:{INDEXED}) = \$(?!auto)|\$\w+ IN \[", filters
        )
    if not kind.endswith(("ByLabelScan", "ByLabelsScan")):
        return False
    node, labels = details.split(":", 1)
    labels = set(re.findall(r"\w+", labels))
    one_of = rf"\b{re.escape(node)}\.(?:{INDEXED})\b"
    picked = re.search(rf"{one_of} (?:=|IN) \$(?!auto)|\$\w+ (?:= |IN \[[^\]]*){one_of}", filters)
    return not picked and not labels <= MANY


def _steps(plan):
    yield plan["operatorType"].partition("@")[0], plan["args"].get("Details", "")
    for child in plan.get("children", ()):
        yield from _steps(child)
