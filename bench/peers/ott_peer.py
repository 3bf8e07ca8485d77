"""Times OTT-JAX on a workload's folder, in its own environment. Prints seconds and value."""

import sys
from pathlib import Path
from typing import Any

import jax
from ott.geometry import pointcloud
from ott.solvers import linear
from workload import best_time, read_batches, read_options


def main(folder: Path) -> None:
    options = read_options(folder)
    iterations = int(options["iterations"])

    def cost(x: Any, y: Any) -> Any:
        geometry = pointcloud.PointCloud(x, y, epsilon=float(options["reg"]))
        solution = linear.solve(
            geometry,
            min_iterations=iterations,
            max_iterations=iterations,
            inner_iterations=iterations,
        )
        # Its own primal_cost takes fifty times as long as the iterations.
        return (solution.matrix * geometry.cost_matrix).sum()

    x, y = (jax.numpy.asarray(batch) for batch in read_batches(folder))
    if len(x) == 1:
        solve = jax.jit(lambda xs, ys: cost(xs[0], ys[0]))
    else:
        solve = jax.jit(lambda xs, ys: jax.vmap(cost)(xs, ys).mean())
    solve(x, y).block_until_ready()
    timing = best_time(lambda: float(solve(x, y)))
    print(timing.seconds, timing.value)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
