"""XLSX, XLS and ODS workbooks. Formulas give their saved results; nothing is run."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from fracas.errors import BadInputError
from fracas.formats.imports.grid import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, Grid, Row, Source, check_size

MAX_UNPACKED = 8 * MAX_BYTES
Faults = dict[tuple[int, int], str]

_EXTENT = re.compile(rb'<dimension ref="(?:\w+:)?([A-Z]{1,3})([0-9]{1,7})"')
_FAULT = re.compile(
    rb'<c r="([A-Z]{1,3})([0-9]{1,7})"(?: s="[0-9]+")?'
    rb'(?: t="e"[^>]*>(?:<f[^>]*/>|<f[^>]*>[^<]*</f>)?<v>([^<]*)|><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>)'
)


def read(data: bytes) -> Source:
    source = Source([])
    try:
        faults = dict(_inspect(data, source.notices)) if data.startswith(b"PK") else {}
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for about in book.sheets_metadata:
                if about.visible != SheetVisibleEnum.Visible:
                    source.notices.append(f"The hidden sheet “{about.name}” was not read.")
                elif rows := _rows(book.get_sheet_by_name(about.name), faults.get(about.name, {})):
                    source.grids.append(Grid(about.name, rows))
                    check_size(sum(len(grid.rows) for grid in source.grids))
    except PasswordError:
        raise BadInputError("this workbook has a password; save a copy without one") from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError, KeyError, OSError, EOFError,
            RuntimeError, ValueError):  # fmt: skip
        raise BadInputError("this is damaged, or is not an XLSX, XLS or ODS workbook") from None
    if not source.grids:
        raise BadInputError("this workbook is empty")
    return source


def _inspect(data: bytes, notices: list[str]) -> Iterator[tuple[str, Faults]]:
    """Refuse what is too large before it is unpacked, and find the failed formulas: calamine gives them as blanks."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise BadInputError(f"this unpacks to more than the limit of {MAX_UNPACKED // 1_000_000} MB")
        if "content.xml" in archive.namelist() and b'value-type="error"' in archive.read("content.xml"):
            notices.append("Some formulas in this workbook have failed, and their cells may read as empty.")
        if "xl/workbook.xml" not in archive.namelist():
            return
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        parts = {link.get("Id"): link.get("Target", "").removeprefix("/xl/") for link in links}
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
            xml = archive.read(f"xl/{parts[link]}")
            extent = _EXTENT.search(xml, 0, 4000)
            if extent and _column(extent[1]) * int(extent[2]) > MAX_ROWS * MAX_COLUMNS:
                raise BadInputError(
                    f"the sheet “{sheet.get('name')}” reaches to cell {(extent[1] + extent[2]).decode()}, past the "
                    f"limit of {MAX_ROWS:,} rows and {MAX_COLUMNS} columns; delete its unused rows and columns"
                )
            faults = {
                (int(found[2]) - 1, _column(found[1])): (found[3] or b"#NOT-CALCULATED").decode()
                for found in (_FAULT.finditer(xml) if b't="e"' in xml or b"<f>" in xml else ())
            }
            yield sheet.get("name", ""), faults


def _column(letters: bytes) -> int:
    return sum((code - 64) * 26**place for place, code in enumerate(reversed(letters))) - 1


def _rows(sheet: CalamineSheet, faults: Faults) -> list[Row]:
    if sheet.end is None:
        return []
    check_size(0, sheet.end[1] + 1)
    values = sheet.to_python(skip_empty_area=False)
    for (row, column), text in faults.items():
        if row < len(values) and column < len(values[row]):
            values[row][column] = text
    # A cell that is merged down a column, such as a side beside its members, holds for each of those rows.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        for below in values[top + 1 : bottom + 1] if left == right and left <= sheet.end[1] else ():
            if any(value != "" for value in below):
                below[left] = values[top][left]
    rows: list[Row] = []
    for number, line in enumerate(values, 1):
        cells = [_text(value) for value in line]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, tuple(cells)))
            check_size(len(rows))
    return rows


def _text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).strip()
