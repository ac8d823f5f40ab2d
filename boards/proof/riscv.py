"""What RV32 instructions do to the stack and the flow of control.

libgcc's helpers come back through t0, so the state knows what that holds: the address behind the
jump to a helper that saves registers, or the function's own return address while it divides.
"""

from .program import Instruction, Program, ProofError
from .stack import Cpu, State, Step

LINK = "t0"
OWN_RETURN = -1


def steps(_: Program, instruction: Instruction, state: State) -> list[Step]:
    name = instruction.name
    words = instruction.operands.split(" ")[0].split(",")
    if name == "ret":
        return [Step(state, None)]
    if name in ("ebreak", "unimp"):
        return []
    if name == "j":
        return [Step(state, instruction.target)]
    if name == "jal" and (len(words) == 1 or words[0] == "ra"):
        kept = {LINK: OWN_RETURN} if state.known.get(LINK) == OWN_RETURN else {}
        return [Step(State(state.depth, kept), instruction.next, calls=instruction.target)]
    if name == "jal" and words[0] == LINK:
        return [Step(State(state.depth, {LINK: instruction.next}), instruction.target)]
    if name == "jr" and words[0] in state.known:
        link = state.known[LINK]
        return [Step(State(state.depth), None if link == OWN_RETURN else link)]
    if name in ("jal", "jalr", "jr", "mret"):
        # The linker shortens every direct call within 1 MiB to `jal`.
        raise ProofError("an unresolved indirect call or jump")
    if name.startswith("b"):
        return [Step(state, instruction.target), Step(state, instruction.next)]
    if words[0] == "sp" and name != "sw":
        if name not in ("add", "addi") or words[1] != "sp" or not words[2].lstrip("-").isdigit():
            raise ProofError("a stack frame of unknown size")
        state = State(state.depth - int(words[2]), state.known)
    elif words[0] == LINK:
        state = State(state.depth, {LINK: OWN_RETURN} if (name, words[-1]) == ("mv", "ra") else {})
    return [Step(state, instruction.next)]


CPU = Cpu(steps)
