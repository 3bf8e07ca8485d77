"""Times Barrow beside its peers, checks that the values agree, and prints the ratios."""

import argparse
import functools
import importlib
import math
import re
import sys

from workload import Peer, Row, Timing, Workload, duration

HEADER = """\
| Workload | Java | Native | Peak MB | Fastest peer | Peer's time | Ratio | Target |
|---|--:|--:|--:|---|--:|--:|--:|"""


@functools.cache
def time_on_own_workload(peer: Peer, spec: str) -> tuple[Timing, float]:
    work = Workload(spec)
    return peer.time(work), work.native.value


def measure(row: Row) -> tuple[str, bool]:
    """Returns the row's line of the table, and whether all values agreed."""
    work = Workload(row.spec)
    # Java's benchmarks start from host arrays, so data that stays on a GPU is timed natively.
    is_resident = work.options["resident"] != "0"
    java = work.native if is_resident else work.time_java()
    is_native = work.options["method"] not in ("test", "fit")
    agreed = not is_native or math.isclose(java.value, work.native.value, rel_tol=row.tolerance)
    times = {}
    for peer in row.peers:
        if row.peer_spec is None:
            timing, ours = peer.time(work), java.value
        else:
            timing, ours = time_on_own_workload(peer, row.peer_spec)
        times[peer.name] = timing.seconds
        if not math.isclose(timing.value, ours, rel_tol=row.tolerance):
            print(f"{row.spec}: {peer.name} has {timing.value}, not {ours}", file=sys.stderr)
            agreed = False
    name = min(times, key=lambda each: times[each])
    ratio = times[name] / java.seconds
    target = f"{row.target:g}{'' if ratio >= row.target else ', missed'}" if row.target else ""
    cells = [
        f"`{row.spec.removeprefix('method=')}`",
        "" if is_resident else duration(java.seconds),
        duration(work.native.seconds) if is_native else "",
        f"{java.megabytes:.0f}",
        f"{name} at `{row.peer_spec.split(maxsplit=1)[1]}`" if row.peer_spec else name,
        duration(times[name]),
        (f"{ratio:.0f}" if ratio >= 10 else f"{ratio:#.2g}") if agreed else "values differ",
        target,
    ]
    return f"| {' | '.join(cells)} |", agreed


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
        for other in ("answers", "tables", "monitor_speed"):
            print()
            all_agreed &= importlib.import_module(other).report(pattern)
    return 0 if all_agreed else 1


if __name__ == "__main__":
    sys.exit(main())
