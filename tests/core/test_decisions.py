from checked_tables import queried

from crossfoot.core.decisions import without_formulas


def test_queries_go_with_their_attempts_and_the_others_keep_theirs():
    rest = without_formulas(queried(), {0, 2})
    assert [(it.cell, it.formula) for it in rest.queries] == [("E4", 1), ("F4", None)]
    assert rest.formulas[1].cell == "E4"
