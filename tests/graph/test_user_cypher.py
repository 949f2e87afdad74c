import pytest
from graph_reading import run_cypher, snapshot
from loopback import serving

from crossfoot.core.errors import DatabaseError, UsageError
from crossfoot.graph import user_cypher
from crossfoot.graph.schema.versioning import SCHEMA_VERSION

CYPHER_25 = ["coll.sort", "string.join"]


def ask(database, cypher, seconds=30, max_rows=100, **parameters):
    return user_cypher.run(database, cypher, parameters, seconds, max_rows)


@pytest.mark.parametrize(
    "cypher",
    [
        "CREATE (:Note)",
        "MATCH (n) DETACH DELETE n",
        "MATCH (n) SET n.version = 9 RETURN n",
        "MATCH (n) CALL (n) { REMOVE n.id } RETURN 1",
        "DROP CONSTRAINT crossfoot_id",
        "CREATE USER reader SET PASSWORD 'long enough'",
        "CALL dbms.listConfig()",
        "CALL/* a comment */`db`.labels()",
        "RETURN CASE WHEN true THEN COLLECT { CALL db.labels() YIELD label RETURN label } END",
        "CALL db.labels",
        "SHOW TRANSACTIONS",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "USE system RETURN 1",
        "USE (system) RETURN 1",
        "USE end RETURN 1",
        "WITH 1 AS use CALL { WITH use USE system RETURN 1 AS it } RETURN it",
        "WITH 1 AS call RETURN COLLECT { CALL in.plugin() YIELD it RETURN it }",
        "CYPHER 5 USE end RETURN 1",
        "CYPHER 5 PROFILE RETURN 1",
        "CYPHER 5  runtime=slotted RETURN 1",
        "RETURN apoc.coll.sort([1])",
        "PROFILE RETURN 1",
        "RETURN plugin.read('file')",
        "RETURN `plugin`.`read`('file')",
    ],
)
def test_what_does_more_than_read_the_graph_is_refused(database, cypher):
    before = snapshot(database)
    with pytest.raises(UsageError, match="refused"):
        ask(database, cypher)
    assert snapshot(database) == before


@pytest.mark.parametrize(
    "cypher",
    [
        "LOAD CSV FROM $url AS line RETURN line",
        "load /* between */ csv FROM $url AS line RETURN line",
        "RETURN [x IN [1] | COLLECT { LOAD CSV FROM $url AS line RETURN line }]",
        "RETURN [x IN [1] | COLLECT { LOAD\u2007CSV FROM $url AS line RETURN line }]",
        r"RETURN [x IN [1] | COLLECT { \u004cOAD CSV FROM $url AS line RETURN line }]",
        "WITH '\\'' AS quote LOAD CSV FROM $url AS line RETURN line, ''",
    ],
)
def test_load_csv_is_refused_before_it_reaches_the_server(database, cypher):
    with serving({"/a.csv": b"1"}) as (url, requested), pytest.raises(UsageError, match="refused"):
        ask(database, cypher, url=f"{url}/a.csv")
    assert requested == []


def test_the_managed_server_itself_loads_no_csv(database, tmp_path):
    (tmp_path / "a.csv").write_text("1")
    with serving({"/a.csv": b"1"}) as (url, requested):
        for source in (f"{url}/a.csv", (tmp_path / "a.csv").as_uri()):
            with pytest.raises(DatabaseError):
                run_cypher(database, "LOAD CSV FROM $url AS line RETURN line", url=source)
    assert requested == []


@pytest.mark.parametrize(
    ("cypher", "value"),
    [
        ("RETURN 'LOAD CSV; CALL db.labels(); CREATE' AS it", "LOAD CSV; CALL db.labels(); CREATE"),
        ("// call the bank\nRETURN {call: 1, use: 2}.call AS it;", 1),
        ("WITH 3 AS call RETURN call AS it", 3),
        ("WITH 3 AS use WITH use ORDER BY use DESC RETURN use AS it", 3),
        ("WITH 3 AS use RETURN CASE use WHEN 3 THEN use ELSE use END AS it", 3),
        ("WITH true AS call WHERE call AND (1 < 2) RETURN [use IN [1] | call] AS it", [True]),
        ("WITH 3 AS loadcsv RETURN loadcsv AS it", 3),
        ("CYPHER 5 RETURN 3 AS it", 3),
        ("CALL () { RETURN 2 AS it } RETURN it", 2),
        (r"RETURN '\u2212\n' AS it", "−\n"),
        ("RETURN 'a.b' =~ 'a\\\\.b' AS it", True),
        ("RETURN date.truncate('year', date('2025-06-30')) AS it", "2025-01-01"),
        ("MATCH (it:Schema) RETURN it", {"id": "schema", "version": SCHEMA_VERSION}),
        ("MATCH it = (:Schema) RETURN it", [{"id": "schema", "version": SCHEMA_VERSION}]),
    ],
)
def test_ordinary_queries_give_plain_values(database, cypher, value):
    assert ask(database, cypher).records == [{"it": value}]


def test_no_function_that_is_built_in_is_refused(database):
    names = run_cypher(database, "SHOW BUILT IN FUNCTIONS YIELD name")
    answers = []
    # One of each namespace, and those of Cypher 25, which this server doesn't know.
    for name in [*{it.split(".")[0]: it for (it,) in names if "." in it}.values(), *CYPHER_25]:
        with pytest.raises(UsageError) as failure:
            ask(database, f"RETURN {name}($missing)")
        answers.append(str(failure.value).partition(":")[0])
    assert set(answers) == {"Neo4j can't run the query"}


def test_an_answer_is_cut_at_the_cap_and_says_so(database):
    cut = ask(database, "UNWIND range(1, 1000000000) AS n RETURN n", max_rows=3)
    assert [row["n"] for row in cut] == [1, 2, 3]
    assert "cut at 3 rows" in cut.notes[0]
    assert ask(database, "UNWIND range(1, 3) AS n RETURN n", max_rows=3).notes == []


def test_a_query_is_stopped_at_its_time_limit(database):
    endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN count(*)"
    with pytest.raises(UsageError, match="time limit of 1 seconds"):
        ask(database, endless, seconds=1)


@pytest.mark.parametrize(
    ("cypher", "words"),
    [("MATCH (n RETURN n", "Invalid input"), ("RETURN $x", "x"), ("RETURN 1 / 0", "zero")],
)
def test_a_mistake_is_the_users_and_not_the_databases(database, cypher, words):
    with pytest.raises(UsageError, match=f"can't run the query: .*{words}"):
        ask(database, cypher)


@pytest.mark.parametrize("returned", ["edge", "path", "{nested: [a, edge, edge]}"])
def test_a_subgraph_has_each_entity_once_and_both_ends_of_an_edge(database, returned):
    run_cypher(database, "CREATE (:Note {n: 1})-[:CITES {page: 3}]->(:Note:Old {n: 2})")
    cypher = f"MATCH path = (a)-[edge:CITES]->() RETURN {returned}"
    _, found = user_cypher.run_with_subgraph(database, cypher, {}, 30, 100)
    nodes = {it.id: (it.labels, it.properties) for it in found.nodes}
    assert len(found.nodes) == 2
    assert [
        (nodes[it.start], it.type, it.properties, nodes[it.end]) for it in found.relationships
    ] == [((("Note",), {"n": 1}), "CITES", {"page": 3}, (("Note", "Old"), {"n": 2}))]
