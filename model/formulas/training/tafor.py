"""TAFOR (Yang et al., KDD 2021) with a graph network between its encoders and its classifiers."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from crossfoot.model.formulas.network.candidates import LABELS, ResultType
from crossfoot.model.formulas.network.features import (
    CELL_FEATURES,
    LINE_FEATURES,
    OFFSET_FEATURES,
    STEP_FEATURES,
)
from crossfoot.model.formulas.training.encoders import (
    TEXT,
    VISION,
    BiLSTM,
    TextEncoder,
    VisualEncoder,
    take,
    take_or_zeros,
)
from crossfoot.model.formulas.training.formula_graph import FormulaLayer
from crossfoot.model.formulas.training.graph_network import GraphLayer, edges_of

_LINE = 96
_CELL = 24
_HEADING = 48
_HIDDEN = 64
_SCAN = 64
_ROUNDS = 2
_DROPOUT = 0.1


@dataclass(frozen=True)
class Design:
    """The parts that are used. The paper's model has the first two."""

    text: bool = True
    vision: bool = True
    graph: bool = True
    cues: bool = True  # each line's word cues and style, before the row and column LSTMs
    scan: bool = True  # an LSTM that walks from a result to each candidate


class LineContext(nn.Module):
    """Equations 4 and 5: an LSTM over the rows and one over the columns."""

    def __init__(self) -> None:
        super().__init__()
        self.rows, self.columns = BiLSTM(_LINE, _LINE), BiLSTM(_LINE, _LINE // 2)
        self.of_rows, self.of_columns = nn.Linear(_LINE, _LINE), nn.Linear(_LINE // 2, _LINE)
        self.dropout = nn.Dropout(_DROPOUT)
        self.norm = nn.LayerNorm(_LINE)

    def forward(self, lines: Tensor, inputs: dict[str, Tensor]) -> Tensor:
        """[lines, width] to the same."""
        rows = self.of_rows(self.rows(take(lines, inputs["rows"]), inputs["row_counts"]))
        columns = self.columns(take(lines, inputs["columns"]), inputs["column_counts"])
        both = torch.cat([rows.flatten(0, 1), self.of_columns(columns).flatten(0, 1)])
        states: Tensor = self.norm(lines + self.dropout(take(both, inputs["line_places"])))
        return states


class TableEncoder(nn.Module):
    """Equations 4 to 6: the states of lines and cells, and result-cell detection.

    The graph of the layout comes first. Then the LSTMs and the formula graph take turns, so that
    each builds on what the other found.
    """

    def __init__(self, design: Design) -> None:
        super().__init__()
        self.design = design
        self.vision = VisualEncoder()
        self.from_text, self.from_ancestor = (nn.Linear(TEXT, _LINE) for _ in range(2))
        self.from_heading = nn.Linear(TEXT, _HEADING)
        self.from_vision = nn.Linear(VISION, _LINE)
        self.from_cues = nn.Sequential(nn.Dropout(_DROPOUT / 2), nn.Linear(LINE_FEATURES, _LINE))
        self.combine = nn.Sequential(nn.ReLU(), nn.Linear(_LINE, _LINE), nn.LayerNorm(_LINE))
        self.from_format = nn.Linear(CELL_FEATURES, _CELL)
        widths = {"cell": _CELL, "line": _LINE, "heading": _HEADING}
        self.contexts = nn.ModuleList(LineContext() for _ in range(_ROUNDS))
        self.layout = GraphLayer(widths, _DROPOUT)
        self.drafts = nn.ModuleList(FormulaLayer(_LINE, _DROPOUT) for _ in range(_ROUNDS))
        # A layer over [row; column; cell] is a sum of three, and lines are far fewer than cells.
        self.of_row, self.of_column = (nn.Linear(_LINE, 3 * _HIDDEN) for _ in range(2))
        self.of_cell = nn.Linear(_CELL, 3 * _HIDDEN)
        self.detect = nn.Sequential(nn.ReLU(), nn.Linear(_HIDDEN, 2 * len(ResultType)))

    def forward(self, inputs: dict[str, Tensor]) -> tuple[Tensor, ...]:
        """Each cell's log-odds for each direction and kind, its states as a result and as an
        element, the states of the lines, and each round's scores for the formula graph."""
        texts = inputs["texts"] * float(self.design.text)
        lines = self.from_text(take(texts, inputs["line_texts"]))
        lines = lines + self.from_ancestor(take(texts, inputs["ancestor_texts"]))
        if self.design.vision:
            seen = self.from_vision(self.vision(inputs["picture"]))
            lines = lines + take_or_zeros(seen, inputs["strips"])
        if self.design.cues:
            lines = lines + self.from_cues(inputs["lines"])
        states = {
            "cell": self.from_format(inputs["cells"]),
            "line": self.combine(lines),
            "heading": self.from_heading(take(texts, inputs["heading_texts"])),
        }
        if self.design.graph:
            states = self.layout(states, edges_of(inputs))
        lines, drafts = states["line"], []
        for context, draft in zip(self.contexts, self.drafts, strict=True):
            lines = context(lines, inputs)
            if self.design.graph:
                lines, scores = draft(lines, inputs["nearby_links"], inputs["nearby_features"])
                drafts.append(scores)
        row = take(self.of_row(lines), inputs["row_links"][0])
        column = take(self.of_column(lines), inputs["column_links"][0])
        cells = row + column + self.of_cell(states["cell"])
        detected, results, elements = torch.split(cells, _HIDDEN, dim=1)
        return self.detect(detected), results, elements, lines, *drafts


class PairClassifier(nn.Module):
    """Equation 7: for each candidate pair, the scores of every label group.

    Whether a line is part of a total depends on the lines between the two, as a subtotal there
    takes it away. The scan reads them in that order, once for all lanes.
    """

    def __init__(self, design: Design) -> None:
        super().__init__()
        self.design = design
        self.of_origin, self.of_line = (nn.Linear(_LINE, _SCAN) for _ in range(2))
        self.of_step = nn.Linear(STEP_FEATURES if design.scan else OFFSET_FEATURES, _SCAN)
        self.scan = nn.LSTM(_SCAN, _SCAN, batch_first=True)
        self.along_lines, self.along_lanes = (nn.Linear(_SCAN, _HIDDEN) for _ in range(2))
        self.classify = nn.Sequential(
            nn.ReLU(), nn.Linear(_HIDDEN, _HIDDEN), nn.ReLU(), nn.Linear(_HIDDEN, LABELS)
        )

    def forward(self, inputs: dict[str, Tensor]) -> Tensor:
        """[pairs, LABELS]."""
        steps = self._steps(inputs)
        cells, at = inputs["pair_cells"], inputs["pair_steps"]
        scores: Tensor = self.classify(
            take(inputs["results"], cells[0])
            + take_or_zeros(inputs["elements"], cells[1])
            + take(self.along_lines(steps), at[0])
            + take_or_zeros(self.along_lanes(steps), at[1])
        )
        return scores

    def _steps(self, inputs: dict[str, Tensor]) -> Tensor:
        if not self.design.scan:
            offsets: Tensor = self.of_step(inputs["step_features"][:, :OFFSET_FEATURES])
            return offsets.relu()
        lines, ends = inputs["line_states"], inputs["step_lines"]
        steps: Tensor = take(self.of_origin(lines), ends[0]) + take(self.of_line(lines), ends[1])
        steps = torch.relu(steps + self.of_step(inputs["step_features"]))
        scanned = self.scan(take(steps, inputs["paths"]))[0]
        return steps + take(scanned.flatten(0, 1), inputs["step_places"])


class Tafor(nn.Module):
    """The encoders and the classifier of pairs, which is exported apart to run in pieces."""

    def __init__(self, design: Design) -> None:
        super().__init__()
        self.design = design
        self.text = TextEncoder()
        self.table = TableEncoder(design)
        self.pairs = PairClassifier(design)

    def forward(self, inputs: dict[str, Tensor]) -> tuple[Tensor, Tensor | None, list[Tensor]]:
        """The scores of cells, of pairs if there are any, and of the formula graph's links."""
        texts = self.text(inputs["pieces"], inputs["piece_counts"])
        detected, results, elements, lines, *drafts = self.table(inputs | {"texts": texts})
        if "pair_cells" not in inputs:
            return detected, None, drafts
        states = {"results": results, "elements": elements, "line_states": lines}
        return detected, self.pairs(inputs | states), drafts
