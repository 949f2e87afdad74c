from typeset_page import grid_of, tables_of

from crossfoot.ingest.pdf.doubts import table_warnings


def test_a_wrapped_label_joins_its_row_and_a_section_label_does_not():
    assert grid_of("""
                                              2024      2023
        Other income:
        Exchange differences on
          operations abroad                    120       110
        Gains on hedges                         30        25
        Remeasurement of the pension plan       12        10
          that closed in the year
    """)[1:] == [
        "Other income:||",
        "Exchange differences on operations abroad|120|110",
        "Gains on hedges|30|25",
        "Remeasurement of the pension plan that closed in the year|12|10",
    ]


def test_figures_between_the_two_lines_of_a_label_make_one_row():
    assert grid_of("""
                            2024      2023
         Cases Charged       217       197
         Defendants
        ~                    287       242
         Sentenced
         Acquitted            48        40
    """)[2:] == ["Defendants Sentenced|287|242", "Acquitted|48|40"]


def test_a_dash_above_a_figure_is_not_its_sign():
    assert grid_of("""
                       Granted        Held
        Wang                 -           -
        Machin       1,800,000   1,800,000
    """)[1:] == ["Wang|-|-", "Machin|1,800,000|1,800,000"]


def test_a_label_between_two_rows_spans_them():
    assert grid_of("""
         ===============================
         Data       Metric       Ours
         ===============================
                    MAE          0.75
        ~Ciao
                    RMSE         1.01
         ===============================
                    MAE          0.81
        ~Epinions
                    RMSE         1.06
         ===============================
    """)[1:] == ["Ciao<2x1>|MAE|0.75", "|RMSE|1.01", "Epinions<2x1>|MAE|0.81", "|RMSE|1.06"]


def test_rules_under_totals_stretch_no_figure_over_the_rows_above():
    grid = grid_of("""
                           Parts       Total
        Profit               400       1,200
                          ==================
        Tax                             (300)
                                     =======
        Assets               900       2,000
                          ==================
        Debts                100         500
    """)
    assert grid[2:4] == ["Tax||(300)", "Assets|900|2,000"]


def test_chinese_lines_and_a_broken_figure_join_inside_their_boxes():
    assert (
        grid_of("""
        +==========+===========+========+
        | 项目       | 本期        | 上期     |
        +==========+===========+========+
        | 处置固定     | 2,463,474 | 495.85 |
        | 资产       | .29       |        |
        +==========+===========+========+
        | 合计       | 10.00     | 20.00  |
        +==========+===========+========+
    """)[1]
        == "处置固定资产|2,463,474.29|495.85"
    )


def test_two_figures_in_one_cell_are_reported():
    (table,) = tables_of("""
        +=========+===============+
        | Region  | Sales         |
        +=========+===============+
        | North   | 1,200 1,100   |
        +=========+===============+
        | South   | 3,000,000.00  |
        +=========+===============+
    """)
    (warning,) = table_warnings(table)
    assert warning == "two figures may share one cell: B2"
    assert (warning.kind, warning.cells) == ("two_figures", ("B2",))
