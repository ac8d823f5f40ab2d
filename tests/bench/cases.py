"""What is counted. A test holds each limit; an aim is only reported, met or missed."""

from dataclasses import dataclass, field
from pathlib import Path

from .emulation import ROOT, SPD


@dataclass(frozen=True)
class Case:
    board: str
    scene: str  # bundled, or an NFF file of the Standard Procedural Databases
    size: tuple[int, int]
    limit: int | None = None  # the most that a pixel may cost
    samples: int = 1
    contrast: int = 0  # in 65,536ths
    aim: int | None = None
    folder: Path = field(default=SPD, compare=False)  # of an NFF file

    @property
    def path(self) -> Path:
        if self.scene.endswith(".nff"):
            return self.folder / self.scene
        return ROOT / "scenes" / f"{self.scene}.lua"

    @property
    def options(self) -> str:
        samples = f"--samples {self.samples}" if self.samples > 1 else ""
        return "--antialias" if self.contrast else samples

    @property
    def name(self) -> str:
        return f"{self.board} {self.scene} {self.size[0]}x{self.size[1]} {self.options}".strip()


SMALL = (66, 66)
TINY = (33, 33)  # for the emulators that are far slower than QEMU
PEERS_SIZE = (96, 64)
FULL = (513, 513)

FLAKE = [
    Case("microbit-ring", "sphereflake", SMALL, 20_000, aim=9_500),
    Case("microbit", "sphereflake", SMALL),
    Case("stm32vldiscovery", "sphereflake", SMALL, 6_000, aim=4_200),
    Case("netduinoplus2", "sphereflake", SMALL),
    Case("hifive1-ring", "sphereflake", SMALL, 8_000),
    Case("hifive1", "sphereflake", SMALL),
    Case("pico", "sphereflake", TINY),
    Case("pico2", "sphereflake", TINY),
    Case("microbit-v2", "sphereflake", TINY),
    Case("bluepill", "sphereflake", TINY),
    Case("ch32v003", "sphereflake", TINY, 70_000),
    Case("uno-ring", "sphereflake", TINY),
    Case("uno", "sphereflake", TINY, 150_000, aim=70_000),
    Case("mega", "sphereflake", TINY),
]
SPHERES = [
    Case("microbit-ring", "four-spheres", PEERS_SIZE, 4_000, aim=2_500),
    Case("microbit", "four-spheres", PEERS_SIZE),
    Case("stm32vldiscovery", "four-spheres", PEERS_SIZE, 1_750, aim=1_200),
    Case("netduinoplus2", "four-spheres", PEERS_SIZE),
    Case("hifive1-ring", "four-spheres", PEERS_SIZE),
    Case("hifive1", "four-spheres", PEERS_SIZE),
    Case("pico", "four-spheres", (36, 24)),
    Case("pico2", "four-spheres", (36, 24)),
    Case("microbit-v2", "four-spheres", (36, 24)),
    Case("bluepill", "four-spheres", (36, 24)),
    Case("ch32v003", "four-spheres", (36, 24)),
    Case("uno-ring", "four-spheres", PEERS_SIZE),
    Case("uno", "four-spheres", PEERS_SIZE, 22_500, aim=13_500),
    Case("nano", "four-spheres", (36, 24)),
    Case("mega", "four-spheres", (36, 24)),
    Case("attiny85", "four-spheres", (36, 24), aim=45_000),
]
OTHERS = [
    Case("netduinoplus2", "tiny", (80, 50), aim=1_200),
    Case("microbit-ring", "landscape", (96, 54), 250_000, aim=150_000),
    Case("microbit", "teapot", (66, 44), 60_000),
]
PER_PIXEL = [*FLAKE, *SPHERES, *OTHERS]

# These are also traced in floats: one board of each CPU.
WITH_FLOATS = [case for case in PER_PIXEL if case.scene in ("sphereflake", "four-spheres", "tiny")
               and case.board in ("microbit-ring", "stm32vldiscovery", "netduinoplus2",
                                  "hifive1-ring", "uno")]

# Shows how well the small size stands for it.
FULL_FLAKE = Case("stm32vldiscovery", "sphereflake", FULL, 6_000)

# Each scene at its small and its default size.
STANDARD = [(Case("hifive1", f"{name}-small.nff", SMALL), Case("hifive1", f"{name}.nff", SMALL))
            for name in ("balls", "gears", "mount", "rings", "teapot", "tetra", "tree")]
MOST_A_RAY, AIM_A_RAY = 4_000, 2_000  # on average over the default sizes
MOST_GROWTH = 2  # of that cost, from ten times the primitives

# Each scene with one sample, adaptive sampling, and sixteen samples.
SAMPLED = [(Case("microbit", scene, size), Case("microbit", scene, size, contrast=6554),
            Case("microbit", scene, size, samples=16))
           for scene, size in (("balls-small.nff", SMALL), ("tetra-small.nff", SMALL))]

PATH_SAMPLES = 4
MOST_A_PATH = 40_000  # in `weekend`, on a Cortex-M0
PATHS = [
    Case("microbit-ring", "weekend", (48, 27), PATH_SAMPLES * MOST_A_PATH, PATH_SAMPLES),
    Case("hifive1-ring", "weekend", (48, 27), samples=PATH_SAMPLES),
    Case("microbit-ring", "caustic", (24, 18), samples=PATH_SAMPLES),
    Case("uno-ring", "caustic", (12, 9), samples=PATH_SAMPLES),
    Case("microbit-ring", "cornell-measured", (18, 18), samples=PATH_SAMPLES),
]

MOST_WIRE_BYTES = 38  # a tile, both ways together

CASES = [*PER_PIXEL, FULL_FLAKE, *PATHS,
         *(case for group in (*STANDARD, *SAMPLED) for case in group)]
