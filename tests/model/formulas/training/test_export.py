import numpy as np
import pytest
import torch
from network_tables import SHARES, graph_of, ledger

from crossfoot.model.formulas.network.candidates import Query, ResultType, pair_inputs, pairs_of
from crossfoot.model.formulas.network.table_graph import table_inputs
from crossfoot.model.formulas.network.weights import SHIPPED, Network
from crossfoot.model.formulas.training.export import read_parameters
from crossfoot.model.formulas.training.tafor import Design, Tafor

TABLES = [SHARES, ledger(2, 1), ledger(1, 3), ledger(30, 6), ledger(200, 8)]


@pytest.fixture(scope="module")
def shipped():
    torch.set_num_threads(1)  # More only wait for each other on a busy machine.
    network = Tafor(Design())
    network.load_state_dict(read_parameters(SHIPPED))
    return network.eval()


def every_kind_for_the_last_cell(graph):
    row, column = (count - 1 for count in graph.cell_at.shape)
    queries = [Query(True, row, column, kind, 0) for kind in ResultType]
    return pairs_of(graph, queries + [Query(False, column, row, kind, 0) for kind in ResultType])


def torch_scores(network, graphs):
    inputs = table_inputs(graphs)
    inputs |= pair_inputs(graphs, [every_kind_for_the_last_cell(graph) for graph in graphs])
    with torch.no_grad():
        cells, pairs, _ = network({name: torch.from_numpy(it) for name, it in inputs.items()})
    return cells.numpy(), pairs.numpy()


@pytest.mark.parametrize("text", TABLES, ids=range(len(TABLES)))
def test_onnx_runtime_and_torch_give_the_same_scores(shipped, text):
    graph, exported = graph_of(text), Network(SHIPPED)
    cells, states = exported.encode(graph)
    pairs = exported.classify(graph, states, every_kind_for_the_last_cell(graph))
    expected_cells, expected_pairs = torch_scores(shipped, [graph])
    np.testing.assert_allclose(cells.reshape(len(cells), -1), expected_cells, atol=1e-3)
    np.testing.assert_allclose(pairs, expected_pairs, atol=1e-3)
    assert expected_pairs.std() > 0.5


def test_a_table_scores_the_same_in_a_batch_as_alone(shipped):
    graphs = [graph_of(text) for text in TABLES]
    alone = zip(*(torch_scores(shipped, [graph]) for graph in graphs), strict=True)
    for together, each in zip(torch_scores(shipped, graphs), alone, strict=True):
        np.testing.assert_allclose(together, np.vstack(each), atol=1e-3)
