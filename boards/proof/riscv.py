"""What RV32 instructions do to the stack and the flow of control."""

from .program import Instruction, Program, ProofError
from .stack import Cpu, Known, State, Step


def steps(_: Program, instruction: Instruction, state: State) -> list[Step]:
    name = instruction.name
    words = instruction.operands.split(" ")[0].split(",")
    if name == "ret" or (name == "jr" and f"return address in {words[0]}" in state.known):
        return [Step(state, None)]
    if name in ("ebreak", "unimp"):
        return []
    if name == "j":
        return [Step(state, instruction.target)]
    if name == "jal" and (len(words) == 1 or words[0] == "ra"):
        return [Step(state, instruction.next, calls=instruction.target)]
    if name in ("jal", "jalr", "jr", "mret"):
        # The linker shortens every direct call within 1 MiB to `jal`.
        raise ProofError("an unresolved indirect call or jump")
    if name.startswith("b"):
        return [Step(state, instruction.target), Step(state, instruction.next)]
    if words[0] == "sp" and name != "sw":
        if name not in ("add", "addi") or words[1] != "sp" or not words[2].lstrip("-").isdigit():
            raise ProofError("a stack frame of unknown size")
        state = State(state.depth - int(words[2]), state.known)
    return [Step(State(state.depth, known_after(name, words, state.known)), instruction.next)]


def known_after(name: str, words: list[str], known: Known) -> Known:
    """libgcc's division keeps its return address in a register that its helpers leave alone."""
    key = f"return address in {words[0]}"
    if name == "mv" and words[1] == "ra":
        return {**known, key: 1}
    return {other: value for other, value in known.items() if other != key}


CPU = Cpu(steps)
