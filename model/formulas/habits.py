"""The document's stage of checking: each table judged again by what all of them show."""

from crossfoot.core.documents import Document, Table
from crossfoot.core.formulas import Rounding
from crossfoot.model.formulas.findings.elsewhere import Elsewhere
from crossfoot.model.formulas.findings.rounding import Habit, holding_sums, infer_rounding
from crossfoot.model.formulas.recognise import recognise
from crossfoot.model.formulas.table.frames import translations_in

_MOST_CELLS = 20_000  # A longer table is no summary of others, and would take long to search again.


def apply_habits(document: Document, stated: Rounding | None) -> None:
    """Its tables must have been recognised, with the `stated` rounding if there is one."""
    tables = document.tables
    inferred = {} if stated else infer_rounding(tables)
    document.rounding, document.rounding_stated = (
        stated or next(iter(inferred.values()), None),
        bool(stated),
    )
    doubted = tables if any(map(_has_alarms, tables)) else []
    habit = Habit(stated, inferred, translations_in(doubted))
    elsewhere = Elsewhere.among(it for it in doubted if len(it.cells) <= _MOST_CELLS)
    for table in tables:
        may_change = habit.translations or (len(tables) > 1 and len(table.cells) <= _MOST_CELLS)
        if _departs(table, habit) or (may_change and _has_alarms(table)):
            recognise(table, habit=habit, elsewhere=elsewhere.seen_from(table))


def _has_alarms(table: Table) -> bool:
    return bool(table.findings or table.queries)


def _departs(table: Table, habit: Habit) -> bool:
    return bool(habit.inferred) and any(habit.forbids(*it) for it in holding_sums(table))
