import re
from itertools import permutations

import numpy as np
import pytest
from network_tables import SHARES, graph_of, ledger, table_of

from crossfoot.model.formulas.network.candidates import WINDOW, Query, ResultType, pairs_of
from crossfoot.model.formulas.network.picture import ROW_HEIGHT
from crossfoot.model.formulas.network.table_graph import table_graph, table_inputs
from crossfoot.model.formulas.network.words import BUCKETS, pieces_of
from crossfoot.model.formulas.table.frames import make_frames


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
    assert pieces_of(f"As at {date}") == pieces_of("As at 1999") != pieces_of("As at 7")


def test_a_long_header_is_read_at_both_its_ends():
    long = "Cash " + "and so on " * 50
    assert len(pieces_of(long)) < 100
    assert pieces_of(long + "net") != pieces_of(long + "gross")


def test_a_compound_shares_pieces_with_its_parts():
    assert set(pieces_of("Zwischensumme")) & set(pieces_of("Summe"))
    assert set(pieces_of("资产合计")) & set(pieces_of("合计"))


@pytest.mark.parametrize("label", ["", "合计\U0001f600\ud800"], ids=["empty", "odd"])
def test_any_text_has_pieces(label):
    assert 0 <= min(pieces_of(label)) <= max(pieces_of(label)) < BUCKETS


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


def test_lines_are_linked_to_their_siblings_sections_and_echoes():
    graph = graph_of("""
                        | 2024
        Fixed assets    | 5
        >Land           | 2
        >Plant          | 3
        Cash            | 4
        !Total assets   | 9
    """)
    assert sorted(graph.links["sibling"].T.tolist()) == [[0, 3], [1, 2], [3, 4]]
    assert graph.links["section"].T.tolist() == [[0, 4], [1, 4], [2, 4], [3, 4]]
    assert graph.links["echo"].T.tolist() == [[0, 4]]


def test_the_formula_graph_may_link_rows_to_rows_and_columns_to_columns():
    links = {tuple(it) for it in graph_of(SHARES).nearby.T.tolist()}
    assert links == {*permutations([0, 1, 2], 2), *permutations([3, 4, 5], 2)}


def test_a_long_table_has_no_more_such_links_than_a_limit():
    assert 5000 < graph_of(ledger(5000, 1)).nearby.shape[1] <= 100_000


def same_inputs(one, other, blind):
    first, second = (
        table_inputs([table_graph(make_frames(table_of(it), blind))]) for it in (one, other)
    )
    return all(np.array_equal(first[name], second[name]) for name in first)


def test_no_digit_reaches_the_network_and_in_a_blind_run_no_sign():
    smaller, negative = (re.sub(r"\d,\d\d\d", it, SHARES) for it in ("7", "(7)"))
    assert same_inputs(SHARES, smaller, blind=False)
    assert same_inputs(SHARES, negative, blind=True)
    assert not same_inputs(SHARES, negative, blind=False)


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
