"""XLSX, XLS and ODS workbooks. Formulas give their saved results; nothing is run."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from fracas.errors import BadInputError
from fracas.formats.imports.archive import Faults, check_extent, inspect
from fracas.formats.imports.grid import Grid, Row, Source, check_size

_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError, ExpatError, KeyError, OSError,
           EOFError, RuntimeError, ValueError)  # fmt: skip


def read(data: bytes) -> Source:
    source = Source([])
    try:
        faults = inspect(data, source.notices) if data.startswith(b"PK") else {}
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for about in book.sheets_metadata:
                if about.visible != SheetVisibleEnum.Visible:
                    source.notices.append(f"The hidden sheet “{about.name}” was not read.")
                    continue
                sheet = book.get_sheet_by_name(about.name)
                if sheet.end and not data.startswith(b"PK"):
                    check_extent(about.name, sheet.end[0] + 1, sheet.end[1] + 1, len(data) // 6)
                if rows := _rows(sheet, faults.get(about.name, {})):
                    source.grids.append(Grid(about.name, rows))
                    check_size(sum(len(grid.rows) for grid in source.grids))
    except PasswordError:
        raise BadInputError("this workbook has a password; save a copy without one") from None
    except BaseException as error:
        if not isinstance(error, _DAMAGE) and not _is_panic(error):
            raise
        raise BadInputError("this is damaged, or is not an XLSX, XLS or ODS workbook") from None
    if not source.grids:
        raise BadInputError("this workbook is empty")
    return source


def _is_panic(error: BaseException) -> bool:
    """Rust's panics are not Exceptions, and their class cannot be imported."""
    return type(error).__name__ == "PanicException"


def _lines(sheet: CalamineSheet) -> Iterator[tuple[int, list[object] | None]]:
    """The rows that hold anything, from 0 and from column A. None is one that calamine fails on."""
    lines, margin = sheet.iter_rows(), [""] * (sheet.start or (0, 0))[1]
    for row in range(sheet.end[0] + 1) if sheet.end else ():
        try:
            line = next(lines)
        except BaseException as error:
            if not _is_panic(error) and not isinstance(error, ValueError | OverflowError):
                raise
            yield row, None
        else:
            if line.count("") < len(line):
                yield row, [*margin, *line]


def _rows(sheet: CalamineSheet, faults: Faults) -> list[Row]:
    if sheet.end is None:
        return []
    check_size(0, sheet.end[1] + 1)
    rows: list[Row] = []
    texts: dict[int, list[str]] = {}
    for row, line in _lines(sheet):
        if line is None:
            rows.append(Row(row + 1, ("?",), "a cell is formatted as a date, and holds a number that is no date"))
        else:
            texts[row] = list(map(_text, line))
        check_size(len(rows) + len(texts))
    for (row, column), text in faults.items():
        if row <= sheet.end[0] and column <= sheet.end[1]:
            texts.setdefault(row, [""] * (sheet.end[1] + 1))[column] = text
    # A cell that is merged down a column, such as a side beside its members, holds for each of those rows.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if left == right <= sheet.end[1] and top in texts:
            for below in filter(texts.__contains__, range(top + 1, min(bottom, sheet.end[0]) + 1)):
                texts[below][left] = texts[top][left]
    for row, cells in texts.items():
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(row + 1, tuple(cells)))
    return sorted(rows, key=lambda row: row.number)


def _text(value: object) -> str:
    """A spreadsheet shows 15 digits, so that 1.1 × 50 is 55."""
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip()
