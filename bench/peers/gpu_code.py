"""Measures the hot loops of the compiled CUDA library. An instruction count is no timing."""

import re
import subprocess
import sys
from dataclasses import dataclass

ARCHITECTURES = ("sm_80", "sm_90")
REGISTERS_PER_MULTIPROCESSOR = 65536
# The mangled template arguments: halves for each coordinate, and four steps of 16 axes.
STREAMED = {"TENSOR_FLOAT32": "ProductExponentsILi1ELi4E", "FLOAT32": "ProductExponentsILi2ELi4E"}
STORED = "solveInBlocksIfE"


@dataclass(frozen=True)
class Instruction:
    address: int
    operation: str
    target: int | None


Code = list[Instruction]


def dump(library: str, architecture: str, *options: str) -> str:
    command = ["cuobjdump", "--gpu-architecture", architecture, *options, library]
    return subprocess.check_output(command, text=True)


def kernel_in(listing: str, name: str) -> Code:
    (text,) = (part for part in listing.split("Function : ") if name in part.partition("\n")[0])
    lines = re.findall(r"/\*([0-9a-f]{4,})\*/\s+(?:@\S+ )?([A-Z][\w.]*)([^;]*);", text)
    return [
        Instruction(
            int(address, 16), operation, int(rest.split()[-1], 16) if operation == "BRA" else None
        )
        for address, operation, rest in lines
    ]


def count(code: Code, *operations: str) -> int:
    return sum(each.operation.split(".")[0] in operations for each in code)


def between(code: Code, first: int, last: int) -> Code:
    return [each for each in code if first <= each.address <= last]


def loops(code: Code) -> list[Code]:
    return [
        between(code, each.target, each.address)
        for each in code
        if each.target is not None and each.target < each.address
    ]


def streamed_loop(code: Code) -> Code:
    """One tile of 1,024 pairs, without the rare branch that raises a sum's level."""
    loop = min((each for each in loops(code) if count(each, "HMMA")), key=len)
    for branch in loop:
        skipped = between(loop, branch.address + 1, (branch.target or 0) - 1)
        if count(skipped, "FMNMX"):
            return [each for each in loop if each not in skipped]
    return loop


def stored_loop(code: Code) -> Code:
    """One iteration on 256 columns: the shortest loop with its products that ends in a vote."""
    return min(
        (
            loop
            for loop in loops(code)
            if any(each.operation.startswith("BAR.RED") for each in loop)
            and count(loop, "FFMA", "FMUL") > 180
        ),
        key=len,
    )


def resident_warps(usage: str) -> int:
    registers = re.search(rf"{STORED}.*\n.*REG:(\d+)", usage)
    assert registers is not None
    return REGISTERS_PER_MULTIPROCESSOR // (32 * int(registers[1]))


def main(library: str) -> None:
    print("| Code | Loop | Warp instructions | Generic accesses | Spills |\n|---|---|--:|--:|--:|")
    for architecture in ARCHITECTURES:
        listing = dump(library, architecture, "--dump-sass")
        warps = resident_warps(dump(library, architecture, "--dump-resource-usage"))
        measured = {
            f"1,024 pairs at d = 64, `{precision}`": streamed_loop(kernel_in(listing, name))
            for precision, name in STREAMED.items()
        }
        measured[f"A stored kernel, {warps} warps resident"] = stored_loop(
            kernel_in(listing, STORED)
        )
        for name, loop in measured.items():
            counts = f"{len(loop)} | {count(loop, 'LD', 'ST')} | {count(loop, 'LDL', 'STL')}"
            print(f"| {architecture} | {name} | {counts} |")


if __name__ == "__main__":
    main(sys.argv[1])
