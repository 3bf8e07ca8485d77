"""A JVM that stays up for a whole study or benchmark."""

import re
import subprocess
from collections.abc import Callable, Iterable

from workload import ROOT

# The cells of a row of a benchmark's table, and whether its results agreed with the peer's.
Line = tuple[list[str], bool]


class Server:
    """Requests and answers are lines of tab-separated words."""

    def __init__(self, class_name: str) -> None:
        jars = f"{ROOT}/bench/jmh/target/*:{ROOT}/bench/jmh/target/lib/*"
        main = f"dev.barrow.bench.{class_name}"
        self.process = subprocess.Popen(
            ["java", "--enable-native-access=ALL-UNNAMED", "-cp", jars, main],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def ask(self, *request: object) -> list[str]:
        assert self.process.stdin and self.process.stdout
        print(*request, sep="\t", file=self.process.stdin, flush=True)
        return self.process.stdout.readline().rstrip("\n").split("\t")


def report_rows(
    header: str,
    specs: Iterable[str],
    pattern: re.Pattern[str],
    class_name: str,
    measure: Callable[[str, Server], Iterable[Line]],
) -> bool:
    """Prints a table of the workloads that match, and returns whether all results agreed."""
    chosen = [spec for spec in specs if pattern.search(spec)]
    if not chosen:
        return True
    print(header)
    all_agreed = True
    server = Server(class_name)
    with server.process:
        for spec in chosen:
            for cells, agreed in measure(spec, server):
                print(f"| {' | '.join(cells)} |", flush=True)
                all_agreed &= agreed
    return all_agreed
