"""What is known of a table when the searches for identities begin."""

import math
from collections import defaultdict
from functools import cached_property

from crossfoot.core.documents import Cell, Table
from crossfoot.model.formulas.search.hypotheses import Hypothesis
from crossfoot.model.formulas.search.identities.checks import Place, Term
from crossfoot.model.formulas.table.frames import Frame

_CONVINCING = 3.0  # log-odds


class Context:
    def __init__(
        self, table: Table, frames: tuple[Frame, Frame], hypotheses: list[Hypothesis]
    ) -> None:
        self.table, self.frames = table, frames
        self.down, self.across = frames
        self._firm: dict[int, list[Hypothesis]] = defaultdict(list)
        for hypothesis in hypotheses:
            if not hypothesis.support.tentative:
                self._firm[id(hypothesis.cell)].append(hypothesis)

    def formulas_at(self, frame: Frame, place: Place) -> list[Hypothesis]:
        """What the general searches found for a figure, in either direction."""
        return self._firm.get(id(frame.figures.cell[place]), [])

    def sum_at(self, frame: Frame, place: Place) -> Hypothesis | None:
        """A figure's sum in the frame's direction, whether or not it holds."""
        found = self.formulas_at(frame, place)
        return next((it for it in found if it.type == "sum" and it.support.frame is frame), None)

    def is_explained(self, frame: Frame, place: Place) -> bool:
        """Whether a formula in the frame's direction gives the figure, and not by chance."""
        return any(
            it.verdict == "holds"
            and it.support.frame is frame
            and it.support.log_odds > _CONVINCING
            for it in self.formulas_at(frame, place)
        )

    def place_of(self, frame: Frame, cell: Cell) -> Place:
        row, column = self._rows[cell.row], self._columns[cell.column]
        return (row, column) if frame.down else (column, row)

    def terms_of(self, total: Hypothesis) -> list[Term]:
        return [
            (self.place_of(total.support.frame, cell), -1 if relation == "minus" else 1)
            for relation, cell in total.operands
        ]

    def labels(self, frame: Frame) -> list[str]:
        """A row's takes in the words between its figures, where invoices put "Subtotal"."""
        return self._row_labels if frame.down else [line.label for line in frame.lines]

    def lanes_after(self, line: int, label: Cell) -> list[int]:
        """The columns of a label's figures, which reach to the next label in its row."""
        figures = self.down.figures
        later = (it for it in self.words_in_rows.get(label.row, ()) if it.column > label.column)
        end = next((it.column for it in later if sum(map(str.isalpha, it.text)) > 2), math.inf)
        filled = (figures.present[line] & ~figures.nil[line]).nonzero()[0].tolist()
        return [lane for lane in filled if label.column < self.down.lanes[lane].position < end]

    @cached_property
    def words_in_rows(self) -> dict[int, list[Cell]]:
        """The cells below the header that have text and no figure."""
        found: dict[int, list[Cell]] = defaultdict(list)
        for cell in self.table.cells:
            if cell.text and not cell.number and cell.row >= self.table.header_rows:
                found[cell.row].append(cell)
        return dict(found)

    @cached_property
    def _row_labels(self) -> list[str]:
        rows = (self.words_in_rows.get(line.position, ()) for line in self.down.lines)
        return [" ".join(cell.text for cell in cells) for cells in rows]

    @cached_property
    def _rows(self) -> dict[int, int]:
        return {line.position: index for index, line in enumerate(self.down.lines)}

    @cached_property
    def _columns(self) -> dict[int, int]:
        return {line.position: index for index, line in enumerate(self.across.lines)}
