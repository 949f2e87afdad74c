import re

import numpy as np
import pytest
from network_tables import SHARES, graph_of, ledger

from crossfoot.model.formulas.network.candidates import WINDOW, Query, ResultType, pairs_of
from crossfoot.model.formulas.network.characters import ALPHABET, encoded_groups, spell
from crossfoot.model.formulas.network.picture import ROW_HEIGHT
from crossfoot.model.formulas.network.table_graph import table_inputs


@pytest.mark.parametrize(
    "date",
    [
        "December 31, 2023",
        "31 Dec. 2023",
        "31. März 2024",
        "2024-06-30",
        "31.12.23",
        "2021年12月31日",
    ],
)
def test_every_date_reads_alike(date):
    assert spell(f"Balance at {date}") == spell("Balance at 1999") != spell("Balance at 7")


def test_a_header_is_read_with_its_ancestors_and_both_its_ends():
    assert spell("Other", "Revenue") != spell("Other", "Costs")
    long = "Cash " + "and so on " * 50
    assert len(spell(long)) < 50
    assert spell(long + "net") != spell(long + "gross")


def test_any_character_has_a_code():
    [(codes, lengths)] = encoded_groups(["a", "合计\U0001f600\ud800"])
    assert lengths.tolist() == [1, 4]
    assert codes[0].tolist() == [97, 0, 0, 0]
    assert 0 < codes[1].min() <= codes[1].max() < ALPHABET


def test_the_picture_shows_indent_weight_and_rules():
    graph = graph_of(SHARES)
    north, _, total = (graph.picture[:, at * ROW_HEIGHT :][:, :ROW_HEIGHT] for at in graph.strips)
    assert (north[0, 1].argmax(), total[0, 1].argmax()) == (2, 0)
    assert (north[1].any(), total[1].any()) == (False, True)
    assert (north[0, 0].any(), total[0, 0].all()) == (False, True)


def test_cells_are_linked_to_their_lines_and_lines_to_their_heading():
    links = {name: it.T.tolist() for name, it in graph_of(SHARES).links.items()}
    assert [line for line, _ in links["row"]] == [0, 0, 0, 1, 1, 1, 2, 2, 2]
    assert [line for line, _ in links["column"]] == [3, 4, 5] * 3
    assert links["next"] == [[0, 1], [1, 2], [3, 4], [4, 5]]
    assert [1, 0] in links["heading"] and [1, 1] in links["heading"]


def test_no_value_reaches_the_network():
    _, one = table_inputs([graph_of(SHARES)])
    _, other = table_inputs([graph_of(re.sub(r"\d,\d\d\d", "(7)", SHARES))])
    assert all(np.array_equal(one[name], other[name]) for name in one)


def test_a_rate_is_paired_with_the_whole_line_of_its_first_operand():
    share_of_north = Query(down=False, line=1, lane=0, kind=ResultType.RATIO, source=0)
    pairs = pairs_of(graph_of(SHARES), [share_of_north])
    columns_and_rows = set(zip(pairs.lines.tolist(), pairs.lanes.tolist(), strict=True))
    assert columns_and_rows == {(0, 0), (2, 0), (0, 1), (0, 2)}


def test_edges_and_candidates_grow_no_faster_than_the_table():
    small, large = graph_of(ledger(100, 3)), graph_of(ledger(1000, 3))
    edges = [sum(links.shape[1] for links in graph.links.values()) for graph in (small, large)]
    assert edges[1] < 10.5 * edges[0]
    assert pairs_of(large, [Query(True, 999, 0, ResultType.SUM)]).counts.tolist() == [WINDOW]
