"""A sheet is passed on as it stands, titles and all, so that a line's number is the sheet's."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.utils import range_boundaries

from truemap._readers._content import Content, Refusal, choose, require_honest_zip


def read(path: str, part: str) -> Content:
    with open(path, "rb") as file, warnings.catch_warnings():
        with zipfile.ZipFile(file) as archive:
            if "[Content_Types].xml" not in archive.namelist():
                raise Refusal("this is a zip archive, and no xlsx workbook; unpack it first")
            require_honest_zip(archive)
        warnings.simplefilter("ignore")  # They are about styles, which are not read.
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        for sheet in sheets.values():
            sheet.reset_dimensions()  # Some programs record them wrongly.
        if not part:
            sheets = {name: sheet for name, sheet in sheets.items() if _is_in_use(sheet)}
        tables = [] if part or len(sheets) == 1 else _tables_among(sheets)
        name = tables[0] if len(tables) == 1 else choose(list(sheets), part, "sheet")
        rows = [_cells(row) for row in sheets[name].iter_rows()]
        width = max(map(len, rows), default=0)
        rows = [row + [None] * (width - len(row)) for row in rows]
        for left, top, _, bottom in _merged_ranges(sheets[name]):
            # Only downwards: a title that spans the table is still one cell.
            for row in rows[top:bottom] if left <= width else []:
                row[left - 1] = rows[top - 1][left - 1]
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(rows)
    content: Content = {"table": text.getvalue(), "quotes_texts": True, "part": name}
    if not part and len(sheets) > 1:
        content["notes"] = [f"Sheet {name!r} alone holds a table; FILE:NAME chooses another."]
    return content


def _merged_ranges(sheet: Any) -> Iterator[tuple[int, int, int, int]]:
    """openpyxl lists them only if it holds the whole sheet, at fifty times the file's size."""
    with sheet._get_source() as source:
        for _, element in ElementTree.iterparse(source):
            if element.tag.endswith("}mergeCell"):
                yield range_boundaries(element.attrib["ref"])
            element.clear()


def _is_in_use(sheet: Any) -> bool:
    values = (value for row in sheet.iter_rows(values_only=True) for value in row)
    return sheet.sheet_state == "visible" and any(value is not None for value in values)


def _tables_among(sheets: dict[str, Any]) -> list[str]:
    """A sheet of remarks is one column of text, far shorter than a list of labels would be."""
    filled = {
        name: [cells for row in sheet.values if (cells := [v for v in row if v is not None])]
        for name, sheet in sheets.items()
    }
    longest = max(map(len, filled.values()), default=0)
    return [
        name
        for name, rows in filled.items()
        if 2 * len(rows) > longest
        or any(len(row) > 1 or not isinstance(row[0], str) for row in rows)
    ]


def _cells(row: Any) -> list[object]:
    cells = [_value(cell) for cell in row]
    while cells and cells[-1] is None:
        cells.pop()
    return cells


def _value(cell: Any) -> object:
    value = cell.value
    if isinstance(value, str):
        return value.strip(" ") or None
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date()
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format):
        return f"{value:0{len(cell.number_format)}}"  # An id that the sheet shows as 007.
    return value
