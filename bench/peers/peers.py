"""Other libraries' ways to the same values. Each time includes the peer's cost matrix."""

import subprocess
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import ot
from scipy.optimize import linear_sum_assignment
from scipy.stats import bootstrap, wasserstein_distance
from workload import ROOT, Array, Peer, Timing, Workload, best_time, read_batches

ENOUGH_ITERATIONS = 10**10


def cost_matrix(x: Array, y: Array, p: float) -> Array:
    squares: Array = ot.dist(x, y)
    return squares if p == 2 else squares ** (p / 2)


def on_samples(name: str, solve: Callable[[Array, Array, Array, Array, Workload], float]) -> Peer:
    """A peer that takes x, y, a and b."""

    def run(work: Workload) -> Timing:
        x, y, a, b = work.points("x"), work.points("y"), work.masses("a"), work.masses("b")
        return best_time(lambda: solve(x, y, a, b, work))

    return Peer(name, run)


def _partial(x: Array, y: Array, a: Array, b: Array, work: Workload) -> float:
    costs = cost_matrix(x, y, work.number("p"))
    mass = 1 - work.number("eps")
    return float(ot.partial.partial_wasserstein2(a, b, costs, mass, numItermax=ENOUGH_ITERATIONS))


def _emd(x: Array, y: Array, a: Array, b: Array, work: Workload) -> float:
    return float(ot.emd2(a, b, cost_matrix(x, y, work.number("p")), numItermax=ENOUGH_ITERATIONS))


def _assignment(x: Array, y: Array, _a: Array, _b: Array, work: Workload) -> float:
    costs = cost_matrix(x, y, work.number("p"))
    return float(costs[linear_sum_assignment(costs)].mean())


def _line(x: Array, y: Array, _a: Array, _b: Array, work: Workload) -> float:
    return float(ot.wasserstein_1d(x[:, 0], y[:, 0], p=work.number("p")))


def _partial_line(x: Array, y: Array, _a: Array, _b: Array, work: Workload) -> float:
    matched = round((1 - work.number("eps")) * len(x))
    marginals = ot.partial.partial_wasserstein_1d(x, y, matched, int(work.number("p")))[2]
    return float(np.sum(marginals)) / len(x)


def _sliced(x: Array, y: Array, _a: Array, _b: Array, work: Workload) -> float:
    p, directions = work.number("p"), work.points("directions").T
    return float(ot.sliced_wasserstein_distance(x, y, projections=directions, p=p) ** p)


def _partial_sliced(x: Array, y: Array, a: Array, b: Array, work: Workload) -> float:
    directions = work.points("directions")
    lines = zip(directions @ x.T, directions @ y.T)
    return float(np.mean([_partial_line(u, v, a, b, work) for u, v in lines]))


def _emd_loop(work: Workload) -> Timing:
    pairs = list(zip(*read_batches(work.folder, np.float64)))
    none = np.empty(0)
    return best_time(lambda: float(np.mean([_emd(x, y, none, none, work) for x, y in pairs])))


def _on_one_thread(timing: Timing) -> Timing:
    return replace(timing, busy_cores=1)


def _single_solve(work: Workload) -> Timing:
    """It has another trimming, so no value to compare."""
    return Timing(work.time_native("method=exact", "eps=0.1").seconds, work.native.value)


def _scipy_line(x: Array, y: Array, _a: Array, _b: Array, _work: Workload) -> float:
    return float(wasserstein_distance(x[:, 0], y[:, 0]))


def _noise_and_solve(x: Array, y: Array, _a: Array, _b: Array, work: Workload) -> float:
    random = np.random.default_rng(0)
    u, v = (random.normal(random.choice(rows, 2000), work.number("sigma")) for rows in (x, y))
    return float(ot.emd2([], [], cost_matrix(u, v, 1), numItermax=ENOUGH_ITERATIONS))


def _scipy_bootstrap(x: Array, y: Array, _a: Array, _b: Array, work: Workload) -> float:
    options = {"n_resamples": int(work.options["replicates"]), "batch": 20, "method": "basic"}
    result = bootstrap((x[:, 0], y[:, 0]), wasserstein_distance, vectorized=False, **options)
    return float(np.mean(result.bootstrap_distribution))


def _pot_sinkhorn(work: Workload) -> Timing:
    x, y = (batch[0] for batch in read_batches(work.folder))
    a, b = (np.full(len(points), 1 / len(points), np.float32) for points in (x, y))
    reg, iterations = work.number("reg"), int(work.options["iterations"])
    fixed = {"numItermax": iterations, "stopThr": 0, "warn": False}
    return best_time(lambda: float(ot.sinkhorn2(a, b, ot.dist(x, y), reg, **fixed)))


def ott_command(work: Workload) -> list[str]:
    return [f"{ROOT}/build/ott/bin/python", f"{ROOT}/bench/peers/ott_peer.py", str(work.folder)]


def _ott(work: Workload) -> Timing:
    return Timing(*map(float, subprocess.check_output(ott_command(work)).split()))


POT_SINKHORN = Peer("POT `sinkhorn2`", _pot_sinkhorn)
OTT_SINKHORN = Peer("OTT-JAX, log domain", _ott)
POT_LINE = on_samples("POT `wasserstein_1d`", _line)
POT_PARTIAL_LINE = on_samples("POT `partial_wasserstein_1d`", _partial_line)
POT_SLICED = on_samples("POT `sliced_wasserstein_distance`", _sliced)
POT_PARTIAL_SLICED = on_samples("a loop over POT `partial_wasserstein_1d`", _partial_sliced)
SCIPY_LINE = on_samples("SciPy `wasserstein_distance`, unsmoothed", _scipy_line)
POT_NOISE = on_samples("POT `emd2` on 2,000 noisy rows", _noise_and_solve)
SCIPY_BOOTSTRAP = on_samples("SciPy `bootstrap`, unsmoothed", _scipy_bootstrap)
SINGLE_SOLVE = Peer("Barrow's single solve at ε = 0.1", _single_solve)
POT_PARTIAL = on_samples("POT `partial_wasserstein2`", _partial)
POT_EMD = on_samples("POT `emd2`", _emd)
POT_EMD_LOOP = Peer("a loop over POT `emd2`", _emd_loop)
SCIPY_ASSIGNMENT = on_samples("SciPy `linear_sum_assignment`", _assignment)
BARROW = Peer("Barrow", lambda work: work.time_java())
LEMON = Peer(
    "LEMON `NetworkSimplex`", lambda work: _on_one_thread(work.time_native("method=lemon"))
)
OR_TOOLS = Peer("OR-Tools `MinCostFlow`", lambda work: _on_one_thread(work.time_java("ortools")))
