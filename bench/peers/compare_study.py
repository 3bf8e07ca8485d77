"""Prints the evidence of docs/compare-method.md, from public tables."""

import argparse
import gzip
import tempfile
import timeit
import warnings
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

import planted
from detectors import Answer, Barrow, boosted_trees, column_tests
from public_tables import file_of, load
from workload import FASHION

# The tests' weights and the thresholds for junk were tuned on the first group, not the second.
GROUPS = {
    "tuned": "ames credit_data diamonds hpc_data lending_club mlc_churn"
    " cells check_times Chicago economics_long hpc_cv stackoverflow txhousing wa_churn".split(),
    "other": "Arrests CES11 Chile flchain GSSvocab income LetterRecognition MplsStops nwtco"
    " Satellite Shuttle SLID spam ticdata Wells".split(),
}

# Both sizes of each row of the false alarms.
SIZES = [(10, 10), (30, 30), (100, 100), (1000, 1000), (2000, 50), (10_000, 10_000)]
SIZES += [(100_000, 100_000)]
ALARM_TRIALS = 1000
IMAGE_TRIALS = 20

Incident = Callable[[planted.Planter], None]


def halves(table: pd.DataFrame, rows: int, random: np.random.Generator) -> list[pd.DataFrame]:
    chosen = random.permutation(len(table))[: 2 * min(rows, len(table) // 2)]
    return [table.iloc[half].reset_index(drop=True) for half in np.split(chosen, 2)]


def trials(
    names: list[str], incident: Incident, rows: int, count: int
) -> Iterator[tuple[pd.DataFrame, planted.Planter]]:
    """Yields the reference and the altered table. Tables that are too short are passed over."""
    for name in names:
        table = load(name)
        for trial in range(count if len(table) >= 2 * rows else 0):
            random = np.random.default_rng([zlib.crc32((name + incident.__name__).encode()), trial])
            reference, current = halves(table, rows, random)
            planter = planted.Planter(current, random)
            try:
                incident(planter)
            except planted.NoSuitableColumn:
                continue
            yield reference, planter


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def percent(values: object) -> str:
    return f"{100 * np.mean(np.asarray(values)):.1f}%"


def alarms(barrow: Barrow) -> None:
    names = GROUPS["tuned"] + GROUPS["other"]
    each = -(-ALARM_TRIALS // len(names))
    print_row("Reference", "Current", "Trials", "Drift", "Significant", "Any row listed")
    for sizes in SIZES:
        counts = np.array(
            [barrow.ask("halves", file_of(name), *sizes, each) for name in names], int
        )
        print_row(*sizes, each * len(names), *map(percent, counts.T / each))


def is_found(answer: Answer, planter: planted.Planter, needs_name: bool) -> bool:
    return answer.drift and (not needs_name or planter.column in [None, *answer.columns])


def changes(barrow: Barrow, rows: int, incidents: Sequence[Incident], count: int) -> None:
    """From 1,000 rows on, the column must be named too, which the trees are not asked for."""
    print_row("Tables", "Change", "Trials", "Barrow", "Per-column tests", "Boosted trees")
    for group, names in GROUPS.items():
        all_found = []
        for incident in incidents:
            found = [
                [
                    is_found(barrow(reference, planter.table), planter, rows >= 1000),
                    is_found(column_tests(reference, planter.table), planter, rows >= 1000),
                    is_found(boosted_trees(reference, planter.table), planter, False),
                ]
                for reference, planter in trials(names, incident, rows, count)
            ]
            print_row(group, incident.__name__, len(found), *map(percent, zip(*found)))
            all_found += found
        print_row(group, "all", len(all_found), *map(percent, zip(*all_found)))


def junk_cells(answers: list[tuple[Answer, set[int]]]) -> list[object]:
    listed = [len(answer.junk[1] & rows) / len(rows) for answer, rows in answers]
    clean = [len(answer.junk[0]) + len(answer.junk[1] - rows) for answer, rows in answers]
    others = [answer.significant for answer, _ in answers]
    return [len(answers), percent(listed), f"{np.mean(clean):.2f}", percent(others)]


JUNK_HEADER = ["Trials", "Junk listed", "Clean rows listed", "Other rows significant"]


def junk(barrow: Barrow) -> None:
    print_row("Tables", "Junk", *JUNK_HEADER)
    for group, names in GROUPS.items():
        for incident in planted.JUNK:
            answers = [
                (barrow(reference, planter.table), planter.junk)
                for reference, planter in trials(names, incident, 1000, 8)
            ]
            print_row(group, incident.__name__, *junk_cells(answers))


def images(barrow: Barrow) -> None:
    """2% of 1,000 Fashion-MNIST images become noise."""
    pixels = np.frombuffer(gzip.decompress(FASHION.read_bytes()), np.uint8, offset=16)
    pixels = pixels.reshape(-1, 784)
    files = [file.with_suffix(".npy") for file in barrow.files]
    noises: dict[str, Callable[[np.random.Generator], ArrayLike]] = {
        "uniform noise": lambda random: random.integers(256, size=(20, 784)),
        "shuffled pixels": lambda random: random.permuted(random.choice(pixels, 20), axis=1),
        "black": lambda random: np.zeros((20, 784)),
    }
    print_row("Images", *JUNK_HEADER)
    for name, noise in noises.items():
        answers = []
        for trial in range(IMAGE_TRIALS):
            random = np.random.default_rng(trial)
            sides = np.split(random.choice(pixels, 2000, replace=False), 2)
            sides[1][:20] = noise(random)
            for file, side in zip(files, sides):
                np.save(file, side)
            answers.append((barrow.compare_files(*files), set(range(20))))
        print_row(name, *junk_cells(answers))


def speed(barrow: Barrow) -> None:
    print_row("1,000 rows a side", "Columns", "`Comparison`", "Boosted trees", "Ratio")
    for name in GROUPS["tuned"][:6] + ["spam", "ticdata", "Wells"]:
        tables = halves(load(name), 1000, np.random.default_rng(0))
        ours = float(barrow.ask("time", *barrow.write(*tables))[0])
        theirs = min(timeit.repeat(lambda: boosted_trees(*tables), number=1, repeat=5))
        times = [f"{1e3 * seconds:.3g} ms" for seconds in (ours, theirs)]
        print_row(name, len(tables[0].columns), *times, f"{theirs / ours:.2g}")


PARTS: dict[str, Callable[[Barrow], None]] = {
    "alarms": alarms,
    "changes": lambda barrow: changes(barrow, 1000, planted.SUBTLE + planted.PLAIN, 3),
    "subtle": lambda barrow: changes(barrow, 250, planted.SUBTLE, 10),
    "junk": junk,
    "images": images,
    "speed": speed,
}


def chosen_parts(program: str, description: str | None, known: list[str]) -> list[str]:
    """The parts of a study that the command line names, or else all."""
    parser = argparse.ArgumentParser(prog=program, description=description)
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(known)} (default: all)")
    parts = parser.parse_args().parts or known
    if not set(parts) <= set(known):
        parser.error(f"the parts are {', '.join(known)}")
    return parts


def main() -> None:
    parts = chosen_parts("bin/study-compare", __doc__, list(PARTS))
    warnings.filterwarnings("ignore", "ks_2samp: Exact calculation unsuccessful")
    with tempfile.TemporaryDirectory() as folder:
        barrow = Barrow(Path(folder))
        with barrow.process:
            for part in parts:
                PARTS[part](barrow)
                print()


if __name__ == "__main__":
    main()
