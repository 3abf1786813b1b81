"""Tables as files, and what an import makes of them."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

import openpyxl

from fracas.formats.imports import results
from fracas.formats.imports.reading import read_tables
from fracas.formats.imports.sources import open_file, open_text
from fracas.formats.imports.tables import find_tables
from fracas.games import GAMES


def reading_of(given, system="secret-wars"):
    source = open_text(given) if isinstance(given, str) else open_file(given)
    return read_tables(find_tables(source, GAMES[system]), GAMES[system])


def imported(given, system="secret-wars"):
    """Fighters, weapons, and problems by row."""
    reading = reading_of(given, system)
    fighters, weapons = results.document(reading).values()
    return fighters, weapons, {problem.row: problem.message for problem in reading.problems}


def xlsx(sheets, finish=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    finish(book)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _ods_cell(value):
    if value in (None, ""):
        return "<table:table-cell/>"
    if not isinstance(value, str):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
    lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in value.split("\n"))
    return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'


def ods(sheets):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    tables = "".join(
        f"<table:table table:name={quoteattr(name)}>"
        + "".join(f"<table:table-row>{''.join(map(_ods_cell, row or [None]))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>{tables}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return data.getvalue()
