"""Prints each report named, and reads its pages back."""

import re
import subprocess
import sys

from driver import chromium, opened

LONG_ROW = re.compile(r"^\s*bulk\d+ ", re.MULTILINE)


def sheets(page):
    pdf = page.pdf(prefer_css_page_size=True)
    text = subprocess.run(["pdftotext", "-layout", "-", "-"], input=pdf, capture_output=True, check=True).stdout
    return text.decode().split("\f")[:-1]


def check(page):
    fingerprint = re.search("[0-9a-f]{16,}", page.locator("footer").inner_text())[0]
    signatories = page.locator(".signatures > div").count()
    printed = sheets(page)

    assert printed[0].count("Signature and date") == signatories > 0, printed[1]
    assert all(fingerprint in sheet for sheet in printed)
    assert not [sheet for sheet in printed if "Save as CSV" in sheet or "Skip to" in sheet]

    with_rows = [sheet for sheet in printed if LONG_ROW.search(sheet)]
    assert all(re.search(r"^\s*Variant +Gene", sheet, re.MULTILINE) for sheet in with_rows)
    if page.locator(".later", has_text="bulk").count():
        assert len(with_rows) > 2
    if page.locator(".later").count():
        assert any("Rows 1 to 500 of" in sheet for sheet in printed)


with chromium() as browser:
    for name in sys.argv[1:]:
        with opened(browser, name) as page:
            check(page)
