"""Running the user's own Cypher: read-only, bounded, and away from files and the network."""

import re
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from itertools import islice
from typing import Any

import neo4j
from neo4j.exceptions import ClientError, TransientError
from neo4j.graph import Entity, Node, Path, Relationship

from crossfoot.core import subgraph
from crossfoot.core.errors import UsageError
from crossfoot.core.rows import Rows
from crossfoot.core.subgraph import Subgraph
from crossfoot.cypher.catalogue import statement
from crossfoot.graph.database import Database

_NOT_CODE = re.compile(
    r"""(?P<string>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
    r"|(?P<name>`[^`]*`)|//[^\r\n]*|/\*.*?\*/",
    re.DOTALL,
)
# Neo4j expands these before it parses, so one could spell a quote or a keyword unseen.
_ESCAPED_ASCII = re.compile(r"\\[uU]+00[0-7][0-9a-fA-F]")
_BUILT_IN_NAMESPACES = {
    *("date", "datetime", "localdatetime", "localtime", "time", "duration", "point", "vector"),
    *("coll", "db", "graph", "string", "uuid"),
}
_VERSION = re.compile(r"\A\s*CYPHER\s+\d+\s++(?![\w.]+\s*=)", re.IGNORECASE)  # without options
# Cypher reserves no word. Before one of these, `use` or `call` is a name and starts no clause.
_AFTER_A_NAME = (
    r"(?:AS|IN|IS|AND|OR|XOR|CONTAINS|(?:STARTS|ENDS)\s+WITH|WHEN|THEN|ELSE|END|FROM|WHERE"
    r"|ORDER\s+BY|GROUP\s+BY|ASC|ASCENDING|DESC|DESCENDING|SKIP|OFFSET|LIMIT|USING|UNION|NEXT"
    r"|MATCH|OPTIONAL|WITH|UNWIND|FOR|LET|FILTER|CALL|RETURN|FINISH)\b(?!\s*\.)"
)
_NAMESPACED_CALL = re.compile(r"(?<![\w`])([\w`]+)(?:\s*\.\s*[\w`]+)+\s*\(|(`)\s*\(")
# A plan doesn't list the operators of a subquery inside an expression, so the text is read too.
_REFUSED_CODE = {
    r"LOAD\s+CSV": "LOAD CSV reads files or the network",
    rf"(?<![a-z_.:$])CALL\b\s*+(?!{_AFTER_A_NAME})[\w`]+\s*[.(]": "it calls a procedure",
    rf"(?<![a-z_.:$])USE\b\s*+(?!{_AFTER_A_NAME})(?:[^\W\d]|[`(])": "USE leaves this database",
    r"(?:\A|[{;]|\bUNION(?:\s+ALL|\s+DISTINCT)?)\s*USE\s+\w": "USE leaves this database",
    r"\A\s*(?:EXPLAIN|PROFILE|CYPHER)\b": "it starts with EXPLAIN, PROFILE or options",
    r"\\": "it has a backslash outside a string",
}
_REFUSED_OPERATORS = ("LoadCSV", "ProcedureCall", "Show", "Terminate", "Transaction")
_SECONDS_OF_GRACE = 2

DEFAULT_SECONDS = 30.0
DEFAULT_MAX_ROWS = 10_000


def run(
    database: Database, cypher: str, parameters: dict[str, Any], seconds: float, max_rows: int
) -> Rows:
    return run_with_subgraph(database, cypher, parameters, seconds, max_rows)[0]


def run_with_subgraph(
    database: Database, cypher: str, parameters: dict[str, Any], seconds: float, max_rows: int
) -> tuple[Rows, Subgraph]:
    """The rows, and the nodes and relationships that they hold at any depth."""
    if not (0 < seconds <= 86_400 and max_rows > 0):
        raise UsageError("The time limit must be above 0 and at most a day, and the row cap 1 up.")
    _check_text(cypher)
    answer: Future[tuple[Rows, Subgraph]] = Future()

    def ask() -> None:
        try:
            answer.set_result(_ask(database, cypher, parameters, seconds, max_rows))
        except Exception as error:
            answer.set_exception(error)

    # Neo4j looks at its time limit between rows, but not within one long expression.
    threading.Thread(target=ask, daemon=True).start()
    try:
        return answer.result(seconds + _SECONDS_OF_GRACE)
    except TimeoutError:
        raise _too_slow(seconds) from None


def _ask(
    database: Database, cypher: str, parameters: dict[str, Any], seconds: float, max_rows: int
) -> tuple[Rows, Subgraph]:
    with database.session(neo4j.READ_ACCESS) as session:
        try:
            with session.begin_transaction(timeout=seconds) as transaction:
                _check_plan(transaction.run(f"EXPLAIN {cypher}", parameters).consume())
                result = transaction.run(cypher, parameters)
                records = [dict(record) for record in islice(result, max_rows + 1)]
                rows = Rows(list(result.keys()), _plain(records[:max_rows]))
                entities = _subgraph(transaction, records[:max_rows])
                transaction.rollback()
        except (ClientError, TransientError) as error:
            if "TransactionTimedOut" in (error.code or ""):
                raise _too_slow(seconds) from None
            message = (error.message or "").replace('"EXPLAIN ', '"        ')
            raise UsageError(f"Neo4j can't run the query: {message}") from None
        except (OverflowError, TypeError, ValueError) as error:
            raise UsageError(f"A parameter can't be sent to Neo4j: {error}") from None
    if len(records) > max_rows:
        rows.notes.append(f"The answer is cut at {max_rows:,} rows; raise the row cap for more.")
    return rows, entities


def _subgraph(transaction: neo4j.Transaction, records: list[dict[str, Any]]) -> Subgraph:
    found = list(dict.fromkeys(_entities(records)))
    nodes = {it.element_id: it for it in found if isinstance(it, Node)}
    edges = [
        subgraph.Relationship(it.element_id, it.type, start.element_id, end.element_id, _plain(it))
        for it in found
        if isinstance(it, Relationship)
        and (start := it.start_node) is not None
        and (end := it.end_node) is not None
    ]
    if ends := {end for it in edges for end in (it.start, it.end)} - nodes.keys():
        fetched = transaction.run(statement("schema/nodes_by_element_id"), ids=sorted(ends))
        nodes |= {node.element_id: node for (node,) in fetched}
    return Subgraph(
        [subgraph.Node(key, tuple(sorted(it.labels)), _plain(it)) for key, it in nodes.items()],
        [it for it in edges if it.start in nodes and it.end in nodes],
    )


def _entities(value: Any) -> Iterator[Entity]:
    if isinstance(value, Entity):
        yield value
    elif isinstance(value, Path):
        yield from (*value.nodes, *value.relationships)
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _entities(item)


def _check_text(cypher: str) -> None:
    if not cypher.strip():
        raise UsageError("The query is empty.")
    if _ESCAPED_ASCII.search(cypher):
        raise _refusal("it spells an ASCII character as a \\u escape")
    code = _NOT_CODE.sub(lambda it: "''" if it["string"] else "`" if it["name"] else " ", cypher)
    code = re.sub(r"[^\w!-~]", " ", code)  # Cypher knows more kinds of space than `\s` does.
    code = _VERSION.sub("", code)
    for pattern, reason in _REFUSED_CODE.items():
        if re.search(pattern, code, re.IGNORECASE):
            raise _refusal(reason)
    for call in _NAMESPACED_CALL.finditer(code):
        if (call[1] or call[2]).lower() not in _BUILT_IN_NAMESPACES:
            raise _refusal("it calls a function that isn't built in")


def _check_plan(summary: neo4j.ResultSummary) -> None:
    if summary.query_type != "r" or not summary.plan:
        raise _refusal("it writes to the database or administers it")
    if any(operator.startswith(_REFUSED_OPERATORS) for operator in _operators(summary.plan)):
        raise _refusal("it does more than match and return")


def _operators(plan: dict[str, Any]) -> Iterator[str]:
    yield plan["operatorType"]
    for child in plan.get("children", ()):
        yield from _operators(child)


def _refusal(reason: str) -> UsageError:
    return UsageError(
        f"The query is refused because {reason}: queries are read-only, on the graph."
    )


def _too_slow(seconds: float) -> UsageError:
    return UsageError(f"The query ran past its time limit of {seconds:g} seconds.")


def _plain(value: Any) -> Any:
    """A node or an edge becomes its properties, a path a list of them, and a date its ISO form."""
    if isinstance(value, Entity | dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return _plain([value.start_node, *(it for edge, node in steps for it in (edge.type, node))])
    if hasattr(value, "iso_format"):
        return value.iso_format()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.hex() if isinstance(value, bytes | bytearray) else value
