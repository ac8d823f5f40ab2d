"""Packs the Arduino library, from the project's root: package.py TOOL VERSION ZIP

An Arduino build compiles every .c and .S file under src/, without the sketch's macros. So the
core's get a further .h, and lists are made through which a sketch includes them.
"""

import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

HERE = Path("firmware/arduino")
CORE = Path("core")
KERNELS = CORE / "math/kernels"
PORTABLE_KERNELS = CORE / "math/kernel.c"
WORKER = [Path("firmware", name) for name in ("wire.h", "outbox.h", "worker.h", "worker.c")]
PAGES = ["arduino.md", "displays.md", "moving-scenes.md"]

# What `rayquilt compile` makes each example's picture.h from.
PICTURES = {
    "Serial": ["four-spheres", "--size=64x40"],
    "Oled": ["sphereflake", "--size=128x64"],
    "Tft": [str(HERE / "examples/Tft/picture.lua")],
    "Worker": ["sphereflake"],
}

MACRO = re.compile(r"^#define (\w+)", re.MULTILINE)
KERNEL = re.compile(r"^(?:kernel (rq_\w+)|\w+ (rq_\w+)\(.*;)$", re.MULTILINE)

Files = Iterator[tuple[str, str]]  # names within the library, and their text


def packed_name(path: Path) -> str:
    return f"{path}.h" if path.suffix in (".c", ".S") else str(path)


def included_alone(path: Path) -> str:
    """Includes a source so that its macros stay its own."""
    return "".join([f'#include "{packed_name(path.relative_to(CORE))}"\n',
                    *(f"#undef {name}\n" for name in MACRO.findall(path.read_text()))])


def lists() -> Files:
    sources = sorted(set(CORE.rglob("*.c")) - {PORTABLE_KERNELS})
    yield "src/core/sources.h", "\n".join(map(included_alone, sources))
    yield f"src/{KERNELS}/sources.h", "".join(
        f'#include "{path.name}.h"\n' for path in sorted(KERNELS.glob("*.S")))
    text = "".join(path.read_text() for path in (CORE / "math/kernel.h", *KERNELS.glob("avr*")))
    names = sorted({"".join(groups) for groups in KERNEL.findall(text)})
    yield "src/kernels/ram_names.h", "".join(f"#define {name} {name}_for_ram\n" for name in names)


def examples(tool: str) -> Files:
    """A sketch has copies of the tabs that several share, if it names them."""
    for sketch in sorted((HERE / "examples").glob("*/*.ino")):
        for tab in sorted((HERE / "examples").glob("*.[ch]")):
            if tab.suffix == ".c" or tab.name in sketch.read_text():
                yield f"examples/{sketch.stem}/{tab.name}", tab.read_text()
    with tempfile.TemporaryDirectory() as scratch:
        header = Path(scratch, "picture.h")
        for example, words in PICTURES.items():
            subprocess.run([tool, "compile", *words, "-o", header], check=True)
            yield f"examples/{example}/picture.h", header.read_text()


def contents(tool: str, version: str) -> Files:
    for pattern in ("library.*", "keywords.txt", "src/**/*.*", "examples/*/*.*"):
        for path in sorted(HERE.glob(pattern)):
            yield str(path.relative_to(HERE)), path.read_text().replace("@VERSION@", version)
    for path in sorted([*CORE.rglob("*"), *WORKER]):
        if path.suffix in (".c", ".h", ".S", ".inc"):
            yield f"src/{packed_name(path)}", path.read_text()
    for page in PAGES:
        yield f"extras/{page}", Path("docs", page).read_text()
    yield from lists()
    yield from examples(tool)


def main(tool: str, version: str, output: str) -> None:
    with zipfile.ZipFile(output, "w") as archive:
        for name, text in contents(tool, version):
            entry = zipfile.ZipInfo(f"Rayquilt/{name}")  # undated, so that builds are the same
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main(*sys.argv[1:])
