"""The joint loss (TAFOR, section 3.4) on a batch of samples."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from crossfoot.model.formulas.network.candidates import LABELS, pair_inputs
from crossfoot.model.formulas.network.table_graph import table_inputs
from crossfoot.model.formulas.training.tafor import Tafor
from crossfoot.model.formulas.training.targets import UNKNOWN, Sample

_PAIR_WEIGHT = 1.0  # the paper's alpha
_DRAFT_WEIGHT = 0.3
_USUAL_CELLS = 40  # each cell of a larger table counts for less, as its lanes repeat each other


def joint_loss(network: Tafor, samples: Sequence[Sample], device: torch.device) -> Tensor:
    """The mean over tables."""

    def tensor(array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(device)

    graphs = [sample.graph for sample in samples]
    inputs = table_inputs(graphs)
    if any(sample.pairs for sample in samples):
        inputs |= pair_inputs(graphs, [sample.pairs for sample in samples])
    cells, pairs, drafts = network({name: tensor(array) for name, array in inputs.items()})
    sizes = np.array([len(sample.cells) for sample in samples])
    weights = np.repeat(np.minimum(_USUAL_CELLS / sizes, 1, dtype=np.float32) ** 0.7, sizes)
    targets = tensor(np.vstack([sample.cells for sample in samples]))
    loss = binary_cross_entropy_with_logits(
        cells,
        targets.clamp(min=0),
        (targets != UNKNOWN) * tensor(weights)[:, None],
        reduction="sum",
    )
    if pairs is not None:
        first, end, labels = tensor(np.hstack([it.pair_labels for it in samples]))[:, :, None]
        every = torch.arange(LABELS, device=device)
        in_group = pairs.masked_fill((every < first) | (every >= end), -torch.inf)
        right = in_group.log_softmax(dim=1).gather(1, first + labels.clamp(min=0))
        loss = loss - _PAIR_WEIGHT * (right * (labels != UNKNOWN)).sum()
    relations = tensor(np.concatenate([it.relations for it in samples]))
    for scores in drafts:
        wrong = cross_entropy(scores, relations, ignore_index=UNKNOWN, reduction="sum")
        loss = loss + _DRAFT_WEIGHT * wrong
    return loss / len(samples)
