"""A student's own table: CSV or Excel in, a matrix and an account of what was read out."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from sombras.datasets.table.errors import TableError
from sombras.datasets.table.saving import save_coordinates

if TYPE_CHECKING:
    from sombras.datasets.table.report import Table

__all__ = ["EXAMPLE", "TableError", "load_table", "save_coordinates"]

# Palmer penguins: Kristen Gorman and Palmer Station LTER; Horst, Hill and Gorman (2020). CC0.
EXAMPLE = Path(__file__).parents[1] / "data" / "pinguinos.csv"


def load_table(
    path: str | Path = EXAMPLE,
    *,
    columns: Sequence[str] | None = None,
    missing: str = "auto",
    decimal: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
) -> "Table":
    """Read a CSV or .xlsx file, by default the Palmer penguins. Show the result to see how.

    columns  the measurements to use; by default every numeric column but identifiers and labels
    missing  "drop" the rows with gaps, fill them with the column's "median", or "auto": drop them
             while they are at most a tenth of the table
    decimal  "," or ".", for numbers like 1.234 that can be read in two ways
    sheet    a sheet's name; by default the first that holds numbers
    header   the number of the row with the names, from 1, or 0 if there is none

    Raises `TableError`, with the cause in Spanish, for a file that is unusable or ambiguous, or
    past 120 MB, 6 million cells or 5,000 columns.
    """
    from sombras.datasets.table.files import read_bytes
    from sombras.datasets.table.reading import Reading  # scikit-learn takes a second to import

    path = Path(path).expanduser()
    reading = Reading.of(path.name, read_bytes(path), sheet=sheet, header=header, decimal=decimal)
    return reading.table(columns, missing)
