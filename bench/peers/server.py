"""A JVM that stays up for a whole study."""

import subprocess

from workload import ROOT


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
