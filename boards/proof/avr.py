"""What AVR instructions do to the stack and the flow of control.

The stack pointer is an I/O register. A function copies it to a pair of registers, does sums there,
and writes it back. So beside constants ("r26"), the state knows such copies ("copy r28") by the
depth that they stand for.
"""

from collections.abc import Iterable

from .program import Instruction, Program, ProofError
from .stack import Cpu, Known, State, Step, value_of

WORD_ADDRESS_SPAN = 0x20000  # bytes of flash that a program counter of 2 bytes reaches
RELATIVE_SPAN = 8192
SPL = "0x3d"
SKIPS = ("cpse", "sbrc", "sbrs", "sbic", "sbis")
READS_ONLY = (*SKIPS, "cp", "cpc", "cpi", "tst", "bst", "push")
POINTERS = {"X": 26, "Y": 28, "Z": 30}
# Sums on a copy: what one unit of the operand adds to the depth, in the low or the high register.
LOW_SUMS = {"sbiw": 1, "subi": 1, "sub": 1, "adiw": -1, "add": -1}
HIGH_SUMS = {"sbci": 256, "sbc": 256, "subi": 256, "dec": 256, "adc": -256, "inc": -256}


def steps(program: Program, instruction: Instruction, state: State) -> list[Step]:
    name = instruction.name
    if name in ("ret", "reti"):
        return [Step(state, None)]
    if name in ("rjmp", "jmp"):
        return [Step(state, destination(program, instruction))]
    if name == "rcall" and instruction.target == instruction.next:  # a short way to make room
        return [Step(State(state.depth + call_bytes(program), state.known), instruction.next)]
    if name in ("rcall", "call", "icall", "eicall"):
        saved = {key: value for key, value in state.known.items() if key == "copy r28"}
        return [Step(State(state.depth, saved), instruction.next,
                     calls=destination(program, instruction))]
    if name in ("ijmp", "eijmp"):  # how libgcc's shared prologue comes back
        if "r30" not in state.known or "r31" not in state.known:
            raise ProofError("an unresolved indirect call or jump")
        return [Step(state, 2 * (state.known["r31"] << 8 | state.known["r30"]))]
    if name in SKIPS:
        skipped = program.instructions[instruction.next]
        return [Step(state, skipped.address), Step(state, skipped.next)]
    if name.startswith("br") and name != "break":
        return [Step(state, instruction.target), Step(state, instruction.next)]
    return [Step(State(depth_after(instruction, state), known_after(instruction, state)),
                 instruction.next)]


def call_bytes(program: Program) -> int:
    return 3 if program.symbols["FLASH_SIZE"] > WORD_ADDRESS_SPAN else 2


def destination(program: Program, instruction: Instruction) -> int:
    """A chip with 8 KiB has only relative jumps, and reaches far by wrapping around its flash."""
    wraps = program.symbols["FLASH_SIZE"] == RELATIVE_SPAN
    return instruction.target % RELATIVE_SPAN if wraps else instruction.target


def depth_after(instruction: Instruction, state: State) -> int:
    if instruction.name == "out" and instruction.words[0] == SPL:
        return value_of(f"copy {instruction.words[1]}", state.known)
    return state.depth + {"push": 1, "pop": -1}.get(instruction.name, 0)


def known_after(instruction: Instruction, state: State) -> Known:
    name, words = instruction.name, instruction.words
    known = dict(state.known)
    for number in written(instruction):
        known.pop(f"r{number}", None)
        known.pop(f"copy r{number & ~1}", None)
    if name == "ldi":
        known[words[0]] = int(words[1], 0)
    elif name == "in" and words[1] in (SPL, "0x3e"):
        known[f"copy r{int(words[0][1:]) & ~1}"] = state.depth
    elif name in LOW_SUMS or name in HIGH_SUMS:
        known.update(summed_copy(instruction, state.known))
    return known


def summed_copy(instruction: Instruction, known: Known) -> Known:
    number = int(instruction.words[0][1:])
    copy = f"copy r{number & ~1}"
    unit = (HIGH_SUMS if number % 2 else LOW_SUMS).get(instruction.name)
    operand = (*instruction.words, "1")[1]
    amount = {"r1": 0, **known}.get(operand) if operand.startswith("r") else int(operand, 0)
    if copy not in known or unit is None or amount is None:
        return {}
    return {copy: (known[copy] + unit * amount) % 0x10000}


def written(instruction: Instruction) -> Iterable[int]:
    name, words = instruction.name, instruction.words
    if "mul" in name:
        yield from (0, 1)
    elif words[0].startswith("r") and name not in READS_ONLY:
        yield int(words[0][1:])
        if name in ("movw", "adiw", "sbiw"):
            yield int(words[0][1:]) + 1
    for letter, number in POINTERS.items():
        if f"{letter}+" in words or f"-{letter}" in words:
            yield from (number, number + 1)


def check_skips(program: Program, reached: Iterable[int]) -> None:
    """simavr 1.6 takes some adiw and sbiw for two-word instructions when it skips them."""
    for address in sorted(reached):
        skip = program.instructions[address]
        if skip.name in SKIPS:
            skipped = program.instructions[skip.next]
            if skipped.name in ("adiw", "sbiw") and int(skipped.words[1], 0) & 0xC == 0xC:
                raise ProofError(f"simavr would skip too far over {program.describe(skipped)}; "
                                 "reword the code so that it compiles to something else")


CPU = Cpu(steps, call_bytes)
