"""What holds for every document named: at a desk, on a phone, by keyboard, and without JavaScript."""

import sys

from driver import AXE, DESK, PHONE, chromium, opened
from playwright.sync_api import expect

TEXTS = "elements => elements.map(element => element.textContent)"
SIZES = "elements => elements.map(element => parseFloat(getComputedStyle(element).fontSize))"
HIDDEN_COLUMNS = """boxes => boxes.flatMap(box => [0, 0.5, 1].flatMap(share => {
    box.scrollLeft = share * (box.scrollWidth - box.clientWidth);
    const frame = box.getBoundingClientRect();
    const kept = [...box.querySelector("tbody tr").querySelectorAll("td:first-child, td.verdict")];
    const edges = kept.map(cell => cell.getBoundingClientRect()).flatMap(cell => [cell.left, cell.right]);
    const isInOrder = [frame.left, ...edges, frame.right].every((edge, at, all) => !at || edge > all[at - 1] - 1.5);
    return isInOrder ? [] : [box.querySelector("thead").textContent];
}))"""


def check_contents(page):
    links = page.locator("nav a").all()
    assert len(links) == page.locator("section").count()
    for link in links:
        link.click()
        heading = page.locator(link.get_attribute("href") + " h2")
        expect(heading).to_be_in_viewport()
        assert heading.inner_text().split() == link.inner_text().split()


def check_keyboard(page):
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the report")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_be_focused()

    for head in page.locator("thead:has(button)").all():
        assert head.locator("button[tabindex='0']").count() == 1


def check_phone(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], "the page scrolls sideways"
    hidden = page.locator(".table .scroll").evaluate_all(HIDDEN_COLUMNS)
    assert not hidden, hidden

    if page.locator("nav").count():
        page.locator("footer").scroll_into_view_if_needed()
        expect(page.locator("nav summary")).to_be_in_viewport()
        page.locator("nav summary").click()
        page.locator("nav a").first.click()
        expect(page.locator("nav ol")).to_be_hidden()
    else:
        # Text in a picture shrinks with it, whatever size it is given.
        assert page.locator("svg text").count() == 0
        assert min(page.locator("body *").evaluate_all(SIZES)) >= 12

    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320, "the page scrolls sideways"


def check_access(page):
    page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")["violations"]
    grave = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert not grave, [(fault["id"], fault["nodes"][0]["html"][:200]) for fault in grave]


def check_without_scripts(browser, name, texts):
    with opened(browser, name, java_script_enabled=False) as page:
        assert page.locator("main :is(p, li, th, td, figcaption)").evaluate_all(TEXTS) == texts
        assert page.locator("input, button, tbody:not(:visible)").count() == 0


with chromium() as browser:
    for name in sys.argv[1:]:
        with opened(browser, name, DESK) as page:
            texts = page.locator("main :is(p, li, th, td, figcaption)").evaluate_all(TEXTS)
            check_keyboard(page)
            if page.locator("nav").count():
                check_contents(page)
            check_access(page)
        with opened(browser, name, PHONE) as page:
            check_phone(page)
        check_without_scripts(browser, name, texts)
