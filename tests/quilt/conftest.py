import pytest

from cable import Cable
from renders import SCENE, SIZE, clean_render


@pytest.fixture
def cable():
    """Makes Cables that are unplugged when the test ends."""
    cables = []

    def make(*words, **options):
        cables.append(Cable(*words, **options))
        return cables[-1]

    yield make
    for made in cables:
        made.unplug()


@pytest.fixture(scope="session")
def clean(tmp_path_factory):
    return clean_render(tmp_path_factory.mktemp("clean") / "clean.png", SCENE, SIZE)


@pytest.fixture
def render(start_rayquilt):
    """Starts the render whose picture is `clean`."""
    return lambda *words, **options: start_rayquilt(
        "render", SCENE, SIZE, "--report=report.json", "-o", "out.png", *words, **options)


@pytest.fixture
def finish(clean, tmp_path):
    """Waits until a render has written exactly the clean picture, and gives what it said."""
    def wait(running):
        said = running.finish()
        assert (tmp_path / "out.png").read_bytes() == clean.read_bytes()
        return said

    return wait
