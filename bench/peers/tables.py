"""Times whole processes on large and small tables, Barrow's beside a peer's."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workload import ROOT, Timing

HEADER = """\
| Two files | Barrow | Peak MB | Peer | Peer's time | Peer's MB | Ratio | Target |
|---|--:|--:|---|--:|--:|--:|--:|"""
REPEATS = 3

Command = Callable[[list[str]], list[str]]


def loans(rows: int, seed: int) -> dict[str, NDArray[Any]]:
    """23 columns in the manner of a loan book: 14 whole numbers, 3 decimals and 6 categories."""
    random = np.random.default_rng(seed)
    columns: dict[str, NDArray[Any]] = {}
    for i, size in enumerate([15000, 70000, 30000, 40000, 60] + [2] * 9):
        columns[f"count_{i}"] = (size * random.lognormal(0, 0.7, rows)).astype(np.int64)
    for i, size in enumerate([12, 50, 70000]):
        columns[f"amount_{i}"] = np.round(size * random.lognormal(0, 0.4, rows), 2)
    for i, (stem, count) in enumerate(
        [("term_", 2), ("G", 35), ("S", 50), ("Verified_", 3), ("emp_", 12), ("good", 2)]
    ):
        labels = np.array([f"{stem}{code}" for code in range(count)])
        columns[f"kind_{i}"] = labels[random.integers(count, size=rows)]
    return columns


def write(file: Path, rows: int, seed: int) -> None:
    import pyarrow as pa
    from pyarrow import csv, parquet

    if file.suffix == ".npy":
        width = int(file.stem.split("-")[0])
        np.save(file, np.random.default_rng(seed).standard_normal((rows, width), np.float32))
    elif file.suffix == ".parquet":
        parquet.write_table(pa.table(loans(rows, seed)), file)
    else:
        csv.write_csv(pa.table(loans(rows, seed)), file, csv.WriteOptions(quoting_style="none"))


def barrow_reads(files: list[str]) -> list[str]:
    """A cold JVM, with the flags of the command's launcher."""
    launcher = (ROOT / "java/cli/src/main/sh/barrow").read_text()
    flags = re.findall(r"^flags='([^']*)'", launcher, re.MULTILINE)[0].split()
    jars = f"{ROOT}/bench/jmh/target/*:{ROOT}/bench/jmh/target/lib/*"
    return ["java", *flags, "-cp", jars, "dev.barrow.bench.ReadTables", *files]


def duckdb_reads(files: list[str]) -> list[str]:
    script = """
import duckdb, sys
for i, file in enumerate(sys.argv[1:]):
    duckdb.sql(f"create table t{i} as from '{file}'")
print(duckdb.sql("select (select count(*) from t0) + (select count(*) from t1)").fetchone()[0])
"""
    return [sys.executable, "-c", script, *files]


def numpy_reads(files: list[str]) -> list[str]:
    script = "import numpy, sys; print(sum(map(len, [numpy.load(f) for f in sys.argv[1:]])))"
    return [sys.executable, "-c", script, *files]


def barrow_compares(files: list[str]) -> list[str]:
    script = '"$0" compare "$1" "$2" --json | grep -o \'"rowsY":[0-9]*\' | cut -d: -f2'
    return ["sh", "-c", script, f"{ROOT}/bin/barrow", *files]


def pandas_compares(files: list[str]) -> list[str]:
    script = """
import pandas, sys
from scipy.stats import wasserstein_distance
x, y = map(pandas.read_csv, sys.argv[1:])
for name in x:
    if pandas.api.types.is_numeric_dtype(x[name]):
        wasserstein_distance(x[name].dropna(), y[name].dropna())
    else:
        x[name].value_counts().sub(y[name].value_counts(), fill_value=0)
print(len(y))
"""
    return [sys.executable, "-c", script, *files]


@dataclass(frozen=True)
class TableRow:
    """Both commands print one number, which must agree. The target is the peer's time over ours."""

    spec: str
    file_name: str
    rows: int
    ours: Command
    peer_name: str
    peer: Command
    target: float = 0


def reading(kind: str, rows: int, width: int = 23, target: float = 0) -> TableRow:
    name, peer = ("NumPy", numpy_reads) if kind == "npy" else ("DuckDB", duckdb_reads)
    spec = f"read {kind} n={rows} d={width}"
    return TableRow(spec, f"{width}-{rows}.{kind}", rows, barrow_reads, name, peer, target)


def comparing(rows: int, target: float = 0) -> TableRow:
    spec, file_name = f"compare csv n={rows} d=23", f"23-{rows}.csv"
    peer_name = "pandas and SciPy"
    return TableRow(spec, file_name, rows, barrow_compares, peer_name, pandas_compares, target)


ROWS = [
    comparing(1_000_000, target=2),
    comparing(50_000),
    comparing(1000),
    reading("csv", 1_000_000, target=0.5),
    reading("csv", 1000),
    reading("parquet", 1_000_000),
    reading("parquet", 1000),
    reading("npy", 1_000_000),
    reading("npy", 50_000, 768),
    reading("npy", 1000),
]


def time_process(command: list[str]) -> Timing:
    """The wall clock from start to exit, and the peak resident memory."""
    # A child's peak starts at its parent's, so a small process starts the one that is measured.
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        out = subprocess.check_output(["time", "--format=%M", f"--output={peak.name}", *command])
        return Timing(time.perf_counter() - start, float(out.split()[-1]), int(peak.read()) / 1000)


def measure(row: TableRow, folder: Path) -> tuple[Timing, Timing]:
    """Our best time and the peer's, taking turns on the same two files."""
    files = [folder / side / row.file_name for side in "xy"]
    for seed, file in enumerate(files):
        if not file.exists():
            file.parent.mkdir(exist_ok=True)
            write(file, row.rows, seed)
    names = [str(file) for file in files]
    turns = [(time_process(row.ours(names)), time_process(row.peer(names))) for _ in range(REPEATS)]
    ours, theirs = (min(side, key=attrgetter("seconds")) for side in zip(*turns))
    return ours, theirs


def report(pattern: re.Pattern[str]) -> bool:
    """Prints a table of the rows that match, and returns whether all values agreed."""
    rows = [row for row in ROWS if pattern.search(row.spec)]
    if rows:
        print(HEADER)
    all_agreed = True
    with tempfile.TemporaryDirectory() as folder:
        for row in rows:
            ours, theirs = measure(row, Path(folder))
            agreed = ours.value == theirs.value
            ratio = theirs.seconds / ours.seconds
            cells = [
                f"`{row.spec}`",
                f"{ours.seconds:.2f} s",
                f"{ours.megabytes:.0f}",
                row.peer_name,
                f"{theirs.seconds:.2f} s",
                f"{theirs.megabytes:.0f}",
                f"{ratio:#.2g}" if agreed else "values differ",
                f"{row.target:g}{'' if ratio >= row.target else ', missed'}" if row.target else "",
            ]
            print(f"| {' | '.join(cells)} |", flush=True)
            all_agreed &= agreed
    return all_agreed
