from crossfoot.model.formulas.findings.slips import slip_between


def test_rounding_does_not_hide_a_slip():
    assert slip_between(4832, 4383) is None
    assert slip_between(4832, 4383, leeway=1) == "transposed digits"
