"""Take a table, and one ten times longer, through lesson 10: time and peak memory (not Windows)."""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import nbformat
import numpy as np
import pandas as pd
from nbclient import NotebookClient

from sombras.umap_loader import warm_up
from sombras_grader import materials

LESSON = materials.ROOT / "notebooks" / "10_tus_datos.ipynb"
FIXED = ("imports", "maps", "scores")  # cells whose work does not grow with the table
PROBE = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, len(sample))"


class Run(NamedTuple):
    seconds: float
    growing_seconds: float
    megabytes: float
    sample: int


def write_table(path: Path, rows: int, columns: int) -> None:
    """Write synthetic groups as a Spanish spreadsheet would, with names and a few gaps."""
    rng = np.random.default_rng(0)
    groups = rng.integers(5, size=rows)
    data = rng.normal(0, 3, (5, columns))[groups] + rng.normal(size=(rows, columns))
    data[rng.random(data.shape) < 0.0001] = np.nan
    table = pd.DataFrame(data).add_prefix("medida ")
    table.insert(0, "grupo", [f"grupo {group}" for group in groups])
    table.insert(0, "nombre", [f"caso {row}" for row in range(rows)])
    table.to_csv(path, sep=";", decimal=",", float_format="%.6f", index=False, encoding="cp1252")


def run_lesson(rows: int, columns: int) -> Run:
    """Run every cell of the lesson, in a new kernel, on a table of this size."""
    notebook = nbformat.read(LESSON, as_version=4)
    (load,) = [cell for cell in notebook.cells if cell.id == "load"]
    load.source = load.source.replace("load_table()", "load_table('tabla.csv')")
    notebook.cells.append(nbformat.v4.new_code_cell(PROBE))
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        write_table(Path(folder, "tabla.csv"), rows, columns)
        client = NotebookClient(notebook)
        client.reset_execution_trackers()
        with client.setup_kernel(cwd=folder):
            for index, cell in enumerate(notebook.cells):
                start = time.perf_counter()
                client.execute_cell(cell, index)
                seconds[cell.id] = time.perf_counter() - start
    peak, sample = map(int, notebook.cells[-1].outputs[0].text.split())
    megabytes = peak / 1e6 * (1 if sys.platform == "darwin" else 1024)
    total = sum(seconds.values())
    return Run(total, total - sum(seconds[name] for name in FIXED), megabytes, sample)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000, help="2000 for a quick look")
    parser.add_argument("--columns", type=int, default=50)
    arguments = parser.parse_args()
    warm_up()  # or the first run would pay for compiling UMAP
    runs = []
    for rows in (arguments.rows // 10, arguments.rows):
        runs.append(run := run_lesson(rows, arguments.columns))
        print(
            f"{rows} × {arguments.columns}: {run.seconds:.1f} s, peak {run.megabytes:.0f} MB; "
            f"t-SNE and UMAP on {run.sample} rows"
        )
    short, long = runs
    print(f"Ten times the rows ÷ the short table: {long.seconds / short.seconds:.1f}")
    print(f"The same, without imports and maps: {long.growing_seconds / short.growing_seconds:.1f}")


if __name__ == "__main__":
    main()
