"""Barrow's comparison and two usual alternatives, each from two tables to an answer."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.ensemble import HistGradientBoostingClassifier

from server import Server

LEVEL = 0.05


@dataclass(frozen=True)
class Answer:
    """The junk rows are those of the reference, and then those of the current table."""

    drift: bool
    significant: bool = False
    junk: tuple[set[int], set[int]] = (set(), set())
    columns: list[str] = field(default_factory=list)


class Barrow(Server):
    def __init__(self, folder: Path) -> None:
        super().__init__("CompareServer")
        self.files = [folder / "reference.csv", folder / "current.csv"]

    def compare_files(self, reference: Path, current: Path) -> Answer:
        drift, significant, before, after, *columns = self.ask("compare", reference, current)
        junk = (set(json.loads(before)), set(json.loads(after)))
        return Answer(json.loads(drift), json.loads(significant), junk, columns)

    def write(self, reference: pd.DataFrame, current: pd.DataFrame) -> list[Path]:
        for table, file in zip((reference, current), self.files):
            table.to_csv(file, index=False, float_format="%.12g")
        return self.files

    def __call__(self, reference: pd.DataFrame, current: pd.DataFrame) -> Answer:
        return self.compare_files(*self.write(reference, current))


def column_tests(reference: pd.DataFrame, current: pd.DataFrame) -> Answer:
    """Kolmogorov-Smirnov or chi-square, and the missing share, with Bonferroni's correction."""
    if len(current.columns) < len(reference.columns):
        return Answer(True)

    def chi_square(before: pd.Series, after: pd.Series) -> float:
        counts = pd.concat([before.value_counts(), after.value_counts()], axis=1).fillna(0)
        return float(stats.chi2_contingency(counts).pvalue)

    tests = []
    for name in reference:
        before, after = reference[name], current[name]
        if before.hasnans or after.hasnans:
            tests.append((name, chi_square(before.isna(), after.isna())))
        if before.count() and after.count():
            if before.dtype == object:
                tests.append((name, chi_square(before, after)))
            else:
                tests.append((name, stats.ks_2samp(before, after, nan_policy="omit").pvalue))
    moved = [name for name, p in tests if p <= LEVEL / len(tests)]
    return Answer(bool(moved), columns=moved)


def boosted_trees(reference: pd.DataFrame, current: pd.DataFrame) -> Answer:
    """Forty trees learn the sides on half the rows, and their scores on the rest are tested."""
    if len(current.columns) < len(reference.columns):
        return Answer(True)
    pooled = pd.concat([reference, current], ignore_index=True)
    labelled = [name for name in reference if reference[name].dtype == object]
    features = pd.get_dummies(pooled, columns=labelled, dummy_na=True).to_numpy(float)
    is_current = np.arange(len(pooled)) >= len(reference)
    trees = HistGradientBoostingClassifier(max_iter=40).fit(features[::2], is_current[::2])
    scores, held_out = trees.decision_function(features[1::2]), is_current[1::2]
    test = stats.mannwhitneyu(scores[held_out], scores[~held_out], alternative="greater")
    return Answer(test.pvalue <= LEVEL)
