"""TAFOR's encoders (Yang et al., KDD 2021, section 3.3), sized for a CPU."""

import torch
from torch import Tensor, nn

from crossfoot.model.formulas.network.picture import CHANNELS, ROW_HEIGHT, WIDTH
from crossfoot.model.formulas.network.words import BUCKETS

TEXT = 48
VISION = 24
_LOST_PIECES = 0.2


class BiLSTM(nn.Module):
    """A bidirectional LSTM whose output doesn't depend on the padding.

    Packed sequences would do the same, at several times the cost on a CPU.
    """

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.onward = nn.LSTM(inputs, outputs // 2, batch_first=True)
        self.backward = nn.LSTM(inputs, outputs // 2, batch_first=True)

    def forward(self, padded: Tensor, lengths: Tensor) -> Tensor:
        """[sequences, steps, inputs] to [sequences, steps, outputs]."""
        count, width = padded.shape[:2]
        steps = torch.arange(width, device=padded.device)
        firsts = torch.arange(count, device=padded.device)[:, None] * width
        mirror = firsts + (lengths[:, None] - 1 - steps).clamp(min=0)
        backward = self.backward(take(padded.flatten(0, 1), mirror))[0]
        return torch.cat([self.onward(padded)[0], take(backward.flatten(0, 1), mirror)], dim=2)


class TextEncoder(nn.Module):
    """A header's vector is the sum of its pieces', over the root of their number.

    It stands in for the LSTM over characters of equation 3, which cost more than all else together.
    """

    def __init__(self) -> None:
        super().__init__()
        self.vectors = nn.EmbeddingBag(BUCKETS, TEXT, mode="sum")
        self.dropout = nn.Dropout(_LOST_PIECES)
        nn.init.normal_(self.vectors.weight, std=0.05)  # a piece never seen must say little

    def forward(self, pieces: Tensor, counts: Tensor) -> Tensor:
        """The texts' pieces end to end, and how many each has, to [texts, TEXT]."""
        weights = self.dropout(counts.float().rsqrt().repeat_interleave(counts))
        texts: Tensor = self.vectors(pieces, counts.cumsum(0) - counts, weights)
        return texts


class VisualEncoder(nn.Module):
    """Section 3.3.2: convolutions over pixels, pooled to rows, then convolutions over rows."""

    def __init__(self) -> None:
        super().__init__()
        self.pixels = nn.Sequential(
            nn.Conv2d(CHANNELS, 8, 3, stride=2, padding=1),
            nn.ReLU(),
            nn.Conv2d(8, 16, 3, stride=2, padding=1),
            nn.ReLU(),
        )
        self.pool = nn.Linear(16 * WIDTH // ROW_HEIGHT, VISION)
        self.rows = nn.ModuleList(nn.Conv1d(VISION, VISION, 3, padding=1) for _ in range(2))

    def forward(self, picture: Tensor) -> Tensor:
        """[1, CHANNELS, strips * ROW_HEIGHT, WIDTH] to [strips, VISION]."""
        strips: Tensor = self.pool(self.pixels(picture).permute(0, 2, 1, 3).flatten(2))
        strips = strips.transpose(1, 2)
        for layer in self.rows:
            strips = strips + layer(strips).relu()
        return strips[0].T


def take(rows: Tensor, numbers: Tensor) -> Tensor:
    """`rows[numbers]`, with a gradient that is quick and the same on every run."""
    return nn.functional.embedding(numbers, rows)


def take_or_zeros(rows: Tensor, numbers: Tensor) -> Tensor:
    """As `take`, with zeros for the number -1."""
    return take(rows, numbers.clamp(min=0)) * (numbers >= 0)[:, None]
