"""Time each lesson in a fresh kernel, with its peak memory, and lessons 06 to 08 against the
usual way: every fit live, on the whole data. Times include starting the kernel. UMAP is compiled
beforehand, for both sides.
"""

import argparse
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import nbformat
import psutil
from nbclient import NotebookClient

ROOT = Path(__file__).parents[1]
COMPARED = ("06", "07", "08")
QUICK_ROWS = 300


class Run(NamedTuple):
    elapsed: list[float]  # seconds from the start to the end of each cell
    peak_megabytes: float


@contextmanager
def memory_samples() -> Iterator[list[int]]:
    """Yield a list that fills with the bytes held by this process's descendants."""
    samples, finished = [0], threading.Event()

    def sample() -> None:
        while not finished.wait(0.05):
            with suppress(psutil.NoSuchProcess):
                children = psutil.Process().children(recursive=True)
                samples.append(sum(child.memory_info().rss for child in children))

    thread = threading.Thread(target=sample)
    thread.start()
    try:
        yield samples
    finally:
        finished.set()
        thread.join()


def run(notebook: nbformat.NotebookNode, folder: Path) -> Run:
    """Execute a notebook in a fresh kernel that works in `folder`."""
    client = NotebookClient(notebook, timeout=None, resources={"metadata": {"path": str(folder)}})
    client.extra_arguments = ["--log-level=ERROR"]  # or each kernel's notices break up the table
    start, elapsed = time.perf_counter(), []
    client.on_cell_executed = lambda **_: elapsed.append(time.perf_counter() - start)
    with memory_samples() as samples:
        client.execute()
    return Run(elapsed, max(samples) / 1e6)


def run_code(*cells: str) -> Run:
    """Execute these cells, which may use `live_fits`, in a fresh kernel."""
    sources = ["from benchmarks import live_fits", *cells]
    return run(nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources))), ROOT)


def time_lessons(numbers: list[str] | None) -> dict[str, float]:
    """Print the time and memory of these lessons, or of all, and return the times by number."""
    seconds = {}
    for path in sorted((ROOT / "notebooks").glob("*.ipynb")):
        if numbers is None or path.name[:2] in numbers:
            with tempfile.TemporaryDirectory() as folder:
                elapsed, megabytes = run(nbformat.read(path, as_version=4), Path(folder))
            seconds[path.name[:2]] = elapsed[-1]
            print(f"{path.stem:<30}{elapsed[-1]:7.1f} s{megabytes:7.0f} MB", flush=True)
    return seconds


def compare(ours: float, rows: int | None) -> None:
    """Print how many times longer the usual way takes than our `ours` seconds."""
    stages = ("components_and_classifiers", "maps", "other_perplexities")
    elapsed, megabytes = run_code(*(f"live_fits.{stage}({rows})" for stage in stages))
    print(f"\nLessons 06 to 08: {ours:.1f} s")
    size = "the whole data" if rows is None else f"only {rows} rows, so the ratios mean nothing"
    print(f"The usual way, every fit live, on {size} ({megabytes:.0f} MB):")
    for scope, seconds in [("5, 30 and 100", elapsed[-1]), ("30 only", elapsed[-2])]:
        print(f"  MNIST at perplexity {scope:<14}{seconds:7.1f} s, {seconds / ours:.1f} times ours")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lessons", nargs="+", metavar="NN", help="only these, as in 06 07 08")
    parser.add_argument(
        "--quick", action="store_true", help=f"the usual way gets only {QUICK_ROWS} rows"
    )
    arguments = parser.parse_args()
    rows = QUICK_ROWS if arguments.quick else None
    print("Compiling UMAP, which takes a few minutes the first time...", flush=True)
    run_code(
        "from sombras.umap_loader import warm_up; warm_up()", f"live_fits.compile_umap({rows})"
    )
    seconds = time_lessons(arguments.lessons)
    if set(COMPARED) <= set(seconds):
        compare(sum(seconds[number] for number in COMPARED), rows)


if __name__ == "__main__":
    main()
