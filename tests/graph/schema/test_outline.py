from graph_reading import run_cypher
from sample_files import EXAMPLES, INCOMPLETE_SALES, write

from crossfoot.graph.schema.outline import outline


def test_the_outline_names_every_relationship_and_only_real_properties(
    database, crossfoot, tmp_path
):
    crossfoot("ingest", EXAMPLES, write(tmp_path / "sales.csv", INCOMPLETE_SALES), "--workers", 1)
    labels, types = outline(database)
    shown = [it["label"] for it in labels]
    between_shown = (
        "MATCH (a)-[it]->(b) WHERE all(end IN [a, b] WHERE any(it IN labels(end) WHERE it IN "
        f"{shown})) RETURN type(it), count(*)"
    )
    counts = {it["type"]: it["count"] for it in types if it["count"]}
    assert counts == dict(run_cypher(database, between_shown))
    absent = set()
    for it in labels:
        keys = run_cypher(database, f"MATCH (it:{it['label']}) UNWIND keys(it) AS key RETURN key")
        absent |= set(it["properties"]) - {key for (key,) in keys}
    assert absent <= {"currency", "setting", "sheet"}  # No example has one.
