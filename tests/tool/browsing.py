"""Chromium, and what the tests read of a page in it. Pictures are 90x60."""

import os
import shutil

import numpy
import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from support.places import BUILD
from support.running import wait_until


def start_chromium():
    options = webdriver.ChromeOptions()
    for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update", "no-proxy-server",
                 "disable-dev-shm-usage", "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]:
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    program = shutil.which("chromedriver") or shutil.which("chromium.chromedriver")
    return webdriver.Chrome(service=Service(program), options=options)


def text(browser, selector):
    return browser.execute_script(
        "return document.querySelector(arguments[0])?.textContent ?? ''", selector)


def wait_for(browser, selector, wanted):
    wait_until(lambda: wanted in text(browser, selector), f"'{wanted}' in {selector}")


def cards(browser):
    """Each card's name and its number of tiles."""
    return {name: int(tiles.split()[0].replace(",", "")) for name, tiles in browser.execute_script(
        "return [...document.querySelectorAll('#boards li')].map(card => "
        "['.name', '.tiles'].map(part => card.querySelector(part).textContent))")}


def canvas(browser, name):
    return numpy.array(browser.execute_script(
        "return [...document.getElementById(arguments[0]).getContext('2d')"
        ".getImageData(0, 0, 90, 60).data]", name)).reshape(60, 90, 4)


def screenshot(browser, name):
    (BUILD / "tests/screenshots").mkdir(parents=True, exist_ok=True)
    browser.save_screenshot(str(BUILD / f"tests/screenshots/{name}.png"))


def check_layout(browser, name, width, height):
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < height})
    shown = browser.find_element("id", "picture").rect
    assert shown["width"] > width / 2 and shown["y"] + shown["height"] <= height
    assert shown["width"] / shown["height"] == pytest.approx(1.5, rel=0.02)
    assert browser.execute_script("return document.documentElement.scrollWidth") <= width
    screenshot(browser, name)
