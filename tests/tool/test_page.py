"""The live page, in Chromium. Screenshots go to build/tests/screenshots."""

import json
import re
import shutil
import signal

import pytest
from selenium import webdriver

from browsing import canvas, cards, check_layout, screenshot, text, wait_for
from metered import HALF, SCENE, SIZE
from serving import pixels, port_of, status
from support.places import FAST_TOOL, SCENES
from support.running import wait_until

pytestmark = pytest.mark.slow

HOSTILE = "<img src=x onerror=document.title='owned'>\udcff.lua"
LONG = "a_long_name_" * 12


def download_name(browser):
    return browser.find_element("id", "download").get_attribute("download")


def test_the_page_follows_a_render_to_its_end(browser, serve, board, tmp_path):
    shutil.copy(SCENES / f"{SCENE}.lua", tmp_path / HOSTILE)
    render, url = serve(scene=HOSTILE, output=f"{LONG}.png")
    browser.get(url)
    wait_for(browser, ".name", board.port)
    assert text(browser, "#scene") == HOSTILE.replace("\udcff", "?")
    assert browser.title != "owned" and not browser.find_elements("css selector", "h1 *")
    assert 0.3 < (canvas(browser, "picture")[..., 3] == 255).mean() < 0.7
    assert (canvas(browser, "sketch")[:20, :30, 3] == 255).all()
    check_layout(browser, "phone", 390, 800)
    check_layout(browser, "phone-on-its-side", 800, 360)
    assert browser.find_element("css selector", "li").rect["y"] < 360 * 0.6
    check_layout(browser, "projector", 1920, 1080)
    assert download_name(browser) == f"{LONG}-partial.png"

    board.allow()
    render.finish()
    wait_for(browser, "#outlook", "done in")
    assert text(browser, "#percent") == "100%"
    check_layout(browser, "phone-done", 390, 800)
    assert (canvas(browser, "picture") == pixels(tmp_path / f"{LONG}.png")).all()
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
    wait_until((tmp_path / f"saved/{LONG}.png").exists, "the download")
    assert (pixels(tmp_path / f"saved/{LONG}.png") == pixels(tmp_path / f"{LONG}.png")).all()


@pytest.fixture
def interrupted(browser, serve):
    """The page shows a render that was stopped at about 85%. Gives its port."""
    render, url = serve(allowance=HALF * 1.7, least=480)
    browser.get(url)
    wait_for(browser, "#percent", "8")
    render.send_signal(signal.SIGINT)
    render.finish(130)
    wait_until(lambda: browser.execute_script("return document.body.dataset.state")
               in ["interrupted", "lost"])
    return port_of(url)


def test_an_open_page_shows_every_short_render(browser, interrupted, rayquilt):
    for scene, width in [(SCENE, 90), ("sphereflake", 12), (SCENE, 15)]:
        rayquilt("render", scene, f"--size={width}x60", "--emulate=native",
                 f"--serve={interrupted}", "-o", "out.png", tool=FAST_TOOL)
        wait_for(browser, "#job", f"{width} × 60 · saved as out.png")
        assert scene in text(browser, "#scene") and text(browser, "#percent") == "100%"


def test_cards_and_map_agree_after_resuming(browser, interrupted, board, rayquilt):
    browser.find_element("css selector", "li button").click()
    rayquilt("render", SCENE, SIZE, "--emulate=native", f"--serve={interrupted}", "-o", "out.png")
    wait_for(browser, "#outlook", "done in")
    assert not browser.find_elements("css selector", "li [aria-pressed=true]")
    counts = cards(browser)
    assert list(counts) == ["native#1", board.port] and sum(counts.values()) == 600
    assert counts[board.port] > 480 and "earlier run" in text(browser, "li:last-child")
    screenshot(browser, "resumed")
    for card, tiles in zip(browser.find_elements("css selector", "li button"), counts.values()):
        card.click()
        assert (canvas(browser, "map")[..., :3].max(axis=2) > 100).sum() == 9 * tiles


def test_an_animation_shows_the_whole_job(browser, serve, board, tmp_path):
    (tmp_path / "film.lua").write_text("""
        picture { frames = 4 }
        camera { from = {frame, -6, 1}, at = {0, 0, 0} }
        light { at = {4, -6, 8} }
        sphere { center = {0, 0, 0}, radius = 2 }""")
    render, url = serve("--frames=1-4", scene="film.lua", output="f-#.png", allowance=3 * HALF,
                        least=800)
    browser.get(url)

    def agrees():
        now = status(url)
        return (text(browser, "#count") == f"frame 2 of 4: {now['done']} of 600 tiles"
                and text(browser, "#percent") == f"{(600 + now['done']) // 24}%"
                and cards(browser) == {board.port: now["done"]})

    wait_until(agrees, "the page to agree with the status")
    assert "in all frames of this run" in text(browser, ".detail")
    now = status(url)  # a board that is held for long has no pace, and then neither is known
    assert now["seconds_left"] is None or now["job_seconds_left"] > now["seconds_left"]
    screenshot(browser, "animation")
    board.allow()
    render.finish()
    wait_for(browser, "#outlook", "done in")
    assert text(browser, "#percent") == "100%" and cards(browser) == {board.port: 600}


def test_the_tool_stays_until_a_page_on_a_slow_network_has_caught_up(browser, serve, board,
                                                                     tmp_path):
    render, url = serve(size="--size=3000x1200", tool=FAST_TOOL)
    browser.get(url)
    wait_for(browser, "#count", "400,000 tiles")
    browser.set_network_conditions(latency=20, throughput=10e6 / 8)
    board.allow()
    render.finish()
    wait_until(lambda: text(browser, "#outlook").startswith(("done", "no contact")))
    assert text(browser, "#outlook").startswith("done") and text(browser, "#percent") == "100%"
    wait_until(lambda: download_name(browser) == "out-small.png")
    browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                            {"behavior": "allow", "downloadPath": str(tmp_path)})
    browser.find_element("id", "download").click()
    wait_until((tmp_path / "out-small.png").exists, "the download")
    assert (pixels(tmp_path / "out-small.png") == pixels(tmp_path / "out.png")[::2, ::2]).all()


def test_a_suspended_render_does_not_look_live(browser, serve):
    render, url = serve()
    browser.get(url)
    wait_for(browser, "#count", "600 tiles")
    render.send_signal(signal.SIGSTOP)
    wait_for(browser, "#outlook", "suspended")
    assert "a second" not in text(browser, "#pace")
    render.send_signal(signal.SIGCONT)
    wait_until(lambda: "suspended" not in text(browser, "#outlook"))


def test_a_click_shows_the_rays_and_a_card_the_ram(browser, serve, rayquilt, tmp_path):
    shutil.copy(SCENES / f"{SCENE}.lua", tmp_path / HOSTILE)
    render, url = serve("--emulate=attiny85", "--watch", scene=tmp_path / HOSTILE)
    browser.get(url)
    wait_for(browser, "#boards", "bytes of RAM")
    check_layout(browser, "before-the-click", 1920, 1080)
    picture = browser.find_element("id", "picture")
    across = picture.rect["width"] / 90
    webdriver.ActionChains(browser).move_to_element_with_offset(
        picture, int(2.5 * across), int(0.5 * across)).click().perform()
    answer = json.loads(rayquilt("explain", SCENE, SIZE, "--pixel=47,30", "--json").stdout)
    wait_for(browser, "#rays .summary", "%d, %d, %d, from 1 sample" % tuple(answer["color"]))
    assert len(browser.find_elements("css selector", ".ray")) == len(answer["rays"]) > 1
    assert f".lua:{answer['rays'][1]['hit']['line']})" in text(browser, ".tree ol .ray")
    assert str(tmp_path) not in text(browser, "#rays") and browser.title != "owned"
    mark = browser.find_element("css selector", "circle.camera")
    assert [float(mark.get_attribute(name)) for name in ("cx", "cy")] == pytest.approx(
        [47.5, 30.5], abs=0.01)

    check_layout(browser, "rays-on-a-phone", 390, 800)
    check_layout(browser, "rays", 1920, 1080)

    browser.find_element("xpath", "//li/button[contains(., 'attiny85')]").click()
    wait_for(browser, "#ram", "RAM of attiny85")
    assert len(browser.find_elements("css selector", ".bytes i")) == 512
    screenshot(browser, "ram")

    column = browser.find_element("css selector", "#rays input")
    column.send_keys("0")
    wait_for(browser, "#rays .summary", "Pixels run from 0, 0 to 89, 59")
    render.send_signal(signal.SIGINT)
    render.finish(130)
    column.send_keys(webdriver.Keys.BACKSPACE)
    wait_for(browser, "#rays .summary", "--pixel 47,30 --size 90x60")


def test_a_mistake_shows_beside_the_last_good_picture(browser, start_rayquilt, tmp_path):
    scene = tmp_path / "scene.lua"
    shutil.copy(SCENES / f"{SCENE}.lua", scene)
    render = start_rayquilt("render", scene, SIZE, "--watch", "--emulate=native", "--serve=0")
    render.wait_for("for a save")
    browser.get(re.search(r"http://\S+", render.output)[0])
    wait_for(browser, "#outlook", "watching for a save")
    wait_until(lambda: canvas(browser, "picture")[..., 3].all())
    good = canvas(browser, "picture")
    scene.write_text('error "<b>not yet</b>"')
    wait_for(browser, "#mistake", "scene.lua:1: <b>not yet</b>")
    assert (canvas(browser, "picture") == good).all()
    check_layout(browser, "mistake", 1280, 720)
    scene.write_text("camera { from = {0, -1, 0}, at = {0, 0, 0} } background { color = 1 }")
    wait_until(lambda: (canvas(browser, "picture") == 255).all())
    assert text(browser, "#mistake") == ""
