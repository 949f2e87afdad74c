import random

from typed_tables import typed

from crossfoot.model.formulas.network.weights import load_network, weights_in_use
from crossfoot.model.formulas.priors.structure import FittedStructure
from crossfoot.model.formulas.search.decoding import decode
from crossfoot.model.formulas.search.identities.merging import with_identities
from crossfoot.model.formulas.table.frames import make_frames

HEADINGS = ["Qty", "Price", "Amount", "Discount", "VAT rate", "VAT", "Balance", "", "2024"]
HEADINGS += ["Weighted average price"]
LABELS = ["Subtotal", "VAT 20%", "Tax rate", "Discount", "Total due", "Total", "", ">Rent"]
LABELS += ["Total assets", "Total liabilities and equity", "Profit before tax", "Tax at 0%"]
LABELS += ["Weighted average shares", "Earnings per share", "Opening balance", "Total rent"]
FIGURES = ["", "", "-", "0", "n/a", "1", "2", "120", "240", "(120)", "24.00", "20%", "-100%", "9e9"]


def random_table(rng):
    width = rng.randint(1, 5)
    rows = [["Item", *rng.choices(HEADINGS, k=width)]]
    rows += [[it, *rng.choices(FIGURES, k=width)] for it in rng.choices(LABELS, k=7)]
    table = typed("\n".join(map("|".join, rows)), header_rows=1, header_cols=1, headers_stated=True)
    for cell in table.cells:
        if cell.number and rng.random() < 0.05:
            cell.text, cell.missing, cell.number = "", True, None
    return table


def test_identities_in_any_table_are_well_formed_and_follow_the_thresholds():
    rng, found = random.Random(0), []
    for table in (random_table(rng) for _ in range(100)):
        if frames := make_frames(table, blind=False):
            general = decode(frames, FittedStructure, load_network(weights_in_use()))
            merged = with_identities(table, frames, general, (0.2, 0.6))
            found += [it for it in merged if it not in general]
    assert len({it.support.reason for it in found}) > 4
    for it in found:
        assert len({cell.ref for cell in it.cells}) == len(it.cells) > 1
        assert 0.2 <= it.support.error_probability < 1
        assert (it.verdict == "unknown") == any(cell.missing for cell in it.cells)
        assert it.verdict == "unknown" or it.computed() is not None
