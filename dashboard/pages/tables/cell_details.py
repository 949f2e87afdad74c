"""What the Tables page says of the chosen cell: its formula, its working and its graph."""

from functools import partial
from html import escape

import streamlit as st

from crossfoot.core.coverage import unchecked_numbers
from crossfoot.core.display.wording import calculation, labels_of, place_of
from crossfoot.core.documents import Cell
from crossfoot.core.formulas import Formula
from crossfoot.core.grid import Grid
from crossfoot.dashboard.components import addresses, deciding, widgets
from crossfoot.dashboard.components.graph_view import graph_view
from crossfoot.dashboard.components.markup import Badge, inline
from crossfoot.dashboard.components.workings import STATUS, Workings, in_order_of_telling
from crossfoot.dashboard.pages.tables.cell_graph import neighbourhood
from crossfoot.output.terminal import counted

_MOST_WORKED_OUT = 6
_LEGEND = (
    '<span class="legend"><i class="holds">holds</i><i class="broken">doesn\'t add up</i>'
    '<i class="suspect">suspect</i><i class="queried">queried</i>'
    '<i class="dismissed">dismissed</i>'
    '<i class="operand">operand</i><i class="unchecked">not checked</i></span>'
)


class CellDetails:
    def __init__(self, table_id: str, grid: Grid) -> None:
        self.table_id = table_id
        self.grid = grid
        self.findings = [it for it in grid.table.findings if it.decision != "dismissed"]
        self.workings = Workings(grid, self.address_of)

    def address_of(self, ref: str) -> str:
        return addresses.here(table=self.table_id, cell=ref, rows=None)

    def formula_bar(self, cell: Cell | None) -> None:
        """The bar is always there and of one height, so the table stays under the pointer."""
        if cell:
            name, (first, second) = place_of(cell), self._told(cell)
        elif self.grid.table.formulas:
            name, first = "ƒ", "Click a figure, in the table or on the page, to see its formula."
            second = _LEGEND
        else:
            name, first = "ƒ", "No formula was found, so no figure here has been checked."
            second = "Click a cell to see its headers."
        lines = f"<div><p>{first}</p><p>{second}</p></div>"
        st.html(f'<div class="formula-bar"><b>{escape(name)}</b>{lines}</div>')

    def _told(self, cell: Cell) -> tuple[str, str]:
        first = escape(": ".join(filter(None, (labels_of(cell, self.grid), cell.text))))
        for query in self.grid.table.queries:
            if query.cell == cell.ref and query.formula is None:
                reason = f'<span class="words">{escape(query.reason)}.</span>'
                status = "dismissed" if query.decision == "dismissed" else "queried"
                return f"{first} {inline(STATUS[status])}", reason
        if formulas := self._formulas_of(cell):
            formula, *others = formulas
            figures = f"{calculation(formula, self.grid)}, printed {cell.text}"
            figures += f" · {counted(len(others), 'more formula')}, outlined" if others else ""
            sentence = inline(self.workings.sentence(formula))
            return sentence, f'<span class="words">{escape(figures)}</span>'
        if self.grid.table.is_header(cell):
            return escape(cell.text), "A header."
        for finding in (it for it in self.findings if it.suspects[0] == cell.ref):
            badge = inline(Badge("suspect", "bad"))
            return f"{first} {badge}", f"It would have to be {escape(finding.expected)}."
        if used := len(self._formulas_using(cell)):
            unchecked = cell.ref in unchecked_numbers(self.grid.table)
            doubt = " in doubt, so it has not been checked" if unchecked else ""
            return first, f"An operand of {counted(used, 'formula')}{doubt}."
        return first, "It takes part in no formula, so it has not been checked."

    def show(self, cell: Cell) -> None:
        left, right = st.columns(2)
        with left:
            self._formulas(cell)
        with right:
            widgets.subheading("Headers, operands and dependents")
            graph_view(*neighbourhood(cell, self.grid, self.address_of), key="cell")
            widgets.note("Click a node to go to its cell.")

    def _formulas(self, cell: Cell) -> None:
        suspects = {it.suspects[0] for it in self.findings}
        own = self._formulas_of(cell)
        formulas = own + [
            it for it in self._formulas_using(cell) if it.status in ("broken", "queried")
        ]
        for query in (it for it in self.grid.table.queries if it.cell == cell.ref):
            if query.decision == "dismissed":
                widgets.note(f"Dismissed query: {query.reason}.")
            else:
                widgets.note(f"Query: {query.reason}.", "warning")
        if formulas := formulas or self._formulas_using(cell)[:1]:
            widgets.subheading("Worked out")
        for formula in formulas[:_MOST_WORKED_OUT]:
            with st.container(border=True):
                sentence = f'<p class="sentence">{inline(self.workings.sentence(formula))}</p>'
                st.html(sentence + self.workings.worked_out(formula, suspects))
                self._rejection(formula)

    def _rejection(self, formula: Formula) -> None:
        key = hash((self.table_id, formula))
        with st.container(horizontal=True, vertical_alignment="center"):
            widgets.note(f"Confidence that the table means this formula: {formula.confidence:.0%}")
            with (
                st.popover("Reject formula", type="tertiary", key=f"rejecting {key}"),
                st.form(f"rejection {key}", border=False, clear_on_submit=True),
            ):
                note = f"note on {key}"
                st.text_input("Why the table doesn't mean it", key=note, placeholder="Optional")
                reject = partial(widgets.graph().reject_formula, self.table_id, formula)
                done = "Formula rejected. Undo it under Findings, Decisions."
                st.form_submit_button(
                    "Reject", on_click=deciding.submit, args=(reject, note, done), type="primary"
                )

    def _formulas_of(self, cell: Cell) -> list[Formula]:
        return in_order_of_telling(it for it in self.grid.table.formulas if it.cell == cell.ref)

    def _formulas_using(self, cell: Cell) -> list[Formula]:
        formulas = self.grid.table.formulas
        return [it for it in formulas if any(one.cell == cell.ref for one in it.operands)]
