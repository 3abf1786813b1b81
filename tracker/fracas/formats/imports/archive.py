"""Looks into a zipped workbook before calamine does, which takes memory for every cell up to the farthest value."""

import io
import re
import zipfile
from xml.etree import ElementTree
from xml.parsers import expat

from fracas.errors import BadInputError
from fracas.formats.imports.grid import MAX_BYTES, letter, not_read

MAX_UNPACKED = 8 * MAX_BYTES
MAX_SPARSE = 5_000_000  # the cells up to a sheet's farthest value, unless a fair share of them are filled
Faults = dict[tuple[int, int], str]
"""By row and column, the formulas that have no result. Calamine gives them as blanks."""

_OTHERS = {"word/document.xml": "a Word document", "Index/Document.iwa": "an Apple Numbers or Pages file",
           "xl/workbook.bin": "an XLSB workbook"}  # fmt: skip
_FILLED = re.compile(rb"""<(?:\w+:)?c (?:[^>]*? )??r=["']([A-Z]{1,3})([0-9]{1,9})[^>]*+(?<!/)>(?!</)""")
_FAULT = re.compile(
    rb'<c r="([A-Z]{1,3})([0-9]{1,7})"(?: s="[0-9]+")?'
    rb'(?: t="e"[^>]*>(?:<f[^>]*/>|<f[^>]*>[^<]*</f>)?<v>([^<]*)|><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>)'
)


def inspect(data: bytes, notices: list[str]) -> dict[str, Faults]:
    """Refuse what is no workbook or is too large, and find each sheet's failed formulas."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise BadInputError(f"this unpacks to more than the limit of {MAX_UNPACKED // 1_000_000} MB")
        names = archive.namelist()
        if "xl/workbook.xml" in names:
            return _inspect_xlsx(archive)
        if "content.xml" not in names:
            raise not_read(next((_OTHERS[name] for name in names if name in _OTHERS), "a ZIP archive"))
        if b"spreadsheet" not in archive.read("mimetype"):
            raise not_read("an OpenDocument text or drawing")
        content = archive.read("content.xml")
    _OdsExtent().check(content)
    if b'value-type="error"' in content:
        notices.append("Some formulas in this workbook have failed, and their cells may read as empty.")
    return {}


def check_extent(sheet: str, rows: int, columns: int, filled: int, others: int = 0) -> None:
    """`others` are the cells of the sheets that are held in memory with this one."""
    if others + rows * columns > max(MAX_SPARSE, 4 * filled):
        raise BadInputError(
            f"the sheet “{sheet}” has values as far out as row {rows:,} and column {letter(columns - 1)}, past the "
            "limit for a sheet that is mostly empty; delete the stray cells, or copy the table to a new workbook"
        )


def _inspect_xlsx(archive: zipfile.ZipFile) -> dict[str, Faults]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): link.get("Target", "").removeprefix("/xl/") for link in links}
    faults = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        if sheet.get("state", "visible") != "visible":
            continue
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        name, xml = sheet.get("name", ""), archive.read(f"xl/{parts[link]}")
        letters, rows, filled = {b"A"}, {b"0"}, 0
        for cell in _FILLED.finditer(xml):
            letters.add(cell[1])
            rows.add(cell[2])
            filled += 1
        check_extent(name, max(map(int, rows)), max(map(_column, letters)) + 1, filled)
        faults[name] = {
            (int(found[2]) - 1, _column(found[1])): (found[3] or b"#NOT-CALCULATED").decode()
            for found in (_FAULT.finditer(xml) if b't="e"' in xml or b"<f>" in xml else ())
        }
    return faults


def _column(letters: bytes) -> int:
    return sum((code - 64) * 26**place for place, code in enumerate(reversed(letters))) - 1


class _OdsExtent:
    """ODS gives no cell its address, so the rows and cells, with their repeats, are counted."""

    def __init__(self) -> None:
        self.sheet = ""
        self.row = self.column = self.rows = self.columns = self.filled = self.others = 0

    def check(self, content: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.Parse(content, True)
        self._end_sheet()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            self.column += int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes or "table:formula" in attributes:
                self.rows, self.columns, self.filled = self.row, max(self.columns, self.column), self.filled + 1
        elif tag == "table:table-row":
            self.row, self.column = self.row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag == "table:table":
            self._end_sheet()
            self.sheet, self.row, self.rows, self.columns = attributes.get("table:name", ""), 0, 0, 0

    def _end_sheet(self) -> None:
        check_extent(self.sheet, self.rows, self.columns, self.filled, self.others)
        self.others += self.rows * self.columns
