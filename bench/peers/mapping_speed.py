"""Times maps and barycentres beside POT's.

POT cannot trim in either, so it gets only the clean rows. Barrow gets the junk too, and ε = 0.1.
"""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import ot

from matrix_speed import fastest
from server import Line, Server, report_rows
from workload import Array, duration

HEADER = """\
| Maps and barycentres | Barrow | POT | Difference | Ratio | Target |
|---|--:|--:|--:|--:|--:|"""

SPECS = [
    "map n=100 d=2",
    "map n=1000 d=8",
    "map n=5000 d=2",
    "map n=100 d=2 new=100",
    "map n=1000 d=8 new=10000",
    "map n=3000 m=2000 d=32 new=3000",
    "barycentre k=5 n=100 d=2 rows=100",
    "barycentre k=4 n=1000 d=8 rows=1000",
    "barycentre k=3 n=2000 d=2 rows=2000",
    "barycentre k=3 n=2000 d=4 rows=200",
]
EPS, JUNK, TARGET = 0.1, 0.05, 10
MOST_PIVOTS = 10**9
ROWS_TOLERANCE = 1e-9
# From another start, the iterations end at another local minimum.
COST_TOLERANCE = 0.02


def with_junk(rows: Array, random: np.random.Generator) -> Array:
    junk = random.standard_normal((int(JUNK * len(rows)), rows.shape[1]))
    return np.vstack([rows, junk + 100 * random.choice([-1, 1], rows.shape[1])])


def ask(server: Server, request: str, arrays: list[Array]) -> tuple[float, Array]:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder) / f"{place}.npy" for place in range(len(arrays))]
        for file, array in zip(files, arrays):
            np.save(file, array)
        seconds, *numbers = server.ask(request, EPS, *files)
    return float(seconds), np.array(numbers, dtype=float).reshape(-1, arrays[0].shape[1])


def line(name: str, ours: float, theirs: float, difference: str, agreed: bool) -> Line:
    ratio = theirs / ours
    cells = [
        name,
        duration(ours),
        duration(theirs),
        difference,
        f"{ratio:.1f}" if agreed else "values differ",
        f"{TARGET}{'' if ratio >= TARGET else ', missed'}",
    ]
    return cells, agreed


def same_rows(name: str, ours: tuple[float, Array], theirs: tuple[float, Array]) -> Line:
    """Barrow's rows may go on with junk."""
    difference = float(np.abs(ours[1][: len(theirs[1])] - theirs[1]).max())
    return line(name, ours[0], theirs[0], f"{difference:.0e}", difference <= ROWS_TOLERANCE)


def time_map(spec: str, sizes: dict[str, int], server: Server) -> Iterator[Line]:
    random = np.random.default_rng(0)
    source = random.standard_normal((sizes["n"], sizes["d"]))
    target = 1.5 * random.standard_normal((sizes.get("m", sizes["n"]), sizes["d"])) + 1
    rows = random.standard_normal((sizes["new"], sizes["d"])) if "new" in sizes else source

    def by_pot() -> Array:
        transport = ot.da.EMDTransport(max_iter=MOST_PIVOTS).fit(Xs=source, Xt=target)
        return np.asarray(transport.transform(Xs=rows))

    dirty = [with_junk(source, random), with_junk(target, random)]
    ours = ask(server, "map", [*dirty, dirty[0] if rows is source else rows])
    yield same_rows(f"`{spec}`", ours, fastest(by_pot))


def cost_of(rows: Array, samples: list[Array]) -> float:
    """The cost between centred rows, since the distance of the means would hide a difference."""
    matrices = (ot.dist(rows - rows.mean(0), each - each.mean(0)) for each in samples)
    return float(np.mean([ot.emd2([], [], each, numItermax=MOST_PIVOTS) for each in matrices]))


def time_barycentre(spec: str, sizes: dict[str, int], server: Server) -> Iterator[Line]:
    random = np.random.default_rng(0)
    shape = (sizes["n"], sizes["d"])
    samples = [(1 + k / 4) * random.standard_normal(shape) + k for k in range(sizes["k"])]
    start = random.standard_normal((sizes["rows"], sizes["d"]))
    masses = [ot.unif(len(each)) for each in samples]
    theirs = fastest(lambda: np.asarray(ot.lp.free_support_barycenter(samples, masses, start)))
    arrays = [start, *(with_junk(each, random) for each in samples)]
    yield same_rows(f"`{spec}`, POT's start", ask(server, "fixed point", arrays), theirs)
    seconds, rows = ask(server, "default", arrays)
    excess = cost_of(rows, samples) / cost_of(theirs[1], samples) - 1
    yield line(f"`{spec}`", seconds, theirs[0], f"{excess:+.1%} cost", excess <= COST_TOLERANCE)


def measure(spec: str, server: Server) -> Iterator[Line]:
    sizes = {name: int(value) for name, value in re.findall(r"(\w+)=(\d+)", spec)}
    return (time_map if spec.startswith("map") else time_barycentre)(spec, sizes, server)


def report(pattern: re.Pattern[str]) -> bool:
    return report_rows(HEADER, SPECS, pattern, "MappingServer", measure)
