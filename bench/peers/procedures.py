"""Barrow's robust test and Gaussian fit, written over the peers' solvers."""

from collections.abc import Callable

import numpy as np
import ot
from numpy.typing import NDArray
from peers import ENOUGH_ITERATIONS, cost_matrix, on_samples
from scipy.optimize import linear_sum_assignment, minimize
from scipy.stats import chi2
from workload import Array, Peer, Workload


def _most_isolated_first(rows: Array, eps: float) -> NDArray[np.intp]:
    anchors = rows[
        np.random.default_rng(0).permutation(len(rows))[: 1024 if len(rows) <= 1024 else 512]
    ]
    rank = int(eps * len(anchors))
    return np.argsort(-np.partition(ot.dist(rows, anchors), rank, axis=1)[:, rank])


def _test(name: str, solve: Callable[[Array], float]) -> Peer:
    """The costs of the pooled rows are computed once for all replicates."""

    def run(x: Array, y: Array, _a: Array, _b: Array, work: Workload) -> float:
        eps, random = work.number("eps"), np.random.default_rng(0)
        pooled = np.vstack([x, y])
        order = _most_isolated_first(pooled, eps)
        in_x = order < len(x)
        lost = np.maximum(np.cumsum(in_x) / len(x), np.cumsum(~in_x) / len(y))
        kept = random.permutation(order[int(np.argmax(lost >= 1.25 * eps)) + 1 :])
        sides = kept[kept < len(x)], kept[kept >= len(x)]
        size = min(map(len, sides))
        rows = pooled[np.concatenate([side[:size] for side in sides])]
        costs = cost_matrix(rows, rows, 1)
        for _ in range(int(work.options["replicates"])):
            deal = random.permutation(2 * size)
            solve(costs[np.ix_(deal[:size], deal[size:])])
        return solve(np.ascontiguousarray(costs[:size, size:]))

    return on_samples(name, run)


def _reweighted(rows: Array, kept: NDArray[np.bool_]) -> NDArray[np.bool_]:
    core, wide = chi2.ppf([0.975, 0.999], rows.shape[1])
    consistency = 0.975 / chi2.cdf(core, rows.shape[1] + 2)
    while True:
        centred = rows - rows[kept].mean(axis=0)
        squares = np.sum(centred @ np.linalg.inv(np.cov(rows[kept].T)) * centred, axis=1)
        before, kept = kept, squares <= consistency * core
        if np.array_equal(before, kept):
            return np.asarray(squares <= consistency * wide)


def _fit(x: Array, _y: Array, _a: Array, _b: Array, work: Workload) -> float:
    eps, dimension, count = work.number("eps"), x.shape[1], 1000
    kept = np.ones(len(x), bool)
    kept[_most_isolated_first(x, eps)[: int(1.5 * eps * len(x))]] = False
    kept = _reweighted(x, kept)
    step = len(x) // count
    chosen = np.argsort(-np.linalg.norm(x - np.median(x, axis=0), axis=1))[step - 1 :: step]
    normals = np.random.default_rng(0).normal(size=(count, dimension))
    basis = np.hstack([np.ones((count, 1)), normals])
    # A last column takes the trimmed mass for free.
    masses = np.append(np.full(count, (1 - eps) / count), eps)
    plans = []

    def objective(entries: Array) -> tuple[float, Array]:
        draws = basis @ entries.reshape(dimension + 1, dimension)
        costs = np.pad(cost_matrix(x[chosen], draws, 1), ((0, 0), (0, 1)))
        plans.append(ot.emd([], masses, costs, numItermax=ENOUGH_ITERATIONS)[:, :count])
        pulls = plans[-1] / costs[:, :count]
        gradient = pulls.sum(axis=0)[:, None] * draws - pulls.T @ x[chosen]
        cost = float(np.sum(plans[-1] * costs[:, :count]))
        return cost**2 / 2, cost * (basis.T @ gradient).ravel()

    start = np.vstack([x[kept].mean(axis=0), np.linalg.cholesky(np.cov(x[kept].T)).T])
    minimize(objective, start.ravel(), jac=True, method="CG", options={"gtol": 1e-2})
    kept[chosen[plans[-1].sum(axis=1) < 0.5 / count]] = False
    return float(np.trace(np.cov(x[_reweighted(x, kept)].T)))


POT_TEST = _test("a loop over POT `emd2`", lambda costs: float(ot.emd2([], [], costs)))
SCIPY_TEST = _test(
    "a loop over SciPy `linear_sum_assignment`",
    lambda costs: float(costs[linear_sum_assignment(costs)].mean()),
)
POT_FIT = on_samples("POT `emd` under SciPy's conjugate gradients", _fit)
