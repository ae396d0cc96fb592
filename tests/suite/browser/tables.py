"""Searches, sorts, copies and saves the tables of the study that `browser.rs` calls `awkward`."""

import csv
import io
import sys
from pathlib import Path

from driver import chromium, column, opened, table
from playwright.sync_api import expect

MARKUP = "</script><img src=x onerror=alert(1)>"


def saved(page, figure):
    with page.expect_download() as download:
        figure.get_by_role("button", name="Save as CSV").click()
    text = Path(download.value.path()).read_bytes().decode()
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:])))


def copied(page, figure):
    figure.get_by_role("button", name="Copy").click()
    expect(figure.get_by_role("status")).to_contain_text("Rows copied")
    text = page.evaluate("navigator.clipboard.readText()")
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


def check_search(figure):
    status = figure.get_by_role("status")
    expect(status).to_have_text("Rows 1 to 500 of 1,206")
    figure.get_by_role("button", name="Next").click()
    figure.get_by_role("button", name="Next").click()
    assert len(column(figure, "Variant")) == 206

    figure.get_by_role("searchbox").fill("BULK1199 benign")
    assert column(figure, "Variant") == ["bulk1199"]
    expect(status).to_contain_text("in 1 of 1,206 rows")
    figure.get_by_role("searchbox").fill("nowhere")
    assert column(figure, "Variant") == []


def check_points(page, figure):
    figure.get_by_role("searchbox").fill("odd")
    points = figure.get_by_role("button", name="Points")
    points.click()
    assert column(figure, "Points") == ["−4", "−2", "−1", "+1", "+2", "+4"]
    points.click()
    assert column(figure, "Points") == ["+4", "+2", "+1", "−1", "−2", "−4"]
    assert [row["Points"] for row in saved(page, figure)] == ["4", "2", "1", "-1", "-2", "-4"]


def check_sorting(page, figure):
    figure.get_by_role("searchbox").fill("odd")
    first = column(figure, "Variant")
    notes = figure.get_by_role("button", name="note")
    for _direction in ("up", "down"):
        notes.click()
        assert column(figure, "note")[-1] == "–"

    figure.get_by_role("button", name="Restore order").click()
    assert column(figure, "Variant") == first

    shift = figure.get_by_role("button", name="shift")
    notes.press("ArrowRight")
    expect(shift).to_be_focused()
    page.keyboard.press("Enter")
    assert column(figure, "shift") == ["−4 → +1", "−1 → −2", "−1 → +1", "+1 → +2", "+2 → −1", "+10 → 0"]
    shift.click(click_count=2)
    assert column(figure, "Variant") == first


def check_text_stays_text(page, figure):
    figure.get_by_role("searchbox").fill("odd")
    assert MARKUP in column(figure, "note")
    assert page.locator("main section img").count() == 0

    rows = saved(page, figure)
    assert rows == copied(page, figure)
    assert {row["Variant"]: row["note"] for row in rows} == {
        "odd3": "'=1+1",
        "odd1": MARKUP,
        "odd2": "1,200",
        "odd5": 'Müller; "a"',
        "odd6": "'+5",
        "odd4": "",
    }

    figure.get_by_role("searchbox").fill("")
    assert len(saved(page, figure)) == 1206


def check_estimates(page):
    """T calls 100 of 103 pathogenic variants. Wilson's interval is from R's prop.test."""
    figure = page.locator("figure.table", has=page.locator("th", has_text="Sensitivity")).first
    row = next(row for row in saved(page, figure) if "T" in row.values())
    assert [row[f"Sensitivity{part}"] for part in ("", ": lower limit", ": upper limit")] == ["0.971", "0.918", "0.990"]

    # The criterion's estimate and interval are on one line, or on two.
    for figure in page.locator("figure.table").all():
        cells = [cell for row in saved(page, figure) for cell in row.values()]
        assert not [cell for cell in cells if "0.918–" in cell or cell in ("1,203", "1,303")], cells
        page.wait_for_timeout(120)  # Chromium drops downloads that come too fast.


with chromium() as browser, opened(browser, sys.argv[1]) as page:
    wrong_calls = table(page, "that T calls wrongly")
    check_search(wrong_calls)
    check_sorting(page, wrong_calls)
    check_text_stays_text(page, wrong_calls)
    check_points(page, table(page, "that ours calls wrongly"))
    check_estimates(page)
