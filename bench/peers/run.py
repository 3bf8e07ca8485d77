"""Times Barrow beside its peers, checks that the values agree, and prints the ratios."""

import argparse
import functools
import importlib
import math
import re
import sys

from workload import Peer, Row, Timing, Workload, duration

HEADER = """\
| Workload | Java | Native | Peak MB | Fastest peer | Its time | Its busy cores | Values differ by \
| Ratio | Target |
|---|--:|--:|--:|---|--:|--:|--:|--:|--:|"""
# The native harness draws other directions than Java does.
SLICED_HARNESS_TOLERANCE = 0.5


@functools.cache
def time_on_own_workload(peer: Peer, spec: str) -> tuple[Timing, float]:
    work = Workload(spec)
    return peer.time(work), work.time_java().value


def beside_peers(row: Row, work: Workload, ours: Timing) -> tuple[list[str], bool]:
    """Returns the cells about the fastest peer, and whether all peers' values agreed."""
    timings = {}
    difference = 0.0
    for peer in row.peers:
        if row.peer_spec is None:
            timing, value = peer.time(work), ours.value
        else:
            timing, value = time_on_own_workload(peer, row.peer_spec)
        timings[peer.name] = timing
        own = abs(timing.value - value) / max(abs(timing.value), abs(value), math.ulp(0))
        if not own <= row.tolerance:
            print(f"{row.spec}: {peer.name} has {timing.value}, not {value}", file=sys.stderr)
        difference = max(difference, math.inf if math.isnan(own) else own)
    name, fastest = min(timings.items(), key=lambda each: each[1].seconds)
    ratio = fastest.seconds / ours.seconds
    agreed = difference <= row.tolerance
    cells = [
        f"{name} at `{row.peer_spec.split(maxsplit=1)[1]}`" if row.peer_spec else name,
        duration(fastest.seconds),
        f"{fastest.busy_cores:.1f}" if fastest.busy_cores else "",
        f"{difference:.0e}",
        (f"{ratio:.0f}" if ratio >= 10 else f"{ratio:#.2g}") if agreed else "values differ",
        f"{row.target:g}{'' if ratio >= row.target else ', missed'}" if row.target else "",
    ]
    return cells, agreed


def measure(row: Row) -> tuple[str, bool]:
    """Returns the row's line of the table, and whether all values agreed."""
    work = Workload(row.spec)
    # Java's benchmarks start from host arrays, so data that stays on a GPU is timed natively.
    is_resident = work.options["resident"] != "0"
    java = work.native if is_resident else work.time_java()
    method = work.options["method"]
    is_native = method not in ("test", "fit")
    tolerance = SLICED_HARNESS_TOLERANCE if method == "sliced" else row.tolerance
    agreed = not is_native or math.isclose(java.value, work.native.value, rel_tol=tolerance)
    if not agreed:
        print(f"{row.spec}: Java has {java.value}, not {work.native.value}", file=sys.stderr)
    peer_cells, peers_agreed = beside_peers(row, work, java) if row.peers else ([""] * 6, True)
    cells = [
        f"`{row.spec.removeprefix('method=')}`",
        "" if is_resident else duration(java.seconds),
        duration(work.native.seconds) if is_native else "",
        f"{java.megabytes:.0f}",
        *peer_cells,
    ]
    return f"| {' | '.join(cells)} |", agreed and peers_agreed


def main() -> int:
    parser = argparse.ArgumentParser(prog="bin/bench", description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="run the workloads that match")
    parser.add_argument("--gpu", action="store_true", help="run the GPU's rows instead")
    arguments = parser.parse_args()
    pattern = re.compile(arguments.pattern)
    known = importlib.import_module("gpu_rows" if arguments.gpu else "rows").ROWS
    rows = [row for row in known if pattern.search(row.spec)]
    if rows:
        print(HEADER)
    all_agreed = True
    for row in rows:
        line, agreed = measure(row)
        print(line, flush=True)
        all_agreed &= agreed
    if not arguments.gpu:
        for other in ("answers", "tables", "monitor_speed", "matrix_speed", "mapping_speed"):
            print()
            all_agreed &= importlib.import_module(other).report(pattern)
    return 0 if all_agreed else 1


if __name__ == "__main__":
    sys.exit(main())
