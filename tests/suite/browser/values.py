"""The values of marks in the example's figures, against the tables of the run itself."""

import csv
import re
import sys
from pathlib import Path

from driver import AXE, PHONE, chromium, opened
from playwright.sync_api import expect

RUN, REVIEW, AWKWARD = map(Path, sys.argv[1:])

ON_SCREEN = """(svg, [x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
  return [point.x, point.y];
}"""
CURVE = """(svg, [colour, along]) => {
  const lines = [...svg.querySelectorAll(`polyline[stroke="${colour}"]`)].filter((line) => line.points.length > 20);
  const { x, y } = lines.at(-1).getPointAtLength(along * lines.at(-1).getTotalLength());
  return [x, y];
}"""
REVEL = "#008A64"


def rows(table, **cells):
    with open(RUN / "tables" / f"{table}.csv", encoding="utf-8-sig") as file:
        return [row for row in csv.DictReader(file) if cells.items() <= row.items()]


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text.replace(",", "").replace("−", "-"))]


def agree(text, expected, within=0.00051):
    shown = numbers(text)[: len(expected)]
    assert all(abs(a - float(b)) <= within for a, b in zip(shown, expected, strict=True)), (text, expected)


def figure(page, *words):
    """The frame of the first figure whose drawing has all these words."""
    frames = page.locator("figure [role=application]")
    for word in words:
        frames = frames.filter(has=page.locator("svg text", has_text=word))
    frames.first.evaluate("frame => frame.scrollIntoView({ block: 'center', behavior: 'instant' })")
    return frames.first


def tip(page):
    subject, *lines = page.locator(".mark-tip:visible div").all_text_contents()
    return subject, dict(line.rsplit(": ", 1) for line in lines)


def point_at_curve(page, frame, along):
    """At REVEL's line as it is drawn in the last panel, and not at the layer that holds its values."""
    svg = frame.locator("svg")
    page.mouse.move(*svg.evaluate(ON_SCREEN, svg.evaluate(CURVE, [REVEL, along])))
    return tip(page)


def point_at_text(page, frame, text):
    box = frame.locator("svg text", has_text=text).last.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return tip(page)


def by_keyboard(page, frame, keys):
    page.mouse.move(0, 0)
    page.keyboard.press("Shift")
    frame.focus()
    for key in keys:
        page.keyboard.press(key)
    return tip(page)


def row_of_curve(subject, values):
    predictor, dataset = subject.split(": ")
    [threshold] = numbers(values["Called pathogenic at"])
    points = rows("curves", dataset=dataset, predictor=predictor)[1:]
    [row] = [row for row in points if abs(float(row["threshold"]) - threshold) < 1e-6]
    return row


def check_curves(page):
    subject, values = point_at_curve(page, figure(page, "1 − specificity"), 0.55)
    row = row_of_curve(subject, values)
    assert subject == "REVEL: clinical", subject
    agree(values["Sensitivity"], [row["sensitivity"]])
    agree(values["Specificity"], [row["specificity"]])

    # The threshold really gives those counts.
    scores = [
        variant["REVEL_score"] for variant in rows("variants", dataset="clinical", label="pathogenic", exclusion="")
    ]
    scores = [float(score) for score in scores if score]
    caught = sum(score >= float(row["threshold"]) for score in scores)
    assert numbers(values["Sensitivity"])[1:] == [caught, len(scores)], values

    subject, values = point_at_curve(page, figure(page, "Recall"), 0.6)
    agree(values["Precision"], [row_of_curve(subject, values)["precision"]])

    subject, values = point_at_curve(page, figure(page, "Local likelihood ratio"), 0.5)
    curve = rows("calibration_curve", predictor="REVEL", dataset=subject.split(": ")[1])
    [row] = [row for row in curve if abs(float(row["score"]) - float(values["Score"])) < 1e-6]
    agree(values["Fitted ratio"], [row["fitted"]], within=0.005 * float(row["fitted"]))


def check_cost(page):
    priced = {"dataset": "clinical", "model": "misc_noa", "classifier": "REVEL"}
    [row] = rows("cost", prevalence="0.5", **priced)
    share, lower, upper = (100 * float(row[column]) for column in ("share", "lower", "upper"))

    subject, values = point_at_text(page, figure(page, "missed pathogenic"), re.compile("^REVEL$"))
    assert subject == "REVEL: clinical, prevalence 50%", subject
    agree(values["Share of the cost space"], [share], within=0.051)
    agree(values["95% interval"], [lower, upper], within=0.051)

    _, values = point_at_text(page, figure(page, "of the scores"), f"{float(row['auc']):.3f}")
    agree(values["AUC, of the scores"], [row["auc"]])

    subject, values = by_keyboard(page, figure(page, "Prevalence of pathogenic"), ["ArrowRight"] * 30)
    [row] = rows("cost_sweep", prevalence="0.3", **{**priced, "classifier": subject.split(": ")[0]})
    assert values["Prevalence"] == "30%", values
    agree(values["Share of the cost space"], [100 * float(row["share"])], within=0.051)

    # Where only a false alarm costs, the cost is half of the share of benign calls that are wrong.
    subject, values = by_keyboard(page, figure(page, "Expected cost"), ["End"])
    measured = {"dataset": "clinical", "stratum": "all", "classifier": subject.split(": ")[0]}
    [row] = rows("metrics", metric="specificity", **measured)
    agree(values["Expected cost of one variant"], [(1 - float(row["estimate"])) / 2])


def check_single_marks(page):
    subject, values = by_keyboard(page, figure(page, "Specificity", "Coverage"), [])
    [row] = rows(
        "metrics", dataset=values["Dataset"].split()[0], stratum="all", classifier=subject, metric="sensitivity"
    )
    agree(values["Sensitivity"], [row["estimate"]])
    agree(values["95% interval"], [row["lower"], row["upper"]])

    subject, values = by_keyboard(page, figure(page, "True concordant"), ["ArrowRight"])
    consensus, dataset = subject.split(": ")[0].split(", ")
    [row] = rows("concordance", dataset=dataset, consensus=consensus, **{"class": "pathogenic"})
    assert numbers(values["False concordant"])[1] == int(row["false_concordant"]), values

    subject, values = by_keyboard(page, figure(page, "Share of class"), ["ArrowRight"])
    predictor, dataset = subject.split(": ")
    low, high = numbers(values["Scores"])
    scores = [
        variant[f"{predictor}_score"] for variant in rows("variants", dataset=dataset, label="benign", exclusion="")
    ]
    assert numbers(values["Benign"])[1] == sum(low <= float(score) < high for score in scores if score), values

    subject, values = by_keyboard(page, figure(page, "Likely pathogenic"), [])
    assert re.fullmatch(r"[\d,]+ variants?", subject), subject
    assert list(values.values()) == ["pathogenic"] * 2, values


def check_keyboard(page):
    frame = figure(page, "1 − specificity")
    first = by_keyboard(page, frame, ["Home"])
    assert by_keyboard(page, frame, ["ArrowRight"]) != first
    assert by_keyboard(page, frame, ["ArrowLeft"]) == first
    subject, _ = by_keyboard(page, frame, ["ArrowDown"])
    assert subject != first[0]
    expect(page.locator(".mark-speech[aria-live]")).to_contain_text(subject)

    page.evaluate(AXE.read_text())
    audit = "axe.run(['figure:has(.values)', '[class^=mark-]'], { resultTypes: ['violations'], preload: false })"
    grave = [fault["id"] for fault in page.evaluate(audit)["violations"] if fault["impact"] in ("serious", "critical")]
    assert not grave, grave

    page.keyboard.press("Escape")
    expect(page.locator(".mark-tip")).to_be_hidden()
    page.keyboard.press("Tab")
    assert not frame.evaluate("frame => frame.contains(document.activeElement)")


def check_touch(page):
    frame = figure(page, "missed pathogenic")
    box = frame.locator("svg text", has_text=re.compile("^REVEL$")).first.bounding_box()
    page.touchscreen.tap(box["x"] + 5, box["y"] + 3)
    assert tip(page)[0].startswith("REVEL: clinical")

    box = page.locator(".mark-tip").bounding_box()
    assert 0 <= box["x"] <= box["x"] + box["width"] <= PHONE["width"], box
    page.locator("h1").tap()
    expect(page.locator(".mark-tip")).to_be_hidden()


def check_scatter(page):
    """The cells of a panel hold every variant that its legend counts."""
    frame = figure(page, "Old score")
    legend = frame.locator("svg text", has_text=re.compile(r"^Benign \(")).first.text_content()
    cells = frame.locator("[data-marks]").first.get_attribute("data-marks").count(";") + 1

    counted = 0
    for keys in [[]] + [["ArrowRight"]] * (cells - 1):
        counted += sum(numbers(by_keyboard(page, frame, keys)[1].get("Benign", "")))
    assert [counted] == numbers(legend), (counted, legend)


with chromium() as browser:
    with opened(browser, RUN / "report.html") as page:
        check_curves(page)
        check_cost(page)
        check_single_marks(page)
        check_keyboard(page)
    with opened(browser, RUN / "report.html", PHONE, has_touch=True) as page:
        check_touch(page)
    with opened(browser, RUN / "report.html", java_script_enabled=False) as page:
        assert "Sensitivity: 0." in "".join(page.locator(".values circle title").all_text_contents())
    with opened(browser, REVIEW / "report.html") as page:
        check_scatter(page)
    with opened(browser, AWKWARD / "report.html") as page:
        for words in (["1 − specificity"], ["Specificity", "Coverage"]):
            subject, _ = by_keyboard(page, figure(page, *words), [])
            assert subject.startswith('<img src=x onerror="alert(1)">|;&amp;'), subject
