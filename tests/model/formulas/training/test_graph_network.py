"""Message passing on a column of four cells, each of which hears the one above it."""

import pytest
import torch

from crossfoot.model.formulas.network.table_graph import LINKS
from crossfoot.model.formulas.training.graph_network import GraphLayer, edges_of

WIDTHS = {"cell": 8, "line": 6, "heading": 4}
CHAIN = [[0, 1, 2], [1, 2, 3]]


@pytest.fixture
def network():
    torch.manual_seed(0)
    first, second = (GraphLayer(WIDTHS, dropout=0.5).eval() for _ in range(2))
    return lambda states, edges: second(first(states, edges), edges)


def states():
    generator = torch.Generator().manual_seed(1)
    return {node: torch.randn(4, width, generator=generator) for node, width in WIDTHS.items()}


def edges(**links):
    given = {f"{name}_links": links.get(name, [[], []]) for name in LINKS}
    return edges_of({name: torch.tensor(it, dtype=torch.long) for name, it in given.items()})


def reached(network, links, node, index):
    """The nodes whose state changes with that of one node."""
    changed = states()
    changed[node][index] += torch.arange(WIDTHS[node])
    before, after = network(states(), links), network(changed, links)
    moved = {name: (before[name] - after[name]).abs().amax(dim=1) > 1e-6 for name in WIDTHS}
    return {name: it.nonzero().ravel().tolist() for name, it in moved.items() if it.any()}


def test_states_keep_their_shapes(network):
    after = network(states(), edges(below=CHAIN))
    assert {node: it.shape for node, it in after.items()} == {n: (4, w) for n, w in WIDTHS.items()}


def test_a_message_goes_one_edge_in_each_of_two_rounds_and_down_only(network):
    assert reached(network, edges(below=CHAIN), "cell", 0) == {"cell": [0, 1, 2]}
    assert reached(network, edges(below=CHAIN), "cell", 3) == {"cell": [3]}
    assert reached(network, edges(), "cell", 0) == {"cell": [0]}


def test_a_line_carries_a_message_between_its_cells(network):
    links = edges(row=[[1, 1], [0, 3]])
    assert reached(network, links, "cell", 3) == {"cell": [0, 3], "line": [1]}


def test_types_of_edge_have_weights_of_their_own(network):
    below, beside = (network(states(), edges(**{it: CHAIN}))["cell"] for it in ("below", "beside"))
    assert torch.allclose(below[0], beside[0])
    assert not torch.allclose(below[1], beside[1])


def test_the_numbering_of_nodes_changes_nothing(network):
    reversed_cells = states() | {"cell": states()["cell"].flip(0)}
    mirrored = network(reversed_cells, edges(below=[[3, 2, 1], [2, 1, 0]]))["cell"]
    assert torch.allclose(
        mirrored.flip(0), network(states(), edges(below=CHAIN))["cell"], atol=1e-6
    )
