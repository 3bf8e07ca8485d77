"""The benchmarks on the CPU."""

import peers
import procedures
from workload import Row

PARTIAL = (peers.POT_PARTIAL,)
BALANCED = (peers.POT_EMD, peers.SCIPY_ASSIGNMENT)

EXACT = [
    *(
        Row(f"method=exact n={n} d={d} p={p} eps=0.1", PARTIAL, target)
        for n, target in ((5000, 300), (1000, 35))
        for d in (2, 32)
        for p in (1, 2)
    ),
    Row("method=exact data=fashion n=5000 p=2 eps=0.1", PARTIAL, 25),
    *(Row(f"method=exact n=5000 d={d} p=2", BALANCED, 10) for d in (2, 32)),
    *(Row(f"method=exact n={n} d=8 p=2", BALANCED, 2) for n in (64, 256)),
    Row("method=exact problems=2000 n=30 m=40 d=300 p=2", (peers.POT_EMD_LOOP,), 8),
    *(
        Row(f"method=exact n=2000 {variety} eps=0.1", PARTIAL)
        for variety in (
            "d=8 data=clusters",
            "d=8 p=1 data=ties",
            "d=3 data=sorted",
            "d=8 weights=1",
            "m=1300 d=8 p=1.5",
        )
    ),
    *(Row("method=exact n=1000 d=8 eps=0.1", (peer,)) for peer in (peers.LEMON, peers.OR_TOOLS)),
]

# No peer can hold these.
LARGE = [
    Row(f"method=exact {size} eps=0.1 seconds=0")
    for size in (
        "n=100000 d=2",
        "n=200000 d=2",
        "n=1000000 d=2",
        "n=200000 d=3",
        "n=100000 d=2 p=1",
        "n=100000 m=73331 d=2",
        "n=100000 d=2 weights=1",
        "n=50000 d=32",
    )
]

PLAIN = "p=2 reg=2 iterations=50 float=1 data=clean"
SINKHORN = [
    Row(f"method=sinkhorn n=4096 d=32 {PLAIN}", (peers.POT_SINKHORN,), 4, 1e-4),
    Row(f"method=sinkhorn n=4096 d=32 {PLAIN}", (peers.OTT_SINKHORN,), 8, 1e-4),
    Row(f"method=sinkhorn problems=256 n=128 d=16 {PLAIN}", (peers.OTT_SINKHORN,), 12, 1e-4),
]

LINE = [
    Row("method=exact d=1 n=1000000 p=1", (peers.POT_LINE,), 8),
    Row("method=exact d=1 n=100000 p=1 eps=0.1", (peers.POT_PARTIAL_LINE,), 10),
    Row("method=exact d=1 n=20000 p=2 eps=0.1", (peers.POT_PARTIAL_LINE,), 10),
]

# The peers take the 100 directions that Java drew.
SLICED = [
    Row("method=sliced n=100000 d=32 p=2", (peers.POT_SLICED,), 20),
    Row("method=sliced n=100000 d=32 p=1 eps=0.1", (peers.POT_PARTIAL_SLICED,), 10),
    *(
        Row(f"{plain} weights=1", (peers.BARROW,), 0.5, peer_spec=plain)
        for options in ("p=1 eps=0.1", "p=2 eps=0.1", "p=2")
        for plain in [f"method=sliced n=50000 d=8 {options}"]
    ),
]

CURVE = [
    Row(f"method=curve {size} p=1 eps=0.35", (peers.SINGLE_SOLVE,), 0.2)
    for size in ("n=5000 d=32", "n=1000 d=8", "n=5000 d=2", "n=100000 d=1")
]

# No peer computes this distance. Each has a nearby quantity, so the values agree only roughly.
SMOOTH = [
    Row("method=smooth d=1 n=1000000", (peers.SCIPY_LINE,), 10, 0.3),
    Row("method=smooth d=2 n=100000", (peers.POT_NOISE,), 2, 0.3),
    Row("method=bootstrap d=1 n=100000", (peers.SCIPY_BOOTSTRAP,), 30, 0.3),
]

# Each side evens out the kept rows and draws the model by its own generator.
STATISTICS = [
    Row(
        "method=test n=500 d=8 p=1 eps=0.1 replicates=999 seconds=0",
        (procedures.POT_TEST, procedures.SCIPY_TEST),
        6,
        0.03,
    ),
    Row("method=fit n=5000 d=10 p=1 eps=0.1 seconds=0", (procedures.POT_FIT,), 10, 0.01),
]

ROWS = EXACT + LARGE + SINKHORN + LINE + SLICED + CURVE + SMOOTH + STATISTICS
