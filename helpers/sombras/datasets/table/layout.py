"""Where the table is among a file's rows: under its title, and above its notes and totals."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, zip_longest

import numpy as np

from sombras.datasets.table.errors import TableError
from sombras.datasets.table.files import Grid
from sombras.datasets.table.numbers import UNIT, is_gap, parse
from sombras.datasets.table.wording import quoted, rows_named

SAMPLE = 200  # rows that are enough to tell which columns hold numbers
_SUMMARY = re.compile(
    r"(gran |grand |sub)?total(es|s)?\b.*|(suma?|promedio|media|mediana|average|mean)\W*", re.I
)
_UNIT_ROW = re.compile(rf"[(\[].*[)\]]|{UNIT}|años|unidad(es)?|")


@dataclass
class Layout:
    """The table proper: each column's cells under its name."""

    columns: dict[str, tuple[str, ...]]
    rows: list[int]
    notes: list[str]


def find_table(grid: Grid, header: int | None) -> Layout:
    """Split the rows into header and data. `header` is a row's number, or 0 for none."""
    rows = grid.rows
    numeric = _numeric_positions(rows)
    if header is None:
        header = _find_header(rows, numeric)
    elif header != 0 and header not in rows:
        raise TableError(f"header={header!r}: esa fila no existe o está vacía. La primera es la 1.")
    names = rows.get(header, [])

    notes = []
    if above := [number for number in rows if number < header]:
        notes.append(f"El encabezado está en la fila {header}; no leo {rows_named(above)}.")
    if not header:
        notes.append("La primera fila ya trae números: la leo como datos y numero las columnas.")
    elif any(parse(name) for name in names):
        notes.append(f"Leo la fila {header} como encabezado; si son datos, indica header=0.")

    below = [number for number in rows if number > header]
    body = [n for n in below if rows[n] != names and any(map(parse, _cells(rows[n], numeric)))]
    if skipped := sorted(set(below) - set(body)):
        notes.append(f"Sin medidas, y por eso fuera: {rows_named(skipped)}.")
    for number in _summaries(rows, body):
        body.remove(number)
        title = quoted(_first(rows[number]))
        notes.append(f"La fila {number} ({title}) parece un resumen de las demás: queda fuera.")
    if not body:
        raise TableError("No encuentro filas con números debajo del encabezado.")
    if grid.separator:
        width = len(names or rows[body[0]])
        _require_aligned(rows, body, width, grid.separator)
        if short := [n for n in body if len(rows[n]) < width and any(names[len(rows[n]) :])]:
            notes.append(
                f"Hay menos valores que columnas en {rows_named(short)}: supongo que faltan los "
                "últimos. Compruébalo."
            )

    cells = zip_longest(*(rows[number] for number in body), fillvalue="")
    pairs = [(n or "", c or ("",) * len(body)) for n, c in zip_longest(names, cells)]
    pairs = [(name, column) for name, column in pairs if name or any(column)]
    unique = _unique_names([name for name, _ in pairs])
    return Layout(dict(zip(unique, (column for _, column in pairs), strict=True)), body, notes)


def _cells(row: list[str], positions: list[int]) -> list[str]:
    return [row[position] for position in positions if position < len(row)]


def _first(row: list[str]) -> str:
    return next(filter(None, row))


def _numeric_positions(rows: dict[int, list[str]]) -> list[int]:
    """Return the columns that hold mostly numbers, in the rows that hold any."""
    votes: Counter[int] = Counter()
    step = max(1, len(rows) // SAMPLE)
    for row in islice(rows.values(), 0, None, step):
        found = {at: parse(cell) is not None for at, cell in enumerate(row) if not is_gap(cell)}
        if any(found.values()):
            votes.update({at: 1 if is_number else -1 for at, is_number in found.items()})
    if not (positions := sorted(+votes)):
        raise TableError(
            "No encuentro ninguna columna de números, y hacen falta dos. Si son fórmulas sin "
            "calcular, abre el archivo en tu hoja de cálculo y vuelve a guardarlo."
        )
    return positions


def _find_header(rows: dict[int, list[str]], numeric: list[int]) -> int:
    """Return the row above the data that names the most numeric columns, or 0."""
    top = list(islice(rows, SAMPLE))
    counts = {n: sum(parse(cell) is not None for cell in _cells(rows[n], numeric)) for n in top}
    start = next(n for n in top if counts[n] > max(counts.values()) / 2 or n == top[-1])

    def names_in(number: int) -> int:
        cells = _cells(rows[number], numeric)
        words = {cell for cell in cells if cell and parse(cell) is None}
        return 0 if all(map(is_gap, words)) else len(words)

    def rank(number: int) -> tuple[bool, int, int]:
        units = number != top[0] and all(map(_UNIT_ROW.fullmatch, _cells(rows[number], numeric)))
        return not units, names_in(number), number

    above = [number for number in top if number < start]
    least = max(min(2, len(numeric)), counts[start] / 2)
    wide = [n for n in above if names_in(n) and sum(map(bool, _cells(rows[n], numeric))) >= least]
    if wide:
        return max(wide, key=rank)
    following = [rows[number] for number in top if number > start][:1]
    if names_in(start) or (
        _counts_up(rows[start], numeric) and not any(_counts_up(r, numeric) for r in following)
    ):
        return start
    # Nothing tells a title from a header that misses some names; say which one was taken.
    return above[-1] if above else 0


def _counts_up(row: list[str], numeric: list[int]) -> bool:
    """Tell whether a row of numbers is a header: years, or 0, 1, 2..."""
    values = np.array([min(n.readings.values()) for n in map(parse, _cells(row, numeric)) if n])
    steps = np.diff(values)
    if len(steps) == 0 or not (all(steps > 0) or all(steps < 0)):
        return False
    years = all((values >= 1900) & (values <= 2100) & (values % 1 == 0))
    return years or values.tolist() == [0, 1] or (len(steps) > 1 and np.allclose(steps, steps[0]))


def _summaries(rows: dict[int, list[str]], body: list[int]) -> list[int]:
    """Return the rows of totals at either end. A word that recurs, like «media», is a category."""
    titles = Counter(_first(rows[number]).lower() for number in body)

    def is_summary(number: int) -> bool:
        title = _first(rows[number]).lower()
        return titles[title] == 1 and _SUMMARY.fullmatch(title) is not None

    found = []
    for number in reversed(body):
        if not is_summary(number):
            break
        found.append(number)
    if len(found) < len(body) and is_summary(body[0]) and "total" in _first(rows[body[0]]).lower():
        found.append(body[0])
    return sorted(found)


def _require_aligned(rows: dict[int, list[str]], body: list[int], width: int, mark: str) -> None:
    for number in body:
        if any(rows[number][width:]):
            raise TableError(
                f"La fila {number} tiene {len(rows[number])} valores y esperaba {width}, uno por "
                f"columna. Quizá falta un nombre en el encabezado, o hay un «{mark}» dentro de un "
                "valor sin comillas. Corrígelo, o guarda la tabla como .xlsx."
            )


def _unique_names(names: list[str]) -> list[str]:
    unique: dict[str, None] = {}
    for position, name in enumerate(names, start=1):
        name = base = " ".join(name.split()) or f"columna {position}"
        copy = 1
        while name in unique:
            copy += 1
            name = f"{base} ({copy})"
        unique[name] = None
    return list(unique)
