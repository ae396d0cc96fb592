"""What a user does in the page, and what every screen must be like."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).resolve().parents[1] / "node_modules/axe-core/axe.min.js"


class Screens:
    def __init__(self, page, folder):
        self.page = page
        self.folder = folder
        self.faults = []

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).first.click()

    def go_to(self, step):
        self.page.get_by_role("navigation").get_by_role("button", name=step).click()

    def group(self, name, within=None):
        return (within or self.page).get_by_role("group", name=name, exact=True)

    def field(self, label, within=None):
        return (within or self.page).get_by_label(label, exact=True).first

    def type(self, label, text, within=None):
        self.field(label, within).fill(text)
        self.field(label, within).blur()

    def choose(self, label, choice, within=None):
        self.field(label, within).select_option(choice)

    def beside(self, label, within=None):
        """The problems that are shown with a field."""
        return self.field(label, within).locator("xpath=ancestor::*[contains(@class, 'field')][1]").locator(".problem")

    def add(self, *paths, button="Choose files", within=None):
        with self.page.expect_file_chooser() as chooser:
            self.press(button, within)
        chooser.value.set_files(list(paths))

    def start(self, *paths):
        """Drafts a study from some files."""
        self.add(*paths)
        self.press("Read these files")
        expect(self.page.get_by_role("heading", name="Cohort")).to_be_visible()

    def open(self, config, *paths):
        self.add(config, *paths)
        self.press(f"Open {config.name}")
        expect(self.page.get_by_role("heading", level=1)).to_have_text(re.compile("Cohort|The config"))

    @property
    def panel(self):
        return self.page.get_by_role("region", name="Check")

    def is_checked(self, status="No problems"):
        expect(self.panel.get_by_role("heading")).to_have_text(status)

    def kept(self):
        """The last row of the flow of variants."""
        return self.panel.get_by_role("row", name="Variants kept").get_by_role("cell")

    def run(self):
        self.go_to("Report")
        self.page.get_by_role("button", name=re.compile("Run the study|Update the report")).click()
        return self.save("Download the record")

    def save(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        path = self.folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    def shows(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def inspect(self, name):
        """Checks the screen with axe at both widths. With SCREENSHOTS set to a folder, pictures it too."""
        self.page.evaluate(AXE.read_text())
        for width in (800, 1280):
            self.page.set_viewport_size({"width": width, "height": 800})
            found = self.page.evaluate("axe.run({ iframes: false, preload: false })")["violations"]
            assert not found, (name, width, [(fault["id"], fault["nodes"][0]["html"][:200]) for fault in found])
            assert self.page.evaluate("document.documentElement.scrollWidth") <= width, name

            if folder := os.environ.get("SCREENSHOTS"):
                self.page.evaluate("scrollTo(0, 0)")
                self.page.screenshot(path=f"{folder}/{name}-{width}.png", full_page=True)
