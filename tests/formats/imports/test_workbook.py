"""Workbooks that are larger than they look, and cells that are not what they show."""

import subprocess
import sys
from pathlib import Path

import pytest

from support.tables import imported, xlsx

WORKBOOKS = Path(__file__).with_name("workbooks")


@pytest.mark.parametrize("name", ["fmt_lastrow_AZ.xlsx", "hidden_sheet_big.xlsx"])
def test_far_formatting_is_passed_over(name):
    assert [each["name"] for each in imported(WORKBOOKS / name)[0]] == ["Ann", "Bob"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize(("name", "column"), [("stray_Z1048576.xlsx", "Z"), ("stray_far.ods", "CM")])
def test_a_far_stray_cell_is_named_in_little_memory(name, column):
    code = (
        "import resource, sys; resource.setrlimit(resource.RLIMIT_AS, (400_000_000,) * 2);"
        "from fracas_ui.cli import main; sys.exit(main())"
    )
    words = [sys.executable, "-c", code, "import", WORKBOOKS / name, "--system", "secret-wars"]
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == 2
    assert f"row 1,048,576 and column {column}," in done.stderr


def test_a_formulas_result_is_read_as_the_spreadsheet_shows_it(tmp_path):
    def finish(book):  # openpyxl would round it
        book["S"]["B2"].value, book["S"]["B2"].data_type = repr(1.1 * 50), "n"

    (tmp_path / "b.xlsx").write_bytes(xlsx({"S": [["Name", "HP"], ["Ogre"]]}, finish))
    assert imported(tmp_path / "b.xlsx") == ([{"name": "Ogre", "max_hp": 55}], [], {})


@pytest.mark.parametrize("number", [-1e20, 1e20, -700_000])
def test_an_impossible_date_spoils_its_own_row(number, tmp_path):
    def finish(book):
        book["S"]["C4"].number_format = "yyyy-mm-dd"

    rows = [[], [None, "Name", "HP"], [None, "Ann", 3], [None, "Bob", number], [None, "Cy", 5]]
    (tmp_path / "b.xlsx").write_bytes(xlsx({"S": rows}, finish))
    fighters, _, problems = imported(tmp_path / "b.xlsx")
    assert (fighters, list(problems)) == ([{"name": "Ann", "max_hp": 3}, {"name": "Cy", "max_hp": 5}], [4])
