from contextlib import nullcontext
from functools import partial

import pytest
import torch

from crossfoot.core.errors import UsageError
from crossfoot.ingest.structure.interpret import interpret
from crossfoot.model.formulas.training.examples import generated
from crossfoot.model.formulas.training.fitting import Plan, fit


class Log:
    def __init__(self, stop_at=None):
        self.lines, self._stop_at = [], stop_at

    def say(self, message):
        self.lines.append(message)

    def progress(self, description, total):
        if description == self._stop_at:
            raise KeyboardInterrupt
        return nullcontext(lambda steps: None)


@pytest.fixture(scope="module")
def examples():
    return list(generated(30, 0, partial(interpret, blind=True)))


def same(one, other):
    return all(map(torch.equal, one.state_dict().values(), other.state_dict().values()))


@pytest.fixture(autouse=True)
def on_the_cpu(monkeypatch):
    """A GPU adds its gradients up in an order that varies."""
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)


def test_an_interrupted_run_goes_on_to_the_same_weights(examples, tmp_path):
    whole = fit(examples, Plan(3), tmp_path / "whole", Log())
    with pytest.raises(KeyboardInterrupt):
        fit(examples, Plan(3), tmp_path / "stopped", Log(stop_at="Epoch 3"))
    resumed = fit(examples, Plan(3), tmp_path / "stopped", log := Log())
    assert [line.split(",")[0].split(":")[0] for line in log.lines] == [
        "Going on after epoch 2",
        "Epoch 3 of 3",
    ]
    assert same(resumed, whole)
    assert not same(fit(examples, Plan(3, seed=1), tmp_path / "other", Log()), whole)


def test_the_loss_falls_from_random_weights(examples, tmp_path):
    fit(examples, Plan(10), tmp_path / "checkpoint", log := Log())
    first, *_, last = (float(line.rpartition(" ")[2]) for line in log.lines)
    assert last < first / 2


def test_a_damaged_checkpoint_is_named(examples, tmp_path):
    (tmp_path / "cut").write_bytes(b"PK")
    with pytest.raises(UsageError, match="cut is damaged"):
        fit(examples, Plan(1), tmp_path / "cut", Log())
