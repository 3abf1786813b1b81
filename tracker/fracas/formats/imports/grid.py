"""What every kind of file is turned into: rows of text, numbered as a spreadsheet numbers them."""

from msgspec import Struct, field

from fracas.errors import BadInputError

MAX_ROWS = 100_000
MAX_COLUMNS = 500
MAX_BYTES = 50_000_000
SPARE_ROWS = 1_000  # for titles and headers, so that the limit is one on entries


class Row(Struct, frozen=True, gc=False):
    number: int
    cells: tuple[str, ...]
    flaw: str = ""  # why it could not be split into cells
    ruled: bool = False  # a Markdown rule stands under it, so it is a header


class Grid(Struct):
    """The rows that hold anything, of a text file, one sheet of a workbook or one list in JSON."""

    name: str
    rows: list[Row]
    keyed: bool = False  # its first row is its header, and no other is


class Source(Struct):
    grids: list[Grid]
    encoding: str = ""  # how its bytes were read, if it is text
    notices: list[str] = field(default_factory=list)


def check_size(rows: int, columns: int = 0, spare: int = SPARE_ROWS) -> None:
    if rows > MAX_ROWS + spare:
        raise BadInputError(f"this has more than the limit of {MAX_ROWS:,} rows; split it into several files")
    if columns > MAX_COLUMNS:
        raise BadInputError(f"this has more than the limit of {MAX_COLUMNS} columns")


def not_read(format: str) -> BadInputError:
    return BadInputError(f"this is {format}, which Fracas does not import; save the table as CSV, XLSX, ODS or JSON")


def letter(column: int) -> str:
    """A column as a spreadsheet names it: A for 0, AA for 26."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
