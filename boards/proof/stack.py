"""The deepest that the stack can get, found by following every path through the machine code.

Jumps are simply followed, so tail calls, assembly and libgcc need no special care. The model of a
CPU says what each instruction does to the stack. Every path must agree on the depth wherever paths
meet, and be back at zero when it returns, which also checks the model.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from .program import Instruction, Program, ProofError

Known = Mapping[str, int]  # registers whose values matter to the stack

# Labels that start-up code has where a core's stack is empty.
FIRST_CORE = ("on_reset", "on_fault")
SECOND_CORE = ("on_second_core", "on_second_core_fault")
EXIT = "leave_for_loader"  # hands the chip to its ROM for good, on a stack outside the budget


@dataclass(frozen=True)
class State:
    depth: int = 0  # bytes, since the function's entry
    known: Known = field(default_factory=dict)


@dataclass(frozen=True)
class Step:
    """One way in which an instruction may end."""
    state: State
    to: int | None  # None is a return
    calls: int | None = None  # it reaches `to` only if this function returns


@dataclass(frozen=True)
class Cpu:
    steps: Callable[[Program, Instruction, State], list[Step]]
    # What a call or an interrupt pushes by itself.
    call_bytes: Callable[[Program], int] = lambda _: 0


@dataclass(frozen=True)
class Usage:
    chain: tuple[tuple[str, int], ...]  # the deepest chain of calls, each with its own bytes
    returns: bool

    @property
    def bytes(self) -> int:
        return sum(size for _, size in self.chain)


class Stack:
    def __init__(self, program: Program, cpu: Cpu) -> None:
        self.program = program
        self.cpu = cpu
        self.call_bytes = cpu.call_bytes(program)
        self.finished: dict[int, Usage] = {}
        self.callers: list[int] = []
        self.reached: set[int] = set()

    def bound(self, labels: tuple[str, ...] = FIRST_CORE) -> Usage:
        """Of all that one core runs."""
        symbols = self.program.symbols
        roots = [self.usage(symbols[name]) for name in labels if name in symbols]
        chain = max(roots, key=lambda usage: usage.bytes).chain
        if "on_interrupt" in symbols:
            handler = self.usage(symbols["on_interrupt"])
            chain += (("an interrupt", self.call_bytes + handler.bytes),)
        return Usage(chain, False)

    def usage(self, entry: int) -> Usage:
        if self.name(entry) == EXIT:
            return Usage((), False)
        if entry in self.callers:
            circle = self.callers[self.callers.index(entry):] + [entry]
            raise ProofError("recursion: " + " > ".join(map(self.name, circle)))
        if entry not in self.finished:
            self.callers.append(entry)
            self.finished[entry] = self.walk(entry)
            self.callers.pop()
        return self.finished[entry]

    def name(self, address: int) -> str:
        return self.program.label_before(address)[1]

    def frame_name(self, entry: int, address: int) -> str:
        """After a tail call the frame is another function's. libgcc's helpers only build it."""
        owner, current = self.name(entry), self.name(address)
        return owner if current == owner or current.startswith("__") else f"{owner}, then {current}"

    def walk(self, entry: int) -> Usage:
        states = {entry: State()}
        waiting = [entry]
        deepest = Usage(((self.name(entry), 0),), False)
        returns = False
        while waiting:
            address = waiting.pop()
            for step in self.steps(address, states[address]):
                usage = self.usage_at(step, self.frame_name(entry, address))
                deepest = max(deepest, usage, key=lambda usage: (usage.bytes, usage.chain))
                if step.to is None:
                    returns = True
                elif usage.returns and self.merge(states, step.to, step.state):
                    waiting.append(step.to)
        self.reached.update(states)
        return Usage(deepest.chain, returns)

    def usage_at(self, step: Step, function: str) -> Usage:
        if step.calls is None:
            return Usage(((function, step.state.depth),), True)
        callee = self.usage(step.calls)
        frame = (function, step.state.depth + self.call_bytes)
        return Usage((frame, *callee.chain), callee.returns)

    def steps(self, address: int, state: State) -> list[Step]:
        instruction = self.program.instructions.get(address)
        if instruction is None or instruction.name.startswith("."):
            raise ProofError(f"{self.name(address)} runs into data at {address:#x}")
        try:
            steps = self.cpu.steps(self.program, instruction, state)
            if any(step.to is None and step.state.depth != 0 for step in steps):
                raise ProofError("a return with the stack out of balance")
            return steps
        except ProofError as error:
            raise ProofError(f"{error}: {self.program.describe(instruction)}") from None

    def merge(self, states: dict[int, State], address: int, state: State) -> bool:
        """Keeps what all paths to the address agree on. True if that is news."""
        earlier = states.get(address)
        if earlier is not None:
            if earlier.depth != state.depth:
                raise ProofError(f"paths meet at {address:#x} in {self.name(address)} with "
                                 f"{earlier.depth} and {state.depth} bytes of stack")
            state = State(state.depth, dict(earlier.known.items() & state.known.items()))
        states[address] = state
        return state != earlier


def value_of(register: str, known: Known) -> int:
    """For a register that is about to move the stack pointer."""
    if register not in known:
        raise ProofError("a stack frame of unknown size")
    return known[register]
