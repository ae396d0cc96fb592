"""Opens documents in headless Chromium, and fails if one makes an outside request or reports an error."""

import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

AXE = Path(__file__).resolve().parents[3] / "web/node_modules/axe-core/axe.min.js"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
DESK = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 800}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
    print("All checks pass")


@contextmanager
def opened(browser, name, viewport=DESK, **options):
    url = Path(name).resolve().as_uri()
    context = browser.new_context(viewport=viewport, permissions=["clipboard-read", "clipboard-write"], **options)
    page = context.new_page()

    faults = []
    page.on("request", lambda request: request.url.startswith((url, "data:", "blob:")) or faults.append(request.url))
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())
    page.goto(url)

    yield page
    assert not faults, (name, faults)
    context.close()


def table(page, caption):
    """The first table whose caption has these words."""
    return page.locator("figure.table", has=page.locator("figcaption", has_text=caption)).first


def column(figure, title):
    """The cells on show under a heading."""
    position = figure.locator("th").all_inner_texts().index(title) + 1
    return figure.locator(f"tbody:not(.later) td:nth-child({position})").all_inner_texts()
