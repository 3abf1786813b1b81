"""Opens a file, or pasted cells, by what it holds: a name's ending is often wrong."""

import re
from pathlib import Path

from fracas.errors import BadInputError
from fracas.formats.imports import delimited, records
from fracas.formats.imports.grid import MAX_BYTES, Source, not_read
from fracas.session.disk import read_bytes

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".json", ".md")
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "cp1252": "Western (Windows-1252)",
    "mac_roman": "Western (Mac Roman)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    "big5": "Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
_USUAL = ["utf_8", "utf_16", "cp1252"]
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FILES = {b"%PDF": "a PDF", b"{\\rtf": "RTF", b"SQLite format": "an SQLite database", b"\x89PNG": "a picture",
                b"\xff\xd8\xff": "a picture", b"\x1f\x8b": "a gzip archive"}  # fmt: skip
_OTHER_STARTS = {
    "HTML": re.compile(r"\s*<(?:!doctype html|html|table|head|body|meta|div)\b", re.IGNORECASE),
    "XML": re.compile(r"\s*<(?:\?xml|!doctype|\w[^<>]*>\s*<)", re.IGNORECASE),
    "a Fracas session or library": re.compile(r'\s*\{\s*"format": ?"fracas-'),
}
_OTHER_LINES = {
    "YAML": re.compile(r"\s*(?:- )?[\w ]+:(?: |$)|\s*- \w|---$"),
    "TOML": re.compile(r"\s*[\w.]+ ?= ?|\[\[?[\w.]+\]\]?$|\s*\{ ?\w+ ?=|\]$"),
}
_FENCE = re.compile(r"^```[a-z]*[ \t]*(?=[\r\n]|\Z)", re.MULTILINE)
_JSON = re.compile(r'(?P<comments>(?:\s*+(?:(?://|#)[^\r\n]*+|/\*(?s:.*?)\*/))*+)\s*+(?:\{|\[\s*[\[\]{"])')


def open_file(path: Path, encoding: str = "") -> Source:
    data = read_bytes(path, MAX_BYTES)
    if data.startswith(_WORKBOOKS):
        from fracas.formats.imports import workbook  # it loads calamine

        return workbook.read(data)
    for start, name in _OTHER_FILES.items():
        if data.startswith(start):
            raise not_read(name)
    text, found = _decode(data, encoding)
    source = open_text(text)
    source.encoding = found
    if found == "cp1252" and not encoding:
        source.notices.append("This is not UTF-8, and was read as Windows-1252: check the accents in its names.")
    return source


def open_text(text: str) -> Source:
    if len(text) > MAX_BYTES:
        raise BadInputError(f"this is larger than the limit of {MAX_BYTES // 1_000_000} MB")
    text = _FENCE.sub("", text.lstrip("\ufeff"))
    if not text.strip():
        raise BadInputError("this is empty")
    if text[:2000].count("\0") > len(text[:2000]) // 10:
        raise BadInputError("this is not text or a workbook; save it again as CSV in UTF-8, or as XLSX")
    _refuse_other_formats(text[:4000])
    if start := _JSON.match(text):  # comments above it become empty lines, so that an error names the right line
        return Source(records.read("\n" * start["comments"].count("\n") + text[start.end("comments") :]))
    return Source([delimited.read(text)])


def _refuse_other_formats(top: str) -> None:
    for name, pattern in _OTHER_STARTS.items():
        if pattern.match(top):
            raise not_read(name)
    lines = [line for line in top.splitlines() if line.strip() and not line.startswith("#")]
    for name, pattern in _OTHER_LINES.items():
        if len(lines) > 1 and sum(bool(pattern.match(line)) for line in lines) > 0.8 * len(lines):
            raise not_read(name)


def _decode(data: bytes, encoding: str) -> tuple[str, str]:
    if encoding:
        try:
            return data.decode(encoding), encoding
        except UnicodeError:
            raise BadInputError(f"this is not {ENCODINGS.get(encoding, encoding)} text") from None
    from charset_normalizer import from_bytes  # only imports need it

    # Its ranking misreads short tables (it takes a UTF-8 minus sign for Windows-1252), so ours is a fixed order.
    matches = from_bytes(data, cp_isolation=_USUAL, threshold=100, preemptive_behaviour=False)
    best = min(matches, key=lambda match: _USUAL.index(match.encoding), default=None)
    if best is None:
        raise BadInputError("this is not a workbook, or text in UTF-8, UTF-16 or Windows-1252; save it again as UTF-8")
    return str(best), best.encoding
