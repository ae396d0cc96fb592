"""Drives each HTML file given in headless Chromium, and fails on the first fault."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
FIRST_LINES = "cells => cells.map(cell => cell.firstChild.textContent)"

SIZES = "elements => elements.map(element => parseFloat(getComputedStyle(element).fontSize))"


def check_contents(page):
    links = page.locator("nav a").all()
    assert len(links) == page.locator("section").count()
    for link in links:
        link.click()
        heading = page.locator(link.get_attribute("href") + " h2")
        expect(heading).to_be_in_viewport()
        assert heading.inner_text().split() == link.inner_text().split()


def check_sorting(page):
    """Counts with separators of thousands sort wrongly as text."""
    heading = (
        page.locator("th.numeric").filter(has_text="FP").or_(page.locator("th.numeric", has_text="Variants")).first
    )
    column = heading.evaluate("cell => cell.cellIndex") + 1
    cells = heading.locator("xpath=ancestor::table").locator(f"td:nth-child({column})")
    for descending in (False, True):
        heading.get_by_role("button").click()
        numbers = [float(text.replace(",", "")) for text in cells.evaluate_all(FIRST_LINES)]
        assert len(set(numbers)) > 2
        assert numbers == sorted(numbers, reverse=descending), numbers


def check_on_phone(page):
    """Text in a picture shrinks with it, whatever size it is given."""
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.locator("svg text").count() == 0
    assert min(page.locator("body *").evaluate_all(SIZES)) >= 12


def check(browser, url):
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    faults = []
    page.on("request", lambda request: request.url.startswith((url, "data:")) or faults.append(request.url))
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.message))
    page.goto(url)
    words = page.locator("main").inner_text()
    if url.endswith("report.html"):
        check_contents(page)
        check_sorting(page)
    else:
        check_on_phone(page)
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320, "the page scrolls sideways"
    assert not faults, faults

    plain = browser.new_context(java_script_enabled=False).new_page()
    plain.goto(url)
    assert plain.locator("main").inner_text().split() == words.split()


with sync_playwright() as playwright:
    chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
    for name in sys.argv[1:]:
        check(chromium, Path(name).resolve().as_uri())
print(f"{len(sys.argv) - 1} pages pass")
