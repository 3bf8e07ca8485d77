"""Prints the evidence of docs/monitoring.md, from public tables and simulated series."""

import itertools
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.signal import lfilter

from compare_study import GROUPS, chosen_parts, percent, print_row
from public_tables import file_of, load
from server import Server

REFERENCE_ROWS = 5000
WINDOW_ROWS = (50, 1000, 10_000, 100_000)
HEALTHY_TRIALS = 1000

# Long windows are drawn only from tables of at most so many columns, to save time.
NARROW = 10

# The reference's days, and the later ones that follow each reference.
DAYS, LATER_DAYS, ROWS_A_DAY = (7, 30), 10, 200
SERIES_TRIALS = 40

Random = np.random.Generator
Numbers = NDArray[np.float64]


class Monitors:
    def __init__(self, folder: Path) -> None:
        self.server = Server("MonitorServer")
        self.files = [folder / f"{name}.csv" for name in ("reference", "healthy", "faulty")]

    def drifts(self, tables: list[pd.DataFrame], unit: str) -> NDArray[np.bool_]:
        """Takes a reference, healthy later periods, and the same ones with a fault. The rows say
        which have drift: the healthy without and with calibration, and the faulty with it."""
        for file, table in zip(self.files, tables):
            table.to_csv(file, index=False)
        answer = self.server.ask("periods", *self.files, unit)
        return np.array([[flag == "1" for flag in flags] for flags in answer])

    def drawn(self, file: Path, later: Path, rows: int, trials: int) -> Numbers:
        """A row for each random reference and window, with its drift as 0 or 1, and its size."""
        answer = self.server.ask("drawn", file, later, REFERENCE_ROWS, rows, trials)
        return np.array(answer, float).reshape(trials, 2)


def healthy(monitors: Monitors) -> None:
    every = GROUPS["tuned"] + GROUPS["other"]
    narrow = [name for name in every if len(load(name).columns) <= NARROW]
    print_row("Rows of a window", "Tables", "Trials", "Drift")
    for rows in WINDOW_ROWS:
        files = [file_of(name) for name in (every if rows < 10_000 else narrow)]
        each = -(-HEALTHY_TRIALS // len(files))
        drifts = np.concatenate([monitors.drawn(file, file, rows, each)[:, 0] for file in files])
        print_row(rows, len(files), len(drifts), percent(drifts))


def sizes(monitors: Monitors) -> None:
    """Every interest rate of a loan table is five points higher."""
    loans = load("lending_club")
    loans.assign(int_rate=loans.int_rate + 5).to_csv(monitors.files[1], index=False)
    print_row("Rows of a window", "Drift", "Mean size", "Its standard deviation")
    for rows in WINDOW_ROWS:
        drifts, found = monitors.drawn(file_of("lending_club"), monitors.files[1], rows, 20).T
        print_row(rows, percent(drifts), f"{found.mean():.2f}", f"{found.std(ddof=1):.2f}")


def autoregression(random: Random, rows: int, correlation: float) -> Numbers:
    """Five stationary columns of variance 1."""
    steps = random.standard_normal((rows, 5))
    steps[1:] *= np.sqrt(1 - correlation**2)
    return np.asarray(lfilter([1], [1, -correlation], steps, axis=0))


def by_day(effects: Numbers, random: Random) -> Numbers:
    rows = np.repeat(effects, ROWS_A_DAY, axis=0)
    return rows + random.standard_normal(rows.shape)


SERIES: dict[str, Callable[[Random, int], Numbers]] = {
    "Independent rows": lambda r, days: by_day(np.zeros((days, 5)), r),
    "A normal effect of each day, 0.3": lambda r, days: by_day(r.normal(0, 0.3, (days, 5)), r),
    "A Student effect (3 degrees), 0.2": lambda r, days: by_day(
        0.2 * r.standard_t(3, (days, 5)), r
    ),
    "Days autocorrelated at 0.8, 0.3": lambda r, days: by_day(
        0.3 * autoregression(r, days, 0.8), r
    ),
    "Rows autocorrelated at 0.9": lambda r, days: autoregression(r, days * ROWS_A_DAY, 0.9),
}


def mixed_table(latent: Numbers) -> pd.DataFrame:
    """Linked, skewed and tied numbers, a category and gaps, from five normal columns."""
    a, b, c, d, e = latent.T
    return pd.DataFrame(
        {
            "date": pd.Timestamp("2024-01-01")
            + pd.to_timedelta(np.arange(len(a)) // ROWS_A_DAY, "D"),
            "level": a,
            "amount": 1000 * np.exp(0.4 * a + 0.4 * b),
            "count": np.where(e > 1.3, np.nan, np.floor(np.exp(0.7 * c))),
            "grade": np.array(list("ABCD"))[np.digitize(d, [-0.5, 0.3, 1.2])],
        }
    )


def series(monitors: Monitors) -> None:
    print_row("Series", "Reference", "Later days", "Plain", "Calibrated", "Found: a shift of 1")
    for (number, name), days in itertools.product(enumerate(SERIES), DAYS):
        drifts = []
        for trial in range(SERIES_TRIALS):
            random = np.random.default_rng([number, days, trial])
            table = mixed_table(SERIES[name](random, days + LATER_DAYS))
            reference, later = table[: days * ROWS_A_DAY], table[days * ROWS_A_DAY :]
            faulty = later.assign(level=later.level + 1)
            drifts.append(monitors.drifts([reference, later, faulty], "DAYS"))
        flags = np.concatenate(drifts, axis=1)
        print_row(name, days, flags.shape[1], *map(percent, flags))


def dated_tables() -> dict[str, tuple[pd.DataFrame, str]]:
    """Each table with its dates, and the column in which a fault is planted."""
    chicago = load("Chicago")
    houses = load("txhousing")
    houses["date"] = pd.to_datetime(houses[["year", "month"]].assign(day=1))
    return {
        "Chicago": (chicago.assign(date=pd.to_datetime(chicago.date)), "ridership"),
        "txhousing": (houses.drop(columns=["year", "month"]), "median"),
    }


def dated(monitors: Monitors) -> None:
    print_row("Table", "Reference", "Months", "Plain", "Calibrated", "Found: a column doubled")
    for name, (table, column) in dated_tables().items():
        years = table.date.dt.year
        forward = [
            (years.between(year - 4, year - 1), years == year)
            for year in range(years.min() + 4, years.max() + 1, 2)
        ]
        alternate = [(years % 2 == side, years % 2 != side) for side in (0, 1)]
        for label, splits in (("Every other year", alternate), ("The four years before", forward)):
            drifts = []
            for before, after in splits:
                later = table[after]
                doubled = later.assign(**{column: 2 * later[column]})
                drifts.append(monitors.drifts([table[before], later, doubled], "MONTHS"))
            flags = np.concatenate(drifts, axis=1)
            print_row(name, label, flags.shape[1], *map(percent, flags))


PARTS = {"healthy": healthy, "sizes": sizes, "series": series, "dated": dated}


def main() -> None:
    parts = chosen_parts("bin/study-monitor", __doc__, list(PARTS))
    with tempfile.TemporaryDirectory() as folder:
        monitors = Monitors(Path(folder))
        with monitors.server.process:
            for part in parts:
                PARTS[part](monitors)
                print()


if __name__ == "__main__":
    main()
