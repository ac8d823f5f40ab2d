"""The core in strangers' builds: their languages, compilers, CPUs and build systems."""

import itertools
import re
import subprocess
from pathlib import Path

import pytest

from bench.emulation import running
from support.places import BUILD, FAST_TOOL, ROOT

pytestmark = pytest.mark.slow

CORE = ROOT / "core"
C_FILES = sorted(CORE.rglob("*.c"))
ASSEMBLY = sorted(CORE.rglob("*.S"))
DRAW = Path(__file__).with_name("draw.cc")
STRICT = ["-pedantic", "-Wall", "-Wextra", "-Werror", f"-I{CORE}"]
SMALL = "-DRQ_FEATURES=(RQ_PLANES|RQ_CHECKERS)"
WIDTH, HEIGHT = 6, 4
TABLE = re.findall(r"^#define (RQ_\w+) +\(1ULL? << (\d+)\) +/\* (.*) \*/",
                   (CORE / "api/features.h").read_text(), re.M)


def run(*words, cwd, check=True, **options):
    result = subprocess.run(words, cwd=cwd, capture_output=True, **options)
    assert not check or result.returncode == 0, result.stderr.decode() + result.stdout.decode()
    return result


@pytest.fixture
def pixels(rayquilt, tmp_path):
    """What draw.cc must draw from the picture.h that this leaves in the test's folder."""
    size = f"--size={WIDTH}x{HEIGHT}"
    rayquilt("compile", "four-spheres", size, "-o", "picture.h", tool=FAST_TOOL)
    rayquilt("render", "four-spheres", size, "--emulate=native", "-o", "native.ppm", tool=FAST_TOOL)
    return (tmp_path / "native.ppm").read_bytes()[-3 * WIDTH * HEIGHT:]


@pytest.mark.parametrize("compiler", [
    "gcc -xc -std=c99", "clang -xc -std=c99", "g++ -xc++ -std=c++11", "clang++ -xc++ -std=c++11",
    "g++ -xc++ -std=c++20", "avr-gcc -mmcu=atmega328p -xc -std=gnu99 -DRQ_ROM=__flash",
    "avr-g++ -mmcu=atmega328p -xc++ -std=c++11 -DRQ_ROM=__flash"])
def test_the_header_is_pedantic(compiler, tmp_path):
    program = b"""#include "rayquilt.h"
        struct rq_workspace;
        struct painter { rq_workspace work; int row; };
        int draw(const RQ_ROM rq_scene *scene) {
            static rq_workspace work;
            const rq_capacity has = RQ_CAPACITY;
            work.job.width = has.nesting;
            return rq_start(&work, scene, &work.job) == RQ_OK;
        }\n"""
    for features in ("RQ_ALL_FEATURES", "0", "RQ_SPHEREFLAKES"):
        run(*compiler.split(), *STRICT, f"-DRQ_FEATURES={features}", "-fsyntax-only", "-",
            cwd=tmp_path, input=program)


@pytest.mark.parametrize("use, allowed", [
    ("work->job.width", True), ("work->ray.far", False), ("work->header->depth", False),
    ("rq_root(1)", False), ("sizeof(rq_material)", False)])
def test_the_header_keeps_the_tracer_to_itself(use, allowed, tmp_path):
    program = f'#include "rayquilt.h"\nlong f(rq_workspace *work) {{ return {use}; }}\n'
    result = run("g++", "-xc++", f"-I{CORE}", "-fsyntax-only", "-", cwd=tmp_path, check=False,
                 input=program.encode())
    assert (result.returncode == 0) == allowed


def test_a_configuration_links_only_with_its_like(pixels, tmp_path):
    run("clang", SMALL, "-c", *C_FILES, *ASSEMBLY, cwd=tmp_path)

    def link(*flags):
        return run("g++", "-std=c++11", *STRICT, "-I.", *flags, "-Wl,--fatal-warnings", DRAW,
                   *tmp_path.glob("*.o"), cwd=tmp_path, check=False)

    # Neither the spelling matters, nor a pool whose feature is left out.
    assert link("-DRQ_FEATURES=9", "-DRQ_NESTING=(1+2)").stderr == b""
    assert run(tmp_path / "a.out", cwd=tmp_path).stdout == pixels
    refusal = link("-DRQ_FEATURES=(9|RQ_GLASS)")
    assert refusal.returncode != 0
    assert b"needs_core_and_caller_built_with_the_same_RQ_FEATURES_and_pools" in refusal.stderr


def test_near_configurations_have_other_names(tmp_path):
    """Everything, or nothing, against each change of one feature or pool."""
    def name(*flags):
        return run("gcc", "-E", "-P", f"-I{CORE}", *flags, "-", cwd=tmp_path,
                   input=b'#include "api/link_name.h"\nrq_start\n').stdout.split()[-1]

    everything, nothing = name(), name("-DRQ_FEATURES=0")
    for macro, _, _ in TABLE:
        assert name(f"-DRQ_FEATURES=(RQ_ALL_FEATURES^{macro})") != everything
        assert name(f"-DRQ_FEATURES={macro}") != nothing
    for pool, size in itertools.product(("FLAKE_DEPTH", "NESTING", "BRANCHES", "SOLID_PARTS"),
                                        (1, 2, 4, 8, 32)):
        assert name(f"-DRQ_{pool}={size}") != everything


@pytest.mark.parametrize("flags", [["-DRQ_ROM=__flash"], []], ids=["flash", "RAM"])
def test_an_avr_takes_the_files_as_they_are(flags, pixels, tmp_path):
    """With none of the project's flags, among which is one that keeps avr-gcc 5 from crashing."""
    flags = ["-mmcu=atmega328p", "-Os", "-ffunction-sections", "-fdata-sections", SMALL, *flags]
    run("avr-gcc", *flags, "-c", *C_FILES, *ASSEMBLY, cwd=tmp_path)
    run("avr-g++", "-std=c++11", *flags, *STRICT, "-I.", "-Wl,--gc-sections", DRAW,
        *tmp_path.glob("*.o"), cwd=tmp_path)
    assert b" T rq_high\n" in run("avr-nm", "a.out", cwd=tmp_path).stdout
    run("avr-objcopy", "-Oihex", "a.out", "a.hex", cwd=tmp_path)
    with running(BUILD / "firmware/rayquilt-simavr", "--mcu", "atmega328p", "--clock", "16000000",
                 "--ram", "2048", tmp_path / "a.hex") as line:
        assert line.read(len(pixels)) == pixels


@pytest.mark.parametrize("compiler, tuned", [
    ("clang --target=thumbv6m-none-eabi", True), ("clang --target=thumbv7em-none-eabi", False),
    ("clang --target=aarch64-none-elf", False), ("clang --target=wasm32", False),
    ("arm-none-eabi-gcc -mcpu=cortex-m23 -mthumb", True), ("avr-gcc -mmcu=attiny85", True),
    ("arm-none-eabi-gcc -mcpu=arm7tdmi -mthumb", False), ("avr-gcc -mmcu=at90s8515", False),
    ("riscv64-unknown-elf-gcc -march=rv64imac -mabi=lp64", False)])
def test_any_cpu_takes_every_file_and_just_its_own_kernels(compiler, tuned, tmp_path):
    compiler = [*compiler.split(), "-ffreestanding", "-Wall", "-Werror"]
    run(*compiler, "-fsyntax-only", *C_FILES, cwd=tmp_path)
    run(*compiler, "-c", *ASSEMBLY, cwd=tmp_path)
    assert sum(b"rq_square" in path.read_bytes() for path in tmp_path.glob("*.o")) == tuned


def cmake(folder, *options):
    (folder / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.13)
        project(stranger C CXX)
        add_subdirectory("{CORE}" core)
        target_compile_definitions(rayquilt PUBLIC RQ_FEATURES=9)
        add_executable(stranger "{DRAW}")
        target_include_directories(stranger PRIVATE .)
        target_link_libraries(stranger rayquilt)""")
    run("cmake", "-B", "out", *options, cwd=folder)
    run("cmake", "--build", "out", cwd=folder)
    return folder / "out/stranger"


def test_cmake_gives_the_target(pixels, tmp_path):
    assert run(cmake(tmp_path), cwd=tmp_path).stdout == pixels


def test_cmakes_archive_yields_the_tuned_kernels(pixels, tmp_path):
    flags = "-mcpu=cortex-m0 -mthumb -ffreestanding -fno-exceptions"
    program = cmake(
        tmp_path, "-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
        "-DCMAKE_C_COMPILER=arm-none-eabi-gcc", "-DCMAKE_CXX_COMPILER=arm-none-eabi-gcc",
        f"-DCMAKE_C_FLAGS={flags}", f"-DCMAKE_CXX_FLAGS={flags}",
        "-DCMAKE_EXE_LINKER_FLAGS=-nostartfiles -Wl,-e,draw,--gc-sections")
    assert b" T rq_high\n" in run("arm-none-eabi-nm", program, cwd=tmp_path).stdout


def test_the_docs_list_the_features_of_the_table():
    rows = re.findall(r"^\| `(RQ_\w+)` \| (.*) \|$",
                      (ROOT / "docs/library.md").read_text().split("## Features")[1].split("##")[0],
                      re.M)
    assert rows == [(macro, words) for macro, _, words in TABLE]
