import pytest
from hypothesis import given
from hypothesis import strategies as st

from fracas.formats.cells import guard, unguard


@pytest.mark.parametrize("text", ["=1+1", "+3", "-7 damage", "@SUM(A1)", "\t=1", "\rx", "  =1", "＝1", "'=1"])
def test_what_could_be_a_formula_is_guarded(text):
    assert guard(text) == f"'{text}"


@pytest.mark.parametrize("text", ["", "Ñu", "'Tis Bob", "1d6+2", "a=b", "''"])
def test_other_text_is_left_alone(text):
    assert guard(text) == unguard(text) == text


@given(st.text("'=+-@ \ta1", max_size=6))
def test_unguard_gives_back_what_was_guarded(text):
    assert unguard(guard(text)) == text
    assert not guard(text).lstrip().startswith(tuple("=+-@"))
