"""Text with a row on each line, and commas, semicolons, tabs or bars between its cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from fracas.formats.imports.grid import Grid, Row, check_size
from fracas.formats.imports.vocabulary import familiar

SEPARATORS = "\t,;|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_GLANCE = 200
_RULE = re.compile(r"(?=.*\|)(?=.*--)[-:|+\s]+")
_MARKS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]", r"\1"),  # [[page]] and [[page|words]]
        (r"!?\[([^\[\]]*)\](?:\([^()]*(?:\([^()]*\)[^()]*)?\))|\[\^\w+\]", r"\1"),  # [words](address) and [^1]
        (r"(?<![\w\\*])(\*{1,3}|_{1,3}|`|~~|==)(?=[^\s*_])([^|]{1,200}?)(?<=[^\s\\])\1(?!\w)", r"\2"),
        (r"(?i)<br ?/?>|&[en][mnb]sp;", " "),
        (r"(?i)</?(?:b|i|u|em|strong)>|<sup>[^<]*</sup>|^#{1,6} |^> ", ""),
        (r"\\([*_`#\[\]])", r"\1"),
        (r"\\\|", "/"),
    )
]


def read(text: str) -> Grid:
    # A spreadsheet takes in the `sep=` line, and does not count it as a row.
    declared = _DECLARED.match(text)
    lines = io.StringIO(text[declared.end() if declared else 0 :], newline=None).readlines()
    if declared and declared[1] not in '" \r':
        separator = declared[1]
    elif any(map(_RULE.fullmatch, lines[:_GLANCE])):
        separator = "|"
    else:
        separator = max(SEPARATORS, key=lambda each: _promise(lines, each))
    rules = {number for number, line in enumerate(lines) if _RULE.fullmatch(line)} if separator == "|" else set()
    if separator == "|":
        lines = list(map(_unmarked, lines))
    rows: list[Row] = []
    for row in _rows(lines, separator):
        rows.append(replace(row, ruled=True) if row.number in rules and not _is_entry(row) else row)
        check_size(len(rows), len(row.cells))
    return Grid("", rows)


def _is_entry(row: Row) -> bool:
    """Some tables have a rule under every row."""
    return any(cell[:1].isdigit() for cell in row.cells)


def _unmarked(line: str) -> str:
    """A line of Markdown as it is shown: without its links' addresses and its marks of emphasis."""
    if len(line) > 5_000:
        return line
    for pattern, plain in _MARKS:
        line = pattern.sub(plain, pattern.sub(plain, line))  # emphasis may be nested
    return line


def _promise(lines: list[str], separator: str) -> tuple[int, int]:
    """Titles and lists within cells mislead a count of separators; the right one gives a row of headers we know."""
    rows = list(islice(_rows(lines, separator), _GLANCE))
    return max((familiar(row.cells) for row in rows), default=0), sum(len(row.cells) > 1 for row in rows)


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    for number, (cells, flaw) in enumerate(_records(lines, separator), 1):
        while cells and not cells[-1].strip():
            cells.pop()
        if "".join(cells).strip("-:+ "):  # a line of dashes is a rule, as under a Markdown table's header
            yield Row(number, tuple([cell.strip() for cell in cells]), flaw)


def _records(lines: list[str], separator: str) -> Iterator[tuple[list[str], str]]:
    """A stray quotation mark spoils its own line, and never swallows the lines below it."""
    done = 0
    while done < len(lines):
        start = done
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                done = start + reader.line_num
                yield cells, ""
        except csv.Error:
            line, done = lines[done], done + 1
            if len(line) >= csv.field_size_limit():
                yield [line[:80]], "this row is too long"
            elif line.count('"') % 2:
                yield line.split(separator), "a quotation mark opens here and is not closed"
            else:
                yield next(csv.reader([line], delimiter=separator, skipinitialspace=True)), ""
