"""The joint loss (TAFOR, section 3.4) on a batch of lessons."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from crossfoot.model.formulas.network.candidates import LABELS, Kind, pair_inputs
from crossfoot.model.formulas.network.characters import encoded_groups
from crossfoot.model.formulas.network.table_graph import table_inputs
from crossfoot.model.formulas.training.tafor import Tafor
from crossfoot.model.formulas.training.targets import UNKNOWN, Lesson

_PAIR_WEIGHT = 1.0  # the paper's alpha
_USUAL_CELLS = 40  # each cell of a larger table counts for less, as its lanes repeat each other
_OUTSIDE = torch.tensor(
    [[n not in range(LABELS)[kind.labels] for n in range(LABELS)] for kind in Kind]
)
_FIRST_LABEL = torch.tensor([kind.labels.start for kind in Kind])


def joint_loss(network: Tafor, lessons: Sequence[Lesson], device: torch.device) -> Tensor:
    """The mean over tables."""

    def tensor(array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(device)

    graphs = [lesson.graph for lesson in lessons]
    texts, inputs = table_inputs(graphs)
    if any(lesson.pairs for lesson in lessons):
        inputs |= pair_inputs(graphs, [lesson.pairs for lesson in lessons])
    cells, pairs = network(
        [(tensor(codes), tensor(lengths)) for codes, lengths in encoded_groups(texts)],
        {name: tensor(array) for name, array in inputs.items()},
    )
    sizes = np.array([len(lesson.cells) for lesson in lessons])
    weights = np.repeat(np.minimum(_USUAL_CELLS / sizes, 1, dtype=np.float32) ** 0.7, sizes)
    targets = tensor(np.vstack([lesson.cells for lesson in lessons]))
    loss = binary_cross_entropy_with_logits(
        cells,
        targets.clamp(min=0),
        (targets != UNKNOWN) * tensor(weights)[:, None],
        reduction="sum",
    )
    if pairs is not None:
        kinds, labels = tensor(np.hstack([lesson.pair_labels for lesson in lessons]))
        in_group = pairs.masked_fill(_OUTSIDE.to(device)[kinds], -torch.inf).log_softmax(dim=1)
        right = in_group.gather(1, (_FIRST_LABEL.to(device)[kinds] + labels.clamp(min=0))[:, None])
        loss = loss - _PAIR_WEIGHT * (right[:, 0] * (labels != UNKNOWN)).sum()
    return loss / len(lessons)
