"""Prints how long each HTML report named takes to load, and to answer a search and a sort of its longest table.

Needs Chromium, and Playwright for Python: python3 benches/page.py runs/*/report.html
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# Each time runs until the next frame is drawn.
TIMES = """async () => {
    const drawn = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const timed = async act => {
        const start = performance.now();
        act();
        await drawn();
        return performance.now() - start;
    };
    await drawn();
    const load = performance.now();

    const size = figure => figure.querySelectorAll("tbody tr").length;
    const [longest] = [...document.querySelectorAll("figure.table")].sort((one, other) => size(other) - size(one));
    const [rows, field] = [size(longest), longest.querySelector("input")];
    const type = text => () => {
        field.value = text;
        field.dispatchEvent(new Event("input"));
    };
    longest.scrollIntoView();
    await drawn();

    const search = await timed(type("1"));
    await timed(type(""));
    const sort = await timed(() => longest.querySelector("th").click());
    return { rows, load, search, sort };
}"""

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    for path in map(Path, sys.argv[1:]):
        page = browser.new_page()
        page.goto(path.resolve().as_uri())
        times = page.evaluate(TIMES)
        seconds = ", ".join(f"{step} {times[step] / 1000:.2f} s" for step in ("load", "search", "sort"))
        print(f"{path}: {path.stat().st_size / 1e6:.1f} MB, longest table {times['rows']:,} rows; {seconds}")
        page.close()
