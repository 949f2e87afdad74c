"""The document's stage of checking: its sums judged again by the habits that all of them show."""

from crossfoot.core.documents import Document, Table
from crossfoot.core.formulas import Rounding
from crossfoot.model.formulas.findings.rounding import Habit, holding_sums, infer_rounding
from crossfoot.model.formulas.recognise import recognise
from crossfoot.model.formulas.table.frames import translations_in


def apply_habits(document: Document, stated: Rounding | None) -> None:
    """Its tables must have been recognised, with the `stated` rounding if there is one."""
    inferred = {} if stated else infer_rounding(document.tables)
    document.rounding, document.rounding_stated = (
        stated or next(iter(inferred.values()), None),
        bool(stated),
    )
    has_doubts = any(table.findings or table.queries for table in document.tables)
    translations = translations_in(document.tables) if has_doubts else {}
    habit = Habit(stated, inferred, translations)
    for table in document.tables:
        if _departs(table, habit) or (translations and (table.findings or table.queries)):
            recognise(table, habit=habit)


def _departs(table: Table, habit: Habit) -> bool:
    return bool(habit.inferred) and any(habit.forbids(*it) for it in holding_sums(table))
