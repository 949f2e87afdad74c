"""TAFOR's encoders (Yang et al., KDD 2021, section 3.3), sized for a CPU."""

import torch
from torch import Tensor, nn

from crossfoot.model.formulas.network.characters import ALPHABET, UNKNOWN
from crossfoot.model.formulas.network.picture import CHANNELS, ROW_HEIGHT, WIDTH

TEXT = 96
VISION = 24
_LOST_CHARACTERS = 0.04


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
    """Equation 3: one vector for the characters of a header and its ancestors."""

    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Embedding(ALPHABET, 24)
        self.lstm = BiLSTM(24, TEXT)
        with torch.no_grad():
            self.embedding.weight[128:] *= 0.1  # a character never seen must say little

    def forward(self, codes: Tensor, lengths: Tensor) -> Tensor:
        """[texts, characters] to [texts, TEXT]."""
        if self.training:
            lost = torch.rand(codes.shape, device=codes.device) < _LOST_CHARACTERS
            codes = codes.masked_fill(lost, UNKNOWN)
        states = self.lstm(self.embedding(codes), lengths)
        beyond = torch.arange(codes.shape[1], device=codes.device) >= lengths[:, None]
        pooled: Tensor = (states - 2 * beyond[:, :, None]).max(dim=1).values
        return pooled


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
