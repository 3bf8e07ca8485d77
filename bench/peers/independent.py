"""Slow, independent answers for small samples of equal weights."""

import numpy as np
import ot
from scipy import optimize, special, stats
from scipy.spatial.distance import cdist

from workload import Array


def augmented(x: Array, y: Array, p: float, eps: float) -> tuple[Array, Array, Array]:
    """Masses and costs with a dummy on each side. The two dummies' cost is infinite."""
    a, b, costs = ot.unif(len(x)), ot.unif(len(y)), cdist(x, y) ** p
    if eps == 0:
        return a, b, costs
    costs = np.pad(costs, (0, 1))
    costs[-1, -1] = np.inf
    return np.append(a, eps), np.append(b, eps), costs


def exact(x: Array, y: Array, p: float, eps: float) -> float:
    a, b, costs = augmented(x, y, p, eps)
    largest = costs[np.isfinite(costs)].max() or 1
    return float(largest * ot.emd2(a, b, np.minimum(costs / largest, 2))) ** (1 / p)  # type: ignore


def along(x: Array, y: Array, p: float, eps: float, lines: Array) -> Array:
    """The exact distance on each line."""
    return np.array([exact(x @ line[:, None], y @ line[:, None], p, eps) for line in lines])


def entropic(x: Array, y: Array, p: float, eps: float, reg: float) -> float:
    """The entropic plan's cost, by Newton's method on the semi-dual while λ cools."""
    a, b, costs = augmented(x, y, p, eps)
    finite = np.where(np.isfinite(costs), costs, 0)
    potentials, heat = np.zeros(len(b)), max(reg, finite.max())

    def plan(scaled: Array) -> Array:
        return np.asarray(a[:, None] * special.softmax(scaled - costs / heat, axis=1))

    def hessian(scaled: Array) -> Array:
        moves = plan(scaled)
        return np.asarray(np.diag(moves.sum(0)) - moves.T @ (moves / a[:, None]))

    while True:
        found = optimize.minimize(
            lambda scaled: a @ special.logsumexp(scaled - costs / heat, axis=1) - b @ scaled,
            potentials / heat,
            jac=lambda scaled: plan(scaled).sum(0) - b,
            hess=hessian,
            method="trust-exact",
            options={"gtol": 1e-10 if heat == reg else 1e-4},
        ).x
        if heat == reg:
            return float((plan(found) * finite).sum())
        potentials, heat = found * heat, max(reg, heat / 4)


def smooth_on_line(x: Array, y: Array, sigma: float, blur_of_y: float | None = None) -> float:
    """The integral of |F − G| by the trapezoid rule. Each of y may have a wider blur."""
    wide = blur_of_y or sigma
    ends = np.concatenate([x, y])
    places = np.arange(ends.min() - 8 * wide, ends.max() + 8 * wide, sigma / 20)[:, None]
    gaps = special.ndtr((places - x) / sigma).mean(1) - special.ndtr((places - y) / wide).mean(1)
    return float(np.abs(gaps).sum() * sigma / 20)


def smooth_in_plane(x: Array, y: Array, sigma: float) -> float:
    """Transports the positive part of the blurred difference to the negative, on a grid of σ/3."""
    both = np.vstack([x, y])
    axes = [np.arange(c.min() - 5 * sigma, c.max() + 5 * sigma, sigma / 3) for c in both.T]

    def masses(rows: Array) -> Array:
        across, down = (stats.norm.pdf(t[:, None], c, sigma) for t, c in zip(axes, rows.T))
        density = (across @ down.T).ravel()
        return np.asarray(density / density.sum())

    signed = masses(x) - masses(y)
    nodes = np.stack(np.meshgrid(*axes, indexing="ij"), -1).reshape(-1, 2)
    up, down = (sign * signed > 1e-5 * np.abs(signed).max() for sign in (1, -1))
    a, b = (signed[side] / signed[side].sum() for side in (up, down))
    return float(
        signed[up].sum() * ot.emd2(a, b, cdist(nodes[up], nodes[down]), numItermax=10**7)
    )


def log_likelihood(rows: Array, weights: Array, means: Array, covariances: Array) -> float:
    """The mean over the rows, under a mixture with the small ridge that scikit-learn adds."""
    ridge = 1e-6 * np.eye(rows.shape[1])
    parts = [
        np.log(weight) + stats.multivariate_normal.logpdf(rows, mean, covariance + ridge)
        for weight, mean, covariance in zip(weights, means, covariances)
    ]
    return float(special.logsumexp(parts, axis=0).mean())
