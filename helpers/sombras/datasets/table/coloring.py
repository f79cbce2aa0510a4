"""The column that colours a table's points."""

from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

if TYPE_CHECKING:
    from sombras.datasets.table.report import Table


class Coloring(NamedTuple):
    """Each row's group in `labels`, or its quantity in `values`, or neither."""

    name: str | None = None
    labels: np.ndarray | None = None
    values: np.ndarray | None = None

    @classmethod
    def of(cls, table: "Table", name: str | None) -> Self:
        """Return the colouring by a label or numeric column, whether or not it is a feature."""
        if name in table.labels:
            return cls(name, labels=table.labels[name])
        return cls() if name is None else cls(name, values=numeric_column(table, name))

    def take(self, rows: np.ndarray) -> "Coloring":
        """Return the colouring of some rows."""
        labels, values = (None if a is None else a[rows] for a in (self.labels, self.values))
        return Coloring(self.name, labels, values)


def numeric_column(table: "Table", name: str) -> np.ndarray:
    """Return any numeric column of the file in the table's rows, with the median in its gaps."""
    (column,) = [column for column in table.source.columns if column.name == name]
    values = column.values[np.searchsorted(table.source.rows, table.rows)]
    return np.where(np.isnan(values), np.nanmedian(column.values), values)
