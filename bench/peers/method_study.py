"""Checks every distance, fit and test on public tables, for docs/reliability.md."""

import argparse
import json
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy import optimize, stats
from sklearn.covariance import MinCovDet
from sklearn.mixture import GaussianMixture

import independent
from compare_study import print_row
from public_tables import load
from server import Server
from workload import Array

TABLES = (
    "ames credit_data diamonds hpc_data lending_club mlc_churn Chicago txhousing stackoverflow"
    " flchain Chile SLID Wells Shuttle spam"
).split()
FITTED_ROWS = 1000
SEARCHED_ROWS = 500
JUNK_SHARE = 0.05
LEVEL_TRIALS = 20

Figures = Iterator[tuple[str, float]]


class Barrow(Server):
    def __init__(self, folder: Path) -> None:
        super().__init__("MethodServer")
        self.folder = folder

    def __call__(self, method: str, eps: float, number: float, *samples: Array) -> list[Any]:
        files = [self.folder / f"{place}.npy" for place in range(len(samples))]
        for file, rows in zip(files, samples):
            np.save(file, np.ascontiguousarray(rows))
        return [np.array(part) for part in json.loads(self.ask(method, eps, number, *files)[0])]


@dataclass(frozen=True)
class Case:
    """The complete rows of a table's numeric columns, those with the most values first."""

    rows: Array
    is_scaled: bool
    random: np.random.Generator

    def draw(self, count: int) -> Array:
        return self.random.choice(self.rows, count, replace=False)

    def ends(self) -> list[Array]:
        """Rows of the table's two halves, which often differ."""
        halves = np.array_split(self.rows, 2)
        return [self.random.choice(h, size, replace=False) for h, size in zip(halves, (120, 80))]


def cases(names: list[str]) -> Iterator[tuple[str, Case]]:
    for name in names:
        table = load(name).select_dtypes("number").dropna()
        counts = table.nunique()
        rows = table[counts[counts > 1].sort_values(ascending=False, kind="stable").index].values
        for is_scaled in (False, True):
            random = np.random.default_rng([zlib.crc32(name.encode()), is_scaled])
            own = stats.zscore(rows) if is_scaled else rows
            yield f"{name}, {'scaled' if is_scaled else 'raw'}", Case(own, is_scaled, random)


def error(ours: Any, theirs: Any) -> float:
    return float(np.max(np.abs(ours - theirs)) / (np.max(np.abs(theirs)) or 1))


def distances(barrow: Barrow, case: Case) -> Figures:
    x, y = case.ends()
    lines = case.random.standard_normal((200, x.shape[1]))
    lines /= np.linalg.norm(lines, axis=1, keepdims=True)
    for p, eps in (1, 0.1), (2, 0):
        (found,) = barrow("exact", eps, p, x, y)
        yield "Exact: relative error", error(found, independent.exact(x, y, p, eps))
        cost, reg = barrow("sinkhorn", eps, p, x, y)
        yield "Sinkhorn: relative error", error(cost, independent.entropic(x, y, p, eps, reg))
        slices = independent.along(x, y, p, eps, lines)
        found, spread = barrow("sliced", eps, p, x, y)
        noise = np.hypot(p * found ** (p - 1) * spread, stats.sem(slices**p))
        yield "Sliced: standard errors apart", abs(found**p - np.mean(slices**p)) / noise
        found, line = barrow("max-sliced", eps, p, x, y)
        yield "Max-sliced: error on its line", error(
            found, independent.along(x, y, p, eps, line[None])
        )
        best = max(slices.max(), independent.along(x, y, p, eps, np.eye(x.shape[1])).max())
        yield "Max-sliced: over the best column or random line", found / best


def smooth(barrow: Barrow, case: Case) -> Figures:
    x, y = case.ends()
    _, found, _, sigma = barrow("smooth", 0, 1, x[:, :1], y[:, :1])
    yield "Line: relative error", error(found, independent.smooth_on_line(x[:, 0], y[:, 0], sigma))
    _, found, _, sigma = barrow("smooth", 0, 1, x[:, :2], y[:, :2])
    yield "Plane: relative error", error(
        found, independent.smooth_in_plane(x[:, :2], y[:, :2], sigma)
    )
    lower, _, upper, sigma = barrow("smooth", 0, 1, x, y)
    shift = x.mean(0) - y.mean(0)
    line = shift / np.linalg.norm(shift)
    on_line = independent.smooth_on_line(x @ line, y @ line, sigma)
    yield "All columns: upper bound over the value along the shift", upper / on_line
    yield "All columns: lower bound over the unsmoothed value", lower / independent.exact(
        x, y, 1, 0
    )


def junk_of(rows: Array) -> slice:
    return slice(round(JUNK_SHARE * len(rows)))


def with_junk(rows: Array, random: np.random.Generator) -> Array:
    """The first rows move by about 30 times each column's range."""
    dirty = rows.copy()
    junk = junk_of(rows)
    dirty[junk] += np.ptp(rows, axis=0) * random.normal(30, 1, rows[junk].shape)
    return dirty


def in_deviations(fit: list[Any], rows: Array) -> tuple[Array, Array]:
    """A fit's means and covariances, which follow its weights, for the standardised rows."""
    _, mean, covariance, *_ = fit
    units = np.where(np.ptp(rows, axis=0) > 0, rows.std(0), 1)
    return (mean - rows.mean(0)) / units, covariance / np.outer(units, units)


def apart(first: list[Any], second: list[Any], rows: Array) -> float:
    """The largest difference between two mixtures' standardised means and covariances."""
    ours, theirs = (in_deviations(fit, rows) for fit in (first, second))
    return float(max(np.abs(a - b).max() for a, b in zip(ours, theirs)))


def moments(rows: Array, weights: Array | None = None) -> list[Any]:
    return [1, np.average(rows, 0, weights), np.cov(rows.T, aweights=weights)]


def gaussians(barrow: Barrow, case: Case) -> Figures:
    rows = case.draw(FITTED_ROWS)
    yield "ε = 0: from the sample moments", apart(
        barrow("mixture", 0, 1, rows), moments(rows), rows
    )
    dirty, clean = with_junk(rows, case.random), rows[junk_of(rows).stop :]
    for model in "diagonal", "mixture":
        *_, trimmed, converged = fit = barrow(model, 0.1, 1, dirty)
        yield "ε = 0.1: junk rows kept", np.sum(trimmed[junk_of(dirty)] == 0)
        yield "ε = 0.1: converged", converged
    kept = moments(dirty, np.maximum(0, 1 / len(rows) - trimmed))
    yield "ε = 0.1: from the kept rows' moments", apart(fit, kept, clean)
    yield "ε = 0.1: mean from the clean rows'", np.abs(in_deviations(fit, clean)[0]).max()
    peer = MinCovDet(support_fraction=0.875, random_state=0).fit(stats.zscore(dirty[:, :3]))
    theirs = peer.location_ * dirty[:, :3].std(0) + dirty[:, :3].mean(0)
    ours = barrow("mixture", 0.1, 1, dirty[:, :3])[1]
    yield "ε = 0.1: mean from MinCovDet's", np.abs((ours - theirs) / clean[:, :3].std(0)).max()


def mixtures(barrow: Barrow, case: Case) -> Figures:
    """The likelihood has no maximum on ties, so it is compared after they are shaken apart."""
    rows = case.draw(SEARCHED_ROWS)[:, :10]
    few = rows[:, :4] + 0.05 * rows[:, :4].std(0) * case.random.standard_normal(rows[:, :4].shape)
    units = np.logspace(-3, 3, rows.shape[1])
    for count in 2, 3:
        fit = barrow("mixture", 0, count, few)
        standard = stats.zscore(few)
        ours = independent.log_likelihood(standard, fit[0], *in_deviations(fit, few))
        for starts, tolerance in (1, 1e-3), (5, 1e-4):
            peer = GaussianMixture(
                count, n_init=starts, tol=tolerance, max_iter=999, random_state=0
            )
            theirs = peer.fit(standard).score(standard)
            yield f"Log-likelihood over scikit-learn's from {starts}", ours - theirs
    dirty = with_junk(rows, case.random)
    *_, trimmed, converged = fit = barrow("mixture", 0.1, 2, dirty)
    yield "ε = 0.1: junk rows kept", np.sum(trimmed[junk_of(dirty)] == 0)
    yield "ε = 0.1: converged", converged
    _, means, covariances, *_ = barrow("mixture", 0.1, 2, dirty * units)
    other = [1, means / units, covariances / np.outer(units, units)]
    yield "ε = 0.1: change under other units", apart(fit, other, rows)


def smooth_fits(barrow: Barrow, case: Case) -> Figures:
    """The nearest Gaussian need not have a skewed column's variance, but should have a flag's."""
    rows = case.draw(SEARCHED_ROWS)
    column = stats.zscore(rows[:, 0])
    *_, sigma = fit = barrow("smooth", 0, 1, rows[:, :1])
    mean, variance = in_deviations(fit, rows[:, :1])

    def distance(place: Array) -> float:
        return independent.smooth_on_line(column, place[:1], sigma, np.hypot(sigma, place[1]))

    least = optimize.minimize(distance, [0, 1], method="Nelder-Mead", options={"xatol": 0.01}).fun
    ours = distance(np.array([mean.item(), variance.item() ** 0.5]))
    yield "One column: distance over SciPy's least", ours / least
    for last in [i for i in range(1, rows.shape[1]) if len(np.unique(rows[:, i])) == 2][-1:]:
        both = rows[:, [0, last]]
        _, covariance = in_deviations(barrow("smooth", 0, 1, both), both)
        yield "A flag beside it: variance over the sample's", covariance[0, 1, 1]


def families(barrow: Barrow, case: Case) -> Figures:
    dirty = with_junk(case.draw(FITTED_ROWS), case.random)
    for family in "bounded-moment", "bounded-covariance", "sub-gaussian":
        mean, scale, trimmed = barrow(family, 0.1, 1, dirty)
        weights = np.maximum(0, 1 / len(dirty) - trimmed)
        _, centre, covariance = moments(dirty, weights)
        yield "Junk rows kept", np.sum(weights[junk_of(dirty)] > 1e-12)
        yield "Mean: relative error", error(mean, centre)
        if family == "bounded-moment":
            fourth = np.average(np.linalg.norm(dirty - centre, axis=1) ** 4, weights=weights)
            yield "Scale: relative error", error(scale, fourth**0.25)
        elif family == "bounded-covariance":
            widest = np.linalg.eigvalsh(np.cov(dirty.T, aweights=weights, ddof=0))[-1]
            yield "Scale: relative error", error(scale, widest**0.5)


def tests(barrow: Barrow, case: Case) -> Figures:
    for _ in range(LEVEL_TRIALS):
        x, y = np.split(case.draw(100), [60])
        samples = {"robust test": (x, y), "independence test": (x[:40, ::2], y[:, 1::2])}
        for (name, pair), eps in ((each, eps) for each in samples.items() for eps in (0, 0.1)):
            yield f"{name}, ε = {eps}: rejected", barrow(name, eps, 19, *pair)[0] <= 0.05
        yield "smooth test: rejected", barrow("smooth test", 0, 19, x, y)[0] <= 0.05
    x, y = (rows[:, 0] for rows in case.ends())
    theirs = stats.permutation_test(
        (x, y), stats.wasserstein_distance, n_resamples=1999, alternative="greater", rng=0
    )
    ours = barrow("robust test", 0, 9999, x[:, None], y[:, None])[0]
    yield "One column: p-value from SciPy's", abs(ours - theirs.pvalue)


PARTS: dict[str, Callable[[Barrow, Case], Figures]] = {
    part.__name__: part
    for part in (distances, smooth, gaussians, mixtures, smooth_fits, families, tests)
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bin/study-methods", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--tables", nargs="+", default=TABLES, help="tables of the R packages")
    options = parser.parse_args()
    if not set(options.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as folder:
        barrow = Barrow(Path(folder))
        with barrow.process:
            for part in options.parts or PARTS:
                figures = defaultdict(list)
                for name, case in cases(options.tables):
                    for figure, value in PARTS[part](barrow, case):
                        figures[figure].append((float(value), name))
                print_row(part, "Cases", "Least", "Mean", "Most")
                for figure, found in figures.items():
                    least, most = (
                        f"{value:.3g} ({name})" for value, name in (min(found), max(found))
                    )
                    mean = np.mean([value for value, _ in found])
                    print_row(figure, len(found), least, f"{mean:.3g}", most)
                print()


if __name__ == "__main__":
    main()
