import re

import pytest

from browsing import start_chromium
from metered import HALF, SCENE, SIZE, MeteredBoard
from serving import status
from support.places import TOOL
from support.running import PATIENCE, wait_until


@pytest.fixture
def board():
    metered = MeteredBoard()
    yield metered
    metered.close()


@pytest.fixture
def serve(spawn, board):
    """Starts a render that stalls with at least so many tiles, and gives it with its URL."""
    def start(*words, scene=SCENE, size=SIZE, allowance=HALF, least=200, tool=TOOL, port=0,
              output="out.png"):
        board.allow(allowance)
        render = spawn(tool, "render", scene, size, "-p", board.port, f"--serve={port}",
                       f"--timeout={PATIENCE}", "-o", output, *words)
        render.wait_for("/\n")
        url = re.search(r"http://127\.0\.0\.1:\d+/", render.output)[0]
        wait_until(board.is_spent)
        wait_until(lambda: status(url)["job_done"] > least)
        return render, url

    return start


@pytest.fixture(scope="module")
def chromium():
    with start_chromium() as driver:
        yield driver


@pytest.fixture
def browser(chromium):
    yield chromium
    chromium.get("about:blank")
    chromium.delete_network_conditions()
    chromium.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
