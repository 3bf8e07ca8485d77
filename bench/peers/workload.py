"""A workload on disk, and the ways to time Barrow on it."""

import gzip
import json
import time
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
FASHION = Path("/usr/share/datasets/fashion-mnist/train-images-idx3-ubyte.gz")

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Timing:
    seconds: float
    value: float
    megabytes: float = 0
    # Processor time over wall time, or 0 if it was not measured.
    busy_cores: float = 0


def best_time(call: Callable[[], float]) -> Timing:
    """The fastest of as many calls as start within three seconds."""
    times: list[float] = []
    processor_start = time.process_time()
    while sum(times) < 3:
        start = time.perf_counter()
        value = float(call())
        times.append(time.perf_counter() - start)
    busy_cores = (time.process_time() - processor_start) / sum(times)
    return Timing(min(times), value, busy_cores=busy_cores)


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1e3:.3g} ms"


def read_options(folder: Path) -> dict[str, str]:
    lines = (folder / "workload.properties").read_text().splitlines()
    return dict(line.split("=", 1) for line in lines)


def read_batches(folder: Path, precision: type = np.float32) -> list[NDArray[Any]]:
    """x and y, each with an axis of problems."""
    options = read_options(folder)
    shape = (int(options["problems"]), -1, int(options["d"]))
    return [np.fromfile(folder / f"{name}.f64").astype(precision).reshape(shape) for name in "xy"]


def images(count: int) -> list[Array]:
    pixels = np.frombuffer(gzip.decompress(FASHION.read_bytes()), np.uint8, offset=16)
    return list(pixels[: 2 * count * 784].reshape(2, count, 784) / 255)


class Workload:
    """Runs the native harness, which draws the data and saves it for the others."""

    def __init__(self, spec: str, samples: Sequence[Array] = ()) -> None:
        """Given the two samples, it draws none."""
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self._scratch.name)
        if "data=fashion" in spec:
            samples = images(int(dict(word.split("=") for word in spec.split())["n"]))
        for name, size, points in zip("xy", "nm", samples):
            points.tofile(self.folder / f"{name}.f64")
            spec += f" data=file {size}={len(points)} d={points.shape[1]}"
        self._words = [*spec.split(), f"folder={self.folder}"]
        self.native = self.time_native()
        self.options = read_options(self.folder)

    def number(self, key: str) -> float:
        return float(self.options[key])

    def points(self, name: str) -> Array:
        """The rows of x or y, with those of all problems end to end, or Java's directions."""
        return np.fromfile(self.folder / f"{name}.f64").reshape(-1, int(self.options["d"]))

    def masses(self, name: str) -> Array:
        """The normalised weights a or b of a single problem."""
        weights = np.fromfile(self.folder / f"{name}.f64")
        if not weights.size:
            weights = np.ones(int(self.options["n" if name == "a" else "m"]))
        return np.asarray(weights / weights.sum())

    def time_native(self, *overrides: str) -> Timing:
        harness = ROOT / "build/native/bin/barrow_bench"
        result = json.loads(subprocess.check_output([str(harness), *self._words, *overrides]))
        return Timing(result["seconds"], result["value"])

    def time_java(self, library: str = "barrow") -> Timing:
        target = ROOT / "bench/jmh/target"
        report = self.folder / "jmh.json"
        warm_ups, runs = ("0", "1") if self.native.seconds > 5 else ("3", "4")
        command = ["java", "--enable-native-access=ALL-UNNAMED"]
        command += ["-cp", f"{target}/*:{target}/lib/*:{ROOT}/java/cuda/target/lib/*"]
        command += ["org.openjdk.jmh.Main", "DistanceBenchmark", "-foe", "true"]
        command += ["-p", f"folder={self.folder}", "-p", f"library={library}"]
        command += ["-wi", warm_ups, "-i", runs, "-w", "1", "-r", "1", "-tu", "s"]
        command += ["-rf", "json", "-rff", str(report), "-o", str(self.folder / "jmh.log")]
        if subprocess.run(command, check=False).returncode != 0:
            raise RuntimeError((self.folder / "jmh.log").read_text())
        seconds = json.loads(report.read_text())[0]["primaryMetric"]["score"]
        value = float((self.folder / f"{library}.value").read_text())
        peak = (self.folder / "memory").read_text().split("VmHWM:")[1].split()[0]
        return Timing(seconds, value, int(peak) / 1024)


@dataclass(frozen=True)
class Peer:
    name: str
    time: Callable[[Workload], Timing]


@dataclass(frozen=True)
class Row:
    """A workload in the native harness's words, and any peers, of which the fastest counts."""

    spec: str
    peers: tuple[Peer, ...] = ()
    target: float | None = None
    tolerance: float = 1e-9
    # Another workload for the peer. The values are then compared there.
    peer_spec: str | None = None
