"""How a vector is split into its components."""

import pytest

from sphinx_pendulum._body.vectors import split_vector
from sphinx_pendulum._options.errors import Unreadable


def split(text, sizes=(2, 3), has_formulas=False):
    components, suffix = split_vector(text, sizes, has_formulas=has_formulas)
    return [component.strip() for component in components], suffix.strip()


@pytest.mark.parametrize("has_formulas", [False, True])
@pytest.mark.parametrize("text", ["(1, 2) cm", "(1,2)cm", "[1; 2] cm"])
def test_a_unit_may_follow_the_brackets(text, has_formulas):
    assert split(text, has_formulas=has_formulas) == (["1", "2"], "cm")


@pytest.mark.parametrize("text", ["1 2", "1 × 2", "1x2", "1, 2", "1; 2"])
def test_only_plain_numbers_go_without_brackets(text):
    assert split(text) == (["1", "2"], "")
    with pytest.raises(Unreadable, match="has 1 value"):
        split(text, has_formulas=True)


def test_only_plain_numbers_have_decimal_commas():
    assert split("(1,5, 2,5)") == (["1,5", "2,5"], "")
    with pytest.raises(Unreadable, match="decimal comma"):
        split("(1,5, 2,5)", has_formulas=True)


def test_a_formula_keeps_its_own_brackets_and_commas():
    assert split("(max(a, b), c)", has_formulas=True) == (["max(a, b)", "c"], "")
    assert split("(a + b)/2", (1, 2), has_formulas=True) == (["(a + b)/2"], "")


def test_a_formula_keeps_its_columns():
    assert split_vector("  (a, b)", (2,), has_formulas=True) == (["   a", "      b"], "")
