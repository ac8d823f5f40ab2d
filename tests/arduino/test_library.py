"""The zip follows the Arduino library specification, and suits other CPUs than the AVR."""

import json
import subprocess
import zipfile

import pytest

from arduino.uno import LIBRARY
from support.places import BUILD, ROOT

pytestmark = pytest.mark.slow

COMPILERS = {
    "cortex-m0": ["arm-none-eabi-gcc", "-mcpu=cortex-m0plus", "-mthumb"],
    "cortex-m4": ["arm-none-eabi-gcc", "-mcpu=cortex-m4", "-mthumb"],
    "risc-v": ["riscv64-unknown-elf-gcc", "-march=rv32imc", "-mabi=ilp32"],
}


def test_the_layout_is_the_specifications():
    names = zipfile.ZipFile(BUILD / "Rayquilt.zip").namelist()
    assert all(name.startswith("Rayquilt/") for name in names)
    assert len({name.lower() for name in names}) == len(names), "Windows ignores case"
    properties = dict(line.split("=", 1)
                      for line in (LIBRARY / "library.properties").read_text().splitlines())
    assert set(properties) >= {"name", "version", "author", "maintainer", "sentence", "paragraph",
                               "category", "url", "architectures"}
    manifest = json.loads((LIBRARY / "library.json").read_text())
    assert (manifest["name"], manifest["version"]) == ("Rayquilt", properties["version"])
    assert properties["version"].replace(".", "").isdigit()
    for example in (LIBRARY / "examples").iterdir():
        assert "// Wiring" in (example / f"{example.name}.ino").read_text()


@pytest.mark.parametrize("cpu, example", [("cortex-m0", "Tft"), ("risc-v", "Orbit"),
                                          ("cortex-m4", "Worker")])
def test_a_sketch_links_for(cpu, example, tmp_path):
    """With stand-ins for Arduino's own headers, so only rq_ names must all be found."""
    sketch = LIBRARY / "examples" / example
    sources = [path for path in (LIBRARY / "src").rglob("*") if path.suffix in (".c", ".S")]
    stand_ins = ROOT / "tests/arduino/stand_ins"
    command = [*COMPILERS[cpu], "-ffreestanding", "-Wall", "-Wextra", "-Werror", "-Og",
               f"-I{LIBRARY / 'src'}"]
    subprocess.run([*command, "-std=gnu++11", "-fno-exceptions", "-fno-rtti", "-DARDUINO",
                    f"-I{stand_ins}", f"-I{stand_ins / 'Adafruit_ST7735'}", "-include", "Arduino.h",
                    "-c", "-xc++", sketch / f"{example}.ino", "-o", tmp_path / "sketch.o"],
                   check=True)
    subprocess.run([*command, "-nostdlib", "-r", tmp_path / "sketch.o", sketch / "tracer.c",
                    *sources, "-o", tmp_path / "all.o"], check=True)
    missing = subprocess.check_output(["nm", "-u", tmp_path / "all.o"], text=True)
    assert "Serial" in missing and "rq_" not in missing and "rayquilt" not in missing
