"""Numbers as people write them: 1234.5, 1.234,5, 1 234,5, 12 %, (3,50 €)."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from sombras.reference.validation import Array

_GAP = re.compile(
    r"[-–—.…?*]*|n[./]? ?[ad]\.?|s[./]d\.?|ns/nc|sin datos?|no aplica|nan|null|none|nulo|[-+]?inf|"
    r"\\n|<na>|#n/[ad]|#[¡¿]?[a-z/0]+[!?]",  # the last two are a spreadsheet's errors
    re.IGNORECASE,
)
UNIT = r"%|US\$|R\$|S/|[€$£]|EUR|USD|MXN|[kmc]?[gml]|m[²2]|mL|L|min|ms|[sh]|[°º]C?"
MONEY = frozenset({"US$", "R$", "S/", "€", "$", "£", "EUR", "USD", "MXN"})

_DRESSED = re.compile(
    r"(?P<open>\()?(?P<sign>[-+−–])?\s?(?P<before>US\$|R\$|S/|[€$£]|EUR|USD|MXN)?\s?"
    r"(?P<inner>[-−–])?(?P<digits>[.,]?[0-9][0-9.,'’\s]*?)(?P<power>[eE][-+−]?[0-9]{1,3})?"
    rf"(?P<trailing>-)?\s?(?P<after>{UNIT})?(?(open)\))"
)
_SPELLINGS = {
    mark: re.compile(
        rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{group}'’\s][0-9]{{3}})+)(?:[{mark}][0-9]*)?"
    )
    for mark, group in ((".", ","), (",", "."))
}
_PLAIN = re.compile(r"-?(?:(?:0|[1-9][0-9]{3,})[.,][0-9]+|[0-9]+[.,](?:[0-9]{1,2}|[0-9]{4,}))")


@dataclass(frozen=True, slots=True)
class Number:
    """A cell's value under each decimal mark that can explain it."""

    readings: dict[str, float]
    unit: str = ""

    @property
    def ambiguous(self) -> bool:
        return len(set(self.readings.values())) > 1


def is_gap(cell: str) -> bool:
    """Tell whether a cell stands for a missing value."""
    return _GAP.fullmatch(cell) is not None


def parse(cell: str) -> Number | None:
    """Return the number in a cell, or None if it holds something else."""
    found = _DRESSED.fullmatch(unicodedata.normalize("NFKC", cell)) if len(cell) < 60 else None
    if not found:
        return None
    negative = found["open"] or found["inner"] or found["trailing"] or (found["sign"] or "+") != "+"
    power = (found["power"] or "").replace("−", "-")
    unit = found["before"] or found["after"] or ""
    readings = {}
    for mark, spelling in _SPELLINGS.items():
        if spelling.fullmatch(found["digits"]):
            whole, _, fraction = found["digits"].partition(mark)
            value = float(f"{re.sub('[^0-9]', '', whole)}.{fraction}{power}")
            readings[mark] = (-value if negative else value) / (100 if unit == "%" else 1)
    if power and len(readings) == 2:  # Nobody groups thousands in 1.234e5.
        readings = dict([min(readings.items(), key=lambda reading: abs(reading[1]))])
    finite = readings and all(abs(value) < 1e100 for value in readings.values())
    return Number(readings, unit) if finite else None


@dataclass
class Numbers:
    """A column's cells as numbers. NaN is a gap, a word, or a doubt that is not yet settled."""

    values: Array
    marks: set[str] = field(default_factory=set)  # decimal marks that some cell proves
    units: set[str] = field(default_factory=set)
    doubts: dict[int, Number] = field(default_factory=dict)
    words: list[int] = field(default_factory=list)

    @property
    def count(self) -> int:
        return int(np.isfinite(self.values).sum()) + len(self.doubts)

    def settle(self, mark: str) -> None:
        """Read the doubtful cells with this decimal mark."""
        for index, number in self.doubts.items():
            self.values[index] = number.readings[mark]
        self.doubts = {}


def parse_column(cells: Sequence[str]) -> Numbers:
    """Read every cell of a column."""
    column = Numbers(np.full(len(cells), np.nan))
    known: dict[str, Number | None] = {}
    for index, cell in enumerate(cells):
        if len(cell) < 60 and _PLAIN.fullmatch(cell):  # most cells, five times faster than `parse`
            column.values[index] = float(cell.replace(",", "."))
            column.marks.add("," if "," in cell else ".")
            column.units.add("")
            continue
        number = known[cell] if cell in known else known.setdefault(cell, parse(cell))
        if number is None:
            if not is_gap(cell):
                column.words.append(index)
            continue
        column.units.add(number.unit)
        if number.ambiguous:
            column.doubts[index] = number
        else:
            column.values[index] = next(iter(number.readings.values()))
            if len(number.readings) == 1:
                column.marks.update(number.readings)
    return column
