"""`render --serve`, over HTTP and in Chromium. Screenshots go to build/tests/screenshots."""

import io
import json
import os
import re
import shutil
import signal
import urllib.error
import urllib.request

import numpy
import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from metered import HALF, SCENE, SIZE, clean_render
from support.places import BUILD, SCENES
from support.running import PATIENCE, wait_until

HOSTILE = "<img src=x onerror=document.title='owned'>\udcff.lua"


def get(url, **headers):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(urllib.request.Request(url, headers=headers), timeout=PATIENCE) as response:
        return response.read()


def pixels(source):
    return numpy.array(Image.open(source).convert("RGBA"))


@pytest.fixture
def serve(start_rayquilt, board):
    """Starts a render that stalls after some tiles, and gives it with its URL."""
    def start(scene=SCENE, size=SIZE):
        board.allow(HALF)
        render = start_rayquilt("render", scene, size, "-p", board.port, "--serve=0",
                                f"--timeout={PATIENCE}", "-o", "out.png")
        render.wait_for("/\n")
        url = re.search(r"http://127\.0\.0\.1:\d+/", render.output)[0]
        wait_until(board.is_spent)
        wait_until(lambda: json.loads(get(url + "status.json"))["done"] > 200)
        return render, url

    return start


def update(url, since):
    status, cells = get(f"{url}update?since={since}").split(b"\n", 1)
    return json.loads(status), len(cells) / 42


def test_routes(serve, tmp_path):
    render, url = serve()
    partial = pixels(io.BytesIO(get(url + "quilt.png")))
    there = partial[..., 3] == 255
    assert 0 < there.mean() < 1
    assert (partial[there] == pixels(clean_render(tmp_path))[there]).all()

    first, cells = update(url, 0)
    assert cells == first["done"]
    second, cells = update(url, first["clock"])
    assert cells == second["done"] - first["done"]
    assert str(SCENES) not in json.dumps(second)

    assert b"<canvas" in get(url, Host="localhost:1")
    for route, host, code in [("", "evil.example", 403), ("quilt.png", "127.0.0.1.example", 403),
                              ("../Makefile", "localhost", 404)]:
        with pytest.raises(urllib.error.HTTPError) as refusal:
            get(url + route, Host=host)
        assert refusal.value.code == code
    render.send_signal(signal.SIGINT)
    render.finish(130)


def test_a_big_picture_is_sent_reduced(serve):
    status, cells = update(serve(size="--size=8192x90")[1], 0)
    assert status["scale"] == 4 and 0 < cells <= status["done"]


@pytest.fixture
def browser(tmp_path):
    options = webdriver.ChromeOptions()
    for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update", "no-proxy-server",
                 "disable-dev-shm-usage", "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    program = shutil.which("chromedriver") or shutil.which("chromium.chromedriver")
    with webdriver.Chrome(service=Service(program), options=options) as driver:
        yield driver


def text(browser, selector):
    return browser.execute_script(
        "return document.querySelector(arguments[0])?.textContent ?? ''", selector)


def canvas(browser, name):
    return numpy.array(browser.execute_script(
        "return [...document.getElementById(arguments[0]).getContext('2d')"
        ".getImageData(0, 0, 90, 60).data]", name)).reshape(60, 90, 4)


def check_layout(browser, name, width, height):
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < height})
    shown = browser.find_element("id", "picture").rect
    assert shown["width"] > width / 2 and shown["y"] + shown["height"] <= height
    assert shown["width"] / shown["height"] == pytest.approx(1.5, rel=0.02)
    assert browser.execute_script("return document.documentElement.scrollWidth") <= width
    (BUILD / "tests/screenshots").mkdir(parents=True, exist_ok=True)
    browser.save_screenshot(str(BUILD / f"tests/screenshots/{name}.png"))


def test_the_page_follows_a_render_to_its_end(browser, serve, board, tmp_path):
    shutil.copy(SCENES / f"{SCENE}.lua", tmp_path / HOSTILE)
    render, url = serve(HOSTILE)
    browser.get(url)
    wait_until(lambda: board.port in text(browser, ".name"), "the board's name")
    assert text(browser, "#scene") == HOSTILE.replace("\udcff", "?")
    assert browser.title != "owned" and not browser.find_elements("css selector", "h1 *")
    assert 0.3 < (canvas(browser, "picture")[..., 3] == 255).mean() < 0.7
    assert (canvas(browser, "sketch")[:20, :30, 3] == 255).all()
    check_layout(browser, "phone", 390, 800)
    check_layout(browser, "projector", 1920, 1080)

    board.allow()
    render.finish()
    wait_until(lambda: "done in" in text(browser, "#outlook"), "the page's end")
    assert text(browser, "#percent") == "100%"
    assert (canvas(browser, "picture") == pixels(tmp_path / "out.png")).all()
    browser.find_element("id", "show-map").click()
    assert browser.find_element("id", "map").is_displayed()
    red, _, blue, alpha = canvas(browser, "map").transpose(2, 0, 1)
    assert (alpha == 255).all() and (red > blue).all()  # the first maker is orange
    card = browser.find_element("css selector", "li button")
    card.click()
    assert card.get_attribute("aria-pressed") == "true"
    assert (canvas(browser, "map")[..., 0] >= red).all() and "600 tiles" in card.text
    assert canvas(browser, "map")[..., 0].min() > 190

    browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                            {"behavior": "allow", "downloadPath": str(tmp_path / "saved")})
    link = browser.find_element("id", "download")
    wait_until(lambda: link.get_attribute("href").startswith("blob:"))
    link.click()
    wait_until((tmp_path / "saved/out.png").exists, "the download")
    assert (pixels(tmp_path / "saved/out.png") == pixels(tmp_path / "out.png")).all()
