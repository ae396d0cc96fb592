"""Opens the built page from file:// in headless Chromium, with the network off."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from screens import Screens

PROJECT = Path(__file__).resolve().parents[2]
PAGE = PROJECT / "target/web/predval.html"
PROGRAM = PROJECT / os.environ.get("CARGO_TARGET_DIR", "target") / "release/predval"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# In milliseconds. Set PATIENCE to fewer seconds while mending a test.
PATIENCE = 1000 * int(os.environ.get("PATIENCE", "180"))

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def launch():
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[*QUIET, *flags])


@pytest.fixture(scope="session")
def browser(launch):
    return launch()


@pytest.fixture
def opened(tmp_path):
    """Fails if the page makes a request, reports an error, or keeps anything in the browser."""

    @contextmanager
    def open_in(browser):
        context = browser.new_context(viewport={"width": 1280, "height": 800}, offline=True)
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        app = Screens(page, tmp_path)

        own = (PAGE.as_uri(), "data:", "blob:")
        context.on("request", lambda request: request.url.startswith(own) or app.faults.append(request.url))
        page.on("console", lambda message: app.faults.append(message.text))
        page.on("pageerror", lambda error: app.faults.append(error.message))
        page.goto(PAGE.as_uri())

        yield app
        assert not app.faults
        kept = "async () => localStorage.length + sessionStorage.length + (await indexedDB.databases()).length"
        assert page.is_closed() or page.evaluate(kept) == 0
        context.close()

    return open_in


@pytest.fixture
def app(opened, browser):
    with opened(browser) as app:
        yield app


@pytest.fixture
def predval(tmp_path):
    """Runs the command line, and gives what it printed."""

    def run(*arguments, exits=(0,)):
        done = subprocess.run([PROGRAM, *arguments], cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode in exits, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run
