from typeset_page import grid_of


def test_three_tiers_take_their_spans_from_short_rules():
    assert grid_of("""
        ==================================================
                      WN18
                   =======================================
                   MRR               Hits at
                   ==============    =====================
        Model      Raw     Filter      1       3      10
        ==================================================
        Ours       0.5       0.9     0.7     0.8     0.9
        Theirs     0.4       0.8     0.6     0.7     0.8
        ==================================================
    """)[:3] == ["|WN18<1x5>||||", "|MRR<1x2>||Hits at<1x3>||", "Model|Raw|Filter|1|3|10"]


def test_a_centred_heading_spans_without_a_rule():
    assert (
        grid_of("""
                             Test
        Method      Cora     Wiki     Blog     Time
        Ours        83.0     70.1     79.0       12
        Theirs      81.5     69.3     78.1       15
    """)[0]
        == "|Test<1x3>|||"
    )


def test_repeated_headings_give_the_spans_of_the_line_above():
    assert (
        grid_of("""
                    Cars                  Vans
                    2024       2023       2024       2023
        Sales      1,200      1,100        400        380
        Costs        300        250        120        110
    """)[0]
        == "|Cars<1x2>||Vans<1x2>|"
    )


def test_wrapped_headings_are_one_cell():
    assert (
        grid_of("""
                    Gross     Accumulated
                   amount    amortisation       Net
        Brands      1,200             200     1,000
        Lists         300              50       250
    """)[0]
        == "|Gross amount|Accumulated amortisation|Net"
    )


def test_ruled_boxes_span_down_and_across():
    assert grid_of("""
        +=========+===================+
        | Region  | Sales             |
        |         +=========+=========+
        |         | 2024    | 2023    |
        +=========+=========+=========+
        | North   | 1,200   | 1,100   |
        +=========+=========+=========+
    """) == ["Region<2x1>|Sales<1x2>|", "|2024|2023", "North|1,200|1,100"]


def test_a_group_heading_above_the_first_rule_belongs_to_the_table():
    assert grid_of("""
                                     Year ended June
                                     ===============
        ============================================
                                     2024       2023
        ============================================
        Goods                       1,200      1,100
        ============================================
        Services                      300        250
        ============================================
    """)[:2] == ["|Year ended June<1x2>|", "|2024|2023"]
