"""Times distance matrices, nearest samples, and Sinkhorn's plan and divergence beside POT."""

import functools
import itertools
import re
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import matrix_pot
import public_tables
from answers import default_regularisation
from server import Line, Server, report_rows
from workload import Array, duration

HEADER = """\
| Workload | Barrow | POT | Values differ by | Solves skipped | Ratio | Target |
|---|--:|--:|--:|--:|--:|--:|"""
TARGET = 10
PEER_SECONDS = 1.5
# Sinkhorn's values agree only as far as both sides have converged.
AGREEMENT = {"exact": 1e-9, "sliced": 1e-9, "sinkhorn": 1e-4, "debiased": 1e-4}
DEFAULTS = {"method": "exact", "eps": "0", "samples": "2", "d": "4", "threshold": "0"}
SEARCH = {"queries": "5", "count": "3"}
TABLES = (
    "table=diamonds by=color,clarity",
    "table=ames by=Neighborhood",
    "table=lending_club by=sub_grade",
    "table=hpc_data by=protocol,day",
    "table=mlc_churn by=state",
)
# A table is cut to so many random rows, which keeps POT's time within seconds.
TABLE_ROWS = 6000

SPECS = [
    *(f"matrix samples=40 n=50 eps={eps}" for eps in (0, 0.1)),
    "matrix samples=30 n=30..120 eps=0.1",
    *(f"matrix samples=4 n=1500 eps={eps}" for eps in (0, 0.1)),
    "matrix method=sliced samples=20 n=200",
    "matrix method=sliced samples=3 n=200 eps=0.1",
    "matrix method=sliced samples=3 n=20000",
    *(f"matrix method=sinkhorn samples={size} eps=0.1" for size in ("8 n=100", "2 n=1500")),
    "nearest samples=200 n=50 eps=0.1 queries=1",
    "nearest samples=21 n=1000 eps=0.1 queries=1",
    *(f"nearest {table} scaled={scaled} eps=0.05" for table in TABLES for scaled in (0, 1)),
    *(f"plan method=sinkhorn n={n} eps={eps}" for n in (200, 2000) for eps in (0, 0.1)),
    "plan method=sinkhorn n=2000 eps=0.1 threshold=1e-6",
    *(f"matrix method=debiased n={n} eps={eps}" for n in (200, 800) for eps in (0, 0.1)),
]


def drawn_samples(options: dict[str, str]) -> list[Array]:
    """Normal clouds with their own centres and widths. With trimming, 5% of the rows lie far."""
    random = np.random.default_rng(0)
    sizes = [int(size) for size in options["n"].split("..")]
    columns = int(options["d"])
    samples = []
    for _ in range(int(options["samples"])):
        rows = random.normal(size=(random.integers(sizes[0], sizes[-1] + 1), columns))
        rows = rows * random.uniform(0.8, 1.2) + random.normal(0, 0.5, columns)
        if float(options["eps"]) > 0:
            rows[: len(rows) // 20] += random.normal(0, 30, columns)
        samples.append(rows)
    return samples


def groups_of_table(options: dict[str, str]) -> list[Array]:
    """The groups of at least 20 rows, in random order. Scaled columns have a variance of 1."""
    table = public_tables.load(options["table"])
    table = table.sample(min(len(table), TABLE_ROWS), random_state=0)
    numbers = table.select_dtypes("number").dropna()
    if options["scaled"] == "1":
        numbers = numbers / numbers.std().replace(0, 1)
    keys = [table[name] for name in options["by"].split(",")]
    groups = [rows.to_numpy() for _, rows in numbers.groupby(keys) if len(rows) >= 20]
    return [groups[i] for i in np.random.default_rng(0).permutation(len(groups))]


def pot_matrix(samples: list[Array], distance: Callable[..., float], method: str) -> Array:
    """Solves each pair once. Only plain Sinkhorn needs the diagonal."""
    matrix = np.zeros((len(samples), len(samples)))
    for i, j in itertools.combinations_with_replacement(range(len(samples)), 2):
        if i != j or method == "sinkhorn":
            matrix[i, j] = matrix[j, i] = distance(samples[i], samples[j])
    return matrix


def pot_nearest(
    samples: list[Array], distance: Callable[..., float], queries: int, count: int
) -> Array:
    rows = [sorted(distance(x, y) for y in samples[queries:]) for x in samples[:queries]]
    return np.array(rows)[:, :count]


def pot_plan(samples: list[Array], eps: float, reg: float, threshold: float) -> Array:
    plan = matrix_pot.entropic_plan(samples[0], samples[1], eps, reg)[0]
    if threshold > 0:
        plan[plan <= threshold] = 0
    return plan


def class_masses(plan: Array) -> Array:
    """What the server returns of a plan."""
    return np.array([plan[i::8, j::8].sum() for i in range(8) for j in range(8)])


def pot_call(
    options: dict[str, str], samples: list[Array], directions: Array
) -> Callable[[], Array]:
    eps, reg, method = float(options["eps"]), float(options["reg"]), options["method"]
    distance: Callable[..., float] = {
        "exact": functools.partial(matrix_pot.exact, eps=eps),
        "sliced": functools.partial(matrix_pot.sliced, eps=eps, directions=directions),
        "sinkhorn": functools.partial(matrix_pot.entropic, eps=eps, reg=reg),
        "debiased": functools.partial(matrix_pot.debiased, eps=eps, reg=reg),
    }[method]
    if options["job"] == "matrix":
        return lambda: pot_matrix(samples, distance, method)
    if options["job"] == "plan":
        return lambda: pot_plan(samples, eps, reg, float(options["threshold"]))
    return lambda: pot_nearest(samples, distance, int(options["queries"]), int(options["count"]))


def fastest(call: Callable[[], Array]) -> tuple[float, Array]:
    times: list[float] = []
    while sum(times) < PEER_SECONDS:
        start = time.perf_counter()
        values = call()
        times.append(time.perf_counter() - start)
    return min(times), values


def beside_pot(spec: str, server: Server, file: Path) -> Line:
    job, *words = spec.split()
    options = DEFAULTS | SEARCH | {"job": job} | dict(word.split("=") for word in words)
    samples = groups_of_table(options) if "table" in options else drawn_samples(options)
    np.save(file, np.ascontiguousarray(np.concatenate(samples)))
    options |= {
        "file": str(file),
        "sizes": ",".join(str(len(rows)) for rows in samples),
        "reg": str(default_regularisation(samples[0])),
        "tolerance": str(matrix_pot.TOLERANCE),
    }

    def ask(request: dict[str, str]) -> Array:
        return np.array(server.ask(*(f"{key}={value}" for key, value in request.items())), float)

    directions = ask(options | {"job": "directions"}).reshape(-1, samples[0].shape[1])
    answer = ask(options)
    seconds, ours, skipped = answer[0], answer[1:], ""
    if job == "nearest":
        queries = int(options["queries"])
        skipped, ours = f"{ours[0]:.0f} of {queries * (len(samples) - queries)}", ours[1:]
    peer_seconds, values = fastest(pot_call(options, samples, directions))
    theirs = class_masses(values) if job == "plan" else values.ravel()
    difference = np.max(np.abs(ours - theirs) / np.maximum(theirs, sys.float_info.min))
    agreed = bool(difference <= AGREEMENT[options["method"]])
    ratio = peer_seconds / seconds
    return [
        f"`{spec}`",
        duration(seconds),
        duration(peer_seconds),
        f"{difference:.0e}",
        skipped,
        (f"{ratio:.0f}" if ratio >= TARGET else f"{ratio:.1f}") if agreed else "values differ",
        f"{TARGET}{'' if ratio >= TARGET else ', missed'}",
    ], agreed


def measure(spec: str, server: Server) -> list[Line]:
    with tempfile.TemporaryDirectory() as folder:
        return [beside_pot(spec, server, Path(folder) / "samples.npy")]


def report(pattern: re.Pattern[str]) -> bool:
    return report_rows(HEADER, SPECS, pattern, "MatrixServer", measure)
