"""The file that `rayquilt page` writes, opened from disk in Chromium."""

import json
import shutil

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

from browsing import canvas, cards, check_layout, screenshot, text, wait_for
from metered import SCENE, SIZE, clean_render
from serving import pixels
from support.places import BUILD, FAST_TOOL, SCENES
from support.running import wait_until
from web_serial import STAND_IN, EmulatedBoard

HOSTILE = "<!--<script><img src=x onerror=document.title='owned'>.lua"
BALLS = """
    local u = unit or 1
    camera { from = {%s * u, %s * u, 0}, at = {0, 0, 0} }
    light { at = {4 * u, -6 * u, 8 * u} }
    sphere { center = {0, 0, 0}, radius = u }
    sphere { center = {2 * u, 0, u}, radius = u / 2, material = matte { color = {1, 0, 0} } }"""


@pytest.fixture
def visit(browser, rayquilt, tmp_path):
    """Writes a page and opens it, after a script of the test's."""
    def open_page(scene=SCENE, *words, script=STAND_IN, tool=FAST_TOOL):
        rayquilt("page", scene, SIZE, *words, "-o", "out.html", tool=tool)
        added = browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": script})
        browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                                {"behavior": "allow", "downloadPath": str(tmp_path / "saved")})
        browser.get((tmp_path / "out.html").as_uri())
        browser.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", added)
        wait_for(browser, "#outlook", "done in")

    return open_page


@pytest.fixture
def emulate():
    boards = []
    yield lambda *words: boards.append(EmulatedBoard(*words)) or boards[-1]
    for board in boards:
        board.close()


def click(browser, name):
    browser.find_element("id", name).click()


def connect(browser, **settings):
    browser.execute_script("bench.chosen = bench.plug(arguments[0])", settings)
    click(browser, "connect")


def download_image(browser, board, path):
    browser.execute_script("""
        document.querySelector("#images").open = true;
        Object.assign(document.querySelector("#image-board"), { value: arguments[0] }).onchange();
        """, board)
    click(browser, "save-image")
    wait_until(path.exists, path.name)
    return path


def settle(browser, wanted):
    """Waits for a whole picture of which `wanted` is true."""
    def is_shown():
        return "done in" in text(browser, "#outlook") and wanted(canvas(browser, "picture"))

    wait_until(is_shown, "the picture")


def test_it_traces_on_every_core_with_no_network(browser, visit, tmp_path):
    shutil.copy(SCENES / f"{SCENE}.lua", tmp_path / HOSTILE)
    visit(HOSTILE, tool=BUILD / "sanitized/rayquilt", script="""
        delete Navigator.prototype.serial;
        Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 });""")
    assert (canvas(browser, "picture") == pixels(clean_render(tmp_path))).all()
    counts = cards(browser)
    assert len(counts) == 3 and min(counts.values()) > 0 and sum(counts.values()) == 600
    assert text(browser, "#scene") == HOSTILE and "this browser" in text(browser, "#job")
    assert not browser.execute_script("return performance.getEntriesByType('resource').length")
    assert browser.find_element("id", "no-serial").is_displayed()
    assert not browser.find_element("id", "connect").is_enabled()
    check_layout(browser, "own-page-phone", 360, 740)
    check_layout(browser, "own-page-phone-on-its-side", 800, 360)
    check_layout(browser, "own-page-projector", 1920, 1080)


@pytest.mark.slow
@pytest.mark.parametrize("scene, words", [
    ("sphereflake", ["--antialias"]), ("cornell-box", ["--samples=2"]), ("solids", ["--samples=1"]),
    ("landscape", ["--samples=1"]), ("teapot", ["--samples=1"]), ("volume", ["--samples=1"])])
def test_the_same_bytes_in_less_than_a_megabyte(browser, visit, rayquilt, tmp_path, scene, words):
    visit(scene, *words)
    rayquilt("render", scene, SIZE, *words, "--emulate=native", "-o", "out.png", tool=FAST_TOOL)
    assert (canvas(browser, "picture") == pixels(tmp_path / "out.png")).all()
    assert (tmp_path / "out.html").stat().st_size < 1_000_000


@pytest.mark.parametrize("unit", [1e-5, 1e7])
def test_keys_and_drags_move_the_camera_as_the_scene_could(browser, visit, tmp_path, unit):
    (tmp_path / "front.lua").write_text(BALLS % (0, -8))
    (tmp_path / "side.lua").write_text(BALLS % (-8, 0))
    side = pixels(clean_render(tmp_path, tmp_path / "side.lua")).astype(int)
    visit("front.lua", f"-Dunit={unit}")
    front = canvas(browser, "picture")
    assert (abs(front - side) > 2).mean() > 0.01

    def is_side(picture):
        return (abs(picture - side) > 2).mean() < 0.002

    stage = browser.find_element("css selector", "main")
    stage.send_keys(Keys.ARROW_RIGHT * 12)
    settle(browser, is_side)
    click(browser, "own-view")
    settle(browser, lambda picture: (picture == front).all())
    quarter = stage.rect["width"] / 4
    ActionChains(browser, duration=0).move_to_element(stage).move_by_offset(-quarter, 0) \
        .click_and_hold().move_by_offset(2 * quarter, 0).release().perform()
    settle(browser, lambda picture: (abs(picture - side) > 8).mean() < 0.002)


def test_a_pixels_rays_and_a_boards_ram_are_those_of_the_tool(browser, visit, rayquilt):
    visit()
    for field, number in zip(browser.find_elements("css selector", "#rays input"), (47, 30)):
        field.send_keys(str(number))
    answer = json.loads(rayquilt("explain", SCENE, SIZE, "--pixel=47,30", "--json").stdout)
    wait_for(browser, "#rays .summary", "%d, %d, %d, from 1 sample" % tuple(answer["color"]))
    assert len(browser.find_elements("css selector", ".ray")) == len(answer["rays"]) > 1
    assert f"{SCENE}.lua:{answer['rays'][1]['hit']['line']})" in text(browser, ".tree ol .ray")

    browser.find_element("css selector", "#memory summary").click()
    Select(browser.find_element("id", "ram-board")).select_by_visible_text("microbit-ring")
    like_an_image = ["--board=microbit-ring", "--samples=2"]
    info = json.loads(rayquilt("info", SCENE, *like_an_image, "--json").stdout)
    used = info["builds"]["microbit-ring"]["ram"]["used"]
    wait_for(browser, "#ram-map", f"at most {used} of 512")
    assert len(browser.find_elements("css selector", ".bytes i")) == 512
    check_layout(browser, "own-page-inside", 1920, 1080)


def test_the_images_are_those_of_the_tool(browser, visit, rayquilt, tmp_path):
    visit()
    offered = browser.execute_script(
        "return [...document.querySelector('#image-board').options].map(option => option.value)")
    assert offered[0] == "microbit-any" and "native" not in offered
    for board, extension in [("microbit-any", "hex"), ("pico", "uf2"), ("mega", "hex"),
                             ("bluepill", "bin")]:
        name = f"{SCENE}-{board}.{extension}"
        rayquilt("image", SCENE, "--board", board, "-o", name, tool=FAST_TOOL)
        saved = download_image(browser, board, tmp_path / "saved" / name)
        assert saved.read_bytes() == (tmp_path / name).read_bytes()


def test_boards_make_a_picture_of_their_own(browser, visit, emulate, tmp_path):
    visit()
    image = download_image(browser, "microbit", tmp_path / f"saved/{SCENE}-microbit.hex")
    microbit, native = emulate("microbit", image), emulate("native")
    connect(browser, url=microbit.url, allowance=2800)
    wait_until(lambda: cards(browser).get("microbit #1", 0) > 50, "the first board's tiles")
    assert "by boards" in text(browser, "#job") and "bytes of RAM" in text(browser, ".detail")
    assert (canvas(browser, "picture")[..., 3] == 255).mean() < 0.25
    assert browser.execute_script("return bench.ports[0].options.baudRate") == 115200

    browser.execute_script("bench.ports[0].spoil('FramingError'); bench.ports[0].allowance *= 2")
    wait_until(lambda: cards(browser)["microbit #1"] > 150, "tiles after a framing error")
    browser.execute_script("bench.ports[0].unplug()")
    wait_for(browser, ".activity", "gone")
    wait_for(browser, "#outlook", "waiting for a board")
    wait_until(lambda: not browser.execute_script("return bench.ports[0].isOpen"))
    browser.execute_script("bench.plug(arguments[0]).announce('connect')",
                           {"url": microbit.url, "allowance": 4200})
    wait_until(lambda: cards(browser)["microbit #1"] > 270, "tiles after plugging it in again")
    screenshot(browser, "own-page-boards")

    connect(browser, url=native.url)  # it gets the scene by upload
    wait_for(browser, "#outlook", "done in")
    expected = pixels(clean_render(tmp_path))
    assert (canvas(browser, "picture") == expected).all()
    counts = cards(browser)
    assert list(counts) == ["microbit #1", "native #2"] and sum(counts.values()) == 600
    click(browser, "by-cores")
    assert "core 1" in cards(browser)
    click(browser, "by-boards")
    assert cards(browser) == counts and (canvas(browser, "picture") == expected).all()

    click(browser, "again")
    wait_until(lambda: cards(browser) == {"microbit #1": 0, "native #2": 600}, "a second picture")
    click(browser, "disconnect")
    wait_until(lambda: not browser.execute_script("return bench.ports.some(port => port.isOpen)"))


def test_what_is_wrong_with_a_port_is_said(browser, visit, emulate, rayquilt, tmp_path):
    visit("cornell-measured", "--samples=1")
    click(browser, "connect")
    wait_for(browser, "#problems", "No port was chosen")
    connect(browser, busy=True)
    wait_for(browser, "#problems", "Close whatever else uses it")
    assert "this browser" in text(browser, "#job")

    rayquilt("image", SCENE, "--board=microbit", "-o", "other.hex", tool=FAST_TOOL)
    connect(browser, url=emulate("microbit", tmp_path / "other.hex").url)
    wait_for(browser, "#problems", "microbit #1 runs firmware that lacks paths")
    assert text(browser, "#percent") == "0%"
    click(browser, "connect")
    wait_for(browser, "#problems", "connected already")


def test_a_file_that_was_cut_short_says_so(browser, rayquilt, tmp_path):
    rayquilt("page", SCENE, "-o", "out.html", tool=FAST_TOOL)
    (tmp_path / "cut.html").write_bytes((tmp_path / "out.html").read_bytes()[:-5000])
    browser.get((tmp_path / "cut.html").as_uri())
    wait_for(browser, "#outlook", "cut short")


def test_refusals(rayquilt, tmp_path):
    said = rayquilt("page", SCENE, "--size=4097x1", "-o", "out.html", status=1).stderr
    assert "at most 4096x4096" in said

    (tmp_path / "lib/rayquilt").mkdir(parents=True)
    (tmp_path / "lib/rayquilt/firmware").symlink_to(BUILD / "firmware")
    (tmp_path / "bin").mkdir()
    bare = shutil.copy(FAST_TOOL, tmp_path / "bin")
    assert "`make page`" in rayquilt("page", SCENE, "-o", "out.html", tool=bare, status=1).stderr
    assert not (tmp_path / "out.html").exists()
