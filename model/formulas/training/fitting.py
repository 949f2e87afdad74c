"""The training loop, which can stop after any epoch and go on to the same weights."""

import io
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import torch

from crossfoot.core.errors import UsageError
from crossfoot.core.files import replacing
from crossfoot.core.progress import Reporter
from crossfoot.model.formulas.training.examples import Example
from crossfoot.model.formulas.training.losses import joint_loss
from crossfoot.model.formulas.training.sampler import Sampler
from crossfoot.model.formulas.training.tafor import Design, Tafor

_WARM_UP = 0.04  # of the whole run
_LARGEST_GRADIENT = 20.0


@dataclass(frozen=True)
class Plan:
    epochs: int
    seed: int = 0
    learning_rate: float = 0.003  # the paper's
    design: Design = field(default_factory=Design)


@contextmanager
def _tuned_for_a_cpu() -> Iterator[None]:
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # The arrays are small, and the result would depend on the number.
    torch.set_flush_denormal(True)  # Vanishing gradients are slow.
    try:
        yield
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)


@_tuned_for_a_cpu()
def fit(
    examples: Sequence[Example],
    plan: Plan,
    checkpoint: Path,
    reporter: Reporter,
    start: dict[str, torch.Tensor] | None = None,
) -> Tafor:
    """Train from `start` or from random weights, or go on from `checkpoint` if it exists."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(plan.seed)
    network = Tafor(plan.design).to(device)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    done = 0
    if checkpoint.exists():
        done = _restore(network, optimiser, checkpoint)
        reporter.say(f"Going on after epoch {done}, from {checkpoint}")
    elif start is not None:
        network.load_state_dict(start)
    sampler = Sampler(examples, plan.seed)
    for epoch in range(done, plan.epochs):
        loss = _run_epoch(network, optimiser, sampler, epoch, plan, reporter)
        state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
        with replacing(checkpoint, private=True) as file:
            torch.save(state | {"epochs": epoch + 1}, saved := io.BytesIO())
            file.write(saved.getvalue())  # so that a full disk is an OSError
        reporter.say(f"Epoch {epoch + 1} of {plan.epochs}: loss {loss:.3f}")
    return network.cpu().eval()


def _restore(network: Tafor, optimiser: torch.optim.Optimizer, checkpoint: Path) -> int:
    """Returns how many epochs were done."""
    try:
        saved = torch.load(checkpoint, map_location="cpu")
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        return int(saved["epochs"])
    except Exception as error:  # torch has no one error for a file that it can't read
        raise UsageError(f"{checkpoint} is damaged; delete it to start again.") from error


def _run_epoch(
    network: Tafor,
    optimiser: torch.optim.Optimizer,
    sampler: Sampler,
    epoch: int,
    plan: Plan,
    reporter: Reporter,
) -> float:
    torch.manual_seed(plan.seed * 100_003 + epoch)
    device = next(network.parameters()).device
    batches = sampler.epoch(epoch)
    total = 0.0
    with reporter.progress(f"Epoch {epoch + 1}", len(batches)) as advance:
        for step, batch in enumerate(batches):
            if samples := sampler.samples(batch, epoch):
                share = (epoch + (step + 0.5) / len(batches)) / plan.epochs
                rate = min(share / _WARM_UP, 1) * (1 + math.cos(math.pi * share)) / 2
                optimiser.param_groups[0]["lr"] = plan.learning_rate * rate
                optimiser.zero_grad()
                loss = joint_loss(network, samples, device)
                torch.autograd.backward(loss)
                torch.nn.utils.clip_grad_norm_(
                    network.parameters(), _LARGEST_GRADIENT, foreach=True
                )
                optimiser.step()
                total += loss.item()
            advance(1)
    return total / max(len(batches), 1)
