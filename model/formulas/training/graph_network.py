"""The layout graph: message passing over cells, lines and headings, by type of edge."""

import torch
from torch import Tensor, nn
from torch_geometric.nn import SimpleConv

from crossfoot.core.grouping import group_by
from crossfoot.model.formulas.network.table_graph import LINKS

Edges = dict[tuple[str, str], Tensor]
"""By the kinds of source and target node: [2, edges], as sources over slots. With T types of edge
between the two kinds, type t leads to the slot i * T + t of node i."""

_MESSAGE = 32
_ONE_WAY = ("below", "beside")  # cells are many, and their lines carry the way back
_TYPES = group_by(
    [(name, back) for name in LINKS for back in (False, True) if not (back and name in _ONE_WAY)],
    lambda it: (LINKS[it[0]][it[1]], LINKS[it[0]][not it[1]]),
)


def edges_of(inputs: dict[str, Tensor]) -> Edges:
    edges = {}
    for ends, types in _TYPES.items():
        links = [(inputs[f"{name}_links"], int(back)) for name, back in types]
        sources = torch.cat([it[back] for it, back in links])
        slots = torch.cat([it[1 - back] * len(types) + at for at, (it, back) in enumerate(links)])
        edges[ends] = torch.stack([sources, slots])
    return edges


class GraphLayer(nn.Module):
    """A round of a relational graph convolution (Schlichtkrull et al., 2018).

    Node i receives m_i = Σ_r W_r mean_{j ∈ N_r(i)} S h_j over the edge types r, and becomes
    LayerNorm(h_i + MLP(W h_i + m_i)). States are [nodes, width] for each kind of node. All types of
    edge between two kinds are averaged at once, as a convolution for each costs twice the time.
    """

    def __init__(self, widths: dict[str, int], dropout: float) -> None:
        super().__init__()
        sizes = {node: min(width, _MESSAGE) for node, width in widths.items()}
        self.send = nn.ModuleDict({node: nn.Linear(widths[node], sizes[node]) for node in widths})
        self.average = SimpleConv(aggr="mean")
        self.receive = nn.ModuleList(
            nn.Linear(len(types) * sizes[start], widths[end], bias=False)
            for (start, end), types in _TYPES.items()
        )
        self.update = nn.ModuleDict({node: _Update(it, dropout) for node, it in widths.items()})

    def forward(self, states: dict[str, Tensor], edges: Edges) -> dict[str, Tensor]:
        sent = {node: self.send[node](own) for node, own in states.items()}
        received: dict[str, Tensor] = {}
        for ((start, end), types), weigh in zip(_TYPES.items(), self.receive, strict=True):
            count = states[end].size(0)
            slots = states[end].new_zeros(count * len(types), 1)
            means = self.average((sent[start], slots), edges[start, end])
            received[end] = received.get(end, 0) + weigh(means.view(count, -1))
        return {node: self.update[node](own, received[node]) for node, own in states.items()}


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
