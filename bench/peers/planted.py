"""Incidents to plant in a table: changes to a column or a link, and junk in a few rows."""

import itertools
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
import pandas as pd

Item = TypeVar("Item")

JUNK_SHARE = 0.02


class NoSuitableColumn(Exception):
    """The table has no column that the incident could happen to."""


class Planter:
    """Alters one table, and remembers the column that a report should name and the junk rows."""

    def __init__(self, table: pd.DataFrame, random: np.random.Generator) -> None:
        self.table = table
        self.random = random
        self.column: str | None = None
        self.junk: set[int] = set()
        modes = {name: table[name].value_counts(normalize=True) for name in table}
        self.shares = {
            name: shares
            for name, shares in modes.items()
            if table[name].dtype == object and 2 <= len(shares) <= 60
        }
        self.measures = [
            name
            for name, shares in modes.items()
            if table[name].dtype != object and len(shares) >= 30 and shares.max() < 0.3
        ]

    def _one_of(self, items: Sequence[Item]) -> Item:
        if not items:
            raise NoSuitableColumn
        return items[int(self.random.integers(len(items)))]

    def _name(self, names: Sequence[str]) -> str:
        self.column = self._one_of(names)
        return self.column

    def _rows(self, share: float) -> Any:
        return self.random.permutation(len(self.table))[: round(share * len(self.table))]

    def _junk_rows(self) -> Any:
        rows = self._rows(JUNK_SHARE)
        self.junk = set(rows.tolist())
        return rows

    def _deviation(self, name: str) -> float:
        return float(np.subtract(*self.table[name].quantile([0.75, 0.25]))) / 1.349

    def _set_on_grid(self, name: str, wanted: pd.Series) -> None:
        """Uses only values that the column has, since new ones would give the change away."""
        grid = np.unique(self.table[name].dropna())
        nearest = grid[np.digitize(wanted, (grid[1:] + grid[:-1]) / 2)]
        self.table[name] = wanted.where(wanted.isna(), nearest)

    def shift(self) -> None:
        """A column moves up by a quarter of its robust standard deviation."""
        name = self._name(self.measures)
        self._set_on_grid(name, self.table[name] + self._deviation(name) / 4)

    def wider(self) -> None:
        """A column's spread grows by 40%."""
        name = self._name(self.measures)
        self._set_on_grid(name, 1.4 * self.table[name] - 0.4 * self.table[name].median())

    def more_missing(self) -> None:
        """A fifth of a column's cells are emptied."""
        self.table.loc[self._rows(0.2), self._name(list(self.table))] = np.nan

    def category_mix(self) -> None:
        """15% of the rows get a column's second commonest category."""
        name = self._name(list(self.shares))
        self.table.loc[self._rows(0.15), name] = self.shares[name].index[1]

    def link_broken(self) -> None:
        """A column that has a rank correlation of 0.4 with another is shuffled."""
        sizes = self.table[self.measures].rank().corr().abs()
        name = self._one_of([each for each in self.measures if (sizes[each] > 0.4).sum() > 1])
        self.table[name] = self.table[name].to_numpy()[self._rows(1)]

    def subgroup(self) -> None:
        """One category moves up by 0.6 standard deviations within a column's own values."""
        groups = [
            self.table[name] == label
            for name, shares in self.shares.items()
            for label in shares.index[shares.between(0.2, 0.6)]
        ]
        name = self._one_of(self.measures)
        lifted = (self.table[name] + 0.6 * self._deviation(name) * self._one_of(groups)).dropna()
        places = lifted.rank(method="first").astype(int) - 1
        self.table.loc[places.index, name] = np.sort(self.table[name].dropna())[places]

    def all_missing(self) -> None:
        """A column is emptied."""
        self.table[self._name(list(self.table))] = np.nan

    def column_dropped(self) -> None:
        """A column is gone."""
        self.table.pop(self._one_of(list(self.table)))

    def category_renamed(self) -> None:
        """A large category gets another label."""
        name = self._name([each for each, shares in self.shares.items() if shares.max() > 0.2])
        self.table.loc[self.table[name] == self.shares[name].idxmax(), name] = "renamed"

    def placeholder(self) -> None:
        """Cells of a column without negative values become -1, -999 or 99999999."""
        name = self._one_of([each for each in self.measures if self.table[each].min() >= 0])
        self.table.loc[self._junk_rows(), name] = self._one_of([-1, -999, 99999999])

    def _complete(self) -> list[str]:
        return [name for name in self.measures if not self.table[name].hasnans]

    def wrong_unit(self) -> None:
        """Cells become a hundred times too large, which few of the column's own are."""
        ends = self.table[self._complete()].quantile([0, 0.01, 0.99]).to_dict("list")
        names = [name for name, (least, low, high) in ends.items() if least > 0 < 100 * low - high]
        self.table.loc[self._junk_rows(), self._one_of(names)] *= 100

    def swapped_cells(self) -> None:
        """The cells of two columns whose ranges hardly overlap change places."""
        ends = self.table[self._complete()].quantile([0.05, 0.95]).to_dict("list")
        pairs = [[a, b] for a, b in itertools.permutations(ends, 2) if ends[a][1] < ends[b][0]]
        pair, rows = self._one_of(pairs), self._junk_rows()
        self.table.loc[rows, pair] = self.table.loc[rows, pair[::-1]].to_numpy()

    def stray_category(self) -> None:
        """Cells of a column of categories become "undefined"."""
        self.table.loc[self._junk_rows(), self._one_of(list(self.shares))] = "undefined"

    def odd_combination(self) -> None:
        """Of two columns with a rank correlation of 0.8, one takes its value from the other end."""
        ranks = self.table[self._complete()].rank(pct=True)
        sizes = ranks.corr().abs()
        name = self._one_of([each for each in ranks if (sizes[each] > 0.8).sum() > 1])
        outer = np.flatnonzero((ranks[name] - 0.5).abs() > 0.3)
        rows = self.random.permutation(outer)[: round(JUNK_SHARE * len(self.table))]
        mirrored = self.table[name].quantile(1 - ranks[name][rows], interpolation="nearest")
        self.table.loc[rows, name] = mirrored.to_numpy()
        self.junk = set(rows.tolist())


SUBTLE = [
    Planter.shift,
    Planter.wider,
    Planter.more_missing,
    Planter.category_mix,
    Planter.link_broken,
    Planter.subgroup,
]
PLAIN = [Planter.all_missing, Planter.column_dropped, Planter.category_renamed]
JUNK = [
    Planter.placeholder,
    Planter.wrong_unit,
    Planter.swapped_cells,
    Planter.stray_category,
    Planter.odd_combination,
]
