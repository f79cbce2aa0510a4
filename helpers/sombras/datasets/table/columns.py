"""What each column is: a measurement, a label, or something to leave out."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from sombras.datasets.table.errors import AmbiguousNumber
from sombras.datasets.table.layout import Layout
from sombras.datasets.table.numbers import MONEY, Numbers, is_gap, parse_column
from sombras.datasets.table.wording import listed, quoted, rows_named
from sombras.reference.validation import Array

MAX_GROUPS = 30
IDENTIFIER = "es un identificador: nombra la fila, no la mide"
COUNTER = "solo numera las filas, de una en una"
DATES = "trae fechas u horas, no medidas"
NO_LABEL = "(sin dato)"
_ID_NAME = re.compile(
    r"(id|cod|codigo|code|clave|folio|identificador|dni|nif|rut|cedula|matricula|expediente|"
    r"telefono|phone|cp|zip|unnamed)( .*)?|.* (id|code)"
)
_COUNTER_NAME = re.compile(r"n|no|nro|num|numero|index|indice|fila|row|orden|columna 1")
_LABEL_NAME = re.compile(
    r"clase|class|label|etiqueta|target|grupo|group|cluster|categoria|category|tipo|type|"
    r"especie|species|sexo|sex|ano|year"
)
_DATE_NAME = re.compile(r"(fecha|date|timestamp|marca temporal)( .*)?")
_DATE = re.compile(r"\d{1,4}([-/. ])\w{1,4}\1\d{1,4}([ T].*)?|\d{1,2}:\d\d(:\d\d)?")
_MARKS = {".": "el punto", ",": "la coma"}


@dataclass
class Column:
    """A column, with its numbers if it holds any."""

    name: str
    role: Literal["feature", "label", "other"]
    text: tuple[str, ...] | None  # None for a plain measurement, whose text is not worth its memory
    values: Array | None = None
    reason: str = ""  # why it is not a feature


def read_columns(
    layout: Layout, separator: str | None, decimal: str | None
) -> tuple[list[Column], list[str]]:
    """Return the columns, and notes on every decision that their numbers needed."""
    parsed = {name: parse_column(cells) for name, cells in layout.columns.items()}
    numeric = {name: each for name, each in parsed.items() if each.count > len(each.words)}
    notes = _settle_doubts(numeric, layout, separator, decimal)
    columns = []
    for name, cells in layout.columns.items():
        if name not in numeric:
            columns.append(_text_column(name, cells))
            continue
        numbers = numeric[name]
        column = _numeric_column(name, cells, numbers)
        columns.append(column)
        if column.role == "feature" and numbers.words:
            where = rows_named([layout.rows[index] for index in numbers.words])
            notes.append(
                f"{quoted(name)} tiene texto en {where}, como {quoted(cells[numbers.words[0]])}: "
                "lo cuento como un hueco."
            )
        if column.role == "feature" and "%" in numbers.units:
            notes.append(f"{quoted(name)} trae porcentajes: leo 25 % como 0,25.")
    _spare_a_counter(columns)
    return columns, notes


def _settle_doubts(
    numeric: dict[str, Numbers], layout: Layout, separator: str | None, decimal: str | None
) -> list[str]:
    """Read cells like 1.234 as their column proves, else as the file does, else ask."""
    # A workbook stores its true numbers with a point, however its owner types the rest.
    proof = {".", ","} if separator else {","}
    in_file = proof & set().union(*(each.marks for each in numeric.values()))
    inferred: dict[str, list[str]] = {}
    for name, numbers in numeric.items():
        if not (doubts := numbers.doubts):
            continue
        index = next(iter(doubts))
        cell, own = layout.columns[name][index], numbers.marks & proof
        points = all("." in layout.columns[name][at] for at in doubts)
        marks = own or in_file or ({"."} if separator == "," and points else set())
        if decimal:
            numbers.settle(decimal)
        elif len(marks) == 1:
            numbers.settle(mark := min(marks))
            # 1,234 among 1,5 and 2,25 needs no remark; 1.234 among them may be a slip.
            thousands = [c for at in doubts if mark not in (c := layout.columns[name][at])]
            if thousands or not own:
                example = quoted(thousands[0] if thousands else cell)
                inferred.setdefault(mark, []).append(f"{example} en {quoted(name)}")
        else:
            raise AmbiguousNumber(
                f"En la fila {layout.rows[index]}, {quoted(name)} vale {quoted(cell)}, y nada en "
                "el archivo aclara si ese signo separa decimales o miles. Indica cuál es el signo "
                'decimal: decimal="," o decimal=".".'
            )
    return [
        f"Hay números con dos lecturas, como {listed(examples, 2)}. Por el resto del archivo, tomo "
        f"{_MARKS[mark]} como signo decimal; si no lo es, indícalo con decimal=."
        for mark, examples in inferred.items()
    ]


def _words(name: str) -> str:
    """Return «Código_Postal» or «customerId» as plain lower-case words."""
    spaced = re.sub(r"(?<=[a-z])(?=I[dD]$)", " ", name)
    plain = unicodedata.normalize("NFKD", spaced).encode("ascii", "ignore").decode().lower()
    return " ".join(re.findall("[a-z0-9]+", plain))


def _numeric_column(name: str, cells: tuple[str, ...], numbers: Numbers) -> Column:
    values, words = numbers.values, _words(name)
    present = values[np.isfinite(values)]
    distinct = len(np.unique(present))
    whole = bool(np.all(present % 1 == 0))
    units = numbers.units - {""} if numbers.units & MONEY else numbers.units
    if len(units - {""}) > 1 or ("%" in units and len(units) > 1):
        mixed = listed(sorted(unit or "ninguna" for unit in units))
        return Column(name, "other", cells, reason=f"mezcla unidades ({mixed})")
    if distinct == 1:
        return Column(name, "other", cells, reason="vale lo mismo en todas las filas")
    if len(present) < len(values) / 2:
        return Column(name, "other", cells, values, "le falta más de la mitad de los valores")
    if _DATE_NAME.fullmatch(words):  # a spreadsheet's day numbers, or 20240131
        return Column(name, "other", cells, values, DATES)
    if whole:
        padded = any(len(cell) > 1 and cell[0] == "0" and cell.isdigit() for cell in cells)
        numbered = distinct == len(values) and _COUNTER_NAME.fullmatch(words)
        coded = padded or _ID_NAME.fullmatch(words)
        if distinct <= min(MAX_GROUPS, len(values) / 2) and (coded or _LABEL_NAME.fullmatch(words)):
            return Column(name, "label", cells, values)
        if coded or (numbered and all(np.diff(values) > 0)):
            return Column(name, "other", cells, values, IDENTIFIER)
        if len(values) >= 5 and all(np.diff(values) == 1):
            return Column(name, "other", cells, values, COUNTER)
    return Column(name, "feature", None, values)


def _text_column(name: str, cells: tuple[str, ...]) -> Column:
    present = [cell for cell in cells if not is_gap(cell)]
    distinct = len(set(present))
    if not present:
        reason = "está vacía"
    elif distinct == 1:
        reason = "vale lo mismo en todas las filas"
    elif all(map(_DATE.fullmatch, present[:100])):
        reason = DATES
    elif distinct == len(present):
        reason = IDENTIFIER
    elif distinct > MAX_GROUPS:
        reason = f"es texto con {distinct} valores distintos, demasiados para formar grupos"
    else:
        return Column(name, "label", cells)
    return Column(name, "other", cells, reason=reason)


def group_labels(name: str, cells: Sequence[str]) -> tuple[np.ndarray, list[str]]:
    """Return each row's group, taking «Control» and «control.» for one, and a note if it did."""
    commonest: dict[str, str] = {}
    group = {}
    for cell, _ in Counter(cells).most_common():
        key = unicodedata.normalize("NFKC", cell).casefold().rstrip(".")
        # In a short code such as Aa or aa, the case may be the whole difference.
        group[cell] = commonest.setdefault(key if len(key) > 3 else cell, cell) or NO_LABEL
    merged = [f"{quoted(a)} como {quoted(b)}" for a, b in group.items() if a and a != b]
    notes = [f"En {quoted(name)} cuento {listed(merged, 3)}."] if merged else []
    return np.array([group[cell] for cell in cells], dtype=object), notes


def _spare_a_counter(columns: list[Column]) -> None:
    """In a table of x = 1, 2, 3... and y, that x is a measurement after all."""
    if sum(column.role == "feature" for column in columns) == 1:
        for column in columns:
            if column.reason == COUNTER:
                column.role, column.reason = "feature", ""
                return
