import pytest

from crossfoot.dashboard.components.markup import as_percentage


@pytest.mark.parametrize(
    ("share", "text"), [(0.0123, "1.2%"), (0.996, "100%"), (12.3, "1,200%"), (2e-8, "0.000002%")]
)
def test_a_share_of_any_size_is_written_without_an_exponent(share, text):
    assert as_percentage(share) == text
