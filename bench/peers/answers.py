"""Times Sinkhorn to a marginal error, on normal rows and on skewed ones, beside its peers."""

import functools
import math
import re
import signal
import subprocess
import sys
import warnings
from typing import NoReturn

import numpy as np
import ot

import public_tables
from peers import ott_command
from workload import Array, Timing, Workload, best_time, duration

HEADER = """\
| Sinkhorn to 1e-6 | Java | Against normal rows | POT | OTT-JAX | Ratio | Target |
|---|--:|--:|--:|--:|--:|--:|"""
ROWS = 3000
TOLERANCE = 1e-6
# The costs of two plans within the tolerance differ by more than it, since far rows weigh more.
AGREEMENT = 1e-4
# A peer is stopped after so many times Barrow's time, and a moment more for its cold first run.
PATIENCE = 15
COLD_SECONDS = 1.5
TARGET = 10
MOST_AGAINST_NORMAL = 8
DATA = ("normal", "lognormal", "ames", "diamonds", "lending_club", "mlc_churn,scaled")
SHARES = (1, 0.1)


def samples_of(data: str) -> list[Array]:
    """A table gives random rows of its numbers, with repeats only if it is too short."""
    random = np.random.default_rng(0)
    if data in ("normal", "lognormal"):
        rows = random.normal(size=(2 * ROWS, 4))
        return np.split(rows if data == "normal" else np.exp(2 * rows), 2)
    table = public_tables.load(data.removesuffix(",scaled")).select_dtypes("number").dropna()
    rows = random.choice(table.to_numpy(), 2 * ROWS, replace=len(table) < 2 * ROWS)
    return np.split(rows / rows.std(axis=0) if data.endswith(",scaled") else rows, 2)


def default_regularisation(x: Array) -> float:
    radii = np.linalg.norm(x - np.quantile(x, 0.5, axis=0, method="lower"), axis=1)
    return 0.1 * float(np.quantile(radii, 0.5, method="lower")) ** 2


@functools.cache
def time_barrow(data: str, share: float) -> tuple[Workload, Timing]:
    samples = samples_of(data)
    regularisation = share * default_regularisation(samples[0])
    work = Workload(f"method=sinkhorn p=2 reg={regularisation} tolerance={TOLERANCE}", samples)
    return work, work.time_java()


def give_up(*_: object) -> NoReturn:
    raise TimeoutError


def pot(work: Workload, method: str, limit: float) -> Timing | None:
    x, y, a, b = work.points("x"), work.points("y"), work.masses("a"), work.masses("b")

    def solve(threshold: float) -> tuple[float, Array]:
        costs = ot.dist(x, y)
        plan = ot.sinkhorn(a, b, costs, work.number("reg"), method, 10**9, threshold)
        return float(np.vdot(plan, costs)), plan

    signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, limit)
    try:
        # POT stops on the errors' 2-norm, so a first run finds how that relates to their sum.
        plan = solve(TOLERANCE / math.sqrt(len(b)))[1]
    except TimeoutError:
        return None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    errors = np.concatenate([plan.sum(axis=1) - a, plan.sum(axis=0) - b])
    if not np.abs(errors).sum() <= TOLERANCE:
        return None
    threshold = TOLERANCE * float(np.linalg.norm(errors) / np.abs(errors).sum())
    return best_time(lambda: solve(threshold)[0])


def fastest_pot(work: Workload, limit: float) -> Timing | None:
    """Plain scaling is the quickest, unless it underflows."""
    with warnings.catch_warnings(action="ignore"):
        return pot(work, "sinkhorn", limit) or pot(work, "sinkhorn_stabilized", limit)


def ott(work: Workload, limit: float) -> Timing | None:
    done = subprocess.run([*ott_command(work), str(limit)], stdout=subprocess.PIPE)
    if done.returncode == -signal.SIGALRM:
        return None
    done.check_returncode()
    timing = Timing(*map(float, done.stdout.split()))
    return timing if math.isfinite(timing.value) else None


def measure(data: str, share: float) -> tuple[list[str], bool]:
    """Returns a row's cells after its name, and whether all values agreed."""
    work, ours = time_barrow(data, share)
    slowdown = ours.seconds / time_barrow("normal", share)[1].seconds
    is_too_slow = share == 1 and slowdown > MOST_AGAINST_NORMAL
    limit = PATIENCE * ours.seconds + COLD_SECONDS
    peers = [fastest_pot(work, limit), ott(work, limit)]
    arrived = [peer for peer in peers if peer]
    agreed = all(math.isclose(peer.value, ours.value, rel_tol=AGREEMENT) for peer in arrived)
    if not agreed:
        print(f"{data}: the peers have {arrived}, not {ours.value}", file=sys.stderr)
    ratio = min((peer.seconds / ours.seconds for peer in arrived), default=math.inf)
    return [
        duration(ours.seconds),
        f"{slowdown:.1f}{', missed' if is_too_slow else ''}",
        *(duration(peer.seconds) if peer else f"none in {duration(limit)}" for peer in peers),
        "values differ" if not agreed else f"{ratio:.1f}" if arrived else f"over {PATIENCE}",
        f"{TARGET}{'' if ratio >= TARGET else ', missed'}",
    ], agreed


def report(pattern: re.Pattern[str]) -> bool:
    """Prints a table of the rows that match, and returns whether all values agreed."""
    rows = {f"sinkhorn answer {data} λ×{share}": (data, share) for share in SHARES for data in DATA}
    names = [name for name in rows if pattern.search(name)]
    if names:
        print(HEADER)
    all_agreed = True
    for name in names:
        cells, agreed = measure(*rows[name])
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)
        all_agreed &= agreed
    return all_agreed
