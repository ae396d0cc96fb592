"""Types scores into the summaries of the studies that `browser.rs` makes for it: a policy's, then a predictor's."""

import sys

from driver import PHONE, chromium, opened
from playwright.sync_api import expect

# A gene, a residue and a score; the row that is marked; and some words of the answer.
OF_POLICY = [
    ("", "", "0.7", None, "depends on the gene"),
    ("other", "", "0.7", "≥ 0.700 to ≤ 0.900", "No rule names other"),
    ("other", "", "0,7", "≥ 0.700 to ≤ 0.900", "Supporting"),
    ("other", "", "0.699999988079071", "≥ 0.700 to ≤ 0.900", "score of 0.7 "),
    ("other", "", "0.6999", "> 0.200 to < 0.700", ""),
    ("other", "", "0.9", "≥ 0.700 to ≤ 0.900", ""),
    ("other", "", ".9001", "> 0.900", "Moderate"),
    ("other", "", "2e-1", "≤ 0.200", ""),
    ("other", "", "71", None, "run from 0 to 1"),
    ("other", "", "<b>high</b>", None, "“<b>high</b>” is not a number"),
    ("brca1", "", "0.5", None, "depends on the residue"),
    ("brca1", "101", "0.5", "≥ 0.500", "residues 2–101"),
    ("BRCA1", "p.Cys61Gly", "0.49", "< 0.500", ""),
    ("BRCA1", "102", "0.5", None, "gives no evidence"),
    ("TP53", "", "0.9", None, "this rule reads T and U"),
    ("TP53, BRCA1", "", "0.9", None, "Type one gene"),
    *[(slip, "", "0.9", None, "close to BRCA1") for slip in ("BRCA 1", "BRCAl", "BRCA", "BRCA1/2", "BRCA1_HUMAN")],
    ("TP53-AS1", "", "0.95", "> 0.900", "No rule names"),
    ("G30", "", "0.3", None, "≥ 0.300"),
    ("", "", "", None, ""),
]
OF_PREDICTOR = [("0.5", "≥ 0.500"), ("0,4999", "between"), ("0.2", "between"), ("0.1999", "< 0.200"), ("−3", "< 0.200")]


def marked(page):
    cells = page.locator("tr[aria-current] td:first-child").all_inner_texts()
    assert len(cells) <= 1
    return " ".join(cells[0].split()) if cells else None


with chromium() as browser:
    with opened(browser, sys.argv[1], PHONE) as page:
        for gene, residue, score, row, words in OF_POLICY:
            for name, text in (("gene", gene), ("residue", residue), ("score", score)):
                page.locator(f"input[name={name}]").fill(text)
            assert marked(page) == row, (gene, residue, score, marked(page))
            expect(page.locator(".answer")).to_contain_text(words)

        page.emulate_media(media="print")
        expect(page.locator(".finder")).to_be_hidden()

    with opened(browser, sys.argv[2]) as page:
        assert page.locator(".finder input").count() == 1
        for score, row in OF_PREDICTOR:
            page.get_by_label("T score").fill(score)
            assert row in marked(page).lower(), (score, marked(page))
