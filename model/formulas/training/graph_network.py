"""The graph network: heterogeneous message passing over cells, lines and headings."""

from torch import Tensor, nn
from torch_geometric.nn import HeteroConv, SAGEConv

from crossfoot.model.formulas.network.table_graph import LINKS

Edges = dict[tuple[str, str, str], Tensor]

_ROUNDS = 2
_ONE_WAY = ("below", "beside")  # cells are many, and their lines carry the way back


def edge_types() -> list[tuple[str, str, str]]:
    onward = [(start, name, end) for name, (start, end) in LINKS.items()]
    back = [(end, f"{name}_back", start) for start, name, end in onward if name not in _ONE_WAY]
    return onward + back


def edges_of(inputs: dict[str, Tensor]) -> Edges:
    edges = {}
    for start, name, end in edge_types():
        links = inputs[f"{name.removesuffix('_back')}_links"]
        edges[start, name, end] = links.flip(0) if name.endswith("_back") else links
    return edges


class GraphNetwork(nn.Module):
    """Rounds of GraphSAGE (Hamilton et al., 2017), with weights for each type of edge.

    In a round, node i receives m_i = Σ_r W_r mean_{j ∈ N_r(i)} h_j over the edge types r, and
    becomes LayerNorm(h_i + MLP(W h_i + m_i)). States are [nodes, width] for each type of node, and
    edges [2, edges], as sources over targets.
    """

    def __init__(self, widths: dict[str, int], dropout: float) -> None:
        super().__init__()
        self.rounds = nn.ModuleList(
            HeteroConv(
                {
                    (start, name, end): SAGEConv(
                        (widths[start], widths[end]), widths[end], root_weight=False, bias=False
                    )
                    for start, name, end in edge_types()
                }
            )
            for _ in range(_ROUNDS)
        )
        self.updates = nn.ModuleList(
            nn.ModuleDict({node: _Update(width, dropout) for node, width in widths.items()})
            for _ in range(_ROUNDS)
        )

    def forward(self, states: dict[str, Tensor], edges: Edges) -> dict[str, Tensor]:
        for messages, updates in zip(self.rounds, self.updates, strict=True):
            assert isinstance(updates, nn.ModuleDict)
            received = messages(states, edges)
            states = {node: updates[node](own, received[node]) for node, own in states.items()}
        return states


class _Update(nn.Module):
    """A node keeps its state, and adds what it makes of its messages."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.own = nn.Linear(width, width)
        self.change = nn.Sequential(nn.ReLU(), nn.Linear(width, width))
        self.dropout = nn.Dropout(dropout)
        self.norm = nn.LayerNorm(width)

    def forward(self, own: Tensor, received: Tensor) -> Tensor:
        state: Tensor = self.norm(own + self.dropout(self.change(self.own(own) + received)))
        return state
