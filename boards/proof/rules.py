"""The rules that every firmware for a microcontroller keeps."""

import re

from . import avr, cortex_m, riscv
from .program import Instruction, Program, ProofError
from .stack import SECOND_CORE, Stack, Usage

CPUS = {"cortex_m": cortex_m.CPU, "riscv": riscv.CPU, "avr": avr.CPU}

FORBIDDEN = {
    "a soft-float helper": re.compile(
        r"__aeabi_(c?[fd][a-z2]+|u?[il]2[fd])|__[a-z]+[sdt][fc]([sdt][if])?\d?|__fp_\w+"),
    "an allocator": re.compile(r"_*((m|c|re|aligned_)alloc|memalign|free|sbrk)(_r)?(\..*)?"),
}
# Many CPUs have no instruction for it, and libgcc's loop is slow and takes flash.
DIVIDE_HELPER = re.compile(r"__(aeabi_u?[il]div\w*|u?(div|mod|divmod)p?[qhsd]i\d)")
DIVIDE_INSTRUCTION = re.compile(r"[su]div.*|(div|rem)u?")


def check_symbols(program: Program) -> None:
    for what, pattern in FORBIDDEN.items():
        if found := sorted(name for _, name in program.labels if pattern.fullmatch(name)):
            raise ProofError(f"it links {what}: {', '.join(found)}")


def check_division(program: Program) -> None:
    def is_libgccs(instruction: Instruction) -> bool:
        return program.label_before(instruction.address)[1].startswith("_")

    helpers = {address for address, name in program.labels if DIVIDE_HELPER.fullmatch(name)}
    if found := [each for each in program.instructions.values()
                 if DIVIDE_INSTRUCTION.fullmatch(each.name) or each.place in helpers]:
        raise ProofError(f"it divides: {program.describe(min(found, key=is_libgccs))}")


def prove_stack(program: Program, family: str) -> Usage:
    stack = Stack(program, CPUS[family])
    bound = stack.bound()
    if family == "avr":
        avr.check_skips(program, stack.reached)
    return bound


def prove_second_core(program: Program, family: str, budget: int) -> Usage | None:
    """If there is one, it has a budget of its own, and keeps everything on its stack."""
    if SECOND_CORE[0] not in program.symbols:
        return None
    stack = Stack(program, CPUS[family]).bound(SECOND_CORE)
    check_ram(0, stack, budget)
    return stack


def check_layout(program: Program) -> None:
    """The stack has all of the budget that the variables leave, and none of their bytes."""
    at = program.symbols
    start, end = at["__bss_start"], at["__bss_end"]
    if not (at["variables_start"] <= start and end <= at["variables_start"] + at["variables_size"]
            and at["stack_top"] - at["stack_bottom"] + at["variables_size"] == at["RAM_BUDGET"]):
        raise ProofError(f"the linker misplaced the stack, or the variables at {start:#x}")


def check_ram(variables: int, stack: Usage, budget: int) -> None:
    total = variables + stack.bytes
    if total > budget:
        chain = " > ".join(f"{name} {size}" for name, size in stack.chain)
        raise ProofError(f"it needs {total} bytes of RAM, {total - budget} over the budget of "
                         f"{budget}: {variables} for variables and {stack.bytes} for the stack "
                         f"({chain})")


def check_flash(size: int, budget: int) -> None:
    if size > budget:
        raise ProofError(f"it needs {size} bytes of flash, {size - budget} over the budget of "
                         f"{budget}")
