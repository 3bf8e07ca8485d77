"""POT's way to the distances and plans of matrix_speed.py, at order 2 with symmetric trimming."""

import math

import numpy as np
import ot
import scipy.special

from peers import ENOUGH_ITERATIONS
from workload import Array

# The total error in the marginals that both sides reach.
TOLERANCE = 1e-6


def uniform(rows: Array) -> Array:
    return np.full(len(rows), 1 / len(rows))


def exact(x: Array, y: Array, eps: float) -> float:
    problem = uniform(x), uniform(y), ot.dist(x, y)
    if eps == 0:
        return math.sqrt(ot.emd2(*problem, numItermax=ENOUGH_ITERATIONS))
    return math.sqrt(
        ot.partial.partial_wasserstein2(*problem, 1 - eps, numItermax=ENOUGH_ITERATIONS)
    )


def sliced(x: Array, y: Array, eps: float, directions: Array) -> float:
    """With trimming, POT's solver on the line needs samples of one size."""
    if eps == 0:
        return float(ot.sliced_wasserstein_distance(x, y, projections=directions.T, p=2))
    matched = round((1 - eps) * len(x))
    costs = [
        np.sum(ot.partial.partial_wasserstein_1d(u, v, matched, 2)[2])
        for u, v in zip(directions @ x.T, directions @ y.T)
    ]
    return math.sqrt(np.mean(costs) / len(x))


def scale(a: Array, b: Array, costs: Array, reg: float) -> tuple[Array, dict[str, Array]]:
    """POT stops on the errors' 2-norm, and their sum is at most √m times that."""
    plan, log = ot.sinkhorn(
        a, b, costs, reg, numItermax=10**9, stopThr=TOLERANCE / math.sqrt(len(b)), log=True
    )
    return plan, log


def entropic_plan(x: Array, y: Array, eps: float, reg: float) -> tuple[Array, Array]:
    """Returns the plan and the costs. A dummy row and column take the trimmed mass."""
    costs = ot.dist(x, y)
    if eps == 0:
        return scale(uniform(x), uniform(y), costs, reg)[0], costs
    augmented = np.pad(costs, (0, 1))
    augmented[-1, -1] = np.inf
    plan = scale(np.append(uniform(x), eps), np.append(uniform(y), eps), augmented, reg)[0]
    return plan[:-1, :-1], costs


def entropic(x: Array, y: Array, eps: float, reg: float) -> float:
    return math.sqrt(np.vdot(*entropic_plan(x, y, eps, reg)))


def objective(x: Array, a: Array, y: Array, b: Array, reg: float) -> float:
    log = scale(a, b, ot.dist(x, y), reg)[1]
    return reg * float(a @ np.log(log["u"] / a) + b @ np.log(log["v"] / b))


def debiased(x: Array, y: Array, eps: float, reg: float) -> float:
    a, b = uniform(x), uniform(y)
    if eps == 0:
        across = objective(x, a, y, b, reg)
    else:
        plan, costs = entropic_plan(x, y, eps, reg)
        plan /= plan.sum()
        a, b = plan.sum(axis=1), plan.sum(axis=0)
        entropies = [float(np.sum(scipy.special.entr(masses))) for masses in (a, b, plan)]
        across = float(np.vdot(plan, costs)) + reg * (entropies[0] + entropies[1] - entropies[2])
        x, a, y, b = x[a > 1e-15], a[a > 1e-15], y[b > 1e-15], b[b > 1e-15]
    bias = (objective(x, a, x, a, reg) + objective(y, b, y, b, reg)) / 2
    return math.sqrt((1 - eps) * (across - bias))
