"""The build refuses each kind of bad firmware, and its stack bound is true and tight."""

import re
import subprocess
import sys

import pytest

from bare import PROGRAMS, build, make_firmware, start
from support.places import ROOT

pytestmark = pytest.mark.slow

FAMILIES = ["microbit-ring", "hifive1-ring", "uno-ring"]
HEAD = """#include "firmware/board.h"
#include <stdlib.h>
#define APART __attribute__((noinline))
void firmware_fault(uint8_t cause, uint32_t address) { (void)cause, (void)address; }
"""

BAD = {
    "variables": (r"bytes of RAM, \d+ over the budget of 512: 6\d\d for variables", """
        volatile uint8_t big[600];
        void firmware_main(void) { big[board_receive()] = 1; }"""),
    "stack": (r"over the budget of 512: .* for the stack \(.* hog 3\d\d", """
        volatile uint8_t big[240];
        APART void hog(void) { volatile uint8_t frame[300]; frame[big[0]] = 1; big[1] = frame[2]; }
        void firmware_main(void) { hog(); hog(); }"""),
    "recursion": (r"recursion: (ping > pong > ping|pong > ping > pong)", """
        void ping(void);
        APART void pong(void) { if (board_receive()) { ping(); } board_send(1); }
        APART void ping(void) { if (board_receive()) { pong(); } board_send(2); }
        void firmware_main(void) { ping(); board_send(3); }"""),
    "indirect call": (r"unresolved indirect call.* in firmware_main", """
        void (*volatile hook)(void);
        void firmware_main(void) { hook(); board_send(1); }"""),
    "indirect tail call": (r"unresolved indirect call.* in firmware_main", """
        void (*volatile hook)(void);
        void firmware_main(void) { hook(); }"""),
    "variable array": (r"frame of unknown size.* in firmware_main", """
        void firmware_main(void) {
            volatile uint8_t frame[board_receive()];
            frame[0] = 1;
            board_send(frame[0]);
        }"""),
    "float": (r"soft-float helper: .*(fmul|mulsf3)", """
        volatile float number;
        void firmware_main(void) { number = number * number; }"""),
    "allocator": (r"an allocator: .*malloc", """
        __asm__(".global __heap_start, __heap_end, __stack\\n"
                "__heap_start = 0\\n __heap_end = 0\\n __stack = 0");
        void *volatile block;
        void firmware_main(void) { block = malloc(9); }"""),
}


def library_flags(board):
    """RISC-V's libraries link only with code that keeps the stack aligned as they do."""
    return "-mpreferred-stack-boundary=4" if board.startswith("hifive1") else ""


def refusal(board, folder, source, **settings):
    (folder / "bad.c").write_text(HEAD + source)
    result = make_firmware(board, folder, folder / "bad.c", **settings)
    assert result.returncode != 0
    assert not (folder / f"{board}.json").exists()
    return result.stderr


@pytest.mark.parametrize("board", FAMILIES)
@pytest.mark.parametrize("kind", BAD)
def test_bad_firmware_is_refused(board, kind, tmp_path):
    message, source = BAD[kind]
    text = refusal(board, tmp_path, source, EXTRA_FLAGS=library_flags(board))
    assert re.search(message, text), text


@pytest.mark.parametrize("board", [*FAMILIES, "stm32vldiscovery"])
@pytest.mark.parametrize("kind, sign", [("uint32_t", "/"), ("int16_t", "%"), ("int64_t", "/")])
def test_division_is_refused_as_an_instruction_or_a_call(board, kind, sign, tmp_path):
    source = f"volatile {kind} a, b; void firmware_main(void) {{ a = ({kind})(a {sign} b); }}"
    text = refusal(board, tmp_path, source, EXTRA_FLAGS=library_flags(board))
    assert re.search("it divides: .* in firmware_main", text), text


def test_the_rings_flash_budget_is_12_kib(tmp_path):
    source = """const uint8_t table[12288] = {1, 2};
                void firmware_main(void) { board_send(table[board_receive()]); }"""
    assert re.search(r"bytes of flash, \d+ over the budget of 12288",
                     refusal("microbit-ring", tmp_path, source))


def test_the_chips_flash_is_a_budget_too(tmp_path):
    source = """const __flash uint8_t table[8192] = {1, 2};
                void firmware_main(void) { board_send(table[board_receive()]); }"""
    assert "over the budget of 8192" in refusal("attiny85", tmp_path, source)


@pytest.mark.parametrize("board", [*FAMILIES, "stm32vldiscovery"])
def test_a_jump_table_is_not_taken_on_trust(board, tmp_path):
    cases = "".join(f"case {n}: out[{n * 5 % 24}] = {n * n % 200}; break;" for n in range(24))
    source = f"""volatile uint8_t out[24];
                 void firmware_main(void) {{ switch (board_receive()) {{ {cases} }} }}"""
    assert re.search("unresolved indirect|runs into data",
                     refusal(board, tmp_path, source, EXTRA_FLAGS="-fjump-tables"))
    build(board, tmp_path / "plain", tmp_path / "bad.c")


def test_the_skip_that_simavr_gets_wrong_is_refused(tmp_path):
    source = 'void firmware_main(void) { __asm__ volatile("sbrc r24, 0\\n adiw r24, %d"); }'
    assert "simavr would skip too far" in refusal("uno", tmp_path, source % 0x1C)
    (tmp_path / "good.c").write_text(HEAD + source % 0x1B)
    build("uno", tmp_path / "good", tmp_path / "good.c")


# firmware_main in assembly: 16 bytes of its own around a call, then a tail call to the deepest.
ASSEMBLY = {
    "microbit-ring": (40, """.syntax unified
        .thumb_func
        firmware_main: push {r4, r5, r6, lr}; bl small; pop {r4, r5, r6}; pop {r3}; mov lr, r3
                       b large
        .thumb_func
        small: push {r4, lr}; pop {r4, pc}
        large: sub sp, #40; add sp, #%d
        .thumb_func
        firmware_fault: bx lr"""),
    "hifive1-ring": (48, """
        firmware_main: addi sp, sp, -16; sw ra, 12(sp); call small; lw ra, 12(sp); addi sp, sp, 16
                       tail large
        small: addi sp, sp, -16; addi sp, sp, 16; ret
        large: addi sp, sp, -48; addi sp, sp, %d
        firmware_fault: ret"""),
    "uno-ring": (40, """
        firmware_main: push r2; rcall small; pop r2
                       rjmp large
        small: rcall .; pop r0; pop r0; ret
        large: in r28, 0x3d
               in r29, 0x3e
               sbiw r28, 40
               out 0x3d, r28
               adiw r28, %d
               out 0x3d, r28
        firmware_fault: ret"""),
}


@pytest.mark.parametrize("board", FAMILIES)
def test_assembly_and_tail_calls_are_counted_exactly(board, tmp_path):
    frame, text = ASSEMBLY[board]
    text = ".global firmware_main, firmware_fault\n" + text.replace(";", "\n") + "\n"
    (tmp_path / "good.S").write_text(text % frame)
    call_and_interrupt = 4 if board == "uno-ring" else 0
    proved = build(board, tmp_path, tmp_path / "good.S")["builds"][0]["stack_bytes"]
    assert proved == frame + call_and_interrupt

    (tmp_path / "leaky.S").write_text(text % (frame - 16))
    assert "out of balance" in make_firmware(board, tmp_path, tmp_path / "leaky.S").stderr
    assert not (tmp_path / f"{board}.json").exists()


@pytest.mark.parametrize("board", FAMILIES)
def test_variables_work_when_none_has_a_first_value(board, tmp_path, spawn):
    (tmp_path / "zeroed.c").write_text(HEAD + """volatile uint8_t zeroed;
        void firmware_main(void) { zeroed ^= 7; board_send(zeroed); board_receive(); }""")
    assert start(spawn, build(board, tmp_path, tmp_path / "zeroed.c"), tmp_path).read(1) == b"\7"


def test_a_call_takes_three_bytes_on_the_mega(tmp_path):
    frame, text = ASSEMBLY["uno-ring"]
    (tmp_path / "calls.S").write_text(".global firmware_main\n" + text.replace(";", "\n").replace(
        "pop r0\n", "pop r0\n pop r0\n", 1) % frame + "\n")
    proved = build("mega", tmp_path, tmp_path / "calls.S")["builds"][0]["stack_bytes"]
    assert proved == frame + 2 * 3  # a call and the interrupt


def test_a_cpu_without_a_divider_may_use_libgccs(tmp_path, spawn):
    (tmp_path / "divide.c").write_text(HEAD + """volatile int top = -100, bottom = 7;
        void firmware_main(void) {
            board_send((uint8_t)(top % bottom - top / bottom));
            board_receive();
        }""")
    assert start(spawn, build("ch32v003", tmp_path, tmp_path / "divide.c", MAY_DIVIDE=1),
                 tmp_path).read(1) == bytes([-2 + 14])


def test_a_call_may_wrap_around_the_attinys_flash(tmp_path, spawn):
    (tmp_path / "far.S").write_text(""".global firmware_main
        firmware_main: rcall far
                       rcall board_send
                       rjmp board_receive
                       .skip 6000
        far: ldi r24, 7
             .rept 30
             push r24
             .endr
             .rept 30
             pop r24
             .endr
             ret
        """)
    manifest = build("attiny85", tmp_path, tmp_path / "far.S")
    assert manifest["builds"][0]["stack_bytes"] == 30 + 3 * 2  # two calls and the interrupt
    assert start(spawn, manifest, tmp_path).read(1) == b"\7"


@pytest.mark.parametrize("board, leaf", [
    ("microbit-ring", 200), ("microbit", 1200), ("stm32vldiscovery", 1200), ("netduinoplus2", 300),
    ("hifive1", 1200), ("uno", 1200), ("uno", 256), ("attiny85", 300),
    ("mega", 1200), ("ch32v003", 1200)])
def test_the_bound_is_just_above_the_measured_stack(board, leaf, tmp_path, spawn):
    # RISC-V's libgcc links only with code that aligns the stack as it does.
    flags = f"-DLEAF_BYTES={leaf} {library_flags(board)}"
    if board == "ch32v003":
        flags += " -msave-restore"  # which builds frames in helpers that come back through t0
    manifest = build(board, tmp_path, PROGRAMS / "deep.c", EXTRA_FLAGS=flags, MAY_DIVIDE=1)
    measured = int.from_bytes(start(spawn, manifest, tmp_path).read(2), "little")
    proved = manifest["builds"][0]["stack_bytes"]
    assert leaf < measured <= proved <= measured + 16  # a frame may hold unwritten padding

    table = subprocess.run(
        [sys.executable, "-B", "-m", "boards.proof.table", "--chain", tmp_path / f"{board}.json"],
        cwd=ROOT, check=True, capture_output=True, text=True).stdout
    assert f" {proved} " in table
    assert int(re.search(r"(\d+)  .*leaf", table)[1]) >= leaf
