"""The benchmarks on a GPU, and their peers in PyTorch."""

import importlib
import importlib.util
import math
from collections.abc import Callable
from typing import Any

import torch
from workload import Peer, Row, Timing, Workload, best_time, read_batches

Tensor = Any
TILE = 4096


def squared_distances(x: Tensor, y: Tensor) -> Tensor:
    return x.square().sum(-1)[..., :, None] + y.square().sum(-1)[..., None, :] - 2 * x @ y.mT


def batched_sinkhorn(x: Tensor, y: Tensor, reg: float, iterations: int) -> Tensor:
    costs = squared_distances(x, y)
    kernel = torch.exp((costs.amin(-1, keepdim=True) - costs) / reg)
    v = torch.ones_like(y[..., :1])
    for _ in range(iterations):
        v = 1 / (y.shape[1] * (kernel.mT @ (1 / (x.shape[1] * (kernel @ v)))))
    return ((kernel * costs) @ v / (kernel @ v)).mean()


def tile_softmin(x: Tensor, y: Tensor, shift: Tensor, reg: float) -> Tensor:
    return math.log(len(y)) - torch.logsumexp(shift - squared_distances(x, y) / reg, -1)


def tiled_sinkhorn(x: Tensor, y: Tensor, reg: float, iterations: int, softmin: Any) -> Tensor:
    x, y = x[0], y[0]
    g = torch.zeros_like(y[:, 0])
    for _ in range(iterations):
        f = torch.cat([softmin(tile, y, g, reg) for tile in x.split(TILE)])
        g = torch.cat([softmin(tile, x, f, reg) for tile in y.split(TILE)])
    return tiled_cost(x, y, g, reg)


def tiled_cost(x: Tensor, y: Tensor, g: Tensor, reg: float) -> Tensor:
    costs = (squared_distances(tile, y) for tile in x.split(TILE))
    return sum((torch.softmax(g - tile / reg, -1) * tile).sum() for tile in costs) / len(x)


def critic(real: Tensor, fake: Tensor, eps: float) -> Tensor:
    real, fake = real.detach().requires_grad_(), fake.detach().requires_grad_()
    value = real.mean() - (1 - eps) * fake.mean() - eps * real.max()
    value.backward()
    return value.detach()


def on_gpu(name: str, solve: Callable[[Tensor, Tensor, Workload], Tensor]) -> Peer:
    """Times the copies from the host too, unless the workload is resident."""

    def run(work: Workload) -> Timing:
        torch.backends.cuda.matmul.allow_tf32 = work.options["float"] == "2"
        x, y = (torch.from_numpy(batch) for batch in read_batches(work.folder))
        if work.options["resident"] != "0":
            x, y = x.cuda(), y.cuda()
        solve(x.cuda(), y.cuda(), work)
        return best_time(lambda: float(solve(x.cuda(), y.cuda(), work)))

    return Peer(name, run)


def sinkhorn(name: str, solve: Any, *more: Any) -> Peer:
    return on_gpu(
        name,
        lambda x, y, work: solve(x, y, work.number("reg"), int(work.options["iterations"]), *more),
    )


def flash_sinkhorn(work: Workload) -> Timing:
    """Times the potentials alone. The cost that they give is found afterwards."""
    solvers = importlib.import_module("flash_sinkhorn.sinkhorn_solvers")
    x, y = (torch.from_numpy(batch[0]) for batch in read_batches(work.folder))
    if work.options["resident"] != "0":
        x, y = x.cuda(), y.cuda()
    a, b = (torch.full((len(side),), 1 / len(side), device="cuda") for side in (x, y))
    reg = work.number("reg")

    def potentials() -> Tensor:
        return solvers.sinkhorn_flashstyle_alternating(
            x.cuda(),
            y.cuda(),
            a,
            b,
            eps=reg,
            n_iters=int(work.options["iterations"]),
            allow_tf32=work.options["float"] == "2",
        )[1]

    torch.backends.cuda.matmul.allow_tf32 = False
    cost = float(tiled_cost(x.cuda(), y.cuda(), potentials() / reg, reg))
    return Timing(best_time(lambda: float(potentials()[0])).seconds, cost)


def device_copy(work: Workload) -> Timing:
    """Moves as many bytes as the critic must. It has no value of its own to compare."""
    scores = torch.zeros(2 * int(work.options["d"]), device="cuda")
    copy = torch.empty_like(scores)
    return Timing(best_time(lambda: float(copy.copy_(scores)[0])).seconds, work.native.value)


BATCHED = (
    sinkhorn("PyTorch, eager", batched_sinkhorn),
    sinkhorn("PyTorch, compiled", torch.compile(batched_sinkhorn)),
)
TILED = (sinkhorn("PyTorch, tiled and compiled", tiled_sinkhorn, torch.compile(tile_softmin)),)
HAS_FLASH = importlib.util.find_spec("flash_sinkhorn") is not None
STREAMED = (Peer("FlashSinkhorn", flash_sinkhorn),) if HAS_FLASH else TILED
STREAMED_TARGET = 2 if HAS_FLASH else None
CRITIC = (on_gpu("PyTorch", lambda real, fake, work: critic(real, fake, work.number("eps"))),)
COPY = (Peer("a copy on the device", device_copy),)
SINKHORN = "method=sinkhorn device=cuda p=2 reg=2 data=clean"
SCORES = "method=critic device=cuda n=1 float=1 eps=0.1 data=clean resident=1"

ROWS = [
    *(
        Row(f"{SINKHORN} {work} resident={resident}", peers, target, 1e-3)
        for work, peers, target in (
            ("problems=4096 n=256 d=32 iterations=50 float=1", BATCHED, 5),
            ("n=50000 d=64 iterations=100 float=1", STREAMED, STREAMED_TARGET),
            ("n=50000 d=64 iterations=100 float=2", STREAMED, STREAMED_TARGET),
        )
        for resident in (1, 0)
    ),
    *(Row(f"{SCORES} d={scores}", CRITIC, 3, 1e-4) for scores in (32, 1024, 32768)),
    Row(f"{SCORES} d={2**25}", COPY, 0.8),
]
