"""The samples through `fracas import`, as they are and as people save them."""

import csv
import io
import json
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from fracas.formats.play import play_file
from fracas_ui.cli import main
from support.tables import imported, ods, xlsx

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
SEPARATORS = {"band-excel.csv": ";", "foes-statblock.csv": ",", "weapons.tsv": "\t"}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_has_its_right_reading(name, capsys):
    expected = EXPECTED[name]
    assert main(["import", str(SAMPLES / name), "--system", expected["system"], "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert [problem["row"] for problem in printed["problems"]] == expected.get("problem_rows", [])
    for key in ("combatant", "weapon"):
        for got, wanted in zip(printed[key], expected.get(key, []), strict=True):
            assert {each: got[each] for each in wanted} == wanted


@pytest.mark.parametrize("name", EXPECTED)
def test_without_json_it_prints_an_encounter_that_plays(name, capsys, tmp_path):
    expected = EXPECTED[name]
    assert main(["import", str(SAMPLES / name), "--system", expected["system"]]) == 0
    printed = capsys.readouterr()
    (tmp_path / "fight.toml").write_text(printed.out, "utf-8")
    fight = play_file(tmp_path / "fight.toml").encounter.fight
    assert [each.name for each in fight.order] == [each["name"] for each in expected.get("combatant", [])]
    assert all(fight.weapon(each["name"]).damage == each["damage"] for each in expected.get("weapon", []))
    assert ("left out row 4: Armor Class: “VARIES”" in printed.err) == bool(expected.get("problem_rows"))


def test_the_command_loads_no_qt_and_no_workbook_reader_for_text():
    code = (
        "import sys; from fracas_ui.cli import main; main(sys.argv[1:]);"
        "assert not {'PySide6', 'python_calamine'} & set(sys.modules)"
    )
    words = ["import", str(SAMPLES / "weapons.tsv"), "--system", "Secret Wars"]
    assert (
        "Sabre" in subprocess.run([sys.executable, "-c", code, *words], capture_output=True, check=True).stdout.decode()
    )


def test_too_few_parties_to_play_are_printed_with_a_warning(tmp_path, capsys):
    (tmp_path / "one.csv").write_text("Party,HP\nReds,20\n")
    assert main(["import", str(tmp_path / "one.csv"), "--system", "ludo"]) == 0
    printed = capsys.readouterr()
    assert "Reds" in printed.out
    assert "from 2 to 4, not 1" in printed.err


def text(rows, separator=",", end="\n", **options):
    written = io.StringIO()
    csv.writer(written, delimiter=separator, lineterminator=end, **options).writerows(rows)
    return written.getvalue()


def each_cell(rows, change):
    return [[change(cell) if cell else cell for cell in row] for row in rows]


def numbers(rows):
    return each_cell(rows, lambda cell: int(cell) if cell.lstrip("+-").isdigit() else cell)


def markdown(rows):
    return "```\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows) + "```\n"


SAVED = {
    "commas": lambda rows: text(rows).encode(),
    "semicolons, CRLF and a mark": lambda rows: text(rows, ";", "\r\n").encode("utf-8-sig"),
    "Excel's Unicode text": lambda rows: text(rows, "\t", "\r\n").encode("utf-16"),
    "UTF-16, big end first": lambda rows: ("\ufeff" + text(rows)).encode("utf-16-be"),
    "Windows-1252": lambda rows: text(rows, ";").replace("−", "–").encode("cp1252"),
    "old Mac line ends": lambda rows: text(rows).replace("\n", "\r").encode(),
    "a sep= line": lambda rows: ("sep=;\r\n" + text(rows, ";")).encode("utf-8-sig"),
    "all in quotes": lambda rows: text(rows, quoting=csv.QUOTE_ALL).encode(),
    "spaces around cells": lambda rows: text(each_cell(rows, lambda cell: f"\u00a0{cell} ")).encode(),
    "accents apart": lambda rows: unicodedata.normalize("NFD", text(rows)).encode(),
    "14.0": lambda rows: text(each_cell(rows, lambda cell: f"{cell}.0" if cell.isdigit() else cell)).encode(),
    "14,00": lambda rows: text(each_cell(rows, lambda cell: f"{cell},00" if cell.isdigit() else cell), ";").encode(),
    "an empty first column": lambda rows: text([["", *row] for row in rows]).encode(),
    "separators after the end": lambda rows: text([[*row, "", ""] for row in [*rows, [], []]]).encode(),
    "XLSX": lambda rows: xlsx({"Sheet1": numbers(rows)}),
    "XLSX with a sheet of notes": lambda rows: xlsx({"Read me": [["Spoilers"]], "Foes": numbers(rows)}),
    "ODS": lambda rows: ods({"Sheet1": numbers(rows)}),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", SEPARATORS)
def test_a_sample_saved_another_way_reads_the_same(name, way, tmp_path):
    rows = list(csv.reader(io.StringIO((SAMPLES / name).read_text("utf-8-sig")), delimiter=SEPARATORS[name]))
    (tmp_path / "table.txt").write_bytes(SAVED[way](rows))
    system = EXPECTED[name]["system"]
    assert imported(tmp_path / "table.txt", system) == imported(SAMPLES / name, system)


def test_a_markdown_table_from_a_chat():
    rows = [["Name", "HP"], ["---", ":--:"], ["Rat", "3"]]
    assert imported(markdown(rows)) == ([{"name": "Rat", "max_hp": 3}], [], {})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Ñancu", "Zoë", "Æsa “the Red”", "Þór", "é", "Weiß – 2", "€", "Plain"])
def test_a_short_table_keeps_its_accents(name, encoding, tmp_path):
    (tmp_path / "t.csv").write_bytes(f"Name,HP\n{name},4\n".encode(encoding))
    assert imported(tmp_path / "t.csv")[0] == [{"name": name, "max_hp": 4}]
