"""The formula graph: the network drafts which lines give which, and then reads its own draft.

The layout alone doesn't say that a subtotal has taken a line, or that a line is a cost because some
total takes it off. Those are facts about formulas, so they need messages along formulas.
"""

import torch
from torch import Tensor, nn
from torch_geometric.utils import scatter

from crossfoot.model.formulas.network.features import STEP_FEATURES
from crossfoot.model.formulas.training.encoders import take

RELATIONS = 5  # of a line to a result's: none, plus, minus, and a rate's first and second operand

_LINK = 32
_MARKS = 4


class FormulaLayer(nn.Module):
    """A round of message passing along edges that it predicts itself, between nearby lines.

    The link from a result i to a line j has the state e_ij = ReLU(A h_i + B h_j + C f_ij), where
    f_ij is how the two stand to each other, with counts of what lies between them. Its relation
    p_ij = softmax(D e_ij) is taught by the labels. Either end receives the mean of [e_ij; p_ij]
    over its links, weighted by the chance that they are real.
    """

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.of_result, self.of_operand = (nn.Linear(width, _LINK) for _ in range(2))
        self.mark = nn.Linear(width, _MARKS)
        self.of_link = nn.Linear(STEP_FEATURES + _MARKS, _LINK, bias=False)
        self.relate = nn.Linear(_LINK, RELATIONS)
        self.change = nn.Sequential(
            nn.Linear(width + 2 * (_LINK + RELATIONS), width),
            nn.ReLU(),
            nn.Linear(width, width),
            nn.Dropout(dropout),
        )
        self.norm = nn.LayerNorm(width)

    def forward(self, lines: Tensor, links: Tensor, features: Tensor) -> tuple[Tensor, Tensor]:
        """[lines, width] to the same, and the scores of the links as [links, RELATIONS]."""
        results, operands = links[0], links[1]
        counts = self.mark(lines).sigmoid().cumsum(0)
        between = take(counts, links.max(0).values - 1) - take(counts, links.min(0).values)
        states = take(self.of_result(lines), results) + take(self.of_operand(lines), operands)
        states = (states + self.of_link(torch.cat([features, between.tanh()], dim=1))).relu()
        scores: Tensor = self.relate(states)
        chances = scores.softmax(dim=1)[:, 1:]
        real = chances.sum(dim=1, keepdim=True)
        messages = torch.cat([real, chances, real * states], dim=1)
        received = [scatter(messages, it, dim_size=lines.size(0)) for it in (results, operands)]
        means = [it / (1 + it[:, :1]) for it in received]
        return self.norm(lines + self.change(torch.cat([lines, *means], dim=1))), scores
