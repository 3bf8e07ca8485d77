"""Other libraries' ways to the same values. Each time includes the peer's cost matrix."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import ot
from scipy.optimize import linear_sum_assignment
from workload import Array, Timing, Workload

ENOUGH_ITERATIONS = 10**10


@dataclass(frozen=True)
class Peer:
    name: str
    time: Callable[[Workload], Timing]


def best_time(call: Callable[[], float]) -> Timing:
    """The fastest of as many calls as start within three seconds."""
    times: list[float] = []
    while sum(times) < 3:
        start = time.perf_counter()
        value = float(call())
        times.append(time.perf_counter() - start)
    return Timing(min(times), value)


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


POT_PARTIAL = on_samples("POT `partial_wasserstein2`", _partial)
POT_EMD = on_samples("POT `emd2`", _emd)
SCIPY_ASSIGNMENT = on_samples("SciPy `linear_sum_assignment`", _assignment)
LEMON = Peer("LEMON `NetworkSimplex`", lambda work: work.time_native("method=lemon"))
OR_TOOLS = Peer("OR-Tools `MinCostFlow`", lambda work: work.time_java("ortools"))
