"""From a CSV or Excel file to rows of text."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from dataclasses import dataclass, field
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from sombras.datasets.table.errors import TableError
from sombras.datasets.table.numbers import parse

MAX_MEGABYTES = 120
MAX_CELLS = 6_000_000
MAX_COLUMNS = 5_000
MAX_UNPACKED_MEGABYTES = 300  # a workbook's XML, at some 50 bytes a cell
SEPARATORS = "\t;|,"  # A tie goes to the first: a comma may also be a decimal mark.
SAVE_AGAIN = "Abre el archivo en tu hoja de cálculo y guárdalo como .xlsx o como CSV."
_OTHER_FORMAT = re.compile(r"\s*(%PDF|<html|<!doctype|<\?xml|<table|\[?\s*\{)", re.IGNORECASE)
_CONTROL = re.compile("[\0-\x08]")


@dataclass
class Grid:
    """A file's non-empty rows, by their number in a spreadsheet."""

    rows: dict[int, list[str]]
    separator: str | None = None  # None in a workbook
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)


def read_bytes(path: Path) -> bytes:
    """Return a file's content, unless it is missing or too large."""
    try:
        require_size(path.stat().st_size)
        return path.read_bytes()
    except FileNotFoundError:
        raise TableError(
            f"No encuentro «{path}». Revisa el nombre: busco a partir de la carpeta {Path.cwd()}."
        ) from None
    except OSError as error:
        cause = "es una carpeta" if path.is_dir() else error.strerror
        raise TableError(f"No puedo abrir «{path}»: {cause}.") from None


def require_size(size: int) -> None:
    """Refuse a file of more than MAX_MEGABYTES."""
    if size > MAX_MEGABYTES * 10**6:
        raise _too_large(
            f"El archivo ocupa {size / 10**6:.0f} MB y el límite es {MAX_MEGABYTES} MB"
        )


def read_grid(content: bytes, sheet: str | None) -> Grid:
    """Return the rows of a file. Its content, not its name, tells a workbook from a CSV."""
    require_size(len(content))
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise TableError(f"Es un Excel antiguo (.xls) o protegido con contraseña. {SAVE_AGAIN}")
    grid = (
        _read_workbook(content, sheet) if content.startswith(b"PK\x03\x04") else _read_csv(content)
    )
    if not grid.rows:
        raise TableError(f"La hoja «{sheet}» está vacía." if sheet else "El archivo está vacío.")
    return grid


def _too_large(cause: str) -> TableError:
    return TableError(f"{cause}. Guarda una parte de las filas o de las columnas en otro archivo.")


def _require_cells(count: int, width: int = 0) -> None:
    if count > MAX_CELLS:
        raise _too_large(f"La tabla pasa del límite de {MAX_CELLS // 10**6} millones de celdas")
    if width > MAX_COLUMNS:
        raise _too_large(f"La tabla tiene {width} columnas y el límite es {MAX_COLUMNS}")


def _read_csv(content: bytes) -> Grid:
    # Figures look like noise to the library's ranking, so ours counts: almost any bytes are cp1252.
    matches = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=99)
    match = min(matches, key=lambda each: each.encoding == "cp1252", default=None)
    text = unicodedata.normalize("NFC", str(match or ""))
    if match is None or _OTHER_FORMAT.match(text) or len(_CONTROL.findall(text[:2000])) > 40:
        raise TableError(f"El archivo no es un CSV ni un libro de Excel. {SAVE_AGAIN}")
    for invisible in "\0\x1a\ufeff\u200b":
        text = text.replace(invisible, "")
    separator = _find_separator(text[:200_000])
    _require_cells(text.count(separator) + text.count("\n"))
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows, number, line = {}, 0, 0
    try:
        for number, row in enumerate(reader, start=1):
            cells = [cell.strip() for cell in row]
            _require_cells(0, len(cells))
            if reader.line_num > line + 1 and any(_swallows_rows(c, separator, row) for c in row):
                raise _open_quote(number)
            line = reader.line_num
            if any(cells):
                rows[number] = cells
    except csv.Error:
        raise _open_quote(number + 1) from None
    return Grid(rows, separator)


def _swallows_rows(cell: str, separator: str, row: list[str]) -> bool:
    """Tell a quote that was never closed from a note of several lines."""
    lines = cell.split("\n")[1:]
    return any(
        sum(parse(part.strip()) is not None for part in line.split(separator)) >= 2
        and line.count(separator) >= len(row) - 1
        for line in lines
    )


def _open_quote(number: int) -> TableError:
    return TableError(
        f'En la fila {number} se abren unas comillas (") que no se cierran. Quítalas.'
    )


def _find_separator(sample: str) -> str:
    """Return the separator that leaves the most cells holding a number."""

    def score(separator: str) -> tuple[int, int]:
        lines = [line[:20_000] for line in islice(filter(str.strip, sample.splitlines()), 200)]
        rows = [next(csv.reader([x], delimiter=separator, skipinitialspace=True)) for x in lines]
        split = [row for row in rows if len(row) > 1]
        return sum(parse(cell.strip()) is not None for row in split for cell in row), len(split)

    scores = {separator: score(separator) for separator in SEPARATORS}
    best = max(SEPARATORS, key=lambda separator: scores[separator])
    by_spaces = score(" ")
    return " " if scores[best][1] < by_spaces[1] / 2 and by_spaces[0] > by_spaces[1] else best


def _read_workbook(content: bytes, sheet: str | None) -> Grid:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
        if unpacked > MAX_UNPACKED_MEGABYTES * 10**6:
            raise _too_large(f"Descomprimido, el libro pasa de {MAX_UNPACKED_MEGABYTES} MB")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and drop-down lists, which we never read
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            names = [each.title for each in book.worksheets if each.sheet_state == "visible"]
            if sheet is None:
                sheet = next((name for name in names if _has_numbers(book[name])), names[0])
            elif sheet not in names:
                raise TableError(f"No hay una hoja «{sheet}». Las hojas son: {', '.join(names)}.")
            return Grid(_read_sheet(book[sheet]), None, sheet, names)
    except TableError:
        raise
    except Exception as error:  # openpyxl raises whatever its zip and XML readers do
        raise TableError(f"No es un libro .xlsx, o está dañado. {SAVE_AGAIN}") from error


def _has_numbers(sheet: Any) -> bool:
    """Tell a sheet of data from a cover page."""
    sheet.reset_dimensions()
    rows = islice(sheet.iter_rows(values_only=True), 100)
    return sum(sum(parse(_as_text(cell)) is not None for cell in row) >= 2 for row in rows) >= 3


def _read_sheet(sheet: Any) -> dict[int, list[str]]:
    sheet.reset_dimensions()  # Other programs often declare a wrong size.
    rows, count = {}, 0
    for number, row in enumerate(sheet.iter_rows(values_only=True), start=1):
        cells = [_as_text(value) for value in row]
        while cells and not cells[-1]:
            cells.pop()
        count += len(cells)
        _require_cells(count, len(cells))
        if cells:
            rows[number] = cells
    return rows


def _as_text(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A stored number is never in doubt, and 1.2340 cannot be read as thousands.
        return text + "0" if text[-4:-3] == "." and text[-3:].isdigit() else text
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else unicodedata.normalize("NFC", str(value)).strip()
