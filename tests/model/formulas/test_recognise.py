import json

import pytest
from formula_checks import recognised
from hypothesis import given, settings
from hypothesis import strategies as st

from crossfoot.model.formulas.findings.alarms import causes_of
from crossfoot.model.formulas.findings.elsewhere import NOWHERE
from crossfoot.model.formulas.findings.features import features_of
from crossfoot.model.formulas.priors.features import candidate_sums, line_features
from crossfoot.model.formulas.priors.structure import FittedStructure
from crossfoot.model.formulas.search.decoding import decode
from crossfoot.model.formulas.table.frames import make_frames
from crossfoot.model.formulas.table.outline import Outline
from crossfoot.model.formulas.trees import forest, parse_forest

LABELS = ["Total", "Sales", "% change", "Margin", "Avg.", "Improv.", "of which", "2023", "", "!Net"]
FIGURES = [
    "0",
    "1",
    "2",
    "3",
    "100",
    "(3)",
    "50%",
    "-100%",
    "0.5",
    "–",
    "",
    "?",
    "n/a",
    "9e28",
    "1e-20",
]


@st.composite
def odd_tables(draw):
    width = draw(st.integers(1, 6))
    header = draw(st.lists(st.sampled_from(LABELS), min_size=width, max_size=width))
    row = st.tuples(st.sampled_from(LABELS), *[st.sampled_from(FIGURES)] * width)
    return "\n".join(
        "|".join(cells) for cells in [["Item", *header], *draw(st.lists(row, max_size=8))]
    )


@pytest.mark.filterwarnings("error")
@settings(max_examples=100, deadline=None, derandomize=True)
@given(odd_tables(), st.booleans())
def test_any_table_gives_well_formed_formulas_and_findings(text, blind):
    table = recognised(text, blind)
    refs = {cell.ref for cell in table.cells}
    for formula in table.formulas:
        cells = [formula.cell, *(operand.cell for operand in formula.operands)]
        assert len(set(cells)) == len(cells) > 1
        assert set(cells) <= refs
        assert 0 < formula.confidence <= 1
    broken = [at for at, formula in enumerate(table.formulas) if formula.status == "broken"]
    assert sorted(at for finding in table.findings for at in finding.formulas) == broken


def test_the_forests_were_fitted_to_the_features_of_today():
    table = recognised(
        "Item | 2024 | 2023 \n A | 1,204 | 977 \n B | 310 | 452 \n Total | 1,541 | 1,429"
    )
    frames = make_frames(table, blind=False)
    outline = Outline(frames[0], backwards=False)
    outline.advance(0)
    outline.advance(1)
    _, parts = next(candidate_sums(outline, 2, outline.views(2, 9), [0.0] * 3))
    hypotheses = decode(frames, FittedStructure)
    [alarms] = features_of(table, hypotheses, causes_of(hypotheses), NOWHERE)
    assert forest("priors/totals").width == line_features(frames[0], False).shape[1]
    assert forest("priors/parts").width == len(parts)
    assert forest("findings/alarms").width == len(alarms)


def test_a_forest_adds_the_leaves_that_a_row_reaches():
    stump_and_leaf = {"feature": [1, -1, -1, -1], "number": [0.5, 10, -1, 2], "left": [2, 0, 0, 0]}
    trees = parse_forest(json.dumps({"width": 2, "depth": 2, "roots": [0, 1], **stump_and_leaf}))
    assert trees.log_odds([[9, 0], [0, 1]]).tolist() == [9, 12]
