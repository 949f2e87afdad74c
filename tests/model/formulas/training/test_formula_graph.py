"""Messages along drafted formulas, among five lines."""

import pytest
import torch

from crossfoot.model.formulas.network.features import STEP_FEATURES
from crossfoot.model.formulas.training.formula_graph import RELATIONS, FormulaLayer

LINKS = torch.tensor([[2, 2], [0, 1]])  # The third line may be computed from the first two.


@pytest.fixture
def layer():
    torch.manual_seed(0)
    return FormulaLayer(6, dropout=0.5).eval()


def reached(layer, index):
    """The lines whose state changes with that of one."""
    lines = torch.randn(5, 6, generator=torch.Generator().manual_seed(1))
    changed = lines.clone()
    changed[index] += torch.arange(6)
    features = torch.zeros(2, STEP_FEATURES)
    (before, scores), (after, _) = (layer(it, LINKS, features) for it in (lines, changed))
    assert scores.shape == (2, RELATIONS)
    return ((before - after).abs().amax(dim=1) > 1e-5).nonzero().ravel().tolist()


def test_a_result_and_its_operands_hear_each_other(layer):
    assert reached(layer, 2) == [0, 1, 2]
    assert reached(layer, 0) == [0, 2]
    assert reached(layer, 4) == [4]


def test_a_link_knows_what_lies_between_its_ends(layer):
    assert reached(layer, 1) == [0, 1, 2]


def test_a_link_that_is_drafted_as_none_carries_nothing(layer):
    layer.relate.bias.data[0] = 100
    assert reached(layer, 2) == [2]
