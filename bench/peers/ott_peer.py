"""Times OTT-JAX on a workload's folder, in its own environment. Prints seconds and value.

To reach a tolerance it also takes the seconds after which it is stopped.
"""

import signal
import sys
from pathlib import Path
from typing import Any

import jax
from ott.geometry import geometry, pointcloud
from ott.solvers import linear
from ott.solvers.linear import acceleration
from workload import Timing, best_time, read_batches, read_options


def time_iterations(folder: Path) -> Timing:
    options = read_options(folder)
    iterations = int(options["iterations"])

    def cost(x: Any, y: Any) -> Any:
        cloud = pointcloud.PointCloud(x, y, epsilon=float(options["reg"]))
        solution = linear.solve(
            cloud,
            min_iterations=iterations,
            max_iterations=iterations,
            inner_iterations=iterations,
        )
        # Its own primal_cost takes fifty times as long as the iterations.
        return (solution.matrix * cloud.cost_matrix).sum()

    x, y = (jax.numpy.asarray(batch) for batch in read_batches(folder))
    if len(x) == 1:
        solve = jax.jit(lambda xs, ys: cost(xs[0], ys[0]))
    else:
        solve = jax.jit(lambda xs, ys: jax.vmap(cost)(xs, ys).mean())
    solve(x, y).block_until_ready()
    return best_time(lambda: float(solve(x, y)))


def time_answer(folder: Path, limit: float) -> Timing:
    """The log domain with adaptive momentum is its fastest mode. A failure has the value NaN."""
    jax.config.update("jax_enable_x64", True)
    options = read_options(folder)

    def cost(x: Any, y: Any) -> Any:
        costs = pointcloud.PointCloud(x, y).cost_matrix
        solution = linear.solve(
            geometry.Geometry(costs, epsilon=float(options["reg"])),
            threshold=float(options["tolerance"]),
            max_iterations=100_000,
            momentum=acceleration.Momentum(start=20, inner_iterations=10),
        )
        return jax.numpy.where(solution.converged, (solution.matrix * costs).sum(), jax.numpy.nan)

    x, y = (jax.numpy.asarray(batch[0]) for batch in read_batches(folder, float))
    solve = jax.jit(cost).lower(x, y).compile()
    signal.setitimer(signal.ITIMER_REAL, limit)
    solve(x, y).block_until_ready()
    signal.setitimer(signal.ITIMER_REAL, 0)
    return best_time(lambda: float(solve(x, y)))


def main(folder: str, limit: str = "") -> None:
    path = Path(folder)
    timing = time_answer(path, float(limit)) if limit else time_iterations(path)
    print(timing.seconds, timing.value)


if __name__ == "__main__":
    main(*sys.argv[1:])
