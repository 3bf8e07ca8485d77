"""The tables of R's packages, which `bin/setup tables` installs."""

import subprocess
from pathlib import Path

import pandas as pd

from workload import ROOT

FOLDER = ROOT / "build/tables"
PACKAGES = ("modeldata", "ggplot2", "mlbench", "kernlab", "carData", "survival")


def file_of(name: str) -> Path:
    """Has R write a table of its packages as CSV, once."""
    file = FOLDER / f"{name}.csv"
    if not file.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        script = (
            f"data({name}, package = c{PACKAGES});"
            f" write.csv({name}, row.names = FALSE, na = '')"
        )
        file.write_bytes(subprocess.check_output(["Rscript", "-e", script]))
    return file


def load(name: str) -> pd.DataFrame:
    table = pd.read_csv(file_of(name))
    numeric = table.select_dtypes("number").columns
    return table.astype({column: float if column in numeric else object for column in table})
