"""Every worked case in tests/cases, played as `fracas play` plays it."""

import pytest

from fracas.errors import BadInputError
from support.cases import all_cases, document_of, line_of, narrowed

CASES = [pytest.param(case, id=f"{file}: {case['name']}") for file, case in all_cases()]


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    expect = dict(case["expect"])
    if words := expect.get("error"):
        with pytest.raises(BadInputError) as raised:
            line_of(document_of(case))
        for word in [] if words is True else words:
            assert word in str(raised.value)
        return
    line = line_of(document_of(case))
    for number, (wanted, got) in enumerate(zip(expect.pop("steps"), line["steps"], strict=True), 1):
        wanted = {"outcome": wanted} if isinstance(wanted, str) else wanted
        assert narrowed(got, wanted) == wanted, f"step {number}: {got}"
        if got["outcome"] == "refused":
            assert got["message"]
        else:
            assert got.get("unused_dice") == wanted.get("unused_dice"), f"step {number}"
    assert narrowed(line, expect) == expect
