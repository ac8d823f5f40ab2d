"""The fixtures that all tests share, and the collection of cmocka programs."""

import os
import subprocess

import pytest

from support.places import BUILD, ROOT, SPD, TOOL
from support.running import PATIENCE, Background, free_port, run_tool
from support.stand_ins import write_stand_ins

pytest_plugins = ["support.studio"]

SLOW_PROGRAMS = {"test_first_hit.c"}


@pytest.fixture
def rayquilt(tmp_path):
    """rayquilt("info", scene, status=0) runs the sanitized tool in the test's own folder."""
    return lambda *words, **options: run_tool(*words, **{"cwd": tmp_path} | options)


@pytest.fixture
def spawn(tmp_path, tmp_path_factory):
    """spawn(program, *words) starts a Background that is killed when the test ends."""
    logs = tmp_path_factory.mktemp("logs")
    started = []

    def start(*words, **options):
        log = logs / f"{len(started)}.txt"
        started.append(Background(words, log, **{"cwd": tmp_path} | options))
        return started[-1]

    yield start
    for process in reversed(started):
        process.kill()
        process.wait()
        print(f"--- {process.args}\n{process.output}")


@pytest.fixture
def start_rayquilt(spawn):
    """The sanitized tool as a Background."""
    return lambda *words, **options: spawn(TOOL, *words, **options)


@pytest.fixture
def microbit_on_tcp(spawn):
    """microbit_on_tcp(image, ram=512) runs a .hex in QEMU, as a user might, and gives its port."""
    def start(image, ram=16384):
        port = free_port()
        spawn("qemu-system-arm", "-M", "microbit", "-global", f"nrf51-soc.sram-size={ram}",
              "-nodefaults", "-display", "none", "-device", f"loader,file={image}", "-serial",
              f"tcp:127.0.0.1:{port},server=on,nodelay=on").wait_for("waiting for connection")
        return f"tcp://127.0.0.1:{port}"

    return start


@pytest.fixture(scope="session")
def spd():
    """The Standard Procedural Databases with their pictures, which are not part of the project."""
    if not SPD.is_dir():
        pytest.skip("compares with the published Standard Procedural Databases ($RAYQUILT_SPD)")
    return SPD


@pytest.fixture(scope="session")
def stand_ins(tmp_path_factory):
    return write_stand_ins(tmp_path_factory.mktemp("stand-ins"))


@pytest.fixture(scope="session")
def standard(request):
    """A folder of the standard scenes: the real ones if they are there, or else stand-ins."""
    return SPD if SPD.is_dir() else request.getfixturevalue("stand_ins")


def run_cmocka(source, choice):
    """See support/cases.c."""
    program = BUILD / source.relative_to(ROOT).with_suffix("")
    return subprocess.run(
        [program], cwd=ROOT, env=os.environ | {"RAYQUILT_CASE": choice}, timeout=PATIENCE,
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
        errors="replace")


class CmockaProgram(pytest.File):
    def collect(self):
        listing = run_cmocka(self.path, "list").stdout
        names = [line[5:] for line in listing.splitlines() if line.startswith("case ")]
        assert names, f"{self.path} has no cases\n{listing}"
        if self.path.name in SLOW_PROGRAMS:
            self.add_marker("slow")
        for number, name in enumerate(names):
            yield CmockaCase.from_parent(self, name=name, number=number)


class CmockaCase(pytest.Item):
    def __init__(self, *, number, **rest):
        super().__init__(**rest)
        self.number = number

    def runtest(self):
        result = run_cmocka(self.path, str(self.number))
        if result.returncode == 0 and "[  SKIPPED ]" in result.stdout:
            pytest.skip(result.stdout)
        if result.returncode != 0 or "[       OK ]" not in result.stdout:
            pytest.fail(result.stdout, pytrace=False)

    def reportinfo(self):
        return self.path, 0, self.name


def pytest_collect_file(file_path, parent):
    if file_path.match("test_*.c"):
        return CmockaProgram.from_parent(parent, path=file_path)
    return None


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item):
    """CI installs all that the tests need but the SPD, so there any other skip hides a fault."""
    report = (yield).get_result()
    optional = "spd" in getattr(item, "fixturenames", ())
    if report.skipped and not optional and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
