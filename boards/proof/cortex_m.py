"""What Thumb and Thumb-2 instructions do to the stack and the flow of control."""

import re

from .program import Instruction, Program, ProofError
from .stack import Cpu, Known, State, Step, value_of

CONDITION = "(eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?"
FLOW = re.compile(f"(b|bl|bx|blx|pop|ldmia|ldr){CONDITION}")
WRITE_BACK = re.compile(r"\[sp, #(-?\d+)\]!|\[sp\], #(-?\d+)")
READS_ONLY = ("cmp", "cmn", "tst", "str", "stm", "ldm")  # their first operand


def steps(program: Program, instruction: Instruction, state: State) -> list[Step]:
    name = instruction.name.split(".")[0]
    after = State(state.depth + growth(name, instruction, state.known),
                  constants(program, name, instruction, state.known))
    if name in ("cbz", "cbnz"):
        return [Step(after, instruction.target), Step(after, instruction.next)]
    if name in ("udf", "bkpt"):
        return []
    flow = FLOW.fullmatch(name)
    taken = transfer(program, flow[1] if flow else name, instruction, after)
    if taken is None:
        return [Step(after, instruction.next)]
    return [taken, Step(state, instruction.next)] if flow and flow[2] else [taken]


def transfer(program: Program, name: str, instruction: Instruction, state: State) -> Step | None:
    operands = instruction.operands
    if name == "b" or (name == "bl" and is_far_jump(program, instruction)):
        return Step(state, instruction.target)
    if name in ("bl", "blx"):
        return Step(State(state.depth), instruction.next, calls=instruction.target)
    writes_pc = operands.startswith("pc,") or operands.endswith("pc}")
    pops = name == "pop" or operands.startswith(("sp!", "pc, [sp], "))
    if (writes_pc and pops) or (name == "bx" and (operands == "lr" or
                                                  f"popped {operands}" in state.known)):
        return Step(state, None)
    if writes_pc or name in ("bx", "tbb", "tbh"):
        raise ProofError("an unresolved indirect call or jump")
    return None


def is_far_jump(program: Program, instruction: Instruction) -> bool:
    """The M0's `b` reaches 2 KiB, so a longer function jumps within itself by `bl`."""
    start, _ = program.label_before(instruction.target)
    return start != instruction.target and start == program.label_before(instruction.address)[0]


def growth(name: str, instruction: Instruction, known: Known) -> int:
    words = instruction.words
    list_bytes = 4 * len(instruction.operands.partition("{")[2].split(","))
    if name.startswith("push") or (name.startswith("stmdb") and words[0] == "sp!"):
        return list_bytes
    if name.startswith("pop") or (name.startswith("ldmia") and words[0] == "sp!"):
        return -list_bytes
    if write_back := WRITE_BACK.search(instruction.operands):
        return -int(write_back[1] or write_back[2])
    if words[0] == "sp" and name in ("add", "addw", "sub", "subw") and set(words[:-1]) == {"sp"}:
        amount = int(words[-1][1:]) if words[-1][0] == "#" else value_of(words[-1], known)
        return amount if name.startswith("sub") else -amount
    if words[0].lower() in ("sp!", "msp") or name == "vpush" or (
            words[0] == "sp" and not name.startswith(READS_ONLY)):
        raise ProofError("a stack frame of unknown size")
    return 0


def constants(program: Program, name: str, instruction: Instruction, known: Known) -> Known:
    """The M0 builds the size of a large frame in a register, and may return through another."""
    words = instruction.words
    mentioned = set(re.findall(r"\w+", instruction.operands))
    kept = {key: value for key, value in known.items() if key.split()[-1] not in mentioned}
    if name == "movs" and words[1].startswith("#"):
        kept[words[0]] = int(words[1][1:])
    elif name == "lsls" and words[1] in known and words[-1].startswith("#"):
        kept[words[0]] = known[words[1]] << int(words[-1][1:])
    elif name == "ldr" and words[1] == "[pc":
        literal = program.instructions.get(instruction.target)
        if literal and literal.name == ".word":
            kept[words[0]] = (int(literal.operands, 16) ^ 1 << 31) - (1 << 31)
    elif name == "pop" and re.fullmatch(r"\{r[0-3]\}", instruction.operands):
        kept[f"popped {instruction.operands[1:-1]}"] = 1
    elif name == "bx":
        return known
    return kept


CPU = Cpu(steps)
