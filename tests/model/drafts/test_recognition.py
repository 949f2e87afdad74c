from itertools import permutations
from string import ascii_lowercase

import pytest
from typed_tables import typed

from crossfoot.core.documents import Document
from crossfoot.core.periods import differ, period_in
from crossfoot.core.prose import paragraphs_of
from crossfoot.model.drafts.chains import Draft, chains_of
from crossfoot.model.drafts.recognition import likeness
from crossfoot.model.drafts.sketches import FIGURES, Sketch, sketch_of

A, B, C = [2817, 9143, 5526, 7309], [2644, 8871, 5102, 6958], [3021, 9467, 5813, 7742]
LINES = ("Rent", "Wages", "Fuel", "Repairs")


def report(headers, *columns, caption=None, lines=LINES):
    rows = [
        "|".join((it, *(f"{n:,}" for n in ns))) for it, *ns in zip(lines, *columns, strict=True)
    ]
    return Document("", [typed("\n".join([f"Item|{headers}", *rows]), caption=caption)])


def joined(old, new, are_papers=False):
    before, after = (Sketch.from_json(sketch_of(it).to_json()) for it in (old, new))
    return bool(set(before.keys) & set(after.keys) and likeness(before, after, are_papers))


@pytest.mark.parametrize(
    "new",
    [
        report("2024|2023", A, B, caption="Costs, draft of 9 April 2025"),
        report("2023|2024", B, A),
        report("2024|2023", C, B),
        report("2024|2023|2022", A, B, C),
        report("31 December 2024|31 December 2023", A, B),
        report("2024|2023", [*A[:2], *C[2:]], [*C[:2], *B[2:]]),
    ],
    ids=["title", "columns", "all of this year", "comparatives", "headers", "half"],
)
def test_a_draft_is_recognised(new):
    assert joined(report("2024|2023", A, B, caption="Costs, draft of 3 March 2025"), new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (report("2024|2023", A, B), report("2025|2024", C, A)),
        (report("This year|Last year", A, B), report("This year|Last year", C, A)),
        (report("Q2 2024|2023", A, B), report("Q3 2024|2023", C, B)),
        (report("June 2024|Dec 2023", A, B), report("2024|2023", C, B)),
        (report("Jan|Feb", A, B), report("Jan|Feb|Mar", A, B, C)),
        (report("Budget|Actual", A, B), report("Budget|Actual", A, C)),
        (report("Pay", A, caption="June 2024"), report("Pay", A, caption="July 2024")),
        (report("Pay", A, caption="Draft, Q1"), report("Pay", A, caption="Draft, Q2")),
        (report("2024", A), report("2024", B)),
        (report("2024", [1, 2, 3, 6]), report("2024", [1, 2, 3, 6])),
        (report("North|South|East", A, B, C), report("North", A)),
    ],
)
def test_another_period_issuer_or_filling_of_a_form_is_not(old, new):
    assert not joined(old, new)


def test_papers_that_copy_a_table_are_told_apart_by_their_words():
    def paper(letters):
        words = " ".join(one + other for one in letters for other in ascii_lowercase)
        return Document("", report("Cora", A).tables, paragraphs=list(paragraphs_of(words)))

    assert joined(paper("abcdefghi"), paper("abcdefghij"), are_papers=True)
    assert not joined(paper("abcdefghi"), paper("rstuvwxyz"), are_papers=True)


def test_a_large_document_is_known_by_a_sample():
    lines = [f"Line {'x' * (at % 9)}" for at in range(FIGURES * 2)]
    amounts = [10_007 + 13 * at for at in range(len(lines))]
    old = report("2024", amounts, lines=lines)
    assert len(sketch_of(old).figures) == FIGURES
    assert joined(old, report("2024", [it + it % 2 for it in amounts], lines=lines))


@pytest.mark.parametrize(
    ("one", "other", "different"),
    [
        ("FY24", "2024 (1)", False),
        ("Sept 2024", "30 September 2024", False),
        ("30.06.2024", "30.09.2024", True),
        ("2024-06", "2024-07", True),
        ("Third quarter", "Fourth quarter", True),
        ("Week 12", "Week 13", True),
    ],
)
def test_periods_differ_only_where_both_speak(one, other, different):
    assert differ(period_in(one), period_in(other)) == different


def test_chains_follow_dates_and_the_user_in_any_order_of_arrival():
    alike = {("a", "b"): 0.9, ("b", "c"): 0.8, ("a", "c"): 0.7}
    for drafts in permutations(Draft(it, it, (it,)) for it in "abcd"):
        assert chains_of(drafts, alike) == [["a", "b", "c"]]
        assert chains_of(drafts, alike, [("d", "a")], [("a", "c")]) == [["b", "d", "a"]]
