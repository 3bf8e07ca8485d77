"""Times a warm Monitor from a window to its verdict, beside SciPy's test of each column."""

import re
import tempfile
import timeit
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.stats import ks_2samp

from server import Line, Server, report_rows
from workload import duration

HEADER = """\
| A window | Barrow | SciPy's `ks_2samp` | Ratio | Target |
|---|--:|--:|--:|--:|"""

ROWS, COLUMNS, WINDOWS = 1000, 20, 20
REFERENCES = {f"monitor n={rows} m={ROWS} d={COLUMNS}": rows for rows in (5000, 100_000)}
TARGET = 8


def has_drift(reference: NDArray[np.float64], window: NDArray[np.float64]) -> bool:
    """Each array has a row for each column of the table."""
    return bool(min(ks_2samp(x, y).pvalue for x, y in zip(reference, window)) <= 0.05 / COLUMNS)


def time_both(rows: int, server: Server, folder: Path) -> tuple[float, float, bool]:
    """Both times for a window. One column of the last is shifted, and both must find that."""
    random = np.random.default_rng(0)
    reference = random.standard_normal((COLUMNS, rows))
    later = random.standard_normal((COLUMNS, WINDOWS * ROWS))
    later[0, -ROWS:] += 0.5
    files = [folder / "reference.npy", folder / "later.npy"]
    for file, table in zip(files, (reference, later)):
        np.save(file, np.ascontiguousarray(table.T))
    seconds, drifts = server.ask("time", *files, ROWS)
    windows = np.split(later, WINDOWS, axis=1)
    rounds = timeit.repeat(lambda: [has_drift(reference, w) for w in windows], number=1, repeat=3)
    agreed = drifts.endswith("1") and has_drift(reference, windows[-1])
    return float(seconds), min(rounds) / WINDOWS, agreed


def measure(spec: str, server: Server) -> list[Line]:
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs, agreed = time_both(REFERENCES[spec], server, Path(folder))
    cells = [
        f"`{spec}`",
        duration(ours),
        duration(theirs),
        f"{theirs / ours:#.2g}" if agreed else "verdicts differ",
        f"{TARGET}{'' if theirs / ours >= TARGET else ', missed'}",
    ]
    return [(cells, agreed)]


def report(pattern: re.Pattern[str]) -> bool:
    return report_rows(HEADER, REFERENCES, pattern, "MonitorServer", measure)
