from network_tables import ledger, table_of

from crossfoot.model.formulas.table.frames import make_frames
from crossfoot.model.formulas.table.outline import Outline


def test_a_revised_total_stands_for_its_new_parts_only():
    down, _ = make_frames(table_of(ledger(5, 1)), blind=True)
    outline = Outline(down, backwards=False)
    for index in range(3):
        outline.advance(index)
    outline.advance(3, ((2, 1), (1, 1)))
    outline.revise(3, ((1, 1), (0, 1)))
    assert outline.with_subtotals(((2, 1), (1, 1))) == ((2, 1), (1, 1))
    assert outline.with_subtotals(((2, 1), (1, 1), (0, 1))) == ((3, 1), (2, 1))
