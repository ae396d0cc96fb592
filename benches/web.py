"""Prints the size of the built page, how long it takes to start and to run, and the longest that it stands still.

Needs Chromium, and Playwright for Python: web/build.sh && python3 benches/web.py [VARIANTS...]
"""

import math
import random
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

PAGE = Path(__file__).resolve().parents[1] / "target/web/predval.html"
PREDICTORS = [f"P{number}" for number in range(1, 11)]

# Notes when the first button is drawn, and the longest task on the page's own thread.
WATCH = """
    window.longest = 0;
    new PerformanceObserver(tasks => {
        for (const task of tasks.getEntries()) longest = Math.max(longest, task.duration);
    }).observe({ type: "longtask" });
    (function look() {
        if (document.querySelector("button")) window.drawn = performance.now();
        else requestAnimationFrame(look);
    })();
"""


def write_study(folder: Path, variants: int) -> list[Path]:
    """Simulated variants in 4,000 genes, with correlated scores."""
    dice = random.Random(1)
    rows = [f"chrom,pos,ref,alt,gene,class,{','.join(PREDICTORS)}\n"]
    for variant in range(variants):
        label, lead = ("Pathogenic", 1) if dice.random() < 0.4 else ("Benign", -1)
        shared = dice.gauss()
        scores = (1 / (1 + math.exp(-1.4 * lead - shared - dice.gauss())) for _ in PREDICTORS)
        cells = ",".join(f"{score:.3f}" for score in scores)
        rows.append(f"{1 + variant % 22},{1_000_000 + 3 * variant},A,G,G{dice.randrange(4000)},{label},{cells}\n")

    config = (
        "[[dataset]]\nname = 'simulated'\nsimulated = true\npath = 'variants.csv'\nlabel = 'class'\ngene = 'gene'\n"
        "variant = { chrom = 'chrom', pos = 'pos', ref = 'ref', alt = 'alt' }\n"
    )
    config += "".join(f"[[predictor]]\nname = '{it}'\ncolumn = '{it}'\npathogenic = '>= 0.5'\n" for it in PREDICTORS)

    (folder / "variants.csv").write_text("".join(rows))
    (folder / "config.toml").write_text(config)
    return [folder / "config.toml", folder / "variants.csv"]


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).first.click()


def run_files(page: Page, files: list[Path]) -> None:
    page.locator("input[type=file]").first.set_input_files(files)
    press(page, "Open config.toml")
    page.get_by_role("heading", name="Cohort").wait_for()
    press(page, "Report")
    press(page, "Run the study")


def measure(browser: Browser, name: str, start: Callable[[Page], None]) -> None:
    page = browser.new_page()
    page.add_init_script(WATCH)
    page.goto(PAGE.as_uri())
    page.locator("footer", has_text="(source").wait_for()
    drawn, loaded = page.evaluate("[drawn / 1000, performance.now() / 1000]")

    began = time.perf_counter()
    start(page)
    page.locator("iframe").wait_for(timeout=600_000)
    took = time.perf_counter() - began

    page.frame_locator("iframe").locator("footer").wait_for()
    still = page.evaluate("longest / 1000")
    print(
        f"{name}: {took:.1f} s. Takes input after {drawn:.2f} s, loaded after {loaded:.1f} s, longest pause {still:.2f} s"
    )
    page.close()


print(f"{PAGE.name}: {PAGE.stat().st_size / 1e6:.1f} MB")
with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
    chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    measure(chromium, "The example", lambda page: press(page, "Try the example"))

    for count in map(int, sys.argv[1:] or ["100000"]):
        study = write_study(Path(scratch), count)
        measure(chromium, f"{count:,} variants, 10 predictors", lambda page, files=study: run_files(page, files))
