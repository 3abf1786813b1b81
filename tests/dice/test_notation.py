import json
import os
import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas.dice.notation import MAX_TOTAL, parse
from fracas.errors import BadInputError
from fracas_ui.cli import main

ROWS = [line.split("\t") for line in Path(__file__).with_name("dice.tsv").read_text("utf-8").splitlines()[1:]]
EXAMPLES = int(os.environ.get("FRACAS_FUZZ", "300"))
PIECES = [
    *"0126789dDwW%+-−–*×()[] !.,/xkhlr\t\u00a0\n٣²",
    "kh",
    "kl",
    "20",
    "d6",
    "1d8",
    " adv",
    " dis",
    " cold",
    "[a]",
]


@pytest.mark.parametrize(("text", "low", "high"), ROWS)
def test_each_spelling_rolls_in_its_range_or_is_refused(text, low, high, capsys):
    status = main(["roll", text, "--json"])
    printed = capsys.readouterr()
    if low == "refused":
        assert (status, printed.out) == (2, "")
        assert printed.err.startswith("fracas: ")
    else:
        rolled = json.loads(printed.out)
        assert (status, rolled["min"], rolled["max"]) == (0, int(low), int(high))
        assert rolled["min"] <= rolled["total"] <= rolled["max"]
        assert parse(rolled["formula"]) == parse(text)


@pytest.mark.parametrize(
    ("text", "part"),
    [("4d6d1", "d1"), ("1d10x10", "x10"), ("1d6 2d6", "2d6"), ("1d1!", "!"), ("2d6 exploding", "exploding")],
)
def test_a_refusal_names_the_part_that_failed(text, part):
    with pytest.raises(BadInputError, match=f"could not read “{re.escape(part)}”"):
        parse(text)


def test_dice_may_start_with_a_typeset_minus_sign(capsys):
    assert main(["roll", "--json", "−1+1d4"]) == 0
    assert json.loads(capsys.readouterr().out)["max"] == 3


def check(text):
    try:
        dice = parse(text)
    except BadInputError as error:
        assert error.problem
        return
    assert -MAX_TOTAL <= dice.lowest <= dice.highest <= MAX_TOTAL
    assert parse(str(dice)) == dice
    rng = Random(text)
    assert dice.lowest <= dice.total([rng.randint(1, sides) for sides in dice.sides]) <= dice.highest
    # Text is read to its end: nothing that follows it goes unseen.
    for tail in ("!", " 7d7", "?1"):
        with pytest.raises(BadInputError):
            parse(text + tail)


@settings(max_examples=EXAMPLES)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=30))
def test_any_text_is_read_whole_or_refused(text):
    check(text)


def _pool(count, sides, letter):
    return f"{count}{letter}{sides}", count, count * sides


def _joined(left, right, sign):
    if sign == " + ":
        return f"{left[0]} + ({right[0]})", left[1] + right[1], left[2] + right[2]
    return f"{left[0]}{sign}({right[0]})", left[1] - right[2], left[2] - right[1]


def _times(inner, factor):
    return f"({inner[0]})*{factor}", *sorted((inner[1] * factor, inner[2] * factor))


FORMULAS = st.recursive(
    st.builds(_pool, st.integers(1, 9), st.integers(1, 20), st.sampled_from("dDwW"))
    | st.integers(0, 99).map(lambda number: (str(number), number, number)),
    lambda inner: (
        st.builds(_joined, inner, inner, st.sampled_from([" + ", "-", " − "]))
        | st.builds(_times, inner, st.integers(-3, 3))
    ),
    max_leaves=5,
)


@settings(max_examples=EXAMPLES // 2)
@given(FORMULAS)
def test_a_built_formula_has_the_range_that_was_built(formula):
    text, low, high = formula
    assert (parse(text).lowest, parse(text).highest) == (low, high)
    check(text)


@pytest.mark.parametrize(
    ("dice", "faces", "counts"),
    [("2d20kl1", (17, 14), "-+"), ("2d20kh1", (9, 9), "+-"), ("3d6kh2+1d4", (5, 1, 3, 1), "+-++"), ("2d6", (), "")],
)
def test_which_dice_count(dice, faces, counts):
    assert parse(dice).counting(faces) == [each == "+" for each in counts]
