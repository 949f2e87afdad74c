from typed_tables import parents, typed

from crossfoot.ingest.structure.interpret import interpret


def outline(labels):
    """The parents of labels that have a figure each, unless they end in `|`."""
    rows = [label if "|" in label else f"{label} | 7" for label in labels.split("; ")]
    return parents(typed("\n".join(["| 2024", *rows])))


def test_a_span_is_the_parent_of_the_headings_under_it():
    table = typed("Region^2 | Sales<2> | | Staff^2\n| Shop | Web\nNorth | 1.5 | 2.5 | 3.5")
    assert parents(table) == {"Shop": "Sales", "Web": "Sales"}


def test_a_span_that_was_lost_is_restored():
    table = typed("| 2024 | | 2023 |\n| H1 | H2 | H1 | H2\nNorth | 1.5 | 2.5 | 3.5 | 4.5")
    assert [cell.parent for cell in table.cells if cell.row == 1] == ["B1", "B1", "D1", "D1"]
    table = typed("| | Year to June |\n| 2024 | 2023 | 2022\nNorth | 1.5 | 2.5 | 3.5")
    assert parents(table) == dict.fromkeys(["2024", "2023", "2022"], "Year to June")


def test_a_label_is_the_parent_of_those_on_its_right_merged_or_not():
    for first in ("Ciao^2", "Ciao"):
        table = typed(f"Data | Metric | PMF\n{first} | MAE | 0.82\n| RMSE | 1.08")
        assert parents(table) == {"MAE": "Ciao", "RMSE": "Ciao"}


def test_indents_nest():
    found = outline("Europe; >France; >>Paris; >Spain; Asia")
    assert found == {"France": "Europe", "Paris": "France", "Spain": "Europe"}


def test_a_column_further_right_is_an_indent():
    table = typed("| | 2024\nEurope | | 7\n| France | 3\n| Spain | 4\nAsia | | 5")
    assert parents(table) == {"France": "Europe", "Spain": "Europe"}


def test_an_indented_total_is_no_part_of_the_row_above():
    found = outline("Sales: |; >Goods; >Services; >>Total sales; >>>Margin | _7; Costs")
    assert found == dict.fromkeys(["Goods", "Services", "Total sales", "Margin"], "Sales:")


def test_a_section_runs_to_its_total():
    found = outline(
        "Assets |; Current |; Cash; Total current; Fixed |; Land; Total fixed; Total assets; Equity"
    )
    assert found == {
        **dict.fromkeys(["Current", "Fixed", "Total assets"], "Assets"),
        **dict.fromkeys(["Cash", "Total current"], "Current"),
        **dict.fromkeys(["Land", "Total fixed"], "Fixed"),
    }


def test_a_section_runs_to_its_net_line():
    found = outline("Financing activities |; Loans; Net cash from financing activities; Cash")
    assert list(found) == ["Loans", "Net cash from financing activities"]


def test_a_plain_section_is_part_of_a_bold_one():
    found = outline("!Operations |; Profit; Adjustments |; Tax; !Financing |; Loans")
    assert (found["Adjustments"], "Financing" in found) == ("Operations", False)


def test_a_grand_total_is_in_no_section():
    assert outline("Europe |; Spain; Asia |; Japan; Total") == {"Spain": "Europe", "Japan": "Asia"}


def test_bold_rows_lead_only_when_they_stand_above():
    assert outline("!Europe; Spain; !Asia; Japan") == {"Spain": "Europe", "Japan": "Asia"}
    assert outline("!Opening; Added; Sold; !Closing") == {}


def test_numbering_nests():
    assert outline("I. Assets; 1. Land; a) Farms; b) Woods; 2. Cash; 2.1 Bank; II. Debts") == {
        **dict.fromkeys(["1. Land", "2. Cash"], "I. Assets"),
        **dict.fromkeys(["a) Farms", "b) Woods"], "1. Land"),
        "2.1 Bank": "2. Cash",
    }


def test_a_numbered_line_ends_the_sections_since_the_last():
    found = outline("一、期初; 加: |; 更正; 二、本期; （一）收益; 三、期末")
    assert found == {"更正": "加:", "（一）收益": "二、本期"}


def test_the_blank_items_of_a_form_head_nothing():
    assert outline("Sales; Grants |; Gifts |; Prizes |; Fines |; Fees; Rent |; Other") == {}


def test_of_which_belongs_to_the_row_above():
    found = outline("Taxes; of which: land; davon Erbe; Fees")
    assert found == {"of which: land": "Taxes", "davon Erbe": "Taxes"}


def test_a_dash_is_a_bullet_unless_it_is_a_minus():
    assert outline("Sales; - Goods") == {"- Goods": "Sales"}
    assert outline("Sales; - Returns; = Turnover") == {}


def test_a_band_heads_the_rows_below_it():
    table = typed("| P | R\n| Dev<2>\nFirst | 0.5 | 0.6\n| Test<2>\nSecond | 0.4 | 0.7")
    assert parents(table) == {"First": "Dev", "Second": "Test"}


def test_a_repeated_header_starts_the_outline_anew():
    table = typed("CellType | In | Out\nShort\nLoans | 1 | 2\nKind | In | Out\nBonds | 3 | 4")
    assert parents(table) == {"Loans": "Short"}


def test_a_total_that_comes_first_leads_unless_a_statement_follows():
    assert outline("All farms; Dairy; Crops") == {"Dairy": "All farms", "Crops": "All farms"}
    assert outline("Total revenue; Costs; Net income") == {}


NESTED = """
    | 2024 | 2023
    Spending | 9,348 | 8,815
    Schools | 6,131 | 5,902
    Primary | 4,017 | 3,871
    Secondary | 2,114 | 2,031
    Roads | 3,217 | 2,913"""


def test_amounts_show_totals_above_their_parts():
    assert parents(typed(NESTED)) == {
        **dict.fromkeys(["Schools", "Roads"], "Spending"),
        **dict.fromkeys(["Primary", "Secondary"], "Schools"),
    }


def test_a_blind_reading_takes_nothing_from_the_amounts():
    assert parents(typed(NESTED, blind=True)) == {}


def test_a_sum_that_chance_explains_nests_nothing():
    assert outline("North | 5; South | 2; East | 3") == {}


def test_a_subtraction_or_a_balance_is_no_breakdown():
    assert outline("Revenue | 93,322; Costs | 43,478; Gross profit | 49,844") == {}
    assert (
        outline("Cash | 50,001; Land | 43,321; Assets | 93,322; Debt | 43,478; Capital | 49,844")
        == {}
    )


def test_a_stated_tree_is_kept_and_the_other_is_inferred():
    table = typed("| Sales<2>\n| Shop | Web\nEurope | 1.5 | 2.5\n>Spain | 3.5 | 4.5\nMalta | 1 | 2")
    for cell in table.cells:
        cell.parent = "A3" if cell.text == "Malta" else None
    interpret(table)
    assert parents(table) == {"Shop": "Sales", "Web": "Sales", "Malta": "Europe"}
